//! The hosts, devices, datastores and VMs that an event names.

use std::hash::BuildHasher;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::message::{is_numbered_name, message, program, relayed, tokens};
use super::stream::HASHER;
use super::stream::{Context, Stream};
use crate::base::cancel::stop_if_cancelled;
use crate::model::names::{is_device, short_name};
use crate::rules::messages::{Captures, is_kernel_module};

/// Programs that run on an ESXi host, so that their entity is one.
const HOST_PROGRAMS: [&str; 8] = ["vmkernel", "vmkwarning", "vmkalert", "vobd", "hostd", "vpxa", "fdm", "iscsid"];
/// A longer value is not put into sentences or commands.
const LONGEST_VALUE: usize = 300;
/// The kinds of object that an answer reports, the most telling first.
const REPORTED: [&str; 21] = [
    "host",
    "vm",
    "datastore",
    "device",
    "path",
    "hba",
    "nic",
    "vmk",
    "driver",
    "module",
    "service",
    "user",
    "file",
    "server",
    "address",
    "port",
    "ramdisk",
    "heap",
    "switch",
    "portgroup",
    "cluster",
];
/// The kinds whose names mean the same on every host. `vmnic0` does not.
const GLOBAL: [&str; 5] = ["host", "vm", "datastore", "device", "server"];
/// The kinds of which two different names are two different failures.
pub const PARTS: [&str; 7] = ["nic", "hba", "vmk", "device", "datastore", "vm", "service"];

fn key(name: &str) -> u64 {
    HASHER.hash_one(short_name(name).to_ascii_lowercase())
}

fn is_numbered(token: &str, stem: &str) -> bool {
    token.strip_prefix(stem).is_some_and(|n| !n.is_empty() && n.bytes().all(|byte| byte.is_ascii_digit()))
}

fn is_address(token: &str) -> bool {
    token.parse::<std::net::Ipv4Addr>().is_ok_and(|address| !address.is_loopback() && !address.is_unspecified())
}

fn is_uuid(token: &str) -> bool {
    token.len() >= 32 && token.matches('-').count() >= 3 && token.bytes().all(|b| b.is_ascii_hexdigit() || b == b'-')
}

/// The short names that the input gives as an event's entity or host. They give away names that hold no digit.
#[derive(Default)]
pub struct KnownNames<'a> {
    pub entities: HashSet<&'a str>,
    hosts: HashSet<&'a str>,
    /// The cluster that some event puts each host in.
    clusters: HashMap<&'a str, &'a str>,
}

impl<'a> KnownNames<'a> {
    pub fn of(streams: &'a [Stream]) -> Self {
        let (mut known, mut met) = (Self::default(), HashSet::default());
        for stream in streams {
            stop_if_cancelled();
            let context = &*stream.context;
            if met.insert(context.key) {
                known.entities.extend([&context.entity, &context.host].map(|name| short_name(name)));
                known.hosts.insert(short_name(&context.host));
            }
            match stream.kind.relayed.then(|| relayed(stream.text())).flatten() {
                Some((label, _)) => known.entities.extend([short_name(label)]),
                None if !context.entity.is_empty() && is_from_a_host(context, stream.text()) => {
                    known.hosts.insert(short_name(&context.entity));
                }
                None => {}
            }
        }
        known.entities.retain(|name| name.len() > 2);
        known.hosts.retain(|name| name.len() > 2);
        for (before, after) in streams.iter().filter_map(|stream| split_at_rare(stream.text(), " in cluster ")) {
            let hosts = tokens(before).map(short_name).filter(|name| known.hosts.contains(name));
            known.clusters.extend(hosts.zip(tokens(after).next().into_iter().cycle()));
        }
        known
    }

    fn is_host(&self, name: &str) -> bool {
        self.hosts.contains(short_name(name))
    }
}

fn is_from_a_host(context: &Context, text: &str) -> bool {
    let program = program(&context.source, text);
    context.event_type.starts_with("esx.") || HOST_PROGRAMS.iter().any(|own| program.eq_ignore_ascii_case(own))
}

#[derive(Clone, Debug, Default)]
pub struct Objects {
    /// The object that the event is about.
    pub entity: Option<String>,
    /// What rules captured and what the text names, by kind.
    values: Captures,
    /// Hashes of the names that mean the same wherever they are mentioned.
    keys: Vec<u64>,
    /// One of 64 bits for each key, which shows at once that most pairs share none.
    pub key_bits: u64,
    /// Its event gives neither an entity nor a host.
    pub from_unnamed_log: bool,
    host: Option<u64>,
}

