//! From the name of a column or a metric to the counter and the object that it measures.

use indexmap::IndexMap;

use crate::base::text::clip;
use crate::rules::performance::{Naming, Scale, THRESHOLDS};
use crate::rules::readers::folded;

/// So that a sentence about an object stays short enough to be shown whole.
const LONGEST_NAME: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Object {
    /// `VM`, `adapter` and so on. Empty for a host, and where the file does not say.
    pub kind: &'static str,
    /// Empty for a host, and where the file does not say.
    pub name: String,
    /// The host, VM or other inventory object that it belongs to.
    pub entity: String,
    pub host: String,
}

/// Samples with one key are one series, in which the highest at each time counts: a VM's disks, or reads and writes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SeriesKey {
    /// Its place among the counters of the thresholds.
    pub counter: usize,
    pub scale: Scale,
    pub object: Object,
    /// The values are sums over an unknown number of vCPUs.
    pub summed: bool,
    /// The length of a sample, if the file states it.
    pub seconds: Option<u32>,
}

/// What a file says that an inventory object is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntityKind {
    Vm,
    Host,
    Unknown,
}

impl EntityKind {
    /// From an id such as `VirtualMachine-vm-90`, or else from the name.
    pub fn of(id: &str, name: &str) -> Self {
        if id.starts_with("VirtualMachine") {
            Self::Vm
        } else if id.starts_with("HostSystem") || (id.is_empty() && name.to_lowercase().starts_with("esx")) {
            Self::Host
        } else {
            Self::Unknown
        }
    }
}

fn short(name: &str) -> String {
    clip(name.trim(), LONGEST_NAME).replace(char::is_control, " ")
}

impl Object {
    fn on_host(kind: &'static str, name: &str, host: &str) -> Self {
        Self { kind, name: short(name), entity: short(host), host: short(host) }
    }

    fn entity(kind: &'static str, name: &str, host: &str) -> Self {
        Self { kind, name: short(name), entity: short(name), host: short(host) }
    }
}

/// A column such as `\\esx01\Physical Disk Adapter(vmhba2)\Aborts/sec`. `host` stands in for `localhost`.
pub fn of_esxtop(column: &str, host: &str) -> Option<SeriesKey> {
    let (path, name) = column.trim().trim_start_matches('\\').rsplit_once('\\')?;
    let (counter, scale) = THRESHOLDS.counter(Naming::Esxtop, name)?;
    let (named_host, group) = path.split_once('\\')?;
    let host = if named_host.to_lowercase().starts_with("localhost") { host } else { named_host };
    let (group, instance) = group.strip_suffix(')').and_then(|group| group.split_once('(')).unwrap_or((group, ""));
    let mut patterns = THRESHOLDS.esxtop_objects.iter().filter(|known| folded(&known.group).eq(folded(group)));
    let found = patterns.find_map(|known| known.instance.0.captures(instance))?;
    let captured = |name| found.name(name).map(|found| found.as_str());
    let object = match (captured("vm"), captured("datastore"), captured("part")) {
        (Some(vm), ..) if THRESHOLDS.esxtop_not_vms.as_ref().is_some_and(|own| own.0.is_match(vm)) => return None,
        (Some(vm), ..) => Object::entity("VM", vm, host),
        (_, Some(datastore), _) => Object::on_host("datastore", datastore, host),
        (.., Some(part)) => Object::on_host(THRESHOLDS.kind_of_part(part).unwrap_or("device"), part, host),
        _ => Object::on_host("", "", host),
    };
    Some(SeriesKey {
        counter,
        scale,
        object,
        summed: scale.adds_up_vcpus() && captured("vcpu").is_none(),
        seconds: None,
    })
}

