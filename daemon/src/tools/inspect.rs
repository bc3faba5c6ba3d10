//! The state of hosts, from the output of their commands.

use super::Call;
use super::call::stated;
use crate::base::text::{clip, listing, tail};
use crate::ingest::{self, Discard, ReadOptions};
use crate::model::failure::{Failure, Result};
use crate::model::format::Format;
use crate::model::time::Time;
use crate::protocol::{InspectArgs, InspectReply, Unread};
use crate::triage::state;

pub fn inspect(call: &mut Call, InspectArgs { files, topic }: InspectArgs) -> Result<InspectReply> {
    let topic = stated(&topic).map(|topic| topic.trim().to_lowercase());
    if let Some(unknown) = topic.as_ref().filter(|topic| !state::topics().contains(topic.as_str())) {
        let hint = format!("Give one of {}, or none.", listing(state::topics()));
        return Err(Failure::input(format!("'{}' is not a topic.", clip(unknown, 60)), hint));
    }
    let options = ReadOptions::state_only(Time::now());
    let read = ingest::read_files(&call.sources(&files)?, &options, &mut [Discard], call.progress)?;
    let of_files = read.inputs.iter().filter(|input| input.format != Format::Bundle);
    let of_files = of_files.filter_map(|input| Some((&input.path, input.problem.as_ref()?)));
    let of_outputs = read.states.iter().flat_map(|state| &state.unread).map(|unread| (&unread.origin, &unread.problem));
    let unread =
        of_files.chain(of_outputs).map(|(origin, problem)| Unread { origin: origin.clone(), problem: problem.clone() });
    let guesses = read.inputs.iter().filter_map(|input| {
        let problem = format!("It was read as {}.", input.assumed_encoding.as_ref()?);
        Some(Unread { origin: input.path.clone(), problem })
    });
    let unread: Vec<_> = unread.chain(guesses).collect();
    if read.states.iter().all(|state| state.facts.is_empty()) {
        let cause = unread.first().map(|first| format!(" {}: {}", tail(&first.origin, 120), first.problem));
        return Err(Failure::input(
            format!("The input shows no host's state.{}", cause.unwrap_or_default()),
            "Give a support bundle, or the saved output of a command such as `esxcli storage core path list`. \
             Logs go to `vmware-debug triage`.",
        ));
    }
    let versions: Vec<_> = read.states.iter().map(ingest::state::versions).collect();
    let rules = call.live.symptoms.current()?;
    let found = state::inspect(&rules, &read.states, &versions, topic.as_deref());
    Ok(InspectReply { unread_total: unread.len(), unread, ..found })
}
