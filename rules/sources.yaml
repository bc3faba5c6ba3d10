# Where evidence comes from, and which kinds each category of symptom needs. Order is the order of results and steps.

# Sources that count only through the knowledge entry that they cite.
citing_sources: [knowledge-kb, knowledge-sr]
diagnostic_sources: [vmware-smart, vmware-redfish]

# Files carry the same records that a sibling tool would fetch, so the two are not independent.
same_source:
  host-logs: vmware-log-insight
  vcenter-events: vmware-monitor

# The source of a submitted file, by its formats; the first that matches wins. All logs are one source, because one
# occurrence is written to several of them. Rows from a tool that we do not know are taken for vCenter's events.
file_sources:
  host-logs: [bundle, vmkernel, vobd, hostd, vpxa, fdm, vpxd, vmware-log, syslog, log, esxtop]
  vmware-monitor: [vmware-monitor, vmware-monitor-metrics]
  vmware-log-insight: [vmware-log-insight]
  vmware-aria: [vmware-aria, vmware-aria-metrics]
  vcenter-events: [vcenter-events, govc, get-stat, vsphere-chart, json, csv]

# What a report for a customer calls the evidence from each source.
plain_names:
  host-logs: system logs
  vmware-log-insight: system logs
  vcenter-events: vCenter's events
  vmware-monitor: data from vCenter
  vmware-aria: data from Aria Operations
  vmware-storage: the state of the storage
  vmware-nsx: the state of NSX
  vmware-smart: a device's health report
  vmware-redfish: a server's hardware report
  knowledge-kb: a knowledge base article
  knowledge-sr: an earlier support case

