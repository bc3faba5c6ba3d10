//! Bytes to text, and text without what terminals and web pages leave in it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How much of a stream decides its encoding.
pub const SAMPLE: usize = 1 << 20;

/// A whole file as text, without its byte order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    detect(bytes).decode(bytes).0
}

/// The encoding of a file that starts with `head`. The decoder overrules it if there is a byte order mark.
pub fn detect(head: &[u8]) -> &'static Encoding {
    match head {
        // No library reads UTF-16 without a mark.
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        // The detector would say the same, far more slowly.
        _ if str::from_utf8(head).err().and_then(|error| error.error_len()).is_none() => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(head, false);
            detector.guess(None, Utf8Detection::Allow)
        }
    }
}

/// The legacy encoding that a file which starts with `head` is read in, and why. One damaged byte in UTF-8 leads to
/// such a guess too, so whoever reads the file says so.
pub fn guessed(head: &[u8]) -> Option<String> {
    let valid = str::from_utf8(head).err().filter(|_| Encoding::for_bom(head).is_none())?.valid_up_to();
    let encoding = Some(detect(head)).filter(|encoding| ![UTF_8, UTF_16LE, UTF_16BE].contains(encoding))?;
    let line = memchr::memchr_iter(b'\n', &head[..valid]).count() + 1;
    Some(format!("{}, because line {line} is not valid UTF-8", encoding.name()))
}

/// Text that has been decoded to UTF-8, in which a stray byte becomes U+FFFD.
pub fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode_without_bom_handling(bytes).0
}

/// Without colour codes and NULs, and with no-break spaces as spaces. Lines stay as they are.
pub fn plain(text: Cow<'_, str>) -> Cow<'_, str> {
    const NO_BREAK_LEAD: u8 = 0xc2;
    if memchr::memchr3(0x1b, 0, NO_BREAK_LEAD, text.as_bytes()).is_none() {
        return text;
    }
    // Line by line, because an escape sequence that never ends takes all the text after it.
    let strip = |line: &str| match line.contains(['\x1b', '\0']) {
        true => anstream::adapter::strip_str(line).collect(),
        false => line.to_owned(),
    };
    text.split('\n').map(strip).collect::<Vec<String>>().join("\n").replace('\u{a0}', " ").into()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn unicode_is_read_with_or_without_a_mark() {
        let text = "title: Prüfung 存储\n";
        for mark in ["", "\u{feff}"] {
            let marked = format!("{mark}{text}");
            let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [marked.as_bytes(), &little, &big] {
                assert_eq!((decode(bytes), guessed(bytes)), (text.into(), None));
            }
        }
    }

    #[test]
    fn legacy_windows_encodings_are_recognised() {
        for (encoding, text) in [
            (WINDOWS_1252, "Prüfung"),
            (WINDOWS_1252, "café\n"),
            (WINDOWS_1252, "Die Prüfung für den Datenträger schlägt fehl – Größe"),
            (WINDOWS_1251, "Потерян доступ к хранилищу данных"),
            (GBK, "存储延迟过高，主机无法访问数据存储"),
            (SHIFT_JIS, "データストアへのアクセスが失われました"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn a_guess_names_the_line_that_led_to_it() {
        assert_eq!(guessed(b"one\nPr\xfcfung\n").unwrap(), "windows-1252, because line 2 is not valid UTF-8");
        assert_eq!([guessed(b"\xef\xbb\xbfa\xffb"), guessed(&"cut é".as_bytes()[..5])], [None, None]);
    }

    #[test]
    fn terminal_and_web_debris_is_removed() {
        assert_eq!(plain("\x1b[01;31m\x1b[Klink\x1b[m\u{a0}down\0 µ\x1b]\nup".into()), "link down µ\nup");
    }
}
