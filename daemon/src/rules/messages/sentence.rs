//! Filling the names of a record into a rule's sentences and commands.

use super::captures::number;
use crate::base::text::{clip, duration};

/// A capture may be a whole message. In a sentence a longer one is cut, and in a command it is left out.
const LONGEST_VALUE: usize = 1000;

/// The names that any record may have, each with the words for it when it is not known.
const STANDARD: [(&str, &str); 12] = [
    ("entity", "an object"),
    ("host", "the host"),
    ("vm", "the VM"),
    ("vms", "VMs"),
    ("nic", "an uplink"),
    ("vmk", "a VMkernel port"),
    ("hba", "a storage adapter"),
    ("path", "a path"),
    ("device", "a storage device"),
    ("datastore", "a datastore"),
    ("address", "a peer"),
    ("count", "several"),
];

pub(super) fn is_standard(name: &str) -> bool {
    STANDARD.iter().any(|(known, _)| *known == name)
}

/// `{name:unit|fallback}`.
struct Placeholder<'a> {
    name: &'a str,
    unit: Option<&'a str>,
    fallback: Option<&'a str>,
}

enum Piece<'a> {
    Text(&'a str),
    Name(Placeholder<'a>),
}

/// Splits a template at its placeholders. Other braces, as in a command's JSON argument, are text.
fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        if let Some((placeholder, after)) = placeholder(rest) {
            rest = after;
            return Some(Piece::Name(placeholder));
        }
        let end = rest[first.len_utf8()..].find('{').map_or(rest.len(), |at| at + first.len_utf8());
        let text;
        (text, rest) = rest.split_at(end);
        Some(Piece::Text(text))
    })
}

fn placeholder(text: &str) -> Option<(Placeholder<'_>, &str)> {
    let (inside, after) = text.strip_prefix('{')?.split_once('}')?;
    let (head, fallback) = inside.split_once('|').map_or((inside, None), |(head, fallback)| (head, Some(fallback)));
    let (name, unit) = head.split_once(':').map_or((head, None), |(name, unit)| (name, Some(unit)));
    let is_word =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (is_word(name) && unit.is_none_or(is_word)).then_some((Placeholder { name, unit, fallback }, after))
}

pub(super) fn names(template: &str) -> impl Iterator<Item = &str> {
    pieces(template).filter_map(|piece| if let Piece::Name(found) = piece { Some(found.name) } else { None })
}

/// Gives the value of a name, if the record has one.
pub type Values<'v> = &'v dyn Fn(&str) -> Option<String>;

/// Keeps each `[[clause]]` whose names are all known, and drops the others.
fn with_known_clauses(template: &str, values: Values<'_>) -> String {
    let mut parts = template.split("[[");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (clause, after) = part.split_once("]]").unwrap_or(("", part));
        if names(clause).all(|name| values(name).is_some()) {
            kept += clause;
        }
        kept += after;
    }
    kept
}

fn in_unit(value: String, unit: Option<&str>) -> String {
    match (unit, number(&value)) {
        (Some("base"), _) => value.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(&value).to_owned(),
        (Some("us"), Some(micros)) => duration(micros as i64),
        (Some("ms"), Some(millis)) => duration((millis * 1e3) as i64),
        (Some("bytes"), Some(bytes)) => size(bytes),
        (Some("kb"), Some(kilobytes)) => size(kilobytes * 1024.0),
        _ => value,
    }
}

fn size(bytes: f64) -> String {
    let units = ["bytes", "KB", "MB", "GB", "TB"];
    let power = (0..units.len()).rfind(|power| bytes >= 10.0 * 1024f64.powi(*power as i32)).unwrap_or(0);
    format!("{:.0} {}", bytes / 1024f64.powi(power as i32), units[power])
}

fn unknown(placeholder: &Placeholder<'_>) -> String {
    let standard = STANDARD.iter().find(|(name, _)| *name == placeholder.name).map(|(_, words)| *words);
    placeholder.fallback.or(standard).map_or_else(|| format!("the {}", placeholder.name), str::to_owned)
}

/// A sentence for people, with plain words where a name is not known.
pub fn sentence(template: &str, values: Values<'_>) -> String {
    let fill = |piece| match piece {
        Piece::Text(text) => text.to_owned(),
        Piece::Name(found) => match values(found.name) {
            Some(value) => clip(&in_unit(value, found.unit), LONGEST_VALUE).into(),
            None => unknown(&found),
        },
    };
    pieces(&with_known_clauses(template, values)).map(fill).collect()
}

/// A check or a step, which is or may hold a command, so that each name in it is one shell word. A name that is not
/// known, or that cannot be made safe where it stands, is given in plain words, or in capitals if it is an argument.
/// The flag says whether every name was filled.
pub fn instruction(template: &str, values: Values<'_>) -> (String, bool) {
    let is_prose = template.starts_with(char::is_uppercase);
    let (mut filled, mut complete) = (String::new(), true);
    for piece in pieces(&with_known_clauses(template, values)) {
        let found = match piece {
            Piece::Text(text) => {
                filled += text;
                continue;
            }
            Piece::Name(found) => found,
        };
        let in_quotes = filled.matches('"').count() % 2 == 1 || filled.matches('\'').count() % 2 == 1;
        let value = values(found.name).map(|value| in_unit(value, found.unit));
        let word = value.filter(|value| !value.starts_with('-') && value.len() <= LONGEST_VALUE).and_then(|value| {
            let quoted = shlex::try_quote(&value).ok()?.into_owned();
            (!in_quotes || quoted == value).then_some(quoted)
        });
        let last_word = filled.split_whitespace().next_back().unwrap_or_default();
        let is_argument = !is_prose || last_word.starts_with('-') || filled.ends_with(['=', '/']);
        complete &= word.is_some() || (found.fallback.is_some() && !is_argument);
        filled += &word.unwrap_or_else(|| if is_argument { found.name.to_uppercase() } else { unknown(&found) });
    }
    (filled, complete)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(name: &str) -> Option<String> {
        let known = [("nic", "vmnic2"), ("wait", "776315"), ("vm", "a'; reboot {nic}"), ("file", "/x/y.vmdk")];
        known.iter().find(|(own, _)| *own == name).map(|(_, value)| (*value).to_owned())
    }

    #[test]
    fn unknown_names_become_plain_words_or_drop_their_clause() {
        let template = "{nic}[[ on {host}]] waited {wait:us}[[ for {file:base}]] behind {device} or {peer|a peer} {}";
        assert_eq!(sentence(template, &values), "vmnic2 waited 776 ms for y.vmdk behind a storage device or a peer {}");
    }

    #[test]
    fn a_long_value_is_cut_in_a_sentence_and_left_out_of_a_command() {
        let long = |_: &str| Some("x".repeat(1001));
        assert_eq!(sentence("{vm}", &long), "x".repeat(999) + "…");
        assert_eq!(instruction("govc vm.info {vm}", &long), ("govc vm.info VM".into(), false));
    }

    #[test]
    fn a_name_in_a_command_is_one_word_or_is_left_out() {
        let (command, complete) = instruction("govc vm.info {vm}", &values);
        assert_eq!((shlex::split(&command).unwrap()[2].as_str(), complete), ("a'; reboot {nic}", true));
        assert_eq!(instruction("grep 'x {vm}' log", &values), ("grep 'x VM' log".into(), false));
        assert_eq!(instruction("Rescan {hba} with -A {hba}.", &values).0, "Rescan a storage adapter with -A HBA.");
    }
}
