# How hardware diagnostics are judged. docs/confirming.md explains the verdicts.

# Lifetime error counters. Any count is a finding; from `failing_at` the drive is failing, even if it passes its own
# self-assessment. A sound drive can carry a few of each for years, so the limits are not 1.
# `names` are matched against the start of a counter's name, in lower case and without separators. Those in
# `by_attribute` count only on the ATA attribute of that number, since vendors use them for other things elsewhere.
counters:
  - what: reallocated sectors
    failing_at: 50
    names: [reallocatedsector, reallocatedblock, reallocatenand, reallocatednand, reallocflashblock, retiredblock]
    by_attribute: {5: [realloc, retired, retriedblk, laterbad, newbad, runtimebad, grownbad, badblock]}
  - what: grown defects
    failing_at: 50
    names: [elementsingrowndefectlist, scsigrowndefectlist]
  - what: sectors pending reallocation
    failing_at: 5
    names: [currentpendingsector, pendingsector]
  - what: uncorrectable sectors
    failing_at: 5
    names: [offlineuncorrect, uncorrectablesector, offlineuerrmediascan, ueccsector]
  # One bad sector adds to this at every retry.
  - what: uncorrected errors
    failing_at: 10
    names: [reporteduncorr, reportedue, uncorrectableerror, totaluncorrectederrors]
    by_attribute: {187: [uncorrectable, totalunc], 197: [totaluncread], 198: [uncor]}
  - what: media and data integrity errors
    failing_at: 5
    names: [mediaerrors, mediaanddataintegrityerrors]
  - what: interface CRC errors, which point at the cable or backplane and not at the drive
    names: [udmacrcerror, crcerrorcount, satacrcerror, satafiscrcerror]

# Some vendors pack several numbers into one raw value. Above this it is not a count.
largest_count: 16777215

# The bits of an NVMe drive's critical warning, from bit 0, each with its name in `esxcli nvme device log smart get`.
nvme_warnings:
  - {what: spare capacity is below its threshold, name: availablesparespacebelowthreshold}
  - {what: the temperature is outside its limits, name: temperaturewarning}
  - {what: reliability is degraded, name: nvmsubsystemreliabilitydegradation}
  - {what: the media is read-only, name: readonlymode}
  - {what: the volatile memory backup has failed, name: volatilememorybackupdevicefailure}
  - {what: the persistent memory region is unreliable, name: persistentmemoryregionreadonly}

# The kinds of hardware that a report can show failing.
#   words       how a log names it, in lower case; an entry must hold one of these to be about hardware
#   resources   Redfish resources whose own Critical health is a fault of it; a port's is not, since its cable may be out
#   can_cause   the components (components.yaml) in which its failure shows
devices:
  drive:
    label: a drive or its controller
    words: [drive, disk, ssd, hdd, nvme, raid, array, volume, controller, backplane, battery]
    resources: [Drive, Drives, Volume, Volumes, StorageController, StorageControllers, Controllers, Battery, Batteries]
    can_cause: [disk, nvme, vsan, boot, array, datastore, server]
  board:
    label: memory, a processor or the system board
    words: [dimm, memory, ecc, cpu, processor, machine check, system board]
    resources: [Memory, Processor, Processors]
    can_cause: [server, kernel, host, ha]
  power:
    label: power or cooling
    words: [power supply, power supplies, psu, ps, voltage, fan, temperature, temp, thermal, overheating]
    resources: [PowerSupply, PowerSupplies, Fan, Fans, Temperatures, Voltages]
    can_cause: [power, server, kernel, host, ha]
  card:
    label: a PCI device
    words: [pci, pcie, bus, adapter]
    resources: [PCIeDevice]
    can_cause: [server, kernel, host, ha, nic, fc, disk, nvme, gpu]
  nic:
    label: a network adapter or its link
    words: [nic]
    resources: [NetworkAdapter]
    can_cause: [nic, network, nsx, vmotion, iscsi, nfs, vsan, array, datastore, host, ha]
  hba:
    label: a storage adapter or its link
    words: [hba]
    resources: []
    can_cause: [fc, nvme, array, datastore]

# From this many frames with a bad CRC, an adapter, its optic or its cable is failing. Plugging a cable in causes a few.
adapter_crc_errors: 100

# The words that give a record of an IPMI event log its severity. Warnings are tried first.
ipmi:
  warnings: [predictive fail, non-critical, " correctable", degraded, ac lost, input lost, redundancy lost]
  faults: [fail, fault, ierr, caterr, mcerr, uncorrectable, machine check, thermal trip, critical, non-recoverable, fatal,
           perr, serr]

redfish:
  # In these registries of the DMTF, a message whose name has one of these endings clears each earlier message for the
  # same part whose name begins as its own does: DriveOK clears DriveFailure, and DriveOfflineCleared does not.
  registries: [StorageDevice, Environmental, Power, SensorEvent, ResourceEvent]
  clearing_endings: [OK, Cleared, Restored, Normal, NormalRange, Inserted, Removed, Protected, Charging, NoLongerCritical,
                     BelowUpperCriticalThreshold, AboveLowerCriticalThreshold]
  # A log entry this much older than the log's last entry, or than the case, is history.
  stale_after_days: 30
  # The lists below hold whole words or phrases, in lower case.
  # A number after one of these is part of a part's place.
  places: [slot, port, box, bay, enclosure, backplane, connector, controller, socket, processor, cpu, channel, dimm,
           module, riser, rank]
  # With one of these it is not about a fault of the hardware, whatever its severity.
  not_faults: [login, log in, logon, password, authentication, certificate, license, licence, intrusion, chassis is open,
               link is down, link down, link failure, connectivity, firmware update, job, test event, test alert,
               log is full, log cleared, removed, inserted, virtual media]
  # With one of these a mere Warning is a failing part.
  predictions: [predictive failure, predictive fault, failure predicted, failure is predicted, imminent failure,
                impending failure]
  # With one of these an entry tells of the end of a fault.
  recoveries: [cleared, deassert, deasserted, recovered, restored, repaired, replaced, normal, normally, within range, ok, online,
               is redundant, are redundant, operating correctly, no longer, installed, inserted, rebuild completed]
