//! Screening what the agent host sends. The daemon's MCP library answers nothing at all to a line that it cannot
//! parse, which would leave the host waiting for good.

use std::fmt;
use std::io::{self, BufRead};

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value, json};
use vmware_debug::protocol::{MESSAGE_LIMIT, NESTING_LIMIT};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;

#[derive(Debug)]
pub enum Incoming {
    /// The line, with its newline, and what the proxy needs to know of it.
    Sound(Vec<u8>, Box<Head>),
    /// The error that answers it.
    Refused(Value),
    /// A blank line, or a response: the daemon asks nothing.
    Ignored,
}

#[derive(Debug, Default, PartialEq)]
pub struct Head {
    /// None for a notification.
    pub id: Option<Value>,
    pub method: String,
    pub params: Params,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
pub struct Params {
    pub name: Option<String>,
    pub uri: Option<String>,
    #[serde(rename = "requestId")]
    pub request_id: Option<Value>,
    /// It must be an object, or the daemon's library loses the id of the request.
    _meta: Option<Map<String, Value>>,
}

impl Params {
    pub fn progress_token(&self) -> Option<&Value> {
        self._meta.as_ref()?.get("progressToken")
    }
}

pub fn error(id: &Value, code: i32, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}

/// The next message, or None at the end of the input. An oversized one is never held in memory.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    let (mut line, mut overflow) = (Vec::new(), None::<IdFinder>);
    loop {
        let available = input.fill_buf()?;
        let newline = memchr::memchr(b'\n', available);
        let part = &available[..newline.unwrap_or(available.len())];
        if overflow.is_none() && line.len() + part.len() >= MESSAGE_LIMIT {
            overflow.insert(IdFinder::default()).feed(&std::mem::take(&mut line));
        }
        match &mut overflow {
            Some(finder) => finder.feed(part),
            None => line.extend_from_slice(part),
        }
        let (taken, at_end) = (part.len() + usize::from(newline.is_some()), available.is_empty());
        input.consume(taken);
        if let Some(finder) = overflow.as_ref().filter(|_| newline.is_some() || at_end) {
            let message =
                "The message is past the limit of 16 MiB. Save the data, and pass its path in `files` or `file`.";
            return Ok(Some(Incoming::Refused(error(&finder.id(), INVALID_REQUEST, message))));
        }
        if newline.is_some() || at_end {
            return Ok((!at_end || !line.is_empty()).then(|| screen(line)));
        }
    }
}

fn screen(mut line: Vec<u8>) -> Incoming {
    if line.starts_with("\u{feff}".as_bytes()) {
        line.drain(..3);
    }
    if line.trim_ascii().is_empty() {
        return Incoming::Ignored;
    }
    match head(&line) {
        Ok(None) => Incoming::Ignored,
        Ok(Some(head)) => {
            line.push(b'\n');
            Incoming::Sound(line, Box::new(head))
        }
        Err((code, message)) => {
            let mut finder = IdFinder::default();
            finder.feed(&line);
            Incoming::Refused(error(&finder.id(), code, &message))
        }
    }
}

fn head(line: &[u8]) -> Result<Option<Head>, (i32, String)> {
    #[derive(Deserialize)]
    struct Envelope {
        jsonrpc: String,
        #[serde(default, deserialize_with = "present")]
        id: Option<Value>,
        method: Option<String>,
        params: Option<Params>,
        #[serde(default, alias = "error", deserialize_with = "present")]
        result: Option<Value>,
    }
    fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
        Value::deserialize(deserializer).map(Some)
    }

    serde_json::from_slice::<Parsable>(line).map_err(|fault| match fault.to_string() {
        text if text.contains("recursion") => {
            (INVALID_REQUEST, format!("JSON must be nested less than {NESTING_LIMIT} deep. Flatten it."))
        }
        text => (
            PARSE_ERROR,
            format!("The message is not valid JSON ({text}). Look for NaN, or for text cut inside an emoji."),
        ),
    })?;
    let invalid = |fault: &str| (INVALID_REQUEST, format!("The message is not a JSON-RPC request: {fault}."));
    if !line.trim_ascii_start().starts_with(b"{") {
        return Err(invalid("it must be one object, not a batch"));
    }
    let envelope: Envelope = serde_json::from_slice(line).map_err(|fault| invalid(&fault.to_string()))?;
    match envelope {
        Envelope { method: None, result: Some(_), .. } => Ok(None),
        Envelope { result: Some(_), .. } => Err(invalid("it has both a method and a result")),
        Envelope { method: None, .. } => Err(invalid("it has no method")),
        Envelope { jsonrpc, .. } if jsonrpc != "2.0" => Err(invalid("jsonrpc must be \"2.0\"")),
        Envelope { id: Some(id), .. } if !(id.is_string() || id.is_i64()) => {
            Err(invalid("id must be a string or an integer"))
        }
        Envelope { id, method: Some(method), params, .. } => {
            Ok(Some(Head { id, method, params: params.unwrap_or_default() }))
        }
    }
}

