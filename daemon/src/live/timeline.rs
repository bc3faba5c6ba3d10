//! The analysis of a case's events, which is worked out once for each state of its evidence and never under a lock.

use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::{Arc, Weak};

use super::Live;
use super::evidence::{self, EvidenceReading, Wanted};
use crate::base::memo::Memo;
use crate::disk::stamp::Stamp;
use crate::ledger::folder;
use crate::model::case::Case;
use crate::model::case_id::CaseId;
use crate::model::category::Category;
use crate::model::evidence::Evidence;
use crate::model::failure::Result;
use crate::model::names::Names;
use crate::model::period::Period;
use crate::model::progress::Progress;
use crate::model::steering::{CaseScope, Steering};
use crate::model::time::Time;
use crate::protocol::{Answer, Incident, Ranking, Versions, json_size};
use crate::rules::messages::{MessageRules, Signal};
use crate::triage::{self, Analysis, IndexBuilder, Options};

/// About how many bytes the analyses of all cases may take.
const KEPT_BYTES: usize = 16 << 20;
/// Evidence of up to this many bytes is analysed in about the time that a write takes.
const QUICK_BYTES: u64 = 256 << 10;

pub struct Timeline {
    pub analysis: Analysis,
    /// For each item that gave no event, its id and what it holds instead.
    pub without_events: Vec<String>,
    /// The rows that are not events, each with its place and the reason.
    pub rejected: Vec<String>,
    pub rejected_total: usize,
}

impl Timeline {
    fn bytes(&self) -> usize {
        let Self { analysis: Analysis { triage, chart, listing, decoded }, without_events, rejected, .. } = self;
        json_size(&(triage, chart, listing, decoded, without_events, rejected))
    }
}

/// What a case is about, by its evidence and by its summary.
pub struct Subject {
    timeline: Option<Arc<Timeline>>,
    pub signals: Vec<Signal>,
}

impl Subject {
    pub fn incident(&self) -> Option<&Incident> {
        self.timeline.as_ref()?.analysis.triage.incidents.first()
    }

    /// That of the incident, or else of the first finding.
    pub fn cause(&self) -> Option<&Answer> {
        self.timeline.as_ref()?.analysis.triage.cause()
    }

    pub fn category(&self) -> Option<Category> {
        let shown = self.incident().and_then(|incident| incident.answer.category.0);
        shown.or(self.signals.first().map(|signal| signal.category))
    }
}

pub(super) struct Timelines(Memo<Arc<Question>, Arc<Timeline>>);

impl Default for Timelines {
    fn default() -> Self {
        Self(Memo::new(KEPT_BYTES))
    }
}

/// All that an analysis depends on.
#[derive(PartialEq)]
struct Question {
    case: CaseId,
    items: Vec<Item>,
    versions: Versions,
    ranking: Ranking,
    steering: Steering,
    rules: RulesUsed,
}

/// A ranking's numbers are finite, because it is validated first.
impl Eq for Question {}

impl Hash for Question {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.case.hash(hasher);
    }
}

/// Each loading of the site's rules is a new allocation, whose address stays taken while this points to it.
struct RulesUsed(Weak<MessageRules>);

impl PartialEq for RulesUsed {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

/// All that decides what an item gives: the same bytes give other events under another zone or date order.
#[derive(PartialEq)]
struct Item {
    id: String,
    /// That of the file that is read for it.
    stamp: Option<Stamp>,
    file_name: Option<String>,
    has_records: bool,
    skew: i64,
    fetched_at: String,
    tz: Option<String>,
    date_order: Option<String>,
}

impl Item {
    fn of(dir: &Path, item: &Evidence, now: Time) -> Self {
        Self {
            id: item.evidence_id.clone(),
            stamp: evidence::stamp(dir, item, now),
            file_name: item.file.as_ref().map(|file| file.name.clone()),
            has_records: item.content.has_records(),
            skew: item.skew(),
            fetched_at: item.fetched_at.clone(),
            tz: item.tz.clone(),
            date_order: item.date_order.clone(),
        }
    }
}

impl Question {
    fn evidence_bytes(&self) -> u64 {
        self.items.iter().filter_map(|item| item.stamp).map(|stamp| stamp.size()).sum()
    }

