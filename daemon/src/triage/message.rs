//! The parts of a message: the header of the line that carried it, its fixed words, and the names in it.

use wide::u8x32;

/// Words that change with the date and nothing else.
const CALENDAR: [&str; 19] = [
    "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun", "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep",
    "Oct", "Nov", "Dec",
];
const MOST_FIXED_WORDS: usize = 16;
/// The words that the functions here look for, so that none of them is ever taken for a name.
pub const HEADER_WORDS: [&str; 14] = [
    "cpu",
    "WARNING",
    "ALERT",
    "Originator",
    "Correlator",
    "us:",
    "vmkernel",
    "vmkwarning",
    "vmkalert",
    "lro-",
    "task-",
    "haTask",
    "session",
    "opID",
];

/// `text` without `vmkernel: cpu3:2097)WARNING: `, `vobd[12]: [netCorrelator] 5us: ` or `Hostd[9]: [Originator@...] `.
pub fn message(text: &str) -> &str {
    let text = text.trim_ascii();
    let mut rest = after_program(text).unwrap_or(text);
    if let Some(tail) =
        rest.strip_prefix("cpu").filter(|tail| tail.starts_with(|c: char| c == '#' || c.is_ascii_digit()))
    {
        rest = tail.bytes().position(|byte| byte == b')').map_or(rest, |at| &tail[at + 1..]);
    }
    if rest.starts_with('[') {
        rest = after_brackets(rest).unwrap_or(rest);
    }
    rest.strip_prefix("WARNING: ").or_else(|| rest.strip_prefix("ALERT: ")).unwrap_or(rest)
}

/// What a line says, without its header and without the name that a relay put before it.
pub fn body(text: &str) -> &str {
    message(relayed(text).map_or(text, |(_, rest)| rest))
}

/// What a rule's patterns are searched for in: a record's text, after its event id if it has one.
pub fn searched_text(event_type: &str, text: &str) -> String {
    write_searched_text(event_type, text, &mut String::new()).to_owned()
}

/// The same, with `room` to write it in if it is more than a part of `text`.
pub fn write_searched_text<'t>(event_type: &str, text: &'t str, room: &'t mut String) -> &'t str {
    if event_type.is_empty() {
        return body(text);
    }
    room.clear();
    room.extend(["[", event_type, "] ", body(text)]);
    room
}

/// The program that wrote a line: the tag that a collector left in the text, or else the event's source.
pub fn program<'a>(source: &'a str, text: &'a str) -> &'a str {
    let text = relayed(text).map_or(text, |(_, rest)| rest).trim_ascii();
    after_program(text).and_then(|_| text.split(['[', ':']).next()).unwrap_or(source)
}

/// The name that a relay put before a program or an event id, as in `wiki: nginx[80]: ...`, and what follows it.
pub fn relayed(text: &str) -> Option<(&str, &str)> {
    let (first, rest) = message(text).split_once(' ')?;
    let label = first.strip_suffix(':')?;
    let tag = rest.split(' ').next()?;
    let tagged = if tag.starts_with('[') { tag.ends_with("Event]") } else { tag.ends_with("]:") };
    (tagged && !label.contains(['_', ':'])).then_some((label, rest))
}

fn after_program(text: &str) -> Option<&str> {
    let head = text.as_bytes().first_chunk::<32>();
    let end = match head {
        Some(head) => u8x32::from_array(*head).simd_eq(u8x32::splat(b' ')).to_bitmask().trailing_zeros() as usize,
        None => text.find(' ')?,
    };
    let (tag, rest) = text.split_at_checked(end)?;
    (tag.ends_with("]:") && !tag.starts_with('[') || matches!(tag, "vmkernel:" | "vmkwarning:" | "vmkalert:"))
        .then(|| rest.trim_ascii_start())
}

fn after_brackets(text: &str) -> Option<&str> {
    if !text.starts_with("[Originator@") {
        let (tag, rest) = text.split_once(']')?;
        return tag.ends_with("Correlator").then(|| rest.split_once("us: "))?.map(|(_, body)| body);
    }
    let mut depth = 0;
    let close = memchr::memchr2_iter(b'[', b']', text.as_bytes()).find(|at| {
        depth += if text.as_bytes()[*at] == b'[' { 1 } else { -1 };
        depth == 0
    })?;
    Some(text[close + 1..].trim_ascii_start())
}

/// The first words of a template that hold no number, path, address or quoted name.
pub fn fixed_words(template: &str) -> impl Iterator<Item = &str> {
    let quoted = |word: &str| word.matches(['"', '\'']).count() > 1 || word.starts_with('<');
    let variable = |word: &str| word.contains(|c: char| matches!(c, '#' | '/' | '\\' | '@') || c.is_ascii_digit());
    (message(template).split([' ', '\t', '\n', ',', ';', '(', ')', '[', ']']))
        .filter(move |word| !quoted(word))
        .flat_map(|word| word.split('=').next())
        .flat_map(|word| word.split(':'))
        .map(|word| word.trim_matches(['.', '"', '\'', '-']))
        .filter(move |word| !word.is_empty() && !variable(word) && !CALENDAR.contains(word))
        .take(MOST_FIXED_WORDS)
}

/// The words of `text` that may be names.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !(c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_')) && c.is_ascii());
    words.map(|word| word.trim_end_matches(['.', '-'])).filter(|word| !word.is_empty())
}

/// `esx03`, `vmnic2` or `naa.6001`, but not a number, a serial, a CPU or a task.
pub fn is_numbered_name(token: &str) -> bool {
    let bytes = token.as_bytes();
    let serial = || bytes.len() > 5 && bytes[1..].iter().all(|byte| byte.is_ascii_hexdigit() || *byte == b'-');

    bytes.len() > 3
        && bytes[0].is_ascii_alphabetic()
        && bytes.iter().any(u8::is_ascii_digit)
        && !serial()
        && !is_transient(token)
}

/// The words of a template that are a name with its number masked, such as `esx#` or `naa.#`.
pub fn numbered_names(template: &str) -> impl Iterator<Item = &str> {
    let ends_a_word = |c: char| !(c.is_ascii_alphanumeric() || matches!(c, '#' | '.' | '-' | '_'));
    let mut follows_equals = false;
    message(template).split_inclusive(ends_a_word).filter_map(move |piece| {
        let is_value = std::mem::replace(&mut follows_equals, piece.ends_with('='));
        let word = piece.trim_end_matches(|c: char| !(c.is_ascii_alphanumeric() || c == '#'));
        let named = word.len() > 2 && word.starts_with(|c: char| c.is_ascii_alphabetic()) && word.contains('#');
        (named && !is_value && !is_transient(word)).then_some(word)
    })
}

fn is_transient(word: &str) -> bool {
    ["cpu", "lro-", "task-", "haTask", "session", "opID"].iter().any(|prefix| word.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::messages::template;

    #[test]
    fn carriers_are_stripped() {
        for line in [
            "vmkwarning: cpu3:2097 opID=a)WARNING: it broke",
            "vobd[123]:  [netCorrelator] 15us: it broke",
            "vpxd[1]: [Originator@6876 sub=[SSO] opID=7] it broke",
            " it broke ",
        ] {
            assert_eq!(message(line), "it broke");
        }
        assert_eq!(message("Task: [a] b"), "Task: [a] b");
    }

    #[test]
    fn a_template_has_no_variable_part() {
        let line = template("User LAB\\ann@10.0.0.7 left 'pg-web' (Mon Jan 5 10:00, op=ab) at /var/x");
        assert_eq!(fixed_words(&line).collect::<Vec<_>>(), ["User", "left", "op", "at"]);
    }
}
