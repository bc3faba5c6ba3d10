//! A text as someone saved it: the output of one command, or a whole session with its prompts.

use std::sync::LazyLock;

use regex::Regex;

use super::hosts::merge;
use super::output::Output;
use super::{MOST_HOSTS, MOST_LINES, MOST_RECORDS, structured, text};
use crate::base::cancel::stop_if_cancelled;
use crate::base::text::{clip, prefix};
use crate::model::state::{FactKind, HostState, UnreadOutput};
use crate::rules::state::outputs::{Command, OUTPUTS};
use crate::syntax::paste;

/// `[root@esx01:~] `, `root@vcsa [ ~ ]# `, `~ # `, `$ `, or an esxcli command with no prompt before it.
static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    let of_host = r"\[[^ @]+@(?<esxi>[^ :\]]+):[^\]]*\]|[^ @]+@(?<appliance>[^ @]+) \[ [^\]]* \] ?[#$]";
    let prompt = format!(r"^(?:(?:{of_host}|(?:[~/][^ ]* )?[#$])(?: +(?<typed>.*))?$|(?<bare>(?:esx|local)cli .*))");
    Regex::new(&prompt).expect("the pattern is tested")
});

/// Of a host or a device. Each record gets a copy.
const LONGEST_NAME: usize = 255;

/// What one command printed.
#[derive(Default)]
struct Section<'t> {
    host: &'t str,
    typed: &'t str,
    /// The number of the prompt's line.
    start: u64,
    lines: Vec<(u64, &'t str)>,
}

/// The facts in `text`, for each host that its prompts name. `command` is what printed it, if that is known.
/// `label` names the text in origins.
pub fn parse(text: &str, label: &str, command: Option<&Command>) -> Vec<HostState> {
    let text = paste::tidy(text);
    if text.lines().nth(MOST_LINES).is_some() {
        let problem = format!("It has more than {MOST_LINES} lines, the limit of one output.");
        let unread = vec![UnreadOutput { origin: label.into(), problem, kinds: Vec::new() }];
        return vec![HostState { label: label.into(), unread, ..HostState::default() }];
    }
    let (mut states, mut records) = (Vec::<HostState>::new(), 0);
    for section in sections(&text) {
        stop_if_cancelled();
        let part = section.read(label, command);
        records += part.records();
        if records > MOST_RECORDS || (states.len() >= MOST_HOSTS && states.iter().all(|state| state.host != part.host))
        {
            let problem = format!(
                "It has more than {MOST_HOSTS} hosts or {MOST_RECORDS} records, which is the limit. The rest was not read."
            );
            let unread = UnreadOutput { origin: format!("{label}:{}", section.start), problem, kinds: Vec::new() };
            // The rest may be any host's.
            states.iter_mut().for_each(|state| state.unread.push(unread.clone()));
            break;
        }
        match states.iter_mut().find(|state| state.host == part.host) {
            Some(state) => merge(state, part),
            None => states.extend(Some(part).filter(|part| !part.is_empty())),
        }
    }
    // What stands above the first prompt is from the same session.
    if states.len() > 1 && states[0].host.is_empty() {
        let above = states.remove(0);
        merge(&mut states[0], above);
    }
    states
}

fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    let mut open = Section { start: 1, ..Section::default() };
    for (number, line) in (1..).zip(text.lines()) {
        stop_if_cancelled();
        // The marks of quoted mail.
        let line = line.trim_start_matches('>').trim_end();
        if line.starts_with("```") {
            open.lines.push((number, ""));
            continue;
        }
        let Some(prompt) = PROMPT.captures(line.trim_start()) else {
            open.lines.push((number, line));
            continue;
        };
        let either = |a, b| prompt.name(a).or(prompt.name(b)).map(|found| found.as_str());
        let host = either("esxi", "appliance").filter(|host| *host != "localhost").unwrap_or(open.host);
        let host = prefix(host, LONGEST_NAME);
        let next =
            Section { host, typed: either("typed", "bare").unwrap_or_default(), start: number, lines: Vec::new() };
        sections.push(std::mem::replace(&mut open, next));
    }
    sections.push(open);
    sections
}

impl Section<'_> {
    fn read(&self, label: &str, of_file: Option<&Command>) -> HostState {
        let command = if self.typed.is_empty() { of_file } else { OUTPUTS.command_run_by(self.typed) };
        let mut output = Output::default();
        for word in self.typed.split([' ', '=']) {
            let is_device = ["naa.", "eui.", "t10.", "mpx."].iter().any(|start| word.starts_with(start));
            let field = if is_device { Some("device") } else { word.starts_with("vmnic").then_some("nic") };
            output.latest.extend(field.map(|field| (field.into(), prefix(word, LONGEST_NAME).into())));
        }
        if !structured::read(&self.lines, &mut output) {
            text::read(&self.lines, &mut output);
        }
        let (facts, mut unread) = output.finish(label, self.start, command);
        if command.is_none() && facts.is_empty() && !self.typed.is_empty() && !unread.is_empty() {
            let problem = format!("The output of `{}` is not of a kind that is read.", clip(self.typed, 80));
            // It hides nothing of the kinds that are read.
            unread =
                vec![UnreadOutput { origin: format!("{label}:{}", self.start), problem, kinds: vec![FactKind::Name] }];
        }
        if let Some(command) = command.filter(|_| self.typed.contains('|')) {
            let problem = format!("The output of `{}` was filtered, so records may be missing.", command.run);
            unread.push(UnreadOutput {
                origin: format!("{label}:{}", self.start),
                problem,
                kinds: command.gives.clone(),
            });
        }
        HostState { host: self.host.into(), label: label.into(), facts, unread }
    }
}

/// Whether a file that starts with `head` holds the output of a command. A log is told by its times, at little cost.
pub fn looks_like_output(head: &str) -> bool {
    let is_time =
        |text: &[u8]| text.iter().enumerate().all(|(at, c)| if at % 3 == 2 { *c == b':' } else { c.is_ascii_digit() });
    let is_timed = |line: &&str| line.as_bytes().windows(8).take(24).any(is_time);
    let first: Vec<&str> = head.lines().filter(|line| !line.trim().is_empty()).take(40).collect();
    first.iter().copied().filter(is_timed).count() * 2 < first.len()
        && parse(head, "", None).iter().any(|state| !state.facts.is_empty())
}
