//! What follows a label and a colon or an equals sign: a credential, or the rest of a message about one.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::words::{self, is_among, is_code, is_known, is_plain, tells_of_trouble};
use super::{MASK, MASK_IN_MARKDOWN, RULES, compile, cued};

/// How much of the text on either side of a label is read to judge it.
const CONTEXT_BYTES: usize = 80;

/// True for the name of a field or an option that holds a credential.
pub fn is_label(name: &str) -> bool {
    static AT_END: LazyLock<Regex> = LazyLock::new(|| compile("LABEL$"));
    let name = name.trim();
    let label = (cued(&format!("{name}=")) != 0).then(|| AT_END.find(name.as_bytes()));
    let Some(label) = label.flatten() else { return false };
    let (before, label) = name.split_at(label.start());
    let starts_a_word = !before.ends_with(|c: char| c.is_ascii_alphabetic())
        || !label.chars().all(|c| c.is_ascii_alphabetic())
        || label.starts_with(char::is_uppercase);
    // As a field, these are as often a result or a method.
    match label.to_ascii_lowercase().as_str() {
        "pass" => before.starts_with('-'),
        "auth" | "bearer" => before.is_empty(),
        _ => starts_a_word,
    }
}

pub fn mentions_label(text: &str) -> bool {
    static ANYWHERE: LazyLock<Regex> = LazyLock::new(|| compile(r#"(?:LABEL|passin|passout)[\s\\"'\]:=<>]"#));
    ANYWHERE.is_match(text.as_bytes())
}

pub fn values(text: &str) -> impl Iterator<Item = Range<usize>> {
    static LABELLED: LazyLock<Regex> =
        LazyLock::new(|| compile(r#"(?:(PASSWORD)|TOKEN)()(?:\\?["'])?\]?[ \t]*(=>|:=|==|[:=])[ \t]*"#));
    LABELLED.captures_iter(text.as_bytes()).filter_map(|groups| {
        let (whole, sign) = (groups.get(0)?, groups.get(3)?);
        let from = text.ceil_char_boundary(whole.start().saturating_sub(CONTEXT_BYTES));
        let lead = text[from..whole.start()].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "_.-".contains(c));
        let label = Label {
            before: lead.rsplit('\n').next().unwrap_or_default(),
            name: &text[from + lead.len()..groups.get(2)?.start()],
            is_password: groups.get(1).is_some(),
            // In `append password= with the new one`, the label has no value.
            assigns: sign.as_bytes() != b":" && !(sign.start() == groups.get(2)?.start() && sign.end() < whole.end()),
        };
        // `Token::Parse` is a name in C++.
        let is_scope = sign.as_bytes() == b":" && text[sign.end()..].starts_with(':');
        let secret = label.secret_in(&text[whole.end()..]).filter(|_| !is_scope)?;
        Some(whole.end() + secret.start..whole.end() + secret.end)
    })
}

struct Label<'a> {
    /// What its line says before it.
    before: &'a str,
    name: &'a str,
    is_password: bool,
    /// It is followed by an equals sign, which no sentence is.
    assigns: bool,
}

impl Label<'_> {
    /// Where the credential is in the text after the label.
    fn secret_in(&self, rest: &str) -> Option<Range<usize>> {
        if let Some(value) = quoted(rest) {
            let text = &rest[value.clone()];
            let is_message = text.contains(' ') && tells_of_trouble(text) && (!self.is_password || self.complains());
            return (!is_message && !self.is_no_secret(text)).then_some(value);
        }
        let value = &rest[..self.length_of_value(rest)];
        let after = &rest[value.len()..];
        let next_at = rest.len() - after.trim_start_matches([' ', '\t']).len();
        let next = if next_at > value.len() { &rest[next_at..][..self.length_of_value(&rest[next_at..])] } else { "" };
        let is_header = self.name.to_ascii_lowercase().ends_with("authorization");
        let is_new_scheme = is_header && value.chars().all(char::is_alphanumeric) && !is_known(value);
        if !next.is_empty() && (is_among(value, &RULES.schemes) || (is_new_scheme && words::is_opaque(next))) {
            return (!is_known(next) && !next.starts_with(MASK)).then_some(next_at..next_at + next.len());
        }
        let is_message = !self.assigns && self.begins_a_message(value, next, after);
        (!is_message && !self.is_no_secret(value)).then_some(0..value.len())
    }

    fn is_no_secret(&self, value: &str) -> bool {
        let is_folder = ["PWD", "OLDPWD", "pwd"].contains(&self.name);
        value.starts_with(MASK)
            || value.starts_with(MASK_IN_MARKDOWN)
            || value == "[redacted:"
            || words::is_stand_in(value)
            || ((is_folder || !self.is_password) && words::is_path(value))
            || (is_folder && value == "/")
            || (!self.is_password && (is_code(value) || value.starts_with('(') || is_among(value, &RULES.schemes)))
    }

    /// The line reports trouble with the credential, so what follows the colon is likely to be the reason.
    fn complains(&self) -> bool {
        let last = self.before.split_whitespace().next_back().unwrap_or_default().to_ascii_lowercase();
        let introduces_it = ["with", "using", "and"].contains(&last.as_str()) || last.ends_with(',');
        !introduces_it && (tells_of_trouble(self.before) || self.before.ends_with('/'))
    }

    fn begins_a_message(&self, value: &str, next: &str, after: &str) -> bool {
        let goes_on = after.starts_with(':') || value.ends_with(':') || !(next.is_empty() || next.contains('='));
        let is_setting = !self.is_password && value.split_once('=').is_some_and(|(a, b)| is_plain(a) && is_plain(b));
        if is_setting || words::is_error_name(value) {
            true
        } else if !is_plain(value) {
            let is_tag = value.ends_with(':') && value.len() <= 8;
            self.complains() && (is_code(value) || is_tag || (!self.is_password && goes_on && !words::is_opaque(value)))
        } else if is_known(value) || !self.is_password {
            goes_on || self.complains()
        } else {
            let reads_on = !["for", "from", "on", "at", "in"].contains(&next)
                && after.split(' ').take(4).any(|word| is_plain(word) && is_known(word));
            reads_on && (self.complains() || self.name == "passwd")
        }
    }

    /// A password may hold any sign, so a value ends only at white space or where something else plainly begins.
    fn length_of_value(&self, text: &str) -> usize {
        static END: LazyLock<Regex> =
            LazyLock::new(|| compile(r#"\s|[&;,][a-z_][\w.-]*=[^=\s]|</|\\?["'](?:[\s,;)\]}>/]|$)|\):"#));
        let end = match self.name.starts_with('-') {
            true => text.find(char::is_whitespace),
            false => END.find(text.as_bytes()).map(|end| end.start()),
        };
        let value = &text[..end.unwrap_or(text.len())];
        let is_bracketed = value.starts_with(['(', '[', '{', '<']);
        value.trim_end_matches(|c| ",;\"'".contains(c) || (!is_bracketed && ")]}>".contains(c))).len()
    }
}

/// What is inside the quotes that `text` begins with, or the rest of the line if they are not closed.
fn quoted(text: &str) -> Option<Range<usize>> {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
        compile(r#"^(?:\(\w+\) |\[ ?|[ub])?(?:"((?:[^"\\\r\n]|\\.)*)|'([^'\r\n]*)|\\"((?:[^"\\\r\n]|\\[^"])*))"#)
    });
    let inside = QUOTED.captures(text.as_bytes())?.iter().skip(1).flatten().next()?.range();
    Some(text.floor_char_boundary(inside.start)..text.ceil_char_boundary(inside.end))
}
