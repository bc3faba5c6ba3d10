//! Files that a bundle splits into `NAME.FRAG-00000`, `NAME.FRAG-00001` and so on, at any byte.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};

use super::{Nesting, Walk};
use crate::base::file::open_regular;
use crate::ingest::file::InputFile;
use crate::ingest::stream::Watched;
use crate::model::failure::Result;
use crate::model::progress::Progress;

enum Piece {
    File(PathBuf),
    /// Where it lies in the spool, deflated.
    Spooled(Range<u64>),
}

struct Whole {
    member: InputFile,
    /// Its real path on disk, or its label if it is in an archive.
    place: String,
    pieces: BTreeMap<u32, Piece>,
}

#[derive(Default)]
pub struct Fragments {
    files: BTreeMap<String, Whole>,
    count: usize,
    /// An archive yields its pieces in any order, so they wait in a temporary file that has no name.
    spool: Option<File>,
}

/// The name of the whole file, and the number of this piece.
pub fn split(name: &str) -> Option<(&str, u32)> {
    let (whole, number) = name.rsplit_once(".FRAG-")?;
    Some((whole, number.parse().ok()?))
}

impl Fragments {
    pub fn add_file(&mut self, member: &InputFile, path: PathBuf) {
        let place = path.to_string_lossy().into_owned();
        self.add(member, &place, Piece::File(path));
    }

    fn add(&mut self, member: &InputFile, place: &str, piece: Piece) {
        let (Some((label, number)), Some((place, _))) = (split(&member.label), split(place)) else { return };
        let member = InputFile { label: label.into(), ..member.clone() };
        let whole =
            self.files.entry(place.into()).or_insert(Whole { member, place: place.into(), pieces: BTreeMap::new() });
        whole.pieces.insert(number, piece);
        self.count += 1;
    }

    fn spool(&mut self, content: &mut dyn Read) -> io::Result<Piece> {
        let spool = match &mut self.spool {
            Some(spool) => spool,
            none => none.insert(tempfile::tempfile()?),
        };
        let start = spool.stream_position()?;
        let length = io::copy(&mut DeflateEncoder::new(content, Compression::fast()), spool)?;
        Ok(Piece::Spooled(start..start + length))
    }
}

impl Walk<'_, '_> {
    /// Keeps a piece that an archive holds until the archive ends.
    pub fn hold(&mut self, fragments: &mut Fragments, member: &InputFile, content: &mut dyn Read) -> Result<()> {
        if fragments.count >= self.files.options.limits.files {
            return Err(self.files.too_many());
        }
        match fragments.spool(content) {
            Ok(piece) => fragments.add(member, &member.label, piece),
            Err(error) => drop(
                self.files
                    .report_unread(&member.label, format!("It cannot be unpacked to a temporary file: {error}."))?,
            ),
        }
        Ok(())
    }

    pub fn fragments(&mut self, fragments: Fragments, nesting: Nesting) -> Result<()> {
        for Whole { member, place, pieces } in fragments.files.into_values() {
            let missing = (0..).zip(pieces.keys()).find(|(expected, number)| expected != *number).map(|(gap, _)| gap);
            let first_report = self.files.reports.len();
            let (progress, spool) = (self.files.budget.progress, fragments.spool.as_ref());
            let mut joined = Joined { pieces, next: 0, current: Box::new(io::empty()), spool, progress };
            if member.named || !self.take_inventory(&place, &mut joined)? {
                self.stream(&member, &mut joined, nesting)?;
            }
            let Some(number) = missing else { continue };
            let problem = format!("Piece FRAG-{number:05} is missing, with the lines that were in it.");
            match self.files.reports.get_mut(first_report) {
                Some(report) => report.add_problem(problem),
                None => drop(self.files.report_unread(&member.label, problem)?),
            }
        }
        Ok(())
    }
}

struct Joined<'a> {
    pieces: BTreeMap<u32, Piece>,
    next: u32,
    current: Box<dyn Read + 'a>,
    spool: Option<&'a File>,
    progress: &'a Progress,
}

impl Read for Joined<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.current.read(buffer)?;
            let Some((number, piece)) = (count == 0 && !buffer.is_empty()).then(|| self.pieces.pop_first()).flatten()
            else {
                return Ok(count);
            };
            // After a missing piece, a line feed keeps the ends of two different lines apart.
            let seam: &[u8] = if number == self.next { b"" } else { b"\n" };
            let progress = self.progress;
            let report = move |count| {
                progress.advance(count);
                Ok(())
            };
            self.next = number.saturating_add(1);
            self.current = match piece {
                Piece::File(path) => Box::new(seam.chain(Watched(open_regular(&path)?, report))),
                Piece::Spooled(range) => {
                    let mut spool = self.spool.ok_or(io::ErrorKind::NotFound)?;
                    spool.seek(SeekFrom::Start(range.start))?;
                    Box::new(seam.chain(DeflateDecoder::new(spool.take(range.end - range.start))))
                }
            };
        }
    }
}
