//! Output from `esxcli --formatter=json` or `--formatter=csv`, and from PowerCLI's exports of the same.

use serde_json::Value;

use super::labelled::{MOST_LABELS, Record};
use super::output::Output;
use crate::rules::state::outputs::OUTPUTS;
use crate::syntax::json;
use crate::syntax::tree::fold;

/// False if the lines are neither JSON nor a table with separators and known labels.
pub fn read(lines: &[(u64, &str)], output: &mut Output) -> bool {
    let is_content =
        |(_, line): &(u64, &str)| !line.trim().is_empty() && !line.starts_with("#TYPE") && !line.starts_with("sep=");
    let lines = &lines[lines.iter().position(is_content).unwrap_or(lines.len())..];
    let Some((first, start)) = lines.first().map(|(number, line)| (*number, line.trim())) else { return false };
    let text = || lines.iter().map(|(_, line)| *line).collect::<Vec<_>>().join("\n");
    if start.starts_with('{') || start == "[" || start.starts_with("[{") || start == "[]" {
        let text = text();
        if json::values_at_most(text.as_bytes()) > json::MOST_VALUES {
            output.reject(first, None, || format!("starts JSON of more than {} values, the limit", json::MOST_VALUES));
            return true;
        }
        match json::parse(&text) {
            Ok(Value::Array(items)) => items.iter().for_each(|item| object(item, first, output)),
            Ok(item) => object(&item, first, output),
            Err(error) => output.reject(first, None, || format!("starts JSON that is broken ({})", error.what)),
        }
        return true;
    }
    let is_header = |separator: &u8| {
        let labels: Vec<String> = start.split(char::from(*separator)).map(fold).take(MOST_LABELS + 1).collect();
        let mut signs = OUTPUTS.labelled.iter().flat_map(|layout| &layout.signs);
        (3..=MOST_LABELS).contains(&labels.len()) && signs.any(|sign| sign.iter().all(|label| labels.contains(label)))
    };
    b",;\t".iter().copied().find(is_header).map(|separator| table(&text(), separator, first, output)).is_some()
}

/// A JSON value has no line of its own, so its facts cite the line where the document starts.
fn object(item: &Value, line: u64, output: &mut Output) {
    let Some(members) = item.as_object() else { return output.stray(line, None, &item.to_string()) };
    let mut record = Record::default();
    for (label, value) in members {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        record.push(line, label, &values.iter().filter_map(json::scalar).collect::<Vec<_>>().join(","));
    }
    record.finish(output);
}

fn table(text: &str, separator: u8, first: u64, output: &mut Output) {
    let mut reader = csv::ReaderBuilder::new().delimiter(separator).flexible(true).from_reader(text.as_bytes());
    let labels = reader.headers().cloned().unwrap_or_default();
    let width = |row: &csv::StringRecord| row.len() - row.iter().rev().take_while(|cell| cell.is_empty()).count();
    // The text is UTF-8 and rows may have any length, so the reader cannot fail.
    for row in reader.records().flatten().filter(|row| width(row) > 0) {
        let line = first + row.position().map_or(1, csv::Position::line) - 1;
        if row.len() < width(&labels) || width(&row) > labels.len() {
            output.reject(line, None, || format!("has {} cells under {} labels", row.len(), labels.len()));
            continue;
        }
        let mut record = Record::default();
        labels.iter().zip(&row).for_each(|(label, value)| record.push(line, label, value));
        record.finish(output);
    }
}
