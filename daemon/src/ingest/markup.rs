//! Telling a file's markup from its unreadable lines after both have been stored as plain text.

use super::exports::table::Header;
use super::logs::line::is_frame;
use crate::syntax::json::parse_printed;

/// Goes through the records of one file, in order.
#[derive(Default)]
pub struct Markup {
    header: Option<String>,
    met_an_event: bool,
}

impl Markup {
    pub fn note_event(&mut self) {
        self.met_an_event = true;
    }

    /// Whether `text`, which is no event, was never meant as one: a table's header, a frame, or what stands round the
    /// rows of a JSON document.
    pub fn includes(&mut self, text: &str) -> bool {
        let text = text.trim_start_matches('\u{feff}').trim_end();
        let is_in_preamble = !self.met_an_event && self.header.is_none();
        if is_in_preamble && Header::names_columns(text) {
            self.header = Some(text.into());
        }
        self.header.as_deref() == Some(text)
            || is_in_preamble && is_preamble(text)
            || is_frame(text.trim_start())
            || text.starts_with("#TYPE ")
            || is_json_member(text)
    }
}

/// Whether a line above the first record is a part of the file's format.
pub(super) fn is_preamble(line: &str) -> bool {
    let line = line.trim().trim_matches([',', ';', '"']);
    is_frame(line) || ["#TYPE ", "sep=", "//"].iter().any(|start| line.starts_with(start))
}

/// `"total": 3`.
fn is_json_member(text: &str) -> bool {
    text.starts_with(['"', '\'']) && !text.ends_with(',') && parse_printed(&format!("{{{text}}}")).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ingest::ReadOptions;
    use crate::ingest::containers::read_bytes;
    use crate::model::event::{Event, EventSink, Origin};
    use crate::model::time::Time;

    #[derive(Default)]
    struct Unreadable(Markup, u64);

    impl EventSink for Unreadable {
        fn accept(&mut self, _: &Event<'_>) {
            self.0.note_event();
        }

        fn skipped(&mut self, _: Origin, text: &str) {
            self.1 += u64::from(!self.0.includes(text));
        }
    }

    #[test]
    fn the_text_alone_tells_what_the_reader_counted_as_unreadable() {
        let files = [
            ("Time,Message\n@,a\n", 0),
            ("\u{feff}#TYPE Event\r\nsep=;\r\n\"Time\";\"Message\"\r\n@;a\r\n\"Time\";\"Message\"\r\n@;b\r\n", 0),
            ("Seen at,Message\n@,a\n", 0),
            ("| Time | Message |\n|---|---|\n| @ | a |\n", 0),
            ("Events of the week\nTime,Message\nyesterday,message\n@,a\nDate,Text\n", 3),
            (
                "{\"total\": 2, \"page\": {\"next\": null},\n\"items\": [\n{\"ts\": \"@\", \"text\": \"a\"},\n{\"text\": \"b\"}]}",
                1,
            ),
            ("==> hostd.log <==\nthe end of a cut line\n@ info hostd[1] a\n", 1),
        ];
        for (file, unreadable) in files {
            let (file, mut sinks) = (file.replace('@', "2026-03-04T10:00:00Z"), [Unreadable::default()]);
            let read = read_bytes(file.as_bytes(), &ReadOptions::utc(Time::now()), &mut sinks).unwrap();
            assert!(read.inputs[0].events > 0, "{file}");
            assert_eq!((sinks[0].1, read.inputs[0].skipped), (unreadable, unreadable), "{file}");
        }
    }
}
