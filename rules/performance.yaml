# The performance counters that are judged. What a crossing means, and what to do, is in causes/performance/.
#   above     a value over this crosses the threshold
#   serious   a crossing whose typical value reaches this is an incident; any other is a finding
#   source    where `above` comes from. They are rules of thumb, and `serious` is this project's own choice
#   vm_only   the counter cannot be judged for a host
#   esxtop, api, chart   its names in esxtop; in Get-Stat and the sibling tools; and in a vSphere Client export.
#             Letter case and punctuation do not matter. Each name has the unit of its values:
#               same        the counter's unit
#               kb          kilobytes, for a counter in megabytes
#               count       a total over the sample's interval, for a counter per second
#               vcpu_sum    a percentage, summed over the vCPUs unless the series names one
#               vcpu_ms     the same, as milliseconds of the sample's interval

sources:
  esxtop-table: The esxtop thresholds of https://www.yellow-bricks.com/esxtop/, read in a copy of its table.
  ready-time: https://www.computertechblog.com/understanding-historical-cpu-ready-statistics-in-vmware-vcenter-server/
  default-alarms: The critical level of vCenter's default usage alarms, recalled.
  own: This project's own choice.

# One slow command skews a sample (https://knowledge.broadcom.com/external/article/309140), so a crossing must last
# this many samples, or this many seconds where samples are that long.
lasts: {samples: 3, seconds: 300}

# A sum over an unknown number of vCPUs is serious only at this multiple of its usual value.
summed_rise: 3

counters:
  - id: device-latency
    name: Device latency
    unit: ms
    above: 25
    serious: 100
    source: esxtop-table
    esxtop: {Average Driver MilliSec/Command: same, Average Device MilliSec/Command: same}
    api: {disk.deviceLatency.average: same, disk.deviceReadLatency.average: same, disk.deviceWriteLatency.average: same}
    chart: {Physical device command latency: same, Physical device read latency: same, Physical device write latency: same}

  - id: kernel-latency
    name: Kernel latency
    unit: ms
    above: 2
    serious: 50
    source: esxtop-table
    esxtop: {Average Kernel MilliSec/Command: same}
    api: {disk.kernelLatency.average: same, disk.kernelReadLatency.average: same, disk.kernelWriteLatency.average: same}
    chart: {Kernel command latency: same, Kernel read latency: same, Kernel write latency: same}

  - id: guest-latency
    name: Total storage latency
    unit: ms
    above: 25
    serious: 100
    source: esxtop-table
    esxtop: {Average Guest MilliSec/Command: same, Average MilliSec/Read: same, Average MilliSec/Write: same}
    api:
      disk.totalLatency.average: same
      disk.totalReadLatency.average: same
      disk.totalWriteLatency.average: same
      disk.maxTotalLatency.latest: same
      datastore.totalLatency.average: same
      datastore.totalReadLatency.average: same
      datastore.totalWriteLatency.average: same
      datastore.maxTotalLatency.latest: same
      storageAdapter.totalReadLatency.average: same
      storageAdapter.totalWriteLatency.average: same
      storageAdapter.maxTotalLatency.latest: same
      storagePath.totalReadLatency.average: same
      storagePath.totalWriteLatency.average: same
      virtualDisk.totalReadLatency.average: same
      virtualDisk.totalWriteLatency.average: same
      virtualDisk|totalLatency: same
    chart: {Command latency: same, Highest latency: same, Read latency: same, Write latency: same}

  - id: aborts
    name: The abort rate
    unit: /s
    above: 0
    serious: 1
    source: esxtop-table
    esxtop: {Aborts/sec: same}
    api: {disk.commandsAborted.summation: count}
    chart: {Commands terminated: count, Commands aborted: count}

  - id: cpu-ready
    name: CPU ready time
    unit: "%"
    above: 10
    serious: 20
    source: ready-time
    vm_only: true
    esxtop: {"% Ready": vcpu_sum}
    api: {cpu.ready.summation: vcpu_ms, cpu.readiness.average: same, cpu|readyPct: same}
    chart: {Ready: vcpu_ms}

  - id: cpu-costop
    name: CPU co-stop time
    unit: "%"
    above: 3
    serious: 10
    source: esxtop-table
    vm_only: true
    esxtop: {"% CoStop": vcpu_sum}
    api: {cpu.costop.summation: vcpu_ms, cpu|costopPct: same}
    chart: {Co-stop: vcpu_ms}

  - id: cpu-limited
    name: Time held back by a CPU limit
    unit: "%"
    above: 0
    serious: 10
    source: esxtop-table
    vm_only: true
    esxtop: {"% Max Limited": vcpu_sum}
    api: {cpu.maxlimited.summation: vcpu_ms}
    chart: {Max limited: vcpu_ms}

  - id: cpu-usage
    name: CPU usage
    unit: "%"
    above: 90
    source: default-alarms
    esxtop: {"% Util Time": same}
    api: {cpu.usage.average: same, cpu_usage_pct: same}

  - id: memory-usage
    name: Memory usage
    unit: "%"
    above: 95
    source: default-alarms
    api: {mem.usage.average: same, mem_usage_pct: same}

  - id: balloon
    name: Ballooned memory
    unit: MB
    above: 0
    source: esxtop-table
    esxtop: {Memctl MBytes: same, Memctl Current MBytes: same}
    api: {mem.vmmemctl.average: kb, mem_ballooned_mb: same}
    chart: {Balloon: kb, Ballooned memory: kb}

  - id: swapped
    name: Swapped memory
    unit: MB
    above: 0
    source: esxtop-table
    esxtop: {Swapped MBytes: same, Swap Used MBytes: same}
    api: {mem.swapped.average: kb, mem.swapused.average: kb, mem_swapped_mb: same}
    chart: {Swapped: kb, Swap consumed: kb, Swap used: kb}

  - id: swap-rate
    name: The swap rate
    unit: MB/s
    above: 0
    serious: 1
    source: esxtop-table
    esxtop: {Swap Read MBytes/sec: same, Swap Written MBytes/sec: same, Swap MBytes Read/sec: same, Swap MBytes Write/sec: same}
    api: {mem.swapinRate.average: kb, mem.swapoutRate.average: kb}
    chart: {Swap in rate: kb, Swap out rate: kb}

  - id: dropped-share
    name: The share of dropped packets
    unit: "%"
    above: 1
    serious: 10
    source: esxtop-table
    esxtop: {"% Outbound Packets Dropped": same, "% Received Packets Dropped": same}
    api: {net|droppedPct: same}

  - id: dropped-rate
    name: The rate of dropped packets
    unit: /s
    above: 10
    source: own
    api: {net.droppedRx.summation: count, net.droppedTx.summation: count}
    chart: {Receive packets dropped: count, Transmit packets dropped: count}