/// Makes every check that parsing into a value would (escapes, numbers, depth), and keeps nothing.
struct Parsable;

impl<'de> Deserialize<'de> for Parsable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident($($kind:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $kind)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Parsable {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        while entries.next_entry::<Self, Self>()?.is_some() {}
        Ok(self)
    }
}

/// Finds the top-level `id` of a message that cannot be parsed, wherever in the line it stands.
#[derive(Default)]
struct IdFinder {
    depth: usize,
    in_string: bool,
    escaped: bool,
    /// The start of the top-level member that is being read.
    member: Vec<u8>,
    found: Option<Value>,
}

impl IdFinder {
    const LONGEST_MEMBER: usize = 512;

    fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if self.in_string {
                self.in_string = self.escaped || byte != b'"';
                self.escaped = !self.escaped && byte == b'\\';
            } else {
                if self.depth == 1 && matches!(byte, b',' | b'}') {
                    self.found = self.found.take().or_else(|| self.member_id());
                    self.member.clear();
                    continue;
                }
                match byte {
                    b'"' => self.in_string = true,
                    b'{' | b'[' if self.depth == 0 => {
                        self.depth = 1;
                        continue;
                    }
                    b'{' | b'[' => self.depth += 1,
                    b'}' | b']' => self.depth = self.depth.saturating_sub(1),
                    _ => {}
                }
            }
            if self.member.len() < Self::LONGEST_MEMBER {
                self.member.push(byte);
            }
        }
    }

    fn member_id(&self) -> Option<Value> {
        let value = self.member.trim_ascii().strip_prefix(b"\"id\"")?.trim_ascii().strip_prefix(b":")?;
        serde_json::from_slice(value).ok().filter(|id: &Value| id.is_string() || id.is_number())
    }

    fn id(&self) -> Value {
        self.found.clone().or_else(|| self.member_id()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(line: &str) -> (Value, Value) {
        match read(&mut line.as_bytes()).unwrap() {
            Some(Incoming::Refused(reply)) => (reply["id"].clone(), reply["error"]["code"].clone()),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_broken_message_is_answered_under_its_own_id() {
        let deep = format!("{}{}", "[".repeat(300), "]".repeat(300));
        let huge = format!("\"{}\"", "x".repeat(MESSAGE_LIMIT));
        for (params, code) in
            [("NaN", PARSE_ERROR), (r#""\ud83d""#, PARSE_ERROR), (&deep, INVALID_REQUEST), (&huge, INVALID_REQUEST)]
        {
            let line = format!(
                r#"{{"jsonrpc":"2.0","method":"m","params":{{"id":1,"a":"}}\",","b":{params}}}, "id" : "k,}}"}}"#
            );
            assert_eq!(refusal(&line), (json!("k,}"), json!(code)));
        }
        assert_eq!(refusal(r#"{"id": 7"#), (json!(7), json!(PARSE_ERROR)));
        assert_eq!(refusal(r#"[{"id": 7}]"#), (Value::Null, json!(INVALID_REQUEST)));
        assert_eq!(refusal(r#"{"jsonrpc":"2.0","id":1.5,"method":"m"}"#), (json!(1.5), json!(INVALID_REQUEST)));
    }

    #[test]
    fn a_last_line_needs_no_newline() {
        let mut input = &br#"{"jsonrpc":"2.0","id":1,"method":"ping"}"#[..];
        assert!(matches!(read(&mut input), Ok(Some(Incoming::Sound(line, _))) if line.ends_with(b"}\n")));
        assert!(matches!(read(&mut input), Ok(None)));
    }
}
