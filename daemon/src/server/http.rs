//! HTTP on the same socket: `/healthz`, `/status`, `/events` and `/mcp`.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::extract::State;
use axum::extract::connect_info::Connected;
use axum::http::StatusCode;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::IncomingStream;
use axum::{Json, Router};
use futures_util::StreamExt;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::json;
use tokio::io::{AsyncRead, AsyncWrite, BufReader, ReadBuf};
use tokio::net::UnixStream;
use tokio::sync::mpsc;
use tokio_stream::wrappers::BroadcastStream;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::daemon::Daemon;
use super::mcp::{Handler, HttpClosed};
use crate::policy::session::Session;
use crate::protocol::{MESSAGE_LIMIT, Surface};
use crate::tools::error_reply;

pub type Handoff = mpsc::Sender<Connection>;

pub fn start(daemon: &Arc<Daemon>) -> Handoff {
    let own = Arc::clone(daemon);
    let handler = move || {
        Ok(Handler::new(Arc::clone(&own), Arc::new(Session::anonymous(Surface::McpSocket)), CancellationToken::new()))
    };
    let config = StreamableHttpServerConfig::default()
        .with_max_request_body_bytes(MESSAGE_LIMIT)
        .with_cancellation_token(daemon.closing.child_token());
    let router = Router::new()
        .route("/healthz", get(|| async { Json(json!({"status": "ok"})) }))
        .route("/status", get(status))
        .route("/events", get(events))
        .nest_service("/mcp", StreamableHttpService::new(handler, Arc::new(LocalSessionManager::default()), config))
        .with_state(Arc::clone(daemon));
    let (handoff, arrivals) = mpsc::channel(16);
    let server = axum::serve(Arrivals(arrivals), router.into_make_service_with_connect_info::<HttpClosed>())
        .with_graceful_shutdown(daemon.closing.clone().cancelled_owned());
    tokio::spawn(server.into_future());
    handoff
}

/// Returns when axum is done with the connection, so that it counts as open until then.
pub async fn hand_over(daemon: &Daemon, stream: BufReader<UnixStream>, handoff: Handoff) {
    let closed = CancellationToken::new();
    let connection = Connection { stream, open: closed.clone().drop_guard() };
    daemon.closing.run_until_cancelled(handoff.send(connection)).await;
    closed.cancelled().await;
}

async fn status(State(daemon): State<Arc<Daemon>>) -> Response {
    match daemon.status().await {
        Ok(status) => Json(status).into_response(),
        Err(failure) => (StatusCode::INTERNAL_SERVER_ERROR, Json(error_reply(&failure))).into_response(),
    }
}

/// A reader that falls behind is disconnected, rather than left to miss changes unawares.
async fn events(State(daemon): State<Arc<Daemon>>) -> impl IntoResponse {
    let changes = BroadcastStream::new(daemon.changes.subscribe())
        .take_while(|change| std::future::ready(change.is_ok()))
        .filter_map(|change| std::future::ready(change.ok().filter(|change| change.moved)))
        .take_until(daemon.closing.clone().cancelled_owned());
    Sse::new(changes.map(|change| Event::default().json_data(change))).keep_alive(KeepAlive::default())
}

/// The connections that turned out to speak HTTP.
struct Arrivals(mpsc::Receiver<Connection>);

impl axum::serve::Listener for Arrivals {
    type Io = Connection;
    type Addr = ();

    async fn accept(&mut self) -> (Connection, ()) {
        match self.0.recv().await {
            Some(connection) => (connection, ()),
            None => std::future::pending().await,
        }
    }

    fn local_addr(&self) -> std::io::Result<()> {
        Ok(())
    }
}

impl Connected<IncomingStream<'_, Arrivals>> for HttpClosed {
    fn connect_info(incoming: IncomingStream<'_, Arrivals>) -> Self {
        Self(incoming.io().open.token().clone())
    }
}

pub struct Connection {
    stream: BufReader<UnixStream>,
    open: DropGuard,
}

impl AsyncRead for Connection {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buf: &mut ReadBuf<'_>) -> Poll<std::io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buf)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buf: &[u8]) -> Poll<std::io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(cx, buf)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<std::io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<std::io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