/// The groups of these columns in which a counter with a threshold was judged for no object, because the group or its
/// objects are worded in an unknown way. Each is given with one such counter.
pub fn unjudged_groups(columns: &[&str], keys: &[Option<SeriesKey>]) -> Vec<String> {
    let mut groups = IndexMap::<&str, Option<&str>>::new();
    for (column, key) in columns.iter().zip(keys) {
        let Some((path, name)) = column.trim().rsplit_once('\\') else { continue };
        if THRESHOLDS.counter(Naming::Esxtop, name).is_some() {
            let (group, instance) = path.split_once('(').unwrap_or((path, ""));
            let is_own_of_esxi = || {
                let name = instance.trim_end_matches(')').split_once(':').map_or("", |(_, name)| name);
                THRESHOLDS.esxtop_not_vms.as_ref().is_some_and(|own| own.0.is_match(name))
            };
            if key.is_some() {
                groups.insert(group, None);
            } else if !is_own_of_esxi() {
                groups.entry(group).or_insert(Some(name));
            }
        }
    }
    let worded = |(group, name): (&str, Option<&str>)| {
        Some(format!("{} of {}", short(name?), short(group.rsplit('\\').next()?)))
    };
    groups.into_iter().filter_map(worded).collect()
}

/// A metric of vCenter or Aria for one `instance` of an entity: a vCPU, a disk, an adapter, or "" for all of them.
pub fn of_entity(
    naming: Naming,
    metric: &str,
    (entity, kind): (&str, EntityKind),
    instance: &str,
) -> Option<SeriesKey> {
    let (counter, scale) = THRESHOLDS.counter(naming, metric)?;
    let (rule, instance) = (&THRESHOLDS.counters[counter], instance.trim());
    let is_one_cpu = instance.parse::<u16>().is_ok();
    // One busy core says nothing of its host, and a host's ready time is a sum over all its VMs.
    if (is_one_cpu && rule.id == "cpu-usage") || (rule.vm_only && kind == EntityKind::Host) {
        return None;
    }
    let object = match (kind, THRESHOLDS.kind_of_part(instance)) {
        (EntityKind::Vm, _) => Object::entity("VM", entity, ""),
        (EntityKind::Host, Some(part)) => Object::on_host(part, instance, entity),
        (EntityKind::Host, None) => Object::on_host("", "", entity),
        (EntityKind::Unknown, Some(part)) => Object { name: short(instance), ..Object::entity(part, entity, "") },
        (EntityKind::Unknown, None) => Object::entity("", entity, ""),
    };
    Some(SeriesKey { counter, scale, object, summed: scale.adds_up_vcpus() && !is_one_cpu, seconds: None })
}

/// The columns of a chart, such as `Ready for web01` and `Ready for 0`. An instance is taken to belong to the
/// chart's entity, if it names only one.
pub fn of_chart(columns: &[&str]) -> Vec<Option<SeriesKey>> {
    let is_instance = |name: &str| {
        let is_virtual_disk =
            ["scsi", "ide", "sata", "nvme"].iter().any(|bus| name.starts_with(bus)) && name.contains(':');
        name.parse::<u16>().is_ok() || is_virtual_disk || THRESHOLDS.kind_of_part(name).is_some()
    };
    let mut entities = columns
        .iter()
        .filter_map(|column| chart_column(column))
        .map(|(_, name)| name)
        .filter(|name| !is_instance(name));
    let owner = entities.next().filter(|first| entities.all(|other| other == *first)).unwrap_or_default();
    let key = |column: &&str| {
        let (metric, name) = chart_column(column)?;
        let (entity, instance) = if is_instance(name) { (owner, name) } else { (name, "") };
        of_entity(Naming::Chart, metric, (entity, EntityKind::of("", entity)), instance)
    };
    columns.iter().map(key).collect()
}

/// The counter and the object of a chart's column.
pub fn chart_column(column: &str) -> Option<(&str, &str)> {
    let at = column.to_ascii_lowercase().find(" for ")?;
    Some((&column[..at], column[at + " for ".len()..].trim()))
}
