//! What can be found out, and what to find out next.

use super::Call;
use super::call::stated;
use crate::base::text::{clip, count, listing};
use crate::grading::applies::Checker;
use crate::library::Library;
use crate::library::offer::{Finder, trouble_of_incident};
use crate::live::Live;
use crate::live::timeline::Subject;
use crate::model::case::Case;
use crate::model::case_id::CaseId;
use crate::model::category::Category;
use crate::model::failure::{Failure, Result};
use crate::model::knowledge::Entry;
use crate::planning::plan;
use crate::protocol::*;
use crate::syntax::query::Query;

pub fn categories(call: &mut Call, _: CategoriesArgs) -> Result<List<CategoryRow>> {
    let rows = call.live.symptoms.current()?.categories().into_iter().map(|info| CategoryRow {
        category: info.category,
        example_keywords: info.example_keywords,
        suggested_check: info.suggested_check,
    });
    Ok(List { page: PageInfo::new(0, rows.len(), rows.len()), items: rows.collect(), limit: None })
}

pub fn readiness(call: &mut Call, args: ReadinessArgs) -> Result<Readiness> {
    call.live.readiness(&call.live.library(), args.available_skills.as_deref())
}

pub fn plan(call: &mut Call, args: PlanArgs) -> Result<PlanReply> {
    let graded = call.live.graded(&CaseId::parse(&args.case_id)?)?;
    let forced = stated(&args.category).map(category).transpose()?;
    let library = call.live.library();
    let (case, ready) = (&graded.case, call.live.readiness(&library, args.available_skills.as_deref())?);
    let subject = call.live.subject(case, call.progress)?;
    let mut plan = plan::plan(case, forced.or(subject.category()), subject.incident(), &ready);
    let held_back = plan.steps.drain(args.max_steps.min(plan.steps.len())..).count();
    let knowledge = suggestions(call.live, &library, case, &subject)?;
    let category_basis = basis(&plan, &subject, forced.is_some());
    let signals = subject.signals.iter();
    Ok(PlanReply {
        case_id: args.case_id,
        note: note(&plan, &category_basis, held_back, &knowledge),
        plan,
        category_basis,
        category_signals: signals
            .map(|s| CategorySignal { category: s.category, matched_keywords: s.matched_keywords.clone() })
            .collect(),
        held_back,
        seen_before: call.seen_before(subject.cause(), Some(&case.id)),
        incident: subject.incident().map(|incident| PlannedIncident {
            category: incident.answer.category.to_string(),
            start: incident.start,
            summary: incident.answer.summary.clone(),
            checks: incident.answer.checks.clone(),
        }),
        knowledge,
        unrecognised_skills: ready.unrecognised_skills,
        grade: graded.assessment.grade,
        strict: (&*graded.assessment).into(),
        advice: Advice::from(&*graded.assessment),
    })
}

fn category(name: &str) -> Result<Category> {
    Category::named(name.trim()).ok_or_else(|| {
        let known = Category::ALL.map(Category::name).join(", ");
        Failure::input(
            format!("There is no category {:?}. They are: {known}.", clip(name, 40)),
            "Omit it to have it inferred.",
        )
    })
}

/// The entries that apply to the case's versions and are about its trouble.
fn suggestions(live: &Live, library: &Library, case: &Case, subject: &Subject) -> Result<Vec<SuggestedEntry>> {
    let (checker, cited) = (Checker::new(&case.scope.product_versions), case.citations());
    let wanted = |entry: &Entry| library.is_decisive(entry, &checker) && !cited.contains(&entry.id.as_str());
    if !library.decisive(&checker).any(wanted) {
        return Ok(Vec::new());
    }
    let chain = subject
        .incident()
        .into_iter()
        .flat_map(|incident| incident.chain.iter().take(3))
        .map(|link| link.text.as_str());
    let statements = case.hypotheses.iter().map(|hypothesis| hypothesis.statement.as_str());
    let summary = [case.scope.summary.as_str()].into_iter();
    let account = summary.clone().chain(statements.clone()).collect::<Vec<_>>().join("\n");
    let words = summary.chain(chain).chain(statements).collect::<Vec<_>>().join("\n");
    let observed = case.standing().flat_map(|item| item.observed.trouble.iter().cloned());
    let shown: Vec<_> = subject.incident().into_iter().flat_map(trouble_of_incident).chain(observed).collect();
    let finder = Finder { library, search: &live.search, wanted: &wanted };
    let query = Query::any(&words);
    let suggestion = |entry: &Entry| {
        let snippet = library.read(entry).map_or_else(|_| entry.title.clone(), |body| query.snippet(&body));
        let cite_with = CiteWith {
            source_skill: entry.citing_skill().into(),
            source_tool: KnowledgeArgs::TOOL.name.into(),
            knowledge_entry_id: entry.id.clone(),
        };
        SuggestedEntry { entry_id: entry.id.clone(), title: entry.title.clone(), snippet, cite_with }
    };
    Ok(finder.about(&shown, &account, &words)?.into_iter().map(suggestion).collect())
}

fn basis(plan: &Plan, subject: &Subject, forced: bool) -> String {
    match (plan.category, &subject.signals[..]) {
        (Some(category), _) if forced => format!("Planned for {category}, as asked."),
        (Some(category), _) if subject.incident().is_some_and(|incident| incident.answer.category.0.is_some()) => {
            format!("The evidence shows an incident caused by {category}.")
        }
        (Some(category), [first, others @ ..]) => {
            let runners_up = listing(others.iter().map(|signal| signal.category));
            let also = if others.is_empty() { String::new() } else { format!(" It also suggests {runners_up}.") };
            format!("The summary points to {category} ({}).{also}", listing(&first.matched_keywords))
        }
        _ => "The summary names no subsystem, so this is a general plan; a category narrows it.".into(),
    }
}

fn note(plan: &Plan, basis: &str, held_back: usize, knowledge: &[SuggestedEntry]) -> String {
    let mut notes = vec![basis.to_owned()];
    if plan.steps.is_empty() {
        notes.push("No step is left: each available source has been heard from, or none is available.".into());
    }
    if held_back > 0 {
        notes.push(format!("{} held back; raise max_steps to see them.", count(held_back, "further step")));
    }
    if !knowledge.is_empty() {
        notes.push(
            "Read an entry under `knowledge`, and only if it describes this fault, submit it with `cite_with`.".into(),
        );
    } else if plan.unavailable.iter().all(|class| class.evidence_class != "knowledge") {
        notes.push("No uncited entry both applies and matches; get_case_knowledge with the case id says why.".into());
    }
    notes.join(" ")
}
