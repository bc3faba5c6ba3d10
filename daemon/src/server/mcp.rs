//! MCP, through rmcp: one handler for each connection or HTTP session.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock, Mutex, Once};
use std::time::{Duration, Instant};

use axum::extract::ConnectInfo;
use axum::http::request::Parts;
use rmcp::model::*;
use rmcp::service::{RequestContext, SubscriptionContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio::sync::broadcast::{Receiver, error::RecvError};
use tokio_util::sync::CancellationToken;

use super::daemon::Daemon;
use super::{guidance, resources};
use crate::base::sync::lock;
use crate::base::text::count;
use crate::model::failure::Result as Outcome;
use crate::model::progress::Progress;
use crate::policy::session::Session;
use crate::protocol::{Change, STOPPING, Surface, VERSION};
use crate::tools::registry::TOOLS;
use crate::tools::{self, Toolbox, error_reply};

const PROGRESS_EVERY: Duration = Duration::from_millis(100);
/// A call that is waiting says so this often, since a host may give up on one that is silent.
const WAITING_EVERY: Duration = Duration::from_secs(5);

type Context = RequestContext<RoleServer>;
type Page = Option<PaginatedRequestParams>;

static MANIFEST: LazyLock<Vec<Tool>> = LazyLock::new(|| {
    let listed = |tool: &tools::registry::Tool| {
        let reads = !tool.id.writes;
        let hints = ToolAnnotations::new().read_only(reads).idempotent(reads).destructive(false).open_world(false);
        Tool::new(tool.id.name, tool.description(), tool.schema().published()).with_annotations(hints)
    };
    TOOLS.iter().map(listed).collect()
});

pub struct Handler {
    daemon: Arc<Daemon>,
    session: Arc<Session>,
    /// Fires when the caller has gone, and when this handler is dropped.
    gone: CancellationToken,
    subscribed: Arc<Mutex<HashSet<String>>>,
    forwarding: Once,
}

impl Drop for Handler {
    fn drop(&mut self) {
        self.gone.cancel();
    }
}

/// Fires when the connection that carried an HTTP request has closed. Its session may go on.
#[derive(Clone)]
pub struct HttpClosed(pub CancellationToken);

/// Stops the work when nobody is left to wait for it.
struct CancelOnDrop(Arc<Progress>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Handler {
    pub fn new(daemon: Arc<Daemon>, session: Arc<Session>, gone: CancellationToken) -> Self {
        Self { daemon, session, gone, subscribed: Arc::default(), forwarding: Once::new() }
    }

    /// Runs `work`, reporting its progress and passing a cancellation on to it.
    async fn run_cancellable<T: Send + 'static>(
        &self,
        context: &Context,
        work: impl FnOnce(&Toolbox, &Session, &Progress) -> Outcome<T> + Send + 'static,
    ) -> Result<Outcome<T>, ErrorData> {
        if self.daemon.is_stopping() {
            return Err(ErrorData::new(
                ErrorCode(STOPPING),
                "The daemon is stopping. Nothing was done: send the call again.",
                None,
            ));
        }
        let progress = CancelOnDrop(Arc::new(Progress::queueing_in(&self.daemon.toolbox.large_calls)));
        let session = self.session.with_client(context.client_info().map(|client| client.name).as_deref());
        let shared = Arc::clone(&progress.0);
        let supervise = async {
            tokio::select! {
                () = report(context, &progress.0) => {}
                () = context.ct.cancelled() => {}
                () = self.gone.cancelled() => {}
                () = http_closed(context) => {}
                () = self.daemon.out_of_time.cancelled() => {}
            }
            progress.0.cancel();
            std::future::pending().await
        };
        tokio::select! {
            biased;
            outcome = self.daemon.blocking(move |toolbox| work(toolbox, &session, &shared)) => Ok(outcome),
            never = supervise => never,
        }
    }
}

async fn http_closed(context: &Context) {
    match context.extensions.get::<Parts>().and_then(|request| request.extensions.get()) {
        Some(ConnectInfo(HttpClosed(closed))) => closed.cancelled().await,
        None => std::future::pending().await,
    }
}

/// Never returns.
async fn report(context: &Context, progress: &Progress) {
    /// MCP wants every notification to show more progress than the last, even one that only tells of a wait.
    const LEAST_STEP: f64 = 0.001;
    let Some(token) = context.meta.get_progress_token() else { return std::future::pending().await };
    let (mut reported, mut was_behind, mut at) = (0.0, None, Instant::now());
    loop {
        tokio::time::sleep(PROGRESS_EVERY).await;
        let ((done, total), behind) = (progress.position(), progress.waiting_behind());
        if done as f64 > reported || behind != was_behind || behind.is_some() && at.elapsed() >= WAITING_EVERY {
            (reported, was_behind, at) = (f64::max(done as f64, reported + LEAST_STEP), behind, Instant::now());
            let mut note = ProgressNotificationParam::new(token.clone(), reported);
            note.total = (total.max(done) > 0).then(|| reported.max(total as f64));
            note.message = behind.map(|ahead| format!("Waiting for its turn, behind {}", count(ahead, "large call")));
            let _ = context.peer.notify_progress(note).await;
        }
    }
}

/// Waits for changes, and returns those of `wanted` that they touch. After lost changes that is all of them.
async fn touched(changes: &mut Receiver<Change>, wanted: &Mutex<HashSet<String>>) -> Vec<String> {
    match changes.recv().await {
        Ok(change) => resources::uris(&change.case_id).into_iter().filter(|uri| lock(wanted).contains(uri)).collect(),
        Err(RecvError::Lagged(_)) => lock(wanted).iter().cloned().collect(),
        Err(RecvError::Closed) => std::future::pending().await,
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        let capabilities =
            ServerCapabilities::builder().enable_prompts().enable_resources().enable_resources_subscribe();
        ServerConfig::new(capabilities.enable_tools().build())
            .with_server_info(Implementation::new("vmware-debug", VERSION))
            .with_instructions(guidance::instructions())
    }

    async fn list_tools(&self, _: Page, _: Context) -> Result<ListToolsResult, ErrorData> {
        let offered = TOOLS.iter().zip(MANIFEST.iter()).filter(|(tool, _)| self.session.offers(tool.id));
        Ok(ListToolsResult::with_all_items(offered.map(|(_, listed)| listed.clone()).collect()))
    }

    async fn call_tool(&self, request: CallToolRequestParams, context: Context) -> Result<CallToolResponse, ErrorData> {
        if let Some(failure) = Toolbox::unknown(&self.session, &request.name) {
            let reply = error_reply(&failure);
            let message = format!("{} {}", reply.error, reply.hint);
            return Err(ErrorData::invalid_params(message, Some(serde_json::json!(reply))));
        }
        let meta = serde_json::from_value(context.meta.0.0.clone().into()).unwrap_or_default();
        let call = tools::Request { arguments: request.arguments.unwrap_or_default(), meta };
        let work = move |toolbox: &Toolbox, session: &Session, progress: &Progress| {
            toolbox.call_named(session, &request.name, call, progress)
        };
        Ok(CallToolResponse::from(match self.run_cancellable(&context, work).await? {
            Ok(reply) => CallToolResult::success(vec![ContentBlock::text(reply)]),
            Err(failure) => {
                CallToolResult::error(vec![ContentBlock::text(serde_json::json!(error_reply(&failure)).to_string())])
            }
        }))
    }

    async fn list_prompts(&self, _: Page, _: Context) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(vec![guidance::prompt()]))
    }

    async fn get_prompt(&self, request: GetPromptRequestParams, _: Context) -> Result<GetPromptResponse, ErrorData> {
        if request.name != guidance::PROMPT {
            return Err(ErrorData::invalid_params(format!("The only prompt is {:?}.", guidance::PROMPT), None));
        }
        Ok(guidance::investigate(request.arguments.as_ref()).into())
    }

    async fn list_resources(&self, page: Page, context: Context) -> Result<ListResourcesResult, ErrorData> {
        let cursor = page.and_then(|page| page.cursor);
        self.run_cancellable(&context, |toolbox, session, _| resources::list(toolbox, session, cursor))
            .await?
            .map_err(resources::protocol_error)
    }

    async fn list_resource_templates(&self, _: Page, _: Context) -> Result<ListResourceTemplatesResult, ErrorData> {
        Ok(ListResourceTemplatesResult::with_all_items(resources::templates()))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: Context,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let read = self.run_cancellable(&context, move |toolbox, session, progress| {
            resources::read(toolbox, session, &request.uri, progress)
        });
        Ok(ReadResourceResult::new(vec![read.await?.map_err(resources::protocol_error)?]).into())
    }

    /// For revisions of the protocol before 2026-07-28, as `listen` is for the later ones.
    async fn subscribe(&self, request: SubscribeRequestParams, context: Context) -> Result<(), ErrorData> {
        lock(&self.subscribed).insert(request.uri);
        self.forwarding.call_once(|| {
            let (mut changes, wanted) = (self.daemon.changes.subscribe(), Arc::clone(&self.subscribed));
            tokio::spawn(self.gone.clone().run_until_cancelled_owned(async move {
                loop {
                    for uri in touched(&mut changes, &wanted).await {
                        let _ = context.peer.notify_resource_updated(ResourceUpdatedNotificationParam::new(uri)).await;
                    }
                }
            }));
        });
        Ok(())
    }

    async fn unsubscribe(&self, request: UnsubscribeRequestParams, _: Context) -> Result<(), ErrorData> {
        lock(&self.subscribed).remove(&request.uri);
        Ok(())
    }

    fn accepted_subscription_filter(&self, requested: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        Some(requested.clone())
    }

    async fn listen(&self, context: SubscriptionContext) -> Result<(), ErrorData> {
        let wanted = Mutex::new(context.accepted().resource_subscriptions.iter().flatten().cloned().collect());
        let mut changes = self.daemon.changes.subscribe();
        loop {
            tokio::select! {
                biased;
                () = self.daemon.closing.cancelled(), if self.session.surface() == Surface::McpSocket => return Ok(()),
                // The proxy takes this as its cue to listen to the next daemon.
                () = self.daemon.closing.cancelled() => return Err(ErrorData::new(ErrorCode(STOPPING), "The daemon is stopping.", None)),
                () = context.cancelled() => return Ok(()),
                () = self.gone.cancelled() => return Ok(()),
                uris = touched(&mut changes, &wanted) => for uri in uris {
                    let _ = context.sink().notify_resource_updated(uri).await;
                },
            }
        }
    }
}
