//! The facts of one command's output, each checked against the rule for its kind, and what was not understood.

use std::collections::BTreeMap;

use super::MOST_FACTS;
use crate::base::cancel::stop_if_cancelled;
use crate::base::text::{clip, count};
use crate::ingest::diagnostics;
use crate::model::diagnosis::Verdict;
use crate::model::state::{Fact, FactKind, UnreadOutput};
use crate::rules::state::outputs::{Command, OUTPUTS};

/// A longer value is cut.
const LONGEST_VALUE: usize = 400;

/// A line that gave no fact and should have.
struct Rejected {
    line: u64,
    reason: String,
    /// `None` if it belongs to no known record.
    kind: Option<FactKind>,
}

#[derive(Default)]
pub struct Output {
    facts: Vec<Fact>,
    /// The first of each kind, with the number of them.
    rejected: Vec<(Rejected, usize)>,
    /// The latest value of each field, for the layouts that inherit it.
    pub latest: BTreeMap<String, String>,
    /// The kinds whose table was begun.
    pub headed: Vec<FactKind>,
}

impl Output {
    pub fn add(&mut self, mut fact: Fact, inherits: &[String], blank: &[String]) {
        stop_if_cancelled();
        for field in inherits {
            if let (None, Some(value)) = (fact.get(field), self.latest.get(field)) {
                fact.set(field, value);
            }
        }
        if blank.iter().any(|field| fact.get(field).is_none()) {
            return;
        }
        let full = || format!("is past the limit of {MOST_FACTS} records");
        match normalise(&mut fact).and_then(|()| (self.facts.len() < MOST_FACTS).then_some(()).ok_or_else(full)) {
            Ok(()) => self.facts.push(fact),
            Err(reason) => self.reject(fact.line, Some(fact.kind), || reason),
        }
    }

    pub fn reject(&mut self, line: u64, kind: Option<FactKind>, reason: impl FnOnce() -> String) {
        match self.rejected.iter_mut().find(|(first, _)| first.kind == kind) {
            Some((_, count)) => *count += 1,
            None => self.rejected.push((Rejected { line, reason: reason(), kind }, 1)),
        }
    }

    /// Rejects a line that is in no known layout.
    pub fn stray(&mut self, line: u64, kind: Option<FactKind>, text: &str) {
        self.reject(line, kind, || format!("is in no known layout: \"{}\"", clip(text, 80)));
    }

    /// `first_line` is where the output starts in `file`, and `command` is what printed it, if that is known.
    pub fn finish(self, file: &str, first_line: u64, command: Option<&Command>) -> (Vec<Fact>, Vec<UnreadOutput>) {
        let mut facts = with_drives(self.facts);
        facts.iter_mut().for_each(|fact| fact.file = file.into());
        let expected = command.map(|command| command.gives.clone()).unwrap_or_default();
        let is_worth_telling = |rejected: &Rejected| match (rejected.kind, command) {
            (None, Some(command)) => !command.more || (facts.is_empty() && !command.optional),
            _ => true,
        };
        let rejected = self.rejected.into_iter().filter(|(rejected, _)| is_worth_telling(rejected));
        let mut unread: Vec<_> = rejected
            .map(|(Rejected { line, reason, kind }, all)| {
                let more = Some(all - 1).filter(|more| *more > 0);
                let more = more.map(|more| format!(", and {} could not be read", count(more, "more line")));
                UnreadOutput {
                    origin: format!("{file}:{line}"),
                    problem: format!("Line {line} {reason}{}.", more.unwrap_or_default()),
                    kinds: kind.map_or_else(|| expected.clone(), |kind| vec![kind]),
                }
            })
            .collect();
        let problem = match command {
            _ if !facts.is_empty() || !unread.is_empty() => None,
            Some(command) if !command.optional => Some(format!("The output of `{}` holds no record.", command.run)),
            None if !self.headed.is_empty() => Some("It has a header and no rows.".into()),
            _ => None,
        };
        unread.extend(problem.map(|problem| UnreadOutput {
            origin: format!("{file}:{first_line}"),
            problem,
            kinds: [expected, self.headed].concat(),
        }));
        (facts, unread)
    }
}

/// Gives numbers and states one spelling, and adds percentages. The error completes "Line 3 …".
fn normalise(fact: &mut Fact) -> Result<(), String> {
    let Some(rule) = OUTPUTS.kinds.get(&fact.kind) else { return Ok(()) };
    if let Some(field) = rule.needs.iter().find(|field| fact.get(field).is_none()) {
        return Err(format!("starts a record that lacks its `{field}`"));
    }
    for (field, value) in &mut fact.fields {
        let understood = match rule.values.get(field) {
            Some(known) => known.iter().find(|known| value.to_lowercase().starts_with(*known)).cloned(),
            None if rule.numbers.contains(field) => number(value),
            None => Some(clip(value, LONGEST_VALUE).replace(char::is_control, " ")),
        };
        *value = understood.ok_or_else(|| format!("starts a record whose `{field}` is \"{}\"", clip(value, 40)))?;
    }
    for (field, (part, whole)) in &rule.percent {
        if let Some((part, whole)) = fact.number(part).zip(fact.number(whole).filter(|whole| *whole > 0.0)) {
            fact.set(field, (part / whole * 10_000.0).floor() / 100.0);
        }
    }
    Ok(())
}

/// A number as a command prints it: with no separators, and perhaps with `KiB`.
fn number(value: &str) -> Option<String> {
    let digits = value.strip_suffix(" KiB").unwrap_or(value);
    let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte));
    (is_plain && digits.parse::<f64>().is_ok_and(f64::is_finite)).then(|| digits.to_owned())
}

/// Replaces each drive's SMART rows with the verdict that they earn as a hardware diagnostic.
fn with_drives(facts: Vec<Fact>) -> Vec<Fact> {
    let (rows, mut facts): (Vec<_>, Vec<_>) = facts.into_iter().partition(|fact| fact.kind == FactKind::Smart);
    let same_drive = |row: &Fact, next: &Fact| {
        !next.row.to_lowercase().starts_with("health") && row.get("device") == next.get("device")
    };
    for rows in rows.chunk_by(same_drive) {
        let header = rows[0].get("header").unwrap_or_default();
        let lines: Vec<&str> = std::iter::once(header).chain(rows.iter().map(|row| row.row.as_str())).collect();
        for diagnosis in diagnostics::of_smart_table(&lines) {
            let mut drive = Fact { row: rows[0].row.clone(), ..Fact::new(FactKind::Drive, rows[0].line) };
            drive.set("device", rows[0].get("device").unwrap_or_default());
            drive.set("grounds", diagnosis.findings.join("; "));
            let verdict = match diagnosis.verdict {
                Verdict::Healthy => "healthy",
                Verdict::Unknown => "unknown",
                Verdict::Failing => "failing",
            };
            drive.set("verdict", verdict);
            facts.push(drive);
        }
    }
    facts
}
