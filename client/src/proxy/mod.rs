//! `vmware-debug mcp`: carries an agent's stdio to the daemon, and carries the conversation across a restart of it.

mod message;

use std::collections::BTreeSet;
use std::io::{self, BufRead, Write};
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{self, Sender};

use rustix::event::{PollFd, PollFlags, poll};
use serde::Deserialize;
use serde_json::{Value, json};
use vmware_debug::protocol::{Caller, ErrorReply, FailureKind, Intent, tool_named};

use self::message::{Head, Incoming};
use crate::fault::{Explanation, Fault, Result};
use crate::link::{Link, runtime_paths};
use crate::output::print;
use crate::rpc::{UNCERTAIN, is_stopping};

const INTERNAL_ERROR: i32 = -32603;
/// The id of the requests with which the proxy restores a conversation. The host never sees their answers.
const OWN_ID: &str = "vmware-debug/replay";
const SUBSCRIPTION_ID: &str = "io.modelcontextprotocol/subscriptionId";
/// A request that has seen this many daemons die may be what kills them.
const MOST_LOSSES: u32 = 2;

enum Event {
    Host(Incoming),
    /// It will send no more, but may be waiting for answers.
    HostEnded,
    HostGone,
    Daemon(String),
    DaemonEnded,
}

/// A request that has had no answer.
struct Pending {
    id: Value,
    head: Head,
    line: Vec<u8>,
    /// The daemon may have acted on it.
    delivered: bool,
    losses: u32,
    /// The last progress that the host was told of.
    progress: Option<f64>,
    /// It is a subscription, and the host has been told that it began.
    acknowledged: bool,
}

impl Pending {
    fn writes(&self) -> bool {
        self.head.method == "tools/call"
            && self.head.params.name.as_deref().and_then(tool_named).is_some_and(|tool| tool.writes)
    }

    fn lasts(&self) -> bool {
        self.head.method == "subscriptions/listen"
    }

    /// A tool's failure is a result, so that the agent gets to read it.
    fn failure(&self, error: &str, hint: &str) -> Value {
        if self.head.method != "tools/call" {
            return message::error(&self.id, INTERNAL_ERROR, &format!("{error} {hint}"));
        }
        let reply = ErrorReply { error: error.into(), hint: hint.into(), kind: FailureKind::Environment };
        let content = [json!({"type": "text", "text": json!(reply).to_string()})];
        json!({"jsonrpc": "2.0", "id": self.id, "result": {"content": content, "isError": true, "resultType": "complete"}})
    }
}

struct Proxy {
    caller: Caller,
    events: Sender<Event>,
    /// None from the end of one connection until something needs the next.
    socket: Option<UnixStream>,
    pending: Vec<Pending>,
    /// The parameters of the `initialize` that succeeded.
    handshake: Option<Value>,
    subscriptions: BTreeSet<String>,
}

pub fn run(caller: Caller) -> Result<()> {
    let (events, inbox) = mpsc::channel();
    let from_host = events.clone();
    let mut proxy =
        Proxy { caller, events, socket: None, pending: Vec::new(), handshake: None, subscriptions: BTreeSet::new() };
    proxy.connect().map_err(|fault| Fault::Input(fault.explanation()))?;
    std::thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(incoming)) = message::read(&mut stdin) {
            let _ = from_host.send(Event::Host(incoming));
        }
        let _ = from_host.send(Event::HostEnded);
        if stdout_is_abandoned() {
            let _ = from_host.send(Event::HostGone);
        }
    });
    let mut host_ended = false;
    for event in inbox {
        match event {
            Event::Host(Incoming::Sound(line, head)) => proxy.forward(line, *head)?,
            Event::Host(Incoming::Refused(reply)) => tell_host(&reply)?,
            Event::Host(Incoming::Ignored) => {}
            Event::HostEnded => host_ended = true,
            Event::HostGone => break,
            Event::Daemon(line) => proxy.deliver(&line)?,
            Event::DaemonEnded => proxy.recover()?,
        }
        if host_ended && proxy.pending.iter().all(Pending::lasts) {
            break;
        }
    }
    Ok(())
}

