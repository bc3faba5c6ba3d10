//! What reading the inputs left out or had to assume, and the versions that it found.

use vmware_debug::protocol::{HostFacts, InputReport};

use super::page::shell::flag;
use super::page::{Page, Style, Text};
use super::wording::{counted, number, path_end};

const PATH_WIDTH: usize = 40;
/// How many examples of one kind are shown.
pub const EXAMPLES: usize = 3;
/// Past this many files with problems, or hosts, the rest are counted, so that the answer stays on the screen.
const LISTED: usize = 10;
/// A host has hundreds of drivers. Its own product comes first among its versions.
const VERSIONS_LISTED: usize = 24;

/// Whether some of it went unread.
pub fn is_partial(input: &InputReport) -> bool {
    input.problem.is_some() || input.skipped > 0
}

fn name(input: &InputReport) -> String {
    path_end(&input.path, PATH_WIDTH)
}

pub fn caveats(page: &mut Page, inputs: &[InputReport]) {
    let mut partial = inputs.iter().filter(|input| is_partial(input));
    partial.by_ref().take(LISTED).for_each(|input| problem(page, input));
    if let more @ 1.. = partial.count() {
        page.warn(format!("{} could not be read whole.", counted(more, "more file")));
    }
    let total = |part: fn(&InputReport) -> u64| inputs.iter().map(part).fold(0, u64::saturating_add);
    if let cut @ 1.. = total(|input| input.cut_lines) {
        page.warn(format!("Only the start of {} was read.", counted(cut, "overlong line")));
    }
    for (guess, files) in assumed(inputs, |input| input.assumed_encoding.as_deref()).into_iter().take(LISTED) {
        page.item("- ", format!("Text in {files} was read as {guess}. If letters look wrong, mend that line."));
    }
    for (zone, files) in assumed(inputs, |input| input.assumed_tz.as_deref()) {
        page.item("- ", format!("Times with no zone were taken as {zone} in {files}; --tz sets it."));
    }
    for (year, files) in assumed(inputs, |input| input.assumed_year.as_deref()) {
        page.item("- ", format!("Dates with no year in {files} were taken as {year}."));
    }
    if let outside @ 1.. = total(|input| input.outside_window) {
        page.item("- ", format!("--since and --until left out {}.", counted(outside, "event")));
    }
    let note = |input: &InputReport| Some(format!("{}: {}", name(input), input.note.as_ref()?));
    page.bullets(inputs.iter().filter(|input| input.samples > 0).filter_map(note).take(LISTED));
    page.bullets(inputs.iter().filter(|input| input.samples == 0).filter_map(note).take(EXAMPLES));
}

fn problem(page: &mut Page, input: &InputReport) {
    let skipped = (input.skipped > 0).then(|| format!("{} could not be read.", counted(input.skipped, "line")));
    let faults = input.problem.iter().chain(&skipped);
    page.warn(Text::from(format!("{}: ", name(input))) + Text::join(faults.map(Text::from), " "));
    if let Some(sample) = input.skipped_samples.first() {
        page.item("  ", Style::Faint.of(sample).within(1));
    }
}

/// Each assumption, with the files that it was made for.
fn assumed(inputs: &[InputReport], assumption: fn(&InputReport) -> Option<&str>) -> Vec<(&str, String)> {
    let mut values: Vec<&str> = inputs.iter().filter_map(assumption).collect();
    values.sort_unstable();
    values.dedup();
    let files = |value: &str| {
        let names: Vec<_> = inputs.iter().filter(|input| assumption(input) == Some(value)).map(name).collect();
        match names.split_at_checked(2) {
            Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), number(rest.len())),
            _ => names.join(" and "),
        }
    };
    values.into_iter().map(|value| (value, files(value))).collect()
}

/// The hosts' versions, with the first host's as flags that complete `command`.
pub fn versions(page: &mut Page, hosts: &[HostFacts], command: &str) {
    let mut hosts = hosts.iter().filter(|host| !host.product_versions.is_empty());
    let Some(first) = hosts.next() else { return };
    let pair = |(product, version)| format!("{product}={version}");
    page.heading("Versions found");
    page.say(format!("To record those of {}:", first.host));
    let mut flags = first.product_versions.iter().map(|version| flag("version", &pair(version)));
    page.command(&flags.by_ref().take(VERSIONS_LISTED).fold(command.to_owned(), |command, flag| command + &flag));
    if let more @ 1.. = flags.count() {
        page.say(Style::Faint.of(format!("({})", counted(more, "more version"))));
    }
    for host in hosts.by_ref().take(LISTED) {
        let differs = |(product, version): &(&String, &String)| first.product_versions.get(*product) != Some(version);
        let differing: Vec<_> = host.product_versions.iter().filter(differs).map(pair).collect();
        let versions = if differing.is_empty() { "none that differs".into() } else { differing.join(", ") };
        page.say(Text::from(format!("{}: {versions}", host.host)).within(4));
    }
    if let more @ 1.. = hosts.count() {
        page.say(Style::Faint.of(format!("({})", counted(more, "more host"))));
    }
}
