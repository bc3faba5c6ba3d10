//! Support bundles: which paths lie in one, which of those are logs, and whose logs they are.
//!
//! A `place` is a file's real path on disk, or its label if it is in an archive.

use std::io::Read;

use indexmap::IndexMap;

use super::fragments;
use crate::base::text::{clip, count};
use crate::ingest::file::{Files, InputFile, program_of};
use crate::ingest::reading::InputReport;
use crate::ingest::state::BundleState;
use crate::model::failure::Result;
use crate::model::format::Format;
use crate::model::state::HostState;
use crate::rules::readers::PATHS;

#[derive(Default)]
struct Bundle {
    label: String,
    /// Empty until it is known.
    host: String,
    state: BundleState,
    logs: usize,
    ignored: usize,
    binary_logs: usize,
    binary_example: Option<String>,
}

/// By the place of their root.
#[derive(Default)]
pub struct Bundles(IndexMap<String, Bundle>);

impl Bundles {
    /// Takes `root` for a bundle's, whatever its name.
    pub fn mark(&mut self, root: &str, label: &str) {
        let host = host_in(root).unwrap_or_default();
        self.0.entry(root.into()).or_insert_with(|| Bundle {
            label: label.into(),
            host: host.into(),
            ..Bundle::default()
        });
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn holds(&self, place: &str) -> bool {
        self.split(place).is_some()
    }

    /// The root of the innermost bundle around `place`, and the path from there.
    fn split<'p>(&self, place: &'p str) -> Option<(&'p str, &'p str)> {
        let mut splits = place.rmatch_indices('/').map(|(at, _)| (&place[..at], &place[at + 1..]));
        let is_root = |root: &str| self.0.contains_key(root) || host_in(root).is_some();
        splits.find(|(root, path)| PATHS.bundle_marks.iter().any(|mark| mark == path) || is_root(root))
    }

    /// True of a log, of a command's output that is read, and of any file outside a bundle.
    pub fn wants(&mut self, place: &str, label: &str) -> bool {
        let Some((root, path)) = self.split(place) else { return true };
        self.mark(root, label.strip_suffix(path).map_or(root, |root| root.trim_end_matches('/')));
        let (whole, piece) = fragments::split(path).unwrap_or((path, 0));
        let is_log = PATHS.is_bundle_log(whole);
        let wanted = is_log || BundleState::wants(whole);
        if piece == 0 {
            self.0[root].state.note(whole, label);
        }
        if PATHS.is_binary_log(whole) {
            self.0[root].binary_logs += usize::from(piece == 0);
            self.0[root].binary_example.get_or_insert_with(|| whole.into());
            return false;
        }
        self.0[root].logs += usize::from(is_log && piece == 0);
        self.0[root].ignored += usize::from(!wanted);
        wanted
    }

    /// Reads `content` if it is the output of a command that gives facts, and says how many records that added.
    pub fn take_inventory(&mut self, place: &str, content: &mut dyn Read) -> Option<usize> {
        let (root, path) = self.split(place).filter(|(_, path)| BundleState::wants(path))?;
        let bundle = self.0.get_mut(root)?;
        let before = bundle.state.records();
        bundle.state.read(path, &format!("{}/{path}", bundle.label), content);
        if bundle.host.is_empty() {
            bundle.host = bundle.state.host().unwrap_or_default().into();
        }
        Some(bundle.state.records().saturating_sub(before))
    }

    /// Tells a member the host and the virtual machine that its place implies.
    pub fn place(&self, place: &str, member: &mut InputFile) {
        if let Some((root, _)) = self.split(place) {
            let known = self.0.get(root).map(|bundle| bundle.host.as_str());
            member.in_bundle = true;
            member.host = known.or_else(|| host_in(root)).unwrap_or_default().into();
        }
        // Elsewhere the folder may be any that the log was saved in.
        if program_of(place) == "vmx" && place.contains("vmfs/volumes/") {
            member.vm = place.rsplit('/').nth(1).unwrap_or_default().into();
        }
    }

    /// Adds an input for each bundle as a whole, and returns what they say of their hosts.
    pub fn finish(self, files: &mut Files<'_, '_>) -> Result<Vec<HostState>> {
        let mut hosts = Vec::new();
        for Bundle { label, host, state, logs, ignored, binary_logs, binary_example } in self.0.into_values() {
            let note = format!("{} read; {} not read for events.", count(logs, "log"), count(ignored, "other file"));
            let problem = (logs == 0).then(|| "The bundle holds no logs.".into());
            let mut report =
                InputReport { format: Format::Bundle, note: Some(note), problem, ..InputReport::of(&label) };
            if let Some(example) = binary_example {
                let (logs, example) = (count(binary_logs, "binary log"), clip(&example, 80));
                report.add_problem(format!(
                    "Not read: {logs}, such as {example}. Export them as text where they were written."
                ));
            }
            files.add(report)?;
            hosts.push(state.finish(&host, &label));
        }
        Ok(hosts)
    }
}

/// The host of a folder named `esx-HOST-2025-03-04--11.30-2107676` or `vc-HOST-2025-03-04--11.30`.
fn host_in(root: &str) -> Option<&str> {
    const DATE: usize = "-2025-03-04".len();
    let name = root.rsplit('/').next()?;
    let (stem, time) = name.strip_prefix("esx-").or_else(|| name.strip_prefix("vc-"))?.rsplit_once("--")?;
    let (host, date) = stem.split_at_checked(stem.len().checked_sub(DATE)?)?;
    let numeric = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b"-._".contains(&byte));
    (numeric(date) && numeric(time) && !host.is_empty()).then_some(host)
}

/// What desktops leave in folders and archives.
pub fn is_desktop_file(name: &str) -> bool {
    name.starts_with("._") || matches!(name, ".DS_Store" | "Thumbs.db" | "desktop.ini")
}