/// Waits until nobody is left to read stdout, which for a file is never.
fn stdout_is_abandoned() -> bool {
    let stdout = io::stdout();
    let mut polled = [PollFd::new(&stdout, PollFlags::empty())];
    rustix::io::retry_on_intr(|| poll(&mut polled, None)).is_ok()
        && polled[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

fn tell_host(message: &Value) -> Result<()> {
    print(&format!("{message}\n"))
}

/// Has the host read a resource again, since it may have changed while no daemon was watching.
fn tell_updated(params: &Value) -> Result<()> {
    tell_host(&json!({"jsonrpc": "2.0", "method": "notifications/resources/updated", "params": params}))
}

impl Proxy {
    fn connect(&mut self) -> Result<()> {
        let paths = runtime_paths()?;
        let Link { mut stream, .. } = Link::open(&paths, Intent::Mcp, self.caller.clone())?;
        self.socket = Some(stream.get_ref().try_clone().map_err(|error| Fault::io("use", &paths.socket(), &error))?);
        let events = self.events.clone();
        std::thread::spawn(move || {
            let mut line = String::new();
            // Half a line from a daemon that died is dropped.
            while stream.read_line(&mut line).is_ok() && line.ends_with('\n') {
                let _ = events.send(Event::Daemon(std::mem::take(&mut line)));
            }
            let _ = events.send(Event::DaemonEnded);
        });
        Ok(())
    }

    /// False if the line certainly did not arrive whole.
    fn send(socket: &mut Option<UnixStream>, line: &[u8]) -> bool {
        socket.as_mut().is_some_and(|socket| socket.write_all(line).is_ok())
    }

    fn forward(&mut self, line: Vec<u8>, head: Head) -> Result<()> {
        let Some(id) = head.id.clone() else {
            if head.method == "notifications/cancelled" {
                self.pending.retain(|request| Some(&request.id) != head.params.request_id.as_ref());
            }
            Self::send(&mut self.socket, &line);
            return Ok(());
        };
        let delivered = Self::send(&mut self.socket, &line);
        self.pending.push(Pending { id, head, line, delivered, losses: 0, progress: None, acknowledged: false });
        if self.socket.is_none() { self.resume() } else { Ok(()) }
    }

    fn deliver(&mut self, line: &str) -> Result<()> {
        #[derive(Default, Deserialize)]
        struct Reply {
            id: Option<Value>,
            error: Option<Value>,
            method: Option<String>,
            params: Option<Value>,
        }
        let Reply { id, error, method, params } = serde_json::from_str(line).unwrap_or_default();
        if let Some((method, params)) = method.zip(params) {
            return self.notify(&method, &params, line);
        }
        if id.as_ref().and_then(Value::as_str).is_some_and(|id| id.starts_with(OWN_ID)) {
            return Ok(());
        }
        if let Some(at) = self.pending.iter().position(|request| Some(&request.id) == id.as_ref()) {
            if error.as_ref().is_some_and(is_stopping) {
                self.pending[at].delivered = false;
                return Ok(());
            }
            let request = self.pending.remove(at);
            if error.is_none() {
                self.remember(request);
            }
        }
        print(line)
    }

    /// Passes a notification on, unless a request that was sent again is repeating itself.
    fn notify(&mut self, method: &str, params: &Value, line: &str) -> Result<()> {
        let mut pending = self.pending.iter_mut();
        match method {
            "notifications/progress" => {
                let (token, progress) = (params.get("progressToken"), params["progress"].as_f64());
                match pending.find(|request| request.head.params.progress_token() == token) {
                    Some(request) if progress > request.progress => request.progress = progress,
                    _ => return Ok(()),
                }
            }
            "notifications/subscriptions/acknowledged" => {
                let id = &params["_meta"][SUBSCRIPTION_ID];
                let request = pending.find(|request| request.id == *id);
                if request.is_some_and(|request| std::mem::replace(&mut request.acknowledged, true)) {
                    let mut uris = params["notifications"]["resourceSubscriptions"].as_array().into_iter().flatten();
                    return uris.try_for_each(|uri| tell_updated(&json!({"_meta": {SUBSCRIPTION_ID: id}, "uri": uri})));
                }
            }
            _ => {}
        }
        print(line)
    }

    /// Keeps what the next daemon must be told.
    fn remember(&mut self, request: Pending) {
        match (request.head.method.as_str(), request.head.params.uri) {
            ("initialize", _) => {
                self.handshake = serde_json::from_slice(&request.line).ok().map(|mut sent: Value| sent["params"].take())
            }
            ("resources/subscribe", Some(uri)) => drop(self.subscriptions.insert(uri)),
            ("resources/unsubscribe", Some(uri)) => drop(self.subscriptions.remove(&uri)),
            ("tools/call", _) => self.caller.calls_made += 1,
            _ => {}
        }
    }

    /// The connection has ended. A write that may have landed is never sent again; all else is.
    fn recover(&mut self) -> Result<()> {
        self.socket = None;
        for mut request in std::mem::take(&mut self.pending) {
            request.losses += u32::from(request.delivered && !request.lasts());
            if request.delivered && request.writes() {
                tell_host(&request.failure(
                    UNCERTAIN,
                    "It was not sent again. Look with get_case or list_cases before you repeat it.",
                ))?;
            } else if request.losses >= MOST_LOSSES {
                tell_host(
                    &request.failure("The daemon stopped twice during this request.", "Run `vmware-debug doctor`."),
                )?;
            } else {
                self.pending.push(request);
            }
        }
        if self.pending.is_empty() && self.subscriptions.is_empty() { Ok(()) } else { self.resume() }
    }

    fn resume(&mut self) -> Result<()> {
        if let Err(fault) = self.connect() {
            let Explanation { message, hint } = fault.explanation();
            return self.pending.drain(..).try_for_each(|request| tell_host(&request.failure(&message, &hint)));
        }
        let mut replay = Vec::new();
        if let Some(params) = &self.handshake {
            replay.push(json!({"jsonrpc": "2.0", "id": OWN_ID, "method": "initialize", "params": params}));
            replay.push(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        }
        for uri in &self.subscriptions {
            let id = format!("{OWN_ID}/{uri}");
            replay.push(json!({"jsonrpc": "2.0", "id": id, "method": "resources/subscribe", "params": {"uri": uri}}));
            tell_updated(&json!({"uri": uri}))?;
        }
        for message in replay {
            Self::send(&mut self.socket, format!("{message}\n").as_bytes());
        }
        for request in &mut self.pending {
            request.delivered = Self::send(&mut self.socket, &request.line);
        }
        Ok(())
    }
}