impl Objects {
    /// `captures` go before what the text seems to name.
    pub fn find(context: &Context, text: &str, captures: Captures, known: &KnownNames<'_>) -> Self {
        stop_if_cancelled();
        let mut objects =
            Self { from_unnamed_log: context.host.is_empty() && context.entity.is_empty(), ..Self::default() };
        captures.iter().for_each(|(kind, value)| objects.add(kind, Some(&value.replace('\n', " "))));
        let body = message(text);
        // A relay may put the object's name before the message.
        let label = split_at_rare(body, ": ").map(|(label, _)| label).filter(|label| is_label(label, known));
        let entity = label.or([&*context.entity, &*context.host].into_iter().find(|name| !name.is_empty()));
        let is_host = |name: &&str| known.is_host(name) || name.starts_with("esx");
        objects.add("host", Some(&*context.host).filter(|host| !host.is_empty()));
        objects.add("host", entity.filter(is_host));
        objects.add("vm", entity.filter(|name| program(&context.source, text) == "vmx" && !is_host(name)));
        entity.into_iter().for_each(|name| objects.add_key(name));

        let mut previous = "";
        for token in tokens(&body[..body.floor_char_boundary(2_000)]) {
            objects.note(previous, token, body, known);
            previous = token;
        }
        objects.add("datastore", datastore(body));
        objects.add("driver", body.split(':').next().filter(|first| is_kernel_module(first)));
        let cluster = objects.get("host").and_then(|host| known.clusters.get(short_name(host)).copied());
        objects
            .add("cluster", split_at_rare(body, " in cluster ").and_then(|(_, rest)| tokens(rest).next()).or(cluster));
        let entity = entity.or_else(|| ["host", "vm"].iter().find_map(|kind| objects.get(kind)));
        objects.entity = entity.filter(|name| is_usable(name)).map(str::to_owned);
        objects
    }

    fn note(&mut self, previous: &str, token: &str, body: &str, known: &KnownNames<'_>) {
        let after = |words: &[&str]| words.iter().any(|word| previous.eq_ignore_ascii_case(word));
        let parts = [("nic", "vmnic"), ("vmk", "vmk"), ("hba", "vmhba")];
        if let Some((kind, _)) = parts.into_iter().find(|(_, stem)| is_numbered(token, stem)) {
            self.add("path", with_address_on_bus(token, body).filter(|_| kind == "hba"));
            self.add(kind, Some(token));
        } else if is_device(token) {
            self.add("device", with_address_on_bus(token, body).or(Some(token)));
        } else if is_address(token) {
            self.add("address", Some(token));
            self.add_key(token);
        } else if let Some(vm) = token.strip_suffix(".vmx") {
            self.add("vm", Some(vm).filter(|vm| !vm.starts_with("msg")));
        } else if is_uuid(token) || is_numbered_name(token) || known.entities.contains(short_name(token)) {
            if known.is_host(token) || (after(&["host"]) && !token.starts_with("host-")) {
                self.add("host", Some(token));
            } else if after(&["datastore", "datastores"]) {
                self.add("datastore", Some(token));
            }
            // Everything shares its datacenter and its cluster, so they link nothing.
            if !after(&["in", "datacenter", "cluster"]) {
                self.add_key(token);
            }
        }
    }

    /// Keeps the first usable name of each kind.
    fn add(&mut self, kind: &str, name: Option<&str>) {
        let Some(name) = name.filter(|name| is_usable(name)) else { return };
        // Each host numbers its local devices from the start.
        if GLOBAL.contains(&kind) && !name.starts_with("mpx.") {
            self.add_key(name);
        }
        if self.get(kind).is_none() {
            self.host = self.host.or((kind == "host").then(|| key(name)));
            self.values.push((kind.to_owned(), name.to_owned()));
        }
    }

    fn add_key(&mut self, name: &str) {
        self.key_bits |= 1 << (*self.keys.push_mut(key(name)) % 64);
    }

    pub fn get(&self, kind: &str) -> Option<&str> {
        self.values.iter().find(|(own, _)| own == kind).map(|(_, name)| name.as_str())
    }

    /// The value for a placeholder in a sentence.
    pub fn value(&self, name: &str) -> Option<String> {
        if name == "entity" { self.entity.clone() } else { self.get(name).map(str::to_owned) }
    }

