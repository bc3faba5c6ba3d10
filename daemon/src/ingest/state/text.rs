//! Output as a terminal shows it: tables, and blocks of `Label: value` lines.

use regex::Regex;

use super::labelled::Record;
use super::output::Output;
use crate::base::cancel::stop_if_cancelled;
use crate::base::text::{clip, prefix};
use crate::model::state::{Fact, FactKind};
use crate::rules::state::outputs::{LineLayout, OUTPUTS};

/// No pattern needs more of a line than this.
const LONGEST_LINE: usize = 4000;

struct Reader<'o> {
    output: &'o mut Output,
    /// The table that the last header began.
    table: Option<&'static LineLayout>,
    record: Record,
    /// That of the record's last labelled line.
    indent: usize,
}

/// Blank lines and the spaces between columns mean nothing, because pasting changes both.
pub fn read(lines: &[(u64, &str)], output: &mut Output) {
    let mut reader = Reader { output, table: None, record: Record::default(), indent: 0 };
    for (number, line) in lines {
        stop_if_cancelled();
        let squeezed = prefix(line, LONGEST_LINE).split_whitespace().collect::<Vec<_>>().join(" ");
        if !squeezed.chars().all(|c| " -=.`~".contains(c)) {
            reader.line(*number, line.len() - line.trim_start().len(), &squeezed);
        }
    }
    reader.end_record();
}

impl Reader<'_> {
    fn line(&mut self, number: u64, indent: usize, line: &str) {
        if let Some(layout) = OUTPUTS.line_layout(line) {
            self.end_record();
            self.matched(layout, layout.kind, layout.line.regex(), number, line);
            if !layout.rows.is_empty() {
                self.table = Some(layout);
                self.output.headed = layout.rows.keys().copied().collect();
            }
            return;
        }
        let rows = self.table.into_iter().flat_map(|table| table.rows.iter().map(move |row| (table, row)));
        if let Some((table, (kind, pattern))) = rows.into_iter().find(|(_, (_, row))| row.regex().is_match(line)) {
            self.end_record();
            return self.matched(table, Some(*kind), pattern.regex(), number, line);
        }
        let is_label = |label: &str| label.len() <= 60 && label.starts_with(char::is_alphabetic);
        match line.split_once(": ").filter(|(label, _)| is_label(label)) {
            Some((label, value)) => self.labelled(number, indent, label, value),
            None if line.ends_with(':') && indent >= self.indent && !self.record.is_empty() && is_label(line) => {
                // A label with no value, unless the indentation was lost and it is the next record's title.
                if !self.record.ends_before(line) {
                    self.record.push(number, line.trim_end_matches(':'), "");
                }
            }
            None if line.ends_with(':') || !line.contains(' ') || line.ends_with(" Information") => {
                self.end_record();
                self.record.title = Some((number, line.into()));
            }
            None => self.output.stray(number, self.table.and_then(|table| table.rows.keys().next().copied()), line),
        }
    }

    fn labelled(&mut self, number: u64, indent: usize, label: &str, value: &str) {
        if self.record.ends_before(label) || (indent < self.indent && value.starts_with('#')) {
            self.end_record();
        }
        (self.table, self.indent) = (None, indent);
        self.record.push(number, label, value);
    }

    fn end_record(&mut self) {
        std::mem::take(&mut self.record).finish(self.output);
    }

    fn matched(&mut self, layout: &LineLayout, kind: Option<FactKind>, pattern: &Regex, number: u64, line: &str) {
        let Some(found) = pattern.captures(line) else { return };
        let named = pattern.capture_names().flatten().filter_map(|name| Some((name, found.name(name)?.as_str())));
        let fields: Vec<(String, String)> = named.map(|(name, value)| (name.into(), value.into())).collect();
        self.output.latest.extend(fields.iter().cloned());
        let Some(kind) = kind else { return };
        let fact =
            Fact { row: clip(line, 200).into(), fields: fields.into_iter().collect(), ..Fact::new(kind, number) };
        match fact.get("service") {
            // One line lists many services.
            Some(services) => services.split(' ').for_each(|service| {
                let mut one = Fact { row: fact.row.clone(), ..Fact::new(kind, number) };
                one.set("service", service);
                self.output.add(one, &layout.inherits, &layout.blank);
            }),
            None => self.output.add(fact, &layout.inherits, &layout.blank),
        }
    }
}
