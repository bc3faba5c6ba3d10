//! Every case at a glance, with the library and the daemon, and the changes that `--watch` reports.

use vmware_debug::protocol::{CaseState, CaseStatus, Change, Grade, Status};

use super::grade;
use super::page::{Page, Style, Table, Text};
use super::wording::{CLOCK, counted, duration, epoch, labelled, number};

/// The lines that a status may take when the screen does not say.
const UNKNOWN_HEIGHT: usize = 50;
/// The columns before a case's id.
const MARGIN: usize = 18;
const SHORTEST_SUMMARY: usize = 24;
const GRADES: [Grade; 4] = [Grade::Confirmed, Grade::Probable, Grade::Candidate, Grade::Excluded];

pub struct TimedChange {
    /// The epoch second at which it arrived.
    pub at: f64,
    pub change: Change,
}

pub fn overview(page: &mut Page, status: &Status) {
    fitted(page, status, |_| {});
}

pub fn watched(page: &mut Page, status: &Status, latest: &[TimedChange]) {
    fitted(page, status, |page| {
        page.heading("Watching for changes; Ctrl-C stops");
        latest.iter().for_each(|timed| page.say(movement(timed).within(2)));
    });
}

pub fn change(page: &mut Page, timed: &TimedChange) {
    page.unbroken(movement(timed));
}

fn movement(TimedChange { at, change }: &TimedChange) -> Text {
    let previous = parsed(&change.previous).map(|previous| grade::name(previous) + " → ").unwrap_or_default();
    // A case that has been removed has no grade either, so this does not say "unreadable".
    let now = parsed(&change.live_grade).map_or_else(|| Style::Bad.of("no grade"), grade::name);
    let cause = Style::Faint.of(if change.cause.is_empty() { String::new() } else { format!("({})", change.cause) });
    Text::join([Style::Faint.of(epoch(*at, CLOCK) + " UTC"), previous + now, Text::from(&change.case_id), cause], " ")
}

/// As many cases as leave the whole on one screen, and at least one.
fn fitted(page: &mut Page, status: &Status, footer: impl Fn(&mut Page)) {
    let (listed, totals) = (by_urgency(&status.cases), totals(&status.cases));
    let draw = |page: &mut Page, shown: usize| {
        page.say(totals.clone());
        cases(page, &listed[..shown], listed.len() - shown);
        page.gap();
        page.table(library_and_daemon(status));
        footer(page);
    };
    let height = page.screen.height.unwrap_or(UNKNOWN_HEIGHT);
    let fits = |shown: &usize| {
        let mut trial = Page::new(page.screen);
        draw(&mut trial, *shown);
        trial.height() < height
    };
    let shown = (2..=listed.len().min(height / 2)).rev().find(fits).unwrap_or(listed.len().min(1));
    draw(page, shown);
}

fn is_unreadable(case: &CaseStatus) -> bool {
    case.live_grade.is_none()
}

fn is_closed(case: &CaseStatus) -> bool {
    case.state == CaseState::Closed.name()
}

fn parsed(grade: &Option<String>) -> Option<Grade> {
    Grade::named(grade.as_ref()?)
}

fn drift(case: &CaseStatus) -> Option<Grade> {
    grade::drift(parsed(&case.grade), parsed(&case.live_grade))
}

/// The unreadable, then the drifted, then the other open cases, each newest first.
fn by_urgency(cases: &[CaseStatus]) -> Vec<&CaseStatus> {
    let mut listed: Vec<_> =
        cases.iter().filter(|case| !is_closed(case) || is_unreadable(case) || drift(case).is_some()).collect();
    listed.sort_by_key(|case| std::cmp::Reverse((is_unreadable(case), drift(case).is_some(), &case.case_id)));
    listed
}

/// `3 open cases (1 confirmed, 2 probable), 5 closed, 1 unreadable`.
fn totals(cases: &[CaseStatus]) -> Text {
    if cases.is_empty() {
        return "No cases yet. Open one with `vmware-debug case open SUMMARY`.".into();
    }
    let count = |wanted: &dyn Fn(&CaseStatus) -> bool| cases.iter().filter(|case| wanted(case)).count();
    let some = |count: usize, what: &str| if count > 0 { format!("{} {what}", number(count)) } else { String::new() };
    let open = GRADES
        .map(|grade| some(count(&|case| !is_closed(case) && parsed(&case.live_grade) == Some(grade)), grade.name()));
    let open = Text::join(open.map(Text::from), ", ");
    let head = Style::Strong.of(counted(count(&|case| !is_closed(case) && !is_unreadable(case)), "open case"));
    let parts = [
        if open.is_empty() { head } else { head + " (" + open + ")" },
        Style::Caution.of(some(count(&|case| case.strict.strict_reason.is_some()), "strictly lower")),
        some(count(&|case| is_closed(case) && !is_unreadable(case)), "closed").into(),
        Style::Bad.of(some(count(&is_unreadable), "unreadable")),
    ];
    Text::join(parts, ", ")
}

fn cases(page: &mut Page, shown: &[&CaseStatus], hidden: usize) {
    let mut table = Table::titled(&["GRADE", "GAPS", "CASE, AND WHAT HOLDS IT DOWN"]);
    for case in shown {
        let gaps = match case.open_gaps.as_ref().map(Vec::len) {
            None => "   ?".into(),
            Some(0) => Style::Faint.of("   0"),
            Some(gaps) => Style::Caution.of(format!("{gaps:4}")),
        };
        let hold = Text::from(case.held_by.as_deref().unwrap_or_default());
        let room = page.room().saturating_sub(MARGIN + hold.width() + 2).max(SHORTEST_SUMMARY);
        let summary = if case.summary == case.case_id { "" } else { &case.summary };
        let about = Text::join([Style::Faint.of(summary).clipped(room), hold], ": ").within(2);
        let trouble = grade::trouble(case.problem.as_deref(), drift(case), is_closed(case)).within(4);
        table.row(
            [grade::live(parsed(&case.live_grade)), gaps],
            [Text::from(&case.case_id), about, grade::lower("Strictly", &case.strict).within(2), trouble],
        );
    }
    page.gap();
    if !table.is_empty() {
        page.table(table);
    }
    if hidden > 0 {
        page.say(Style::Faint.of(format!("and {} more: `vmware-debug case list`", number(hidden))));
    }
}

fn library_and_daemon(status: &Status) -> Table {
    let Status { knowledge, daemon, .. } = status;
    let mut library = Text::from(counted(knowledge.entries, "entry"));
    if let unreadable @ 1.. = knowledge.unreadable {
        library = library + ", " + Style::Bad.of(format!("{} unreadable", number(unreadable)));
        library = library + "; see `vmware-debug knowledge`";
    }
    let mode = match &daemon.watch_note {
        None => "file events".into(),
        Some(reason) => Style::Caution.of(format!("sweeps, because {reason}")),
    };
    let rescans = (daemon.rescans > 0).then(|| counted(daemon.rescans, "rescan"));
    let watch = [mode, rescans.unwrap_or_default().into(), labelled("last:", &daemon.last_rescan).into()];
    let uptime = duration(daemon.uptime_s as f64);
    let mut fields = Table::default();
    fields.field("Library", library);
    fields.field("Daemon", format!("{}, process {}, up {uptime}, in {}", daemon.version, daemon.pid, daemon.ops_home));
    fields.field("Watch", Text::join(watch, ", "));
    if daemon.large_calls_running > 0 {
        let running = counted(daemon.large_calls_running, "large call");
        fields.field("Busy", format!("{running} running, {} waiting", number(daemon.large_calls_waiting)));
    }
    fields
}
