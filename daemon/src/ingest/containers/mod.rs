//! Finds the files in what the caller names: folders, archives and support bundles.

mod archive;
mod bundle;
mod compression;
mod folder;
mod fragments;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::Read;
use std::path::PathBuf;

use self::bundle::Bundles;
use super::file::{Files, InputFile, Visit};
use super::options::ReadOptions;
use super::pool;
use super::reading::Reading;
use super::sniff::{self, Packing};
use super::stream::{Peeked, UnpackBudget};
use crate::model::event::EventSink;
use crate::model::failure::{Failure, Result};
use crate::model::progress::Progress;

/// A file or a folder that the caller named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Absolute.
    pub path: PathBuf,
    /// As the caller wrote it, or `stdin`.
    pub label: String,
    /// If it is a JSON array, a row that is no event fails the call, and origins are `event[N]`.
    pub strict: bool,
}

/// Reads with one thread for each sink. Each sink gets its events in the order of their origins.
pub fn read_files<S: EventSink>(
    sources: &[Source],
    options: &ReadOptions,
    sinks: &mut [S],
    progress: &Progress,
) -> Result<Reading> {
    read_with(options, sinks, progress, |walk| walk.sources(sources))
}

/// Reads pasted text as input 0. What has no usable time goes to the sink as untimed.
pub fn read_text(text: &str, options: &ReadOptions, sink: &mut impl EventSink) -> Result<Reading> {
    let member = InputFile { label: "text".into(), ..InputFile::default() };
    read_with(options, std::slice::from_mut(sink), &Progress::default(), |walk| {
        walk.files.read(&member, text.as_bytes()).map(drop)
    })
}

/// Reads `bytes` as a file that the caller named.
#[cfg(any(test, fuzzing))]
pub fn read_bytes<S: EventSink>(mut bytes: &[u8], options: &ReadOptions, sinks: &mut [S]) -> Result<Reading> {
    let member = InputFile { label: "input".into(), named: true, ..InputFile::default() };
    read_with(options, sinks, &Progress::default(), |walk| {
        walk.stream(&member, &mut bytes, Nesting::default()).map(drop)
    })
}

fn read_with<S: EventSink>(
    options: &ReadOptions,
    sinks: &mut [S],
    progress: &Progress,
    visit: impl FnOnce(&mut Walk<'_, '_>) -> Result<()>,
) -> Result<Reading> {
    let Some((own, others)) = sinks.split_first_mut() else { return Ok(Reading::default()) };
    let budget = UnpackBudget::new(progress, &options.limits);
    pool::run(own, others, options, |pool| {
        let mut walk =
            Walk { files: Files::new(options, &budget, pool), bundles: Bundles::default(), lengths: BTreeMap::new() };
        visit(&mut walk)?;
        let mut states = walk.bundles.finish(&mut walk.files)?;
        walk.files.pool.wait();
        walk.files.check()?;
        let Files { names, reports, pool, outputs, .. } = walk.files;
        states.extend(outputs.finish());
        Ok(Reading { lengths: walk.lengths, ..Reading::new(names, reports, pool.stats, states, &options.zone_name) })
    })
}

struct Walk<'a, 'p> {
    files: Files<'a, 'p>,
    bundles: Bundles,
    lengths: BTreeMap<PathBuf, u64>,
}

/// What lies around a stream.
#[derive(Clone, Copy, Debug, Default)]
struct Nesting {
    archives: u32,
    /// What it comes straight out of. Its bytes have then been counted as unpacked.
    inside: Option<Packing>,
    /// That is a compressed stream, and counts as one of the `archives`.
    compression_counted: bool,
}

impl Walk<'_, '_> {
    /// Reads `content` for its facts, if it is a command's output and its lines are not wanted.
    fn take_inventory(&mut self, place: &str, content: &mut dyn Read) -> Result<bool> {
        if self.files.options.as_lines.as_deref() == place.rsplit('/').next() {
            return Ok(false);
        }
        let Some(records) = self.bundles.take_inventory(place, content) else { return Ok(false) };
        self.files.budget.keep_records(records).map(|()| true)
    }

    /// Reads any stream by what it turns out to be.
    fn stream(&mut self, member: &InputFile, reader: &mut dyn Read, nesting: Nesting) -> Result<Visit> {
        let budget = self.files.budget;
        let mut peeked = Peeked::new(reader, 512);
        let packing = sniff::packing(peeked.head());
        let inner = self.enter(member, nesting, packing)?;
        let mut counted: Box<dyn Read> = match packing {
            Packing::Compressed(kind) => Box::new(budget.meter(compression::decoder(kind, &mut peeked))),
            Packing::Tar | Packing::None if nesting.inside.is_none() => Box::new(budget.meter(&mut peeked)),
            _ => Box::new(&mut peeked),
        };
        match packing {
            Packing::Compressed(_) => self.stream(member, &mut counted, inner),
            Packing::Tar => self.tar(member, &mut counted, inner),
            Packing::Zip => self.streamed_zip(member, &mut counted, inner),
            Packing::None => self.files.read(member, counted),
            Packing::Foreign(name) => {
                let problem = format!("It is packed with {name}. Unpack it first, or use tar or zip.");
                self.files.report_unread(&member.label, problem)
            }
        }
    }

    /// A tar and the compression round it are one archive, and a compressed log in an archive adds none.
    fn enter(&self, member: &InputFile, outer: Nesting, packing: Packing) -> Result<Nesting> {
        let is_archive = matches!(packing, Packing::Tar | Packing::Zip);
        let compression_counted =
            matches!(packing, Packing::Compressed(_)) && matches!(outer.inside, None | Some(Packing::Compressed(_)));
        let adds = compression_counted || (is_archive && !(packing == Packing::Tar && outer.compression_counted));
        let (archives, most) = (outer.archives + u32::from(adds), self.files.options.limits.archive_depth);
        if archives > most {
            return Err(Failure::input(
                format!("{} is an archive nested more than {most} deep, which is the limit.", member.label),
                "Unpack the outer archives, and name what is inside.",
            ));
        }
        Ok(Nesting { archives, inside: Some(packing), compression_counted })
    }
}
