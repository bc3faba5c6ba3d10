//! Gathering the facts of many outputs by host.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use super::{MOST_BYTES, MOST_FACTS, parse};
use crate::ingest::stream::size;
use crate::model::state::{Fact, FactKind, HostState, UnreadOutput};
use crate::rules::state::outputs::OUTPUTS;
use crate::syntax::encoding::{decode, guessed};

/// The facts of one bundle, as far as it has been read.
#[derive(Default)]
pub struct BundleState {
    state: HostState,
    /// For each kind, the rank of the command whose facts are kept.
    ranks: BTreeMap<FactKind, usize>,
}

impl BundleState {
    /// Whether the file at `path` in a bundle is the output of a command that is read.
    pub fn wants(path: &str) -> bool {
        OUTPUTS.command_at(path).is_some()
    }

    /// Takes note of a file that tells something by being there.
    pub fn note(&mut self, path: &str, label: &str) {
        if OUTPUTS.is_dump(path) && self.state.facts.len() < MOST_FACTS {
            let mut dump = Fact { file: label.into(), ..Fact::new(FactKind::Dump, 0) };
            dump.set("file", path.rsplit('/').next().unwrap_or(path));
            self.state.facts.push(dump);
        }
    }

    pub fn read(&mut self, path: &str, label: &str, content: &mut dyn Read) {
        let Some((rank, command)) = OUTPUTS.command_at(path) else { return };
        let mut bytes = Vec::new();
        // A file that ends early may end inside a number, so none of it is used.
        let problem = match content.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes) {
            Ok(length) => (length > MOST_BYTES).then(too_large),
            Err(error) => Some(format!("It is damaged or cut short ({error}).")),
        };
        if let Some(problem) = problem {
            return self.state.unread.push(UnreadOutput {
                origin: label.into(),
                problem,
                kinds: command.gives.clone(),
            });
        }
        self.state.unread.extend(guessed(&bytes).map(|guess| UnreadOutput {
            origin: label.into(),
            problem: format!("It was read as {guess}."),
            // It hides no record.
            kinds: vec![FactKind::Name],
        }));
        for mut part in parse(&decode(&bytes), label, Some(command)) {
            part.facts.retain(|fact| command.gives.contains(&fact.kind));
            for kind in command.gives.iter().filter(|_| !command.adds) {
                match self.ranks.get(kind).map(|kept| rank.cmp(kept)) {
                    _ if !part.has(*kind) => {}
                    Some(std::cmp::Ordering::Greater) => part.facts.retain(|fact| fact.kind != *kind),
                    Some(std::cmp::Ordering::Less) => {
                        self.state.facts.retain(|fact| fact.kind != *kind);
                        self.ranks.insert(*kind, rank);
                    }
                    _ => drop(self.ranks.insert(*kind, rank)),
                }
            }
            merge(&mut self.state, part);
        }
    }

    pub fn records(&self) -> usize {
        self.state.records()
    }

    /// The host's name for itself.
    pub fn host(&self) -> Option<&str> {
        self.state.of(FactKind::Name).find_map(|fact| fact.get("name"))
    }

    pub fn finish(self, host: &str, label: &str) -> HostState {
        without_repeats(HostState { host: host.into(), label: label.into(), ..self.state })
    }
}

fn too_large() -> String {
    format!("It is larger than {}, the limit of one output.", size(MOST_BYTES as u64))
}

/// The facts of files that lie in no bundle.
#[derive(Default)]
pub struct LooseStates(Vec<HostState>);

impl LooseStates {
    /// The states in a file whose first `MOST_BYTES + 1` bytes are `head`. `host` is what its place implies.
    pub fn read(head: &[u8], label: &str, host: &str) -> Vec<HostState> {
        if head.len() > MOST_BYTES {
            let unread = vec![UnreadOutput { origin: label.into(), problem: too_large(), kinds: Vec::new() }];
            return vec![HostState { host: host.into(), label: label.into(), facts: Vec::new(), unread }];
        }
        let name = label.rsplit('/').next().unwrap_or(label);
        let command = OUTPUTS.command_at(&format!("commands/{name}")).map(|(_, command)| command);
        let mut states = parse(&crate::syntax::encoding::utf8(head), label, command);
        for state in states.iter_mut().filter(|state| state.host.is_empty()) {
            let named = state.of(FactKind::Name).find_map(|fact| fact.get("name")).unwrap_or(host).to_owned();
            state.host = named;
        }
        states
    }

    /// Files that name no host are one host's if they lie in one folder, unless two of them show the same thing.
    pub fn add(&mut self, part: HostState) {
        let folder = |state: &HostState| state.label.rsplit_once('/').map(|(folder, _)| folder.to_owned());
        let kinds: BTreeSet<_> = part.facts.iter().map(|fact| fact.kind).collect();
        let is_same_host = |state: &&mut HostState| {
            let apart = || folder(state) != folder(&part) || kinds.iter().any(|kind| state.has(*kind));
            state.host == part.host && !(part.host.is_empty() && apart())
        };
        match self.0.iter_mut().rev().take(64).find(is_same_host) {
            Some(state) => merge(state, part),
            None => self.0.push(part),
        }
    }

    pub fn finish(self) -> impl Iterator<Item = HostState> {
        self.0.into_iter().map(without_repeats)
    }
}

pub(super) fn merge(state: &mut HostState, mut part: HostState) {
    let room = MOST_FACTS.saturating_sub(state.facts.len());
    if part.facts.len() > room {
        let problem = format!("The host has more than {MOST_FACTS} records, which is the limit.");
        let unread = UnreadOutput { origin: part.label, problem, kinds: Vec::new() };
        part.unread.extend(Some(unread).filter(|unread| state.unread.last() != Some(unread)));
        part.facts.truncate(room);
    }
    state.facts.extend(part.facts);
    state.unread.extend(part.unread);
}

/// In an order that does not depend on that of an archive's files.
fn without_repeats(mut state: HostState) -> HostState {
    state.facts.sort_by(|a, b| (a.kind, &a.file, a.line).cmp(&(b.kind, &b.file, b.line)));
    state.unread.sort_by(|a, b| a.origin.cmp(&b.origin));
    let mut seen = BTreeSet::new();
    state.facts.retain(|fact| {
        let fields = OUTPUTS.kinds.get(&fact.kind).into_iter().flat_map(|rule| rule.needs.iter().chain(&rule.distinct));
        seen.insert((fact.kind, fields.map(|field| fact.fields.get(field).cloned()).collect::<Vec<_>>()))
    });
    state
}