    /// Whether any later edit of the evidence is sure to make this another question.
    fn is_settled(&self) -> bool {
        self.items.iter().all(|item| item.stamp.is_some_and(|stamp| stamp.is_settled()))
    }
}

impl Live {
    /// The case's own window and objects are added to `steering`. No lock may be held.
    pub fn timeline(
        &self,
        case: &Case,
        ranking: Ranking,
        steering: &Steering,
        progress: &Progress,
    ) -> Result<Arc<Timeline>> {
        let rules = self.symptoms.current()?;
        let mut question = self.question(case, ranking, steering, &rules)?;
        if !question.is_settled() && question.evidence_bytes() > QUICK_BYTES {
            Stamp::let_settle();
            question = self.question(case, ranking, steering, &rules)?;
        }
        self.answer(case, question, &rules, progress)
    }

    /// No lock may be held.
    pub fn subject(&self, case: &Case, progress: &Progress) -> Result<Subject> {
        let signals = self.symptoms.current()?.signals(&case.scope.summary);
        let timeline = || self.timeline(case, Ranking::default(), &Steering::default(), progress);
        Ok(Subject { timeline: has_records(case).then(timeline).transpose()?, signals })
    }

    /// As `subject`, for a caller who must not be kept waiting. It goes by the summary alone if the events would take
    /// long to analyse.
    pub(super) fn quick_subject(&self, case: &Case) -> Result<Subject> {
        let rules = self.symptoms.current()?;
        let question = has_records(case).then(|| self.question(case, Ranking::default(), &Steering::default(), &rules));
        let timeline = match question.transpose()? {
            Some(question) if question.evidence_bytes() <= QUICK_BYTES => {
                Some(self.answer(case, question, &rules, &Progress::default())?)
            }
            question => question.and_then(|question| self.timelines.0.peek(&question)),
        };
        Ok(Subject { timeline, signals: rules.signals(&case.scope.summary) })
    }

    fn question(
        &self,
        case: &Case,
        ranking: Ranking,
        steering: &Steering,
        rules: &Arc<MessageRules>,
    ) -> Result<Arc<Question>> {
        triage::validate(&ranking)?;
        let (dir, now) = (self.home.case(&case.id), Time::now());
        Ok(Arc::new(Question {
            case: case.id.clone(),
            items: case.standing().map(|item| Item::of(&dir, item, now)).collect(),
            versions: case.scope.product_versions.clone(),
            ranking,
            steering: Steering { scope: scope_of(case)?, ..steering.clone() },
            rules: RulesUsed(Arc::downgrade(rules)),
        }))
    }

    fn answer(
        &self,
        case: &Case,
        question: Arc<Question>,
        rules: &MessageRules,
        progress: &Progress,
    ) -> Result<Arc<Timeline>> {
        if let Some(timeline) = self.timelines.0.get(&question) {
            return Ok(timeline);
        }
        // The turn comes before the claim on the question. Otherwise the running calls could all be waiting for this one.
        progress.wait_for_turn(question.evidence_bytes())?;
        let analyse = || analyse(&self.home.case(&case.id), case, &question, rules, progress).map(Arc::new);
        if !question.is_settled() {
            return analyse();
        }
        let own_bytes = size_of::<Question>() + size_of::<Timeline>() + size_of_val(&question.items[..]);
        let weighed = |timeline: Arc<Timeline>| (Arc::clone(&timeline), own_bytes + timeline.bytes());
        self.timelines.0.get_or_make(&question, || analyse().map(weighed))
    }
}

fn analyse(
    dir: &Path,
    case: &Case,
    question: &Question,
    rules: &MessageRules,
    progress: &Progress,
) -> Result<Timeline> {
    let mut builder = IndexBuilder::new(rules);
    let EvidenceReading { names, states, without_events, rejected, rejected_total } =
        evidence::read(dir, case, Wanted::Events, &mut builder, progress)?;
    let (ranking, steering) = (question.ranking, question.steering.clone());
    let options = Options { ranking, states, steering, ..Options::for_inputs(&[], &[], question.versions.clone()) };
    let analysis = triage::analyse(rules, vec![builder], &names, &options)?;
    Ok(Timeline { analysis, without_events, rejected, rejected_total })
}

fn has_records(case: &Case) -> bool {
    case.standing().any(|item| item.content.has_records())
}

fn scope_of(case: &Case) -> Result<CaseScope> {
    let (window, open) = (folder::window(&case.scope, &case.index), Period::default());
    let window = Period { start: window.start.unwrap_or(open.start), end: window.end.unwrap_or(open.end) };
    Ok(CaseScope { window, objects: Names::new(&case.scope.objects)? })
}
