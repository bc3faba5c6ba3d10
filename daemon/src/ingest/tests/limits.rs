//! Each limit, just below and just above.

use super::{LINE, folder, gzip, read, read_sources, read_with, source, tar, utc, zip};
use crate::ingest::invariants::Recorder;
use crate::ingest::options::Limits;
use crate::ingest::{ReadOptions, read_files};
use crate::model::event::{Event, EventSink};
use crate::model::failure::FailureKind;
use crate::model::progress::Progress;

fn limited(change: impl FnOnce(&mut Limits)) -> ReadOptions {
    let mut options = utc();
    change(&mut options.limits);
    options
}

fn refusal(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> String {
    let failure = read_with(bytes, options).unwrap_err();
    assert_eq!(failure.kind, FailureKind::Input);
    failure.message
}

#[test]
fn events() {
    let options = limited(|limits| limits.events = 100);
    assert_eq!(read_with(LINE.repeat(100), &options).unwrap().events.len(), 100);
    for over in [LINE.repeat(101), "junk\n".repeat(101), "\n".repeat(1001), "{\"ts\":1741082476}".repeat(101)] {
        assert!(refusal(over, &options).contains("more than 100 events"));
    }
}

#[test]
fn unpacked_bytes() {
    let options = limited(|limits| limits.unpacked_bytes = LINE.len() as u64 * 100);
    for pack in [String::into_bytes as fn(String) -> Vec<u8>, gzip] {
        assert_eq!(read_with(pack(LINE.repeat(100)), &options).unwrap().events.len(), 100);
        assert!(refusal(pack(LINE.repeat(100) + "\n"), &options).contains("unpack to more than"));
    }
}

#[test]
fn an_archive_that_expands_far_is_stopped_even_where_nothing_is_read() {
    let options = limited(|limits| limits.unpacked_bytes = 1 << 20);
    let zeros = vec![0; 2 << 20];
    let ignored = "esx-h-2025-03-04--11.30-1/var/core/dump";
    for bomb in [gzip(tar(&[(ignored, &zeros)])), gzip(tar(&[("a", &zeros)])), zip(&[("a", LINE.repeat(20_000))])] {
        assert!(refusal(bomb, &options).contains("more than 1 MiB"));
    }
}

#[test]
fn a_member_name_without_end_is_not_kept() {
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::GNULongName);
    header.set_size(4 << 30);
    header.set_cksum();
    assert!(read([header.as_bytes(), &vec![b'a'; 2 << 20][..]].concat()).problems().contains("a header has no end"));
}

#[test]
fn archive_depth() {
    let packers: [fn(Vec<u8>) -> Vec<u8>; 4] =
        [gzip, |b| tar(&[("a", b)]), |b| gzip(tar(&[("a", b)])), |b| zip(&[("a", b)])];
    for pack in packers {
        let three = pack(pack(pack(LINE.into())));
        assert_eq!(read(&three).events.len(), 1);
        assert!(refusal(pack(three), &utc()).contains("more than 3 deep"));
    }
    let rotated = zip(&[("b.zip", zip(&[("c.tgz", gzip(tar(&[("vmkernel.0.gz", gzip(LINE))])))]))]);
    assert_eq!(read(rotated).origins(), ["input/b.zip/c.tgz/vmkernel.0.gz:1"]);
}

#[test]
fn files() {
    let options = limited(|limits| limits.files = 2);
    let three = [("d/a", LINE), ("d/b", LINE), ("d/c", LINE)];
    assert_eq!(read_with(tar(&three[..2]), &options).unwrap().events.len(), 2);
    assert!(refusal(tar(&three), &options).contains("more than 2 files"));
    let bundles = ["a", "b", "c", "d"].map(|host| format!("esx-{host}-2025-03-04--11.30/README"));
    assert!(refusal(tar(&bundles.each_ref().map(|path| (path.as_str(), ""))), &options).contains("more than 2 files"));
    assert!(read_sources(&[source(folder(&three).path(), "d")], &options).is_err());
}

#[test]
fn records_of_commands() {
    let options = limited(|limits| limits.records = 2);
    for place in ["/version.txt", "-2025-03-04--11.30/commands/vmware_-vl.txt"] {
        let paths = ["a", "b", "c"].map(|host| format!("esx-{host}{place}"));
        let three = paths.each_ref().map(|path| (path.as_str(), "VMware ESXi 8.0.3 build-1\n"));
        assert_eq!(read_with(tar(&three[..2]), &options).unwrap().reading.states.len(), 2);
        assert!(refusal(tar(&three), &options).contains("more than 2 records"));
    }
}

#[test]
fn json_depth() {
    let row = |depth: usize| format!("{{\"ts\":1741082476,\"x\":{}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1));
    let plain = "{\"ts\":1741082476}";
    for text in [format!("[{},{},{plain}]", row(127), row(128)), format!("{plain}\n{}\n{}\n", row(128), row(129))] {
        let read = read(text);
        assert_eq!((read.report().events, read.report().skipped), (2, 1));
    }
    assert!(read(format!("[{}]", row(100_000))).problems().contains("128 levels"));
    assert!(read("[".repeat(100_000)).problems().contains("128 levels"));
}

#[test]
fn a_long_line_is_cut_and_counted() {
    let line = |length: usize| format!("{}{}\n", LINE.trim_end(), "x".repeat(length + 1 - LINE.len()));
    let read = read([line(1 << 20), line((1 << 20) + 1), line(3 << 20), LINE.into()].concat());
    assert_eq!(read.origins(), ["input:1", "input:2", "input:3", "input:4"]);
    assert_eq!((&read.events[1].text, &read.events[2].text), (&read.events[0].text, &read.events[0].text));
    assert_eq!(read.problems(), "2 lines cut to 1 MiB, the limit of one line.");
}

#[test]
fn an_endless_message_stops_growing_and_the_rest_is_counted() {
    let read = read_with(LINE.to_owned() + &"--> 123456789\n".repeat(200), &limited(|l| l.line_bytes = 1000)).unwrap();
    let joined = read.events[0].text.matches("123456789").count() as u64;
    assert_eq!((joined, read.report().skipped), (97, 103));
}

#[test]
fn a_row_too_long_to_buffer_is_skipped_and_the_next_is_read() {
    let text =
        format!("[\n{{\"ts\":1741082476,\"text\":\"{}\"}},\n{{\"ts\":1741082476,\"text\":\"b\"}}\n]", "a".repeat(5000));
    let read = read_with(text, &limited(|limits| limits.record_bytes = 1024)).unwrap();
    assert_eq!((read.texts(), read.problems().as_str()), (vec!["b"], "The JSON has a row over 1 KiB."));
}

#[test]
fn cancelling_stops_the_read() {
    struct Impatient<'a>(&'a Progress, Recorder);
    impl EventSink for Impatient<'_> {
        fn accept(&mut self, event: &Event<'_>) {
            self.0.cancel();
            self.1.accept(event);
        }
    }
    let folder = folder(&[("big.log", LINE.repeat(20_000))]);
    let progress = Progress::default();
    let mut sinks = [Impatient(&progress, Recorder::default())];
    let failure = read_files(&[source(folder.path(), "big.log")], &utc(), &mut sinks, &progress).unwrap_err();
    assert_eq!(failure.kind, FailureKind::Cancelled);
    assert!(sinks[0].1.events.len() < 4000);
}