# esxtop's groups of counters, each with the pattern of the instances that are judged. A capture names the object, and
# `vcpu` marks a single vCPU. The first that matches wins.
esxtop_objects:
  - {group: Physical Cpu, instance: '^_?Total$'}
  - {group: Memory, instance: '^$'}
  - {group: Group Cpu, instance: '^\d+:(?<vm>.+)$'}
  - {group: Group Memory, instance: '^\d+:(?<vm>.+)$'}
  - {group: Vcpu, instance: '^\d+:(?<vm>.+?):\d+:(?<vcpu>vmx-vcpu-\d+)'}
  - {group: Virtual Disk, instance: '^(?<vm>.+?)(?::(?:scsi|ide|sata|nvme)\d+:\d+)?$'}
  - {group: Physical Disk Adapter, instance: '^(?<part>.+)$'}
  - {group: Physical Disk Path, instance: '^(?<part>.+)$'}
  - {group: Physical Disk SCSI Device, instance: '^(?<part>.+)$'}
  - {group: Physical Disk NFS Volume, instance: '^(?<datastore>.+)$'}
  - {group: Physical Disk, instance: '^(?<part>.+)$'}
  - {group: Network Port, instance: '^.+:\d+:(?<part>vm(?:nic|k)\d+)$'}
  - {group: Network Port, instance: '^.+?:\d+:(?:\d+:)?(?<vm>.+?)(?:\.eth\d+)?$'}

# The groups and ports that esxtop lists like VMs but that belong to ESXi. The idle group is always ready.
esxtop_not_vms: '^(?:idle|system|helper|drivers|ft|vmotion|console|Management|Shadow of .*|.*\.\d{4,})$'

# The parts of a host, by the pattern of their names.
parts:
  path: '^vmhba\d+:C\d+:T\d+:L\d+$'
  adapter: '^vmhba\d+$'
  device: '^(?:naa|eui|t10|mpx)\.'
  uplink: '^vmnic\d+$'
  port: '^vmk\d+$'
