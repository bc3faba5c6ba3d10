//! A record of labelled values, whether it came as `Label: value` lines, a JSON object or a CSV row.

use super::output::Output;
use crate::base::text::{clip, prefix};
use crate::model::state::Fact;
use crate::rules::state::outputs::{LabelledLayout, OUTPUTS};
use crate::syntax::tree::fold;

/// No record has more labels than this.
pub const MOST_LABELS: usize = 400;
const LONGEST_LABEL: usize = 200;

struct Entry {
    folded: String,
    label: String,
    value: String,
    line: u64,
}

#[derive(Default)]
pub struct Record {
    /// The line above it, and that line's number.
    pub title: Option<(u64, String)>,
    entries: Vec<Entry>,
}

impl Record {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether `label` must be the next record's.
    pub fn ends_before(&self, label: &str) -> bool {
        self.entries.len() >= MOST_LABELS || self.entry(&fold(label)).is_some()
    }

    pub fn push(&mut self, line: u64, label: &str, value: &str) {
        let label = prefix(label.trim(), LONGEST_LABEL);
        let value = value.trim().trim_matches('"').trim();
        self.entries.push(Entry { folded: fold(label), label: label.into(), value: value.into(), line });
    }

    fn entry(&self, folded: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.folded == folded)
    }

    /// Adds a fact for each kind that it is of. A record of no known kind is rejected.
    pub fn finish(self, output: &mut Output) {
        let is_signed = |sign: &Vec<String>| sign.iter().all(|label| self.entry(label).is_some());
        let layouts: Vec<_> = OUTPUTS.labelled.iter().filter(|layout| layout.signs.iter().any(is_signed)).collect();
        for layout in &layouts {
            output.add(self.fact(layout), &layout.inherits, &layout.blank);
        }
        if layouts.is_empty() {
            self.title.iter().for_each(|(line, title)| output.stray(*line, None, title));
            for Entry { label, value, line, .. } in &self.entries {
                output.stray(*line, None, &format!("{label}: {value}"));
            }
        }
    }

    fn fact(&self, layout: &LabelledLayout) -> Fact {
        let mut fact = Fact::new(layout.kind, self.entries.first().map_or(0, |entry| entry.line));
        if let Some((field, (_, title))) = layout.title.as_ref().zip(self.title.as_ref()) {
            fact.set(field, title.trim_end_matches(':'));
        }
        for (field, labels) in &layout.fields {
            if let Some(Entry { label, value, line, .. }) = labels.iter().find_map(|label| self.entry(label)) {
                fact.set(field, value);
                fact.lines.insert(field.clone(), (*line, clip(&format!("{label}: {value}"), 200).into()));
            }
        }
        fact
    }
}