    pub fn reported(&self) -> IndexMap<String, String> {
        REPORTED.iter().filter_map(|kind| Some(((*kind).to_owned(), self.get(kind)?.to_owned()))).collect()
    }

    /// The short name of the object that the event is about.
    pub fn subject(&self) -> Option<&str> {
        self.entity.as_deref().map(short_name)
    }

    /// Hashes of its names. Two sets of objects overlap if they share one.
    pub fn keys(&self) -> impl Iterator<Item = u64> {
        self.keys.iter().copied()
    }

    pub fn mention(&self, name: &str) -> bool {
        self.keys.contains(&key(name))
    }

    pub fn overlap(&self, other: &Self) -> bool {
        self.key_bits & other.key_bits != 0 && self.keys.iter().any(|key| other.keys.contains(key))
    }

    pub fn has_host(&self) -> bool {
        self.host.is_some()
    }

    pub fn on_other_hosts(&self, other: &Self) -> bool {
        self.host.zip(other.host).is_some_and(|(ours, theirs)| ours != theirs)
    }

    /// Both name an object of this kind, and not the same one.
    pub fn differ(&self, other: &Self, kind: &str) -> bool {
        let same = |a: &str, b: &str| a.eq_ignore_ascii_case(b) || (kind == "host" && key(a) == key(b));
        self.get(kind).zip(other.get(kind)).is_some_and(|(ours, theirs)| !same(ours, theirs))
    }

    /// Takes from `other` those of `kinds` that are missing here, unless it is about another host.
    pub fn complete_from(&mut self, other: &Self, kinds: &[&str]) {
        if !self.on_other_hosts(other) {
            kinds.iter().for_each(|kind| self.add(kind, other.get(kind)));
            self.entity = self.entity.take().or(self.value("host"));
        }
    }
}

/// As `split_once`, which is slow to find that the separator is missing.
fn split_at_rare<'t>(text: &'t str, separator: &str) -> Option<(&'t str, &'t str)> {
    text.contains(separator).then(|| text.split_once(separator))?
}

fn is_usable(name: &str) -> bool {
    !name.is_empty() && name.len() <= LONGEST_VALUE && !name.contains(char::is_control)
}

/// `vmhba1:C0:T2:L7` for the token `vmhba1`, which must be a part of `body`.
fn with_address_on_bus<'a>(token: &'a str, body: &'a str) -> Option<&'a str> {
    let whole = &body[body.as_bytes().element_offset(token.as_bytes().first()?)?..];
    let mut rest = &whole[token.len()..];
    for label in [":C", ":T", ":L"] {
        let number = rest.strip_prefix(label).filter(|number| number.starts_with(|c: char| c.is_ascii_digit()))?;
        rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    Some(&whole[..whole.len() - rest.len()])
}

/// A host or VM name, as opposed to a module such as `Fil6`, `lsi_mr3` or `vmnic2`.
fn is_label(word: &str, known: &KnownNames<'_>) -> bool {
    let numbered =
        is_numbered_name(word) && (word.contains(['-', '.']) || word.bytes().rev().take(2).all(|b| b.is_ascii_digit()));
    let module = word.contains('_')
        || ["vm", "NFS", "com.", "java.", "org."].iter().any(|start| word.starts_with(start))
        || word.ends_with(".go")
        || is_device(word);
    tokens(word).next() == Some(word) && ((numbered && !module) || known.entities.contains(short_name(word)))
}

/// The name in `volume 5f…e1 (gold)`, in the path `[gold] web/web.vmx`, or in quotes in a line from VMFS.
fn datastore(text: &str) -> Option<&str> {
    let after_volume = || {
        let (id, rest) = split_at_rare(text, "volume ")?.1.split_once(" (")?;
        rest.split(')').next().filter(|_| !id.contains(' '))
    };
    let in_path = || {
        let (before, path) = text.contains(']').then(|| text.rsplit_once("] "))??;
        path.split(' ').next().filter(|path| path.contains(".vm"))?;
        before.rsplit_once('[').map(|(_, name)| name)
    };
    let quoted = || {
        ["Fil", "HBX", "DLX", "Vol", "Res", "ATS"].iter().find(|module| text.starts_with(*module))?;
        ["vol '", "Vol '", ": '"].iter().find_map(|lead| Some(text.split_once(lead)?.1.split_once('\'')?.0))
    };
    after_volume().or_else(in_path).or_else(quoted).filter(|name| !name.is_empty())
}
