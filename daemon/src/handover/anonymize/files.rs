//! Reading and rewriting the text in a case's files, whatever their form, so that they stay valid.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use serde_json::Value;

use super::VERSIONS;
use super::aliases::Replacer;
use crate::base::cancel::stop_if_cancelled;
use crate::base::file::open_regular;
use crate::disk::cached::read_optional;
use crate::ledger::markers::marker;
use crate::ledger::records;
use crate::model::failure::{Failure, Result};
use crate::model::progress::Progress;
use crate::syntax::encoding::decode;
use crate::syntax::json;

/// The keys under which a user's own JSON stands, whose keys can be names too.
const USERS_JSON: [&str; 2] = ["payload", "query"];

/// A whole JSON file, or one line of another.
pub enum Piece {
    Document(Value),
    Row(Value),
    /// A line of Markdown that the tools read back: its kind and its fields.
    Marker(String, Value),
    Prose(String),
}

impl Piece {
    fn of_line(line: &str, is_row: bool) -> Self {
        let row = is_row.then(|| serde_json::from_str(line).ok().or_else(|| json::parse(line).ok())).flatten();
        let marker = || {
            let (kind, fields) = line.trim().strip_prefix("<!-- ")?.strip_suffix("-->")?.split_once(' ')?;
            Some(Self::Marker(kind.into(), json::parse(fields).ok().filter(Value::is_object)?))
        };
        row.filter(Value::is_object).map(Self::Row).or_else(marker).unwrap_or_else(|| Self::Prose(line.into()))
    }

    fn anonymized(self, replacer: &Replacer) -> Vec<u8> {
        let replaced = |value| replace_in(value, replacer, false);
        match self {
            Self::Document(value) => records::pretty(&replaced(value)),
            Self::Row(value) => records::line(&replaced(value)).into(),
            Self::Marker(kind, value) => (marker(&kind, &replaced(value)) + "\n").into(),
            Self::Prose(line) => (replacer.replace(&line) + "\n").into(),
        }
    }
}

/// Rows of evidence can be gigabytes, so they are streamed. Any other file may have been saved in another encoding.
pub fn read(path: &Path, progress: &Progress, mut each: impl FnMut(Piece) -> Result<()>) -> Result<()> {
    let (name, failed) = (path.to_string_lossy(), |error| Failure::io("read", path, &error));
    if name.ends_with(".rows.jsonl") {
        return BufReader::new(open_regular(path).map_err(failed)?).split(b'\n').try_for_each(|line| {
            progress.checkpoint()?;
            each(Piece::of_line(&String::from_utf8_lossy(&line.map_err(failed)?), true))
        });
    }
    let bytes = read_optional(path)?.unwrap_or_default();
    let text = decode(&bytes);
    match name.ends_with(".json").then(|| json::parse(&text).ok()).flatten() {
        Some(mut document) => {
            // It holds fingerprints and cut texts, and is worked out again from the rows.
            document.as_object_mut().and_then(|fields| fields.shift_remove("observed"));
            each(Piece::Document(document))
        }
        None => text.lines().try_for_each(|line| each(Piece::of_line(line, name.ends_with(".jsonl")))),
    }
}

pub fn rewrite(source: &Path, target: &Path, replacer: &Replacer, progress: &Progress) -> Result<()> {
    let failed = |error| Failure::io("write", target, &error);
    let mut output = BufWriter::new(File::create(target).map_err(failed)?);
    read(source, progress, |piece| output.write_all(&piece.anonymized(replacer)).map_err(failed))?;
    output.flush().map_err(failed)
}

fn replace_in(value: Value, replacer: &Replacer, is_users: bool) -> Value {
    stop_if_cancelled();
    let field = |(key, value): (String, Value)| {
        let value = match key.as_str() {
            VERSIONS => value,
            key => replace_in(value, replacer, is_users || USERS_JSON.contains(&key)),
        };
        // A key of letters alone is a field's name, even if a VM is called the same.
        let is_name = is_users && key.contains(|c: char| !c.is_alphabetic() && c != '_');
        (if is_name { replacer.replace(&key) } else { key }, value)
    };
    match value {
        Value::String(text) => replacer.replace(&text).into(),
        Value::Array(items) => items.into_iter().map(|item| replace_in(item, replacer, is_users)).collect(),
        Value::Object(fields) => Value::Object(fields.into_iter().map(field).collect()),
        other => other,
    }
}
