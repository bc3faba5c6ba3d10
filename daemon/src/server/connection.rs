//! One connection to the socket: who is calling, and in which protocol.

use std::io::{self, Cursor};
use std::sync::Arc;
use std::time::Duration;

use rmcp::ServiceExt;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::UnixStream;
use tokio::sync::broadcast::error::RecvError;
use tokio_util::sync::CancellationToken;

use super::daemon::{Daemon, Exit};
use super::http::{self, Handoff};
use super::mcp::Handler;
use crate::model::failure::Result;
use crate::policy::session::Session;
use crate::protocol::{Greeting, Hello, Intent, MESSAGE_LIMIT, Surface, VERSION};
use crate::tools::error_reply;

type Stream = BufReader<UnixStream>;

pub fn spawn(daemon: &Arc<Daemon>, stream: UnixStream, http: Handoff) {
    if !stream.peer_cred().is_ok_and(|peer| peer.uid() == rustix::process::geteuid().as_raw()) {
        return tracing::warn!("refused a connection from another user");
    }
    let own = Arc::clone(daemon);
    daemon.connections.spawn(async move {
        if let Err(error) = serve(&own, BufReader::new(stream), http).await {
            tracing::debug!(%error, "a connection failed");
        }
        own.note_activity();
    });
}

async fn serve(daemon: &Arc<Daemon>, mut stream: Stream, http: Handoff) -> io::Result<()> {
    let mut first = Vec::new();
    let opening = async {
        // An HTTP method starts with a capital, and JSON never does.
        let is_http = stream.fill_buf().await?.first().is_some_and(u8::is_ascii_uppercase);
        if !is_http {
            (&mut stream).take(MESSAGE_LIMIT as u64).read_until(b'\n', &mut first).await?;
        }
        io::Result::Ok(is_http)
    };
    let Some(is_http) = daemon.closing.run_until_cancelled(opening).await.transpose()? else { return Ok(()) };
    if is_http {
        http::hand_over(daemon, stream, http).await;
        return Ok(());
    }
    let Ok(Hello { intent, caller }) = serde_json::from_slice(&first) else {
        serve_mcp(daemon, Session::anonymous(Surface::McpSocket), first, stream).await;
        return Ok(());
    };
    send(&mut stream, &Greeting { version: VERSION.into(), pid: std::process::id() }).await?;
    match intent {
        Intent::Mcp => serve_mcp(daemon, Session::new(caller), Vec::new(), stream).await,
        Intent::Status => send_outcome(&mut stream, daemon.status().await).await?,
        Intent::Doctor => send_outcome(&mut stream, daemon.blocking(|toolbox| Ok(toolbox.checks())).await).await?,
        Intent::Watch => return daemon.closing.run_until_cancelled(watch(daemon, stream)).await.unwrap_or(Ok(())),
        Intent::Stop => daemon.request_exit(Exit::Stop),
        Intent::Restart => daemon.request_exit(Exit::Restart),
        Intent::Unknown => {}
    }
    Ok(())
}

/// `first` is what has already been read of `stream`.
async fn serve_mcp(daemon: &Arc<Daemon>, session: Session, mut first: Vec<u8>, stream: Stream) {
    first.extend(stream.buffer());
    let (mut from_client, writer) = stream.into_inner().into_split();
    let (mut to_service, reader) = tokio::io::duplex(1 << 16);
    let gone = CancellationToken::new();
    let relay = async {
        let _ = tokio::io::copy(&mut from_client, &mut to_service).await;
        drop(to_service);
        hung_up(from_client.as_ref()).await;
        gone.cancel();
        std::future::pending().await
    };
    let speak = async {
        let handler = Handler::new(Arc::clone(daemon), Arc::new(session), gone.clone());
        let transport = (Cursor::new(first).chain(reader), writer);
        if let Ok(service) = handler.serve_with_ct(transport, daemon.closing.child_token()).await {
            let _ = service.waiting().await;
        }
    };
    tokio::select! {
        () = speak => {}
        () = relay => {}
    }
    // The service may have ended first.
    gone.cancel();
}

/// Returns once nobody is left to read. A script may close only its sending half, and still wait for the answers.
async fn hung_up(socket: &UnixStream) {
    loop {
        let mut polled = [PollFd::new(socket, PollFlags::OUT)];
        if poll(&mut polled, Some(&Timespec::default())).is_ok() && polled[0].revents().contains(PollFlags::HUP) {
            return;
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}

async fn watch(daemon: &Arc<Daemon>, mut stream: Stream) -> io::Result<()> {
    let mut changes = daemon.changes.subscribe();
    send_outcome(&mut stream, daemon.status().await).await?;
    loop {
        tokio::select! {
            change = changes.recv() => match change {
                Ok(change) => send(&mut stream, &change).await?,
                // A watcher that has fallen behind starts again from a fresh status.
                Err(RecvError::Lagged(_) | RecvError::Closed) => return Ok(()),
            },
            _ = stream.read_u8() => return Ok(()),
        }
    }
}

async fn send_outcome(stream: &mut Stream, outcome: Result<impl serde::Serialize>) -> io::Result<()> {
    send(stream, &outcome.map_or_else(|failure| json!(error_reply(&failure)), |value| json!(value))).await
}

async fn send(stream: &mut Stream, message: &impl serde::Serialize) -> io::Result<()> {
    stream.write_all((serde_json::to_string(message)? + "\n").as_bytes()).await
}
