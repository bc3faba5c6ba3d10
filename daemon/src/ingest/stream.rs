//! Readers that wrap others: to look ahead, to count against the limits, and to decode.

use std::cell::Cell;
use std::io::{self, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::buffer::{count_lines, fill};
use super::options::Limits;
use crate::model::failure::{Failure, Result};
use crate::model::progress::Progress;
use crate::syntax::encoding;

/// How much of a file decides its format.
pub const HEAD: usize = 64 << 10;

/// A reader whose first bytes can be looked at before they are read.
pub struct Peeked<R> {
    head: Vec<u8>,
    served: usize,
    error: Option<io::Error>,
    rest: R,
}

impl<R: Read> Peeked<R> {
    pub fn new(mut rest: R, count: usize) -> Self {
        let mut head = Vec::new();
        let error = fill(&mut rest, &mut head, count).err();
        Self { head, served: 0, error, rest }
    }

    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// What ended the head early.
    pub fn error(&self) -> Option<&io::Error> {
        self.error.as_ref()
    }

    /// Lengthens the head, before anything is read.
    pub fn peek_up_to(&mut self, count: usize) {
        if self.error.is_none() {
            self.error = fill(&mut self.rest, &mut self.head, count).err();
        }
    }
}

impl<R: Read> Read for Peeked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.served == self.head.len() {
            return self.error.take().map_or_else(|| self.rest.read(buffer), Err);
        }
        let count = (&self.head[self.served..]).read(buffer)?;
        self.served += count;
        Ok(count)
    }
}

/// Calls `observe` with the size of each read, and fails if that does.
pub struct Watched<R, F>(pub R, pub F);

impl<R: Read, F: FnMut(u64) -> io::Result<()>> Read for Watched<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        (self.1)(count as u64).map(|()| count)
    }
}

/// What one call may still unpack and keep, and whether its caller still wants it.
pub struct UnpackBudget<'a> {
    pub progress: &'a Progress,
    limit: u64,
    unpacked: Cell<u64>,
    most_records: usize,
    records: Cell<usize>,
}

impl<'a> UnpackBudget<'a> {
    pub fn new(progress: &'a Progress, limits: &Limits) -> Self {
        Self {
            progress,
            limit: limits.unpacked_bytes,
            unpacked: Cell::new(0),
            most_records: limits.records,
            records: Cell::new(0),
        }
    }

    pub fn spend(&self, bytes: u64) -> Result<()> {
        self.unpacked.set(self.unpacked.get().saturating_add(bytes));
        // Only now does a small archive prove to be a large input.
        self.progress.wait_for_turn(self.unpacked.get())?;
        self.check()
    }

    /// Counts records of commands' output, which stay in memory until the call ends.
    pub fn keep_records(&self, count: usize) -> Result<()> {
        self.records.set(self.records.get() + count);
        self.check()
    }

    pub fn check(&self) -> Result<()> {
        self.progress.checkpoint()?;
        if self.records.get() > self.most_records {
            return Err(Failure::input(
                format!("The output of commands holds more than {} records, the limit of one call.", self.most_records),
                "Read fewer hosts in each call.",
            ));
        }
        if self.unpacked.get() <= self.limit {
            return Ok(());
        }
        Err(Failure::input(
            format!("The inputs unpack to more than {}, the limit of one call.", size(self.limit)),
            "Unpack the archive yourself and name only the logs that matter, or read the inputs in several calls.",
        ))
    }

    /// `reader`, counted as unpacked. Once it fails, `check` tells why.
    pub fn meter(&self, reader: impl Read) -> impl Read {
        Watched(reader, |count| self.spend(count).map_err(io::Error::other))
    }
}

/// `16 GiB`, `1 MiB`, `100 bytes`.
pub fn size(bytes: u64) -> String {
    let unit = [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter().find(|(shift, _)| bytes >> shift > 0);
    unit.map_or_else(|| format!("{bytes} bytes"), |(shift, name)| format!("{} {name}", bytes >> shift))
}

/// The file as UTF-8, damaged where the file is, with no byte order mark and with line feeds between its lines.
/// Beside it is the encoding, if that was guessed.
pub fn text<'r>(raw: impl Read + 'r) -> (Peeked<Box<dyn Read + 'r>>, Option<String>) {
    let raw = Peeked::new(raw, encoding::SAMPLE);
    // UTF-8 is checked later, by the threads that read it.
    let encoding = Some(encoding::detect(raw.head())).filter(|encoding| *encoding != UTF_8);
    let guess = encoding.and_then(|_| encoding::guessed(raw.head()));
    let decoded: Box<dyn Read> =
        Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).bom_override(true).strip_bom(true).build(raw));
    let text = Peeked::new(decoded, HEAD);
    let head = text.head();
    let lone = memchr::memchr_iter(b'\r', head).filter(|at| !matches!(head.get(at + 1), Some(b'\n') | None));
    let doubled = memchr::memmem::find_iter(head, b"\r\r\n").count();
    // A few carriage returns inside messages do not end lines.
    if lone.count().saturating_sub(doubled) as u64 * 4 <= count_lines(head) {
        return (text, guess);
    }
    (Peeked::new(Box::new(LineFeeds { reader: text, after_return: false }), HEAD), guess)
}

/// Turns CR and CRLF into LF.
struct LineFeeds<R> {
    reader: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.reader.read(buffer)?;
            let mut kept = 0;
            for at in 0..count {
                let byte = buffer[at];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(self.after_return && byte == b'\n'));
                self.after_return = byte == b'\r';
            }
            if kept > 0 || count == 0 {
                return Ok(kept);
            }
        }
    }
}
