//! One tool call from the command line, over the same socket and protocol as an agent's.

use std::io::{IsTerminal, Write};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::{Map, Value, json};
use vmware_debug::protocol::{Args, Caller, Extras, Intent, Meta, RuntimePaths, STOPPING, Surface, ToolName};

use crate::fault::{Fault, Result};
use crate::link::{Link, decode, runtime_paths};

/// This revision needs no handshake, so a command is one line each way.
const PROTOCOL: &str = "2026-07-28";
const ATTEMPTS: u32 = 3;

pub const UNCERTAIN: &str =
    "The daemon stopped while this write was in flight, so it is uncertain whether it was made.";

/// Whether a JSON-RPC error says that the daemon is stopping and did not begin the call.
pub fn is_stopping(error: &Value) -> bool {
    /// What a daemon of an earlier release, which may still be running, sends.
    const FORMER_CODE: i32 = -32090;
    error["code"] == STOPPING || error["code"] == FORMER_CODE
}

/// A tool's reply.
pub struct Received<R> {
    pub reply: R,
    pub extras: Extras,
    /// As it was sent, with any keys that a newer daemon has added.
    pub json: Map<String, Value>,
}

pub fn call<A: Args>(args: &A, meta: &Meta) -> Result<Received<A::Reply>> {
    let json = exchange(&runtime_paths()?, A::TOOL, fields(args), fields(meta))?;
    Ok(Received { reply: decode(&json)?, extras: decode(&json)?, json: fields(&json) })
}

fn fields(object: &impl Serialize) -> Map<String, Value> {
    if let Value::Object(fields) = json!(object) { fields } else { Map::new() }
}

fn exchange(
    paths: &RuntimePaths,
    tool: ToolName,
    mut arguments: Map<String, Value>,
    mut meta: Map<String, Value>,
) -> Result<Value> {
    arguments.retain(|_, value| !value.is_null());
    meta.insert("io.modelcontextprotocol/protocolVersion".into(), PROTOCOL.into());
    meta.insert("io.modelcontextprotocol/clientCapabilities".into(), json!({}));
    if std::io::stderr().is_terminal() {
        meta.insert("progressToken".into(), 1.into());
    }
    let params = json!({"name": tool.name, "arguments": arguments, "_meta": meta});
    let line = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).to_string() + "\n";
    if line.len() > vmware_debug::protocol::MESSAGE_LIMIT {
        return Err(Fault::input("The request is past the limit of 16 MiB.", "Pass the data with --file."));
    }
    for _ in 0..ATTEMPTS {
        let mut link = Link::open(paths, Intent::Mcp, Caller::this_process(Surface::Cli))?;
        if link.stream.get_mut().write_all(line.as_bytes()).is_err() {
            continue;
        }
        match await_reply(&mut link) {
            Some(reply) if !is_stopping(&reply["error"]) => return outcome(&reply),
            None if tool.writes => {
                return Err(Fault::failed(UNCERTAIN, "Look with `vmware-debug case show` before you repeat it."));
            }
            _ => {}
        }
    }
    Err(Fault::failed("The daemon keeps going away.", format!("See {}.", paths.log().display())))
}

fn await_reply(link: &mut Link) -> Option<Value> {
    let mut bar = None;
    loop {
        let message = link.receive()?;
        if message.get("method").is_none() {
            return Some(message);
        }
        let params = &message["params"];
        if let Some(done) = params["progress"].as_f64() {
            let bar = bar.get_or_insert_with(progress_bar);
            bar.update(|state| {
                state.set_len(params["total"].as_f64().map_or(u64::MAX, |total| total as u64));
                state.set_pos(done as u64);
            });
            bar.set_message(params["message"].as_str().unwrap_or("Reading").to_owned());
        }
    }
}

fn outcome(reply: &Value) -> Result<Value> {
    let Some(content) = reply["result"]["content"][0]["text"].as_str().and_then(|text| serde_json::from_str(text).ok())
    else {
        let message = format!("The daemon refused the request: {}", reply["error"]["message"]);
        return Err(Fault::failed(message, "Run `vmware-debug doctor`."));
    };
    if reply["result"]["isError"] == true { Err(Fault::from_reply(decode(&content)?)) } else { Ok(content) }
}

/// On stderr, and wiped when it is dropped.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%").expect("a valid template");
    ProgressBar::no_length().with_style(style)
}
