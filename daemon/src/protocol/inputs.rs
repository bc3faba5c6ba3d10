//! What a call read, and how to roll a long list of it up.

use std::cmp::Reverse;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::reply::{Cut, json_size};
use crate::base::text::{clip, count, tail};
use crate::model::format::Format;

/// The bytes of JSON that inputs and hosts may take once they are rolled up.
const INPUTS_BUDGET: usize = 2100;
const HOSTS_BUDGET: usize = 900;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Inputs {
    /// Those with problems first.
    pub inputs: Vec<InputReport>,
    /// Those with versions first, and of them the one that the answer is about.
    pub hosts: Vec<HostFacts>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct InputReport {
    pub path: String,
    pub format: Format,
    pub events: u64,
    /// The samples of a performance file that were compared with a threshold.
    #[serde(skip_serializing_if = "is_zero")]
    pub samples: u64,
    pub skipped: u64,
    /// Each starts with its line or row.
    pub skipped_samples: Vec<String>,
    /// The zone that was taken for times that give none.
    pub assumed_tz: Option<String>,
    pub problem: Option<String>,
    /// The year that was taken for times that give none, and on what grounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assumed_year: Option<String>,
    /// The legacy encoding that was guessed, and on what grounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assumed_encoding: Option<String>,
    /// Events that `since` or `until` left out.
    #[serde(skip_serializing_if = "is_zero")]
    pub outside_window: u64,
    #[serde(skip_serializing_if = "is_zero")]
    pub cut_lines: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(skip)]
    pub(crate) host: String,
    #[serde(skip)]
    pub(crate) year_basis: &'static str,
    /// The caller named it, and this date of it could be read in two ways.
    #[serde(skip)]
    pub(crate) open_date: Option<String>,
    /// It says that there are no events.
    #[serde(skip)]
    pub(crate) is_empty_list: bool,
    /// It holds the output of commands.
    #[serde(skip)]
    pub(crate) is_output: bool,
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct HostFacts {
    /// The file's name, when a log gives a version and no host.
    pub host: String,
    /// Keyed as in a case's scope: `esxi`, `vsphere`, `vcenter`, `driver.NAME`, `firmware.NAME`.
    pub product_versions: IndexMap<String, String>,
}

impl Inputs {
    pub(crate) fn cuts() -> [Cut<Self>; 2] {
        [
            Cut::new("inputs", "inputs are rolled up", Self::roll_up_inputs),
            Cut::new("hosts", "hosts are rolled up", Self::roll_up_hosts),
        ]
    }

    /// Puts first the host that an answer is about, whose versions a new case should record.
    pub(crate) fn lead_with(&mut self, host: &str) {
        let short = |name: &str| name.split('.').next().unwrap_or_default().to_ascii_lowercase();
        self.hosts
            .sort_by_key(|own| (own.product_versions.is_empty(), own.host != host, short(&own.host) != short(host)));
    }

    /// Keeps those with problems, then the largest, and one row that sums the rest.
    pub(crate) fn roll_up_inputs(&mut self) {
        if json_size(&self.inputs) <= INPUTS_BUDGET + 300 {
            return;
        }
        let ranked = &mut self.inputs;
        ranked.sort_by_key(|i| (i.problem.is_none(), i.format != Format::Bundle, i.skipped == 0, Reverse(i.events)));
        let mut spent = 0;
        let fits = |row: &InputReport| {
            spent += json_size(row);
            spent <= INPUTS_BUDGET
        };
        let mut rows: Vec<InputReport> = ranked.iter().map(shortened).take_while(fits).collect();
        let rest = &ranked[rows.len()..];
        rows.extend((!rest.is_empty()).then(|| rolled_up(rest)));
        self.inputs = rows;
    }

    /// Keeps those with problems, and one row that sums the rest.
    pub(crate) fn sum_sound_inputs(&mut self) {
        let is_sound = |input: &InputReport| input.problem.is_none() && input.skipped == 0;
        if self.inputs.iter().filter(|input| is_sound(input)).count() > 2 {
            let sound: Vec<_> = self.inputs.extract_if(.., |input| is_sound(input)).collect();
            self.inputs.push(InputReport { path: "(the files that were read whole)".into(), ..rolled_up(&sound) });
        }
    }

    /// Keeps as many hosts and versions as fit. A last row says what was left out.
    pub(crate) fn roll_up_hosts(&mut self) {
        let share = HOSTS_BUDGET / self.hosts.iter().filter(|h| !h.product_versions.is_empty()).count().clamp(1, 6);
        let mut rows = Vec::new();
        let (mut left, mut versions_cut) = (HOSTS_BUDGET, 0);
        for host in &self.hosts {
            let mut row = HostFacts { host: tail(&host.host, 100), ..host.clone() };
            while json_size(&row) > share && row.product_versions.len() > 1 {
                row.product_versions.pop();
            }
            let Some(remaining) = left.checked_sub(json_size(&row)) else { break };
            (left, versions_cut) = (remaining, versions_cut + host.product_versions.len() - row.product_versions.len());
            rows.push(row);
        }
        let cuts = [(versions_cut, "more version"), (self.hosts.len() - rows.len(), "more host")];
        let cuts: Vec<String> = cuts.into_iter().filter(|(n, _)| *n > 0).map(|(n, noun)| count(n, noun)).collect();
        rows.extend(
            (!cuts.is_empty()).then(|| HostFacts { host: format!("({})", cuts.join(", ")), ..Default::default() }),
        );
        self.hosts = rows;
    }
}

fn shortened(input: &InputReport) -> InputReport {
    let short = |text: &Option<String>| text.as_deref().map(|text| clip(text, 240).into());
    InputReport {
        path: tail(&input.path, 160),
        skipped_samples: input.skipped_samples.iter().take(1).cloned().collect(),
        problem: short(&input.problem),
        note: short(&input.note),
        ..input.clone()
    }
}

fn rolled_up(inputs: &[InputReport]) -> InputReport {
    let sum = |part: fn(&InputReport) -> u64| inputs.iter().map(part).sum();
    let problems = inputs.iter().filter(|input| input.problem.is_some()).count();
    InputReport {
        format: Format::Mixed,
        events: sum(|input| input.events),
        samples: sum(|input| input.samples),
        skipped: sum(|input| input.skipped),
        outside_window: sum(|input| input.outside_window),
        cut_lines: sum(|input| input.cut_lines),
        assumed_tz: inputs.iter().find_map(|input| input.assumed_tz.clone()),
        assumed_year: inputs.iter().find_map(|input| input.assumed_year.clone()),
        assumed_encoding: inputs.iter().find_map(|input| input.assumed_encoding.clone()),
        problem: (problems > 0).then(|| format!("Problems in {problems} of them. Name fewer files to see which.")),
        path: format!("({})", count(inputs.len(), "more file")),
        ..InputReport::default()
    }
}