classes:
  virtualization_state:
    label: vCenter events, alarms and object state
    skill: vmware-monitor
    tools:
      - {name: get_events, purpose: What vCenter recorded in the window}
      - {name: get_alarms, purpose: Which alarms are raised}
      - {name: investigate_host, purpose: One host in depth}
      - {name: investigate_vm, purpose: One VM in depth}
      - {name: get_cluster_health_summary, purpose: The cluster at a glance}
      - {name: get_vm_performance, purpose: VM counters}
      - {name: get_host_performance, purpose: Host counters}
    by_hand: export events with `govc events -json -l` and submit the file
  logs:
    label: Host and vCenter logs
    skill: vmware-log-insight
    tools:
      - {name: search_logs, purpose: The log lines of the window}
      - {name: aggregate_logs, purpose: How often a message occurs over time}
      - {name: list_log_alerts, purpose: Which log alerts are defined}
    fallback:
      skill: vmware-monitor
      tool: {name: scan_host_logs, purpose: "Recent log lines, host by host"}
      note: Read host by host through vmware-monitor, so not independent of its other evidence.
    by_hand: submit a log file or a `vm-support` bundle
  metrics_and_anomalies:
    label: Metrics, alerts and anomalies
    skill: vmware-aria
    tools:
      - {name: list_alerts, purpose: Which alerts fired}
      - {name: list_anomalies, purpose: What left its usual range}
      - {name: get_resource_metrics, purpose: A metric over the window}
      - {name: promql_query, purpose: Any other metric query}
      - {name: get_resource_health, purpose: An object's health score}
  storage:
    label: Datastores and vSAN
    skill: vmware-storage
    tools:
      - {name: get_vsan_health, purpose: vSAN health checks, only_for: vsan}
      - {name: get_vsan_capacity, purpose: vSAN capacity, only_for: vsan}
      - {name: get_vsan_efficiency, purpose: vSAN space savings, only_for: vsan}
      - {name: list_all_datastores, purpose: Free space and reachability of each datastore}
  network:
    label: NSX fabric
    skill: vmware-nsx
    tools:
      - {name: list_nsx_alarms, purpose: Open NSX alarms}
      - {name: get_transport_node_status, purpose: Tunnels and uplinks of each node}
      - {name: get_logical_port_status, purpose: The state of a VM's port, only_for: nsx}
      - {name: get_edge_cluster_status, purpose: The state of the edges, only_for: nsx}
  network_security:
    label: Firewall and traffic path
    skill: vmware-nsx-security
    tools:
      - {name: run_traceflow, purpose: Start a trace of the failing flow, only_for: nsx}
      - {name: get_traceflow_result, purpose: Where the traced packet stopped, only_for: nsx}
      - {name: get_dfw_rule_stats, purpose: Which firewall rules are being hit, only_for: nsx}
  configuration_drift:
    label: Configuration changes
    skill: vmware-harden
    tools:
      - {name: list_drift_events, purpose: "What changed, and when"}
      - {name: list_violations, purpose: What departs from the baseline}
      - {name: scan_target, purpose: A fresh scan}
  accelerator:
    label: GPUs
    skill: vmware-privateai
    tools:
      - {name: list_gpu_hosts, purpose: Which hosts have which GPUs}
      - {name: get_gpu_utilization, purpose: GPU load and memory}
      - {name: list_gpu_consumers, purpose: Which VMs hold a vGPU}
  kubernetes:
    label: Supervisor and guest clusters
    skill: vmware-vks
    tools:
      - {name: get_supervisor_status, purpose: The state of the Supervisor}
      - {name: list_tkc_clusters, purpose: The state of each guest cluster}
      - {name: list_namespace_storage_usage, purpose: Storage used against quota}
  license_state:
    label: Licences
    skill: vmware-monitor
    tools:
      - {name: get_license_status, purpose: Expiry and assignment}
      - {name: get_alarms, purpose: Licence alarms}
  collection_pipeline:
    label: Monitoring data collection
    skill: vmware-aria
    tools:
      - {name: list_adapters, purpose: When each adapter last collected}
      - {name: list_collector_groups, purpose: The state of the collectors}
      - {name: get_aria_health, purpose: The health of Aria itself}
      - {name: list_resources, purpose: Which objects have gone silent}
  host_hardware:
    label: Host sensors
    skill: vmware-monitor
    tools:
      - {name: get_host_sensors, purpose: "Power, fan, memory and temperature sensors"}
      - {name: get_host_services, purpose: Whether the CIM service that feeds the sensors is up}
  vm_operations:
    label: VM snapshots
    skill: vmware-aiops
    tools:
      - {name: list_vm_snapshots, purpose: The snapshot chain of a VM}
  hardware:
    label: Hardware diagnostics
    decisive: true
    by_hand: >-
      save the output of `smartctl -j -x DEVICE`, `nvme smart-log -o json DEVICE` or
      `esxcli storage core device smart get -d DEVICE` and submit the file as vmware-smart,
      or a Redfish drive or log from the BMC as vmware-redfish
  knowledge:
    label: Vendor knowledge
    decisive: true
    from_library: true
    by_hand: >-
      put KB articles or support cases under $OPS_HOME/knowledge/, each with an applies_to
      (product, build, driver, firmware), and cite one as knowledge-kb or knowledge-sr

# A tool marked only_for is left out of a plan when the case is plainly about something else.
technologies:
  vsan:
    words: [vsan, lsom, cmmds, clomd, disk group, diskgroup]
    rivals: [nfs, iscsi, fibre, fiber, vmfs, vvol, hba]
  nsx:
    words: [nsx, geneve, vxlan, vtep, tunnel, bfd, bgp, edge, segment, logical, tier-0, tier-1, dfw, firewall, 防火墙]
    rivals: []

# For a case whose category is unknown.
default_route: {supporting: [virtualization_state, logs], decisive: []}

routes:
  storage: {supporting: [virtualization_state, logs, storage], decisive: [hardware, knowledge]}
  network: {supporting: [virtualization_state, logs, network, network_security], decisive: [knowledge]}
  compute: {supporting: [virtualization_state, metrics_and_anomalies], decisive: [knowledge]}
  ha_drs: {supporting: [virtualization_state, metrics_and_anomalies, logs], decisive: [knowledge]}
  configuration: {supporting: [configuration_drift, virtualization_state], decisive: [knowledge]}
  accelerator: {supporting: [accelerator, virtualization_state, logs], decisive: [hardware, knowledge]}
  kubernetes: {supporting: [kubernetes, virtualization_state, logs], decisive: [knowledge]}
  hardware: {supporting: [host_hardware, virtualization_state, logs], decisive: [hardware, knowledge]}
  host_lifecycle: {supporting: [virtualization_state, logs, configuration_drift], decisive: [knowledge]}
  power_lifecycle: {supporting: [virtualization_state, logs, vm_operations], decisive: [knowledge]}
  auth: {supporting: [virtualization_state, logs], decisive: [knowledge]}
  platform: {supporting: [virtualization_state, logs, metrics_and_anomalies], decisive: [knowledge]}
  licensing: {supporting: [license_state], decisive: [knowledge]}
  data_collection: {supporting: [collection_pipeline, virtualization_state], decisive: [knowledge]}
