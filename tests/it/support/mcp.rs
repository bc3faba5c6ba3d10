//! A minimal agent host.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};

use super::PATIENCE;

/// The lines of a stream, waited for with a deadline.
pub struct Lines(Receiver<String>);

impl Lines {
    pub fn of(stream: impl Read + Send + 'static) -> Self {
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self(lines)
    }

    #[track_caller]
    pub fn next(&self) -> String {
        self.0.recv_timeout(PATIENCE).expect("another line")
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.next()).unwrap()
    }
}

pub struct Mcp {
    pub child: Child,
    pub lines: Lines,
    /// The result of `initialize`.
    pub server: Value,
    notifications: Vec<Value>,
    last_id: u64,
}

impl Mcp {
    /// Before any handshake.
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = Lines::of(child.stdout.take().unwrap());
        Self { child, lines, server: Value::Null, notifications: Vec::new(), last_id: 0 }
    }

    pub fn start(command: &mut Command) -> Self {
        let mut mcp = Self::spawn(command);
        let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
        mcp.server = mcp.request("initialize", hello)["result"].take();
        mcp.send_line(r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#);
        mcp
    }

    pub fn send_line(&mut self, line: &str) {
        self.child.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// Sends a request without waiting, and returns its id.
    pub fn send(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send_line(&json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}).to_string());
        self.last_id
    }

    /// Starts a tool that is to report its progress, and returns the request's id.
    pub fn begin(&mut self, tool: &str, arguments: Value) -> u64 {
        let token = self.last_id + 1;
        self.send("tools/call", json!({"name": tool, "arguments": arguments, "_meta": {"progressToken": token}}))
    }

    pub fn cancel(&mut self, id: u64) {
        let params = json!({"requestId": id});
        self.send_line(&json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params}).to_string());
    }

    /// The next response, whatever it answers.
    #[track_caller]
    pub fn response(&mut self) -> Value {
        loop {
            match self.lines.json() {
                notification if notification.get("method").is_some() => self.notifications.push(notification),
                response => return response,
            }
        }
    }

    /// The parameters of the next notification of this kind.
    #[track_caller]
    pub fn notification(&mut self, method: &str) -> Value {
        loop {
            let mut message =
                if self.notifications.is_empty() { self.lines.json() } else { self.notifications.remove(0) };
            if message["method"] == method {
                return message["params"].take();
            }
        }
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let response = self.response();
        assert_eq!(response["id"], id, "{response}");
        response
    }

    /// A tool's result, or its `{error, hint}`.
    #[track_caller]
    pub fn outcome(response: &Value) -> Result<Value, Value> {
        let Some(text) = response["result"]["content"][0]["text"].as_str() else {
            panic!("not a tool result: {response}")
        };
        let content = serde_json::from_str(text).unwrap();
        if response["result"]["isError"] == true { Err(content) } else { Ok(content) }
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<Value, Value> {
        Self::outcome(&self.request("tools/call", json!({"name": tool, "arguments": arguments})))
    }

    #[track_caller]
    pub fn ok(&mut self, tool: &str, arguments: Value) -> Value {
        self.call(tool, arguments).unwrap()
    }

    /// Opens a case on vSphere 8.0.3 with the hypothesis H1.
    pub fn open(mut self, summary: &str) -> Case {
        let scope = json!({"summary": summary, "determined_by": "an alarm", "product_versions": {"vsphere": "8.0.3"}});
        let opened = self.ok("open_case", scope);
        let text = |key: &str| opened[key].as_str().unwrap().to_owned();
        let mut case = Case { id: text("case_id"), dir: text("path").into(), mcp: self };
        case.ok("record_case_hypothesis", json!({"statement": "A cache disk is failing"}));
        case
    }
}

impl Drop for Mcp {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Calls that are all about one case.
pub struct Case {
    pub mcp: Mcp,
    pub id: String,
    pub dir: PathBuf,
}

impl Case {
    #[track_caller]
    pub fn call(&mut self, tool: &str, mut arguments: Value) -> Result<Value, Value> {
        arguments["case_id"] = json!(self.id);
        self.mcp.call(tool, arguments)
    }

    #[track_caller]
    pub fn ok(&mut self, tool: &str, arguments: Value) -> Value {
        self.call(tool, arguments).unwrap()
    }

    /// Submits evidence from `skill`, with any further arguments in `more`.
    #[track_caller]
    pub fn submit(&mut self, skill: &str, more: Value) -> Result<Value, Value> {
        let mut arguments = json!({"source_skill": skill, "source_tool": "a_tool", "summary": "an observation"});
        arguments.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.call("submit_case_evidence", arguments)
    }

    /// Submits one item from each skill, and returns the grade after the last.
    #[track_caller]
    pub fn evidence(&mut self, skills: &[&str]) -> Value {
        skills.iter().fold(Value::Null, |_, skill| self.submit(skill, json!({})).unwrap()["grade"].take())
    }

    #[track_caller]
    pub fn live_grade(&mut self) -> Value {
        self.ok("get_case", json!({}))["live_grade"].take()
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.dir.join(name)).unwrap()
    }

    /// The grades in conclusion.md, read from the disk without a call.
    pub fn recorded(&self) -> Vec<String> {
        let marker = |line: &str| serde_json::from_str(line.strip_prefix("<!-- grade ")?.strip_suffix(" -->")?).ok();
        self.text("conclusion.md")
            .lines()
            .filter_map(marker)
            .map(|m: Value| m["grade"].as_str().unwrap().into())
            .collect()
    }
}
