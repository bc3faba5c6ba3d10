//! What the input shows of how the estate is put together: which logs are one host's, and how hosts reach storage.

use foldhash::{HashMap, HashSet};

use super::index::EventIndex;
use super::observation::Observation;
use super::stream::HASHER;
use crate::model::names::short_name;
use crate::rules::messages::{Role, Transport};
use std::hash::BuildHasher;

/// Where two observations stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// On different hosts, with no object in common.
    Apart,
    /// The lines do not say.
    Open,
    /// They name the same host, VM, device or datastore, or are from the logs of one unnamed host.
    Shared,
}

pub struct Topology {
    /// A hash of the folder or archive of each input.
    folders: Vec<u64>,
    /// The folders that hold a file of the same name as another folder does, and so are different machines'.
    twins: HashSet<u64>,
    /// Each way to storage that a host's lines show. An unnamed host goes by its folder.
    transports: HashSet<(u64, Transport)>,
}

impl Topology {
    pub fn of(index: &EventIndex<'_>) -> Self {
        let folders: Vec<_> = index.names.iter().map(|name| HASHER.hash_one(name.folder())).collect();
        let mut by_file: HashMap<&str, HashSet<u64>> = HashMap::default();
        for (name, folder) in index.names.iter().zip(&folders) {
            by_file.entry(&name.name()[name.folder().len()..]).or_default().insert(*folder);
        }
        let twins = by_file.into_values().filter(|folders| folders.len() > 1).flatten().collect();
        let mut topology = Self { folders, twins, transports: HashSet::default() };
        for stream in index.streams.iter().filter(|stream| stream.kind.class.certain) {
            let transport = stream.kind.class.component.and_then(|id| index.rules.components.get(id).transport);
            let host = [&*stream.context.host, &*stream.context.entity].into_iter().find(|name| !name.is_empty());
            let owner = topology.owner(host, stream.occurrences[0].input);
            topology.transports.extend(transport.map(|transport| (owner, transport)));
        }
        topology
    }

    fn folder(&self, input: u32) -> u64 {
        self.folders.get(input as usize).copied().unwrap_or_default()
    }

    fn owner(&self, host: Option<&str>, input: u32) -> u64 {
        host.map_or_else(|| self.folder(input), |host| HASHER.hash_one(short_name(host)))
    }

    #[inline]
    pub fn place(&self, a: &Observation<'_>, b: &Observation<'_>) -> Place {
        let folders = || [a, b].map(|seen| self.folder(seen.first().input));
        let unnamed = |seen: &Observation<'_>| seen.objects.from_unnamed_log;
        let one_unnamed_host =
            (unnamed(a) && (unnamed(b) || !b.objects.has_host())) || (unnamed(b) && !a.objects.has_host());
        // HA names the host that it moves a VM to, which is not the one that failed.
        let may_name_another = a.is(Role::Reaction) || b.is(Role::Reaction);
        if a.objects.overlap(&b.objects) || (one_unnamed_host && folders()[0] == folders()[1]) {
            Place::Shared
        } else if (a.objects.on_other_hosts(&b.objects) && !may_name_another)
            || (one_unnamed_host && folders().iter().all(|folder| self.twins.contains(folder)))
        {
            Place::Apart
        } else {
            Place::Open
        }
    }

    /// Whether no uplink can lie behind this storage trouble: the device is local, or its host shows only storage
    /// that has its own fabric or bus.
    pub fn is_off_the_network(&self, seen: &Observation<'_>) -> bool {
        let host = seen.objects.get("host").filter(|_| seen.objects.entity.is_some());
        let shows = |transport| self.transports.contains(&(self.owner(host, seen.first().input), transport));
        match seen.component.and_then(|component| component.transport) {
            Some(transport) => transport == Transport::Dedicated,
            None if seen.objects.get("device").is_some_and(|device| device.starts_with("mpx.")) => true,
            None => shows(Transport::Dedicated) && !shows(Transport::Ethernet),
        }
    }
}
