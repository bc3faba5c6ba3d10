//! A message with its numbers masked. Classification sees only this, so one verdict serves every repeat.

use wide::u8x16;

use super::literals::{LETTERS_OF_A_WORD, is_word};

/// Only the start of a very long message decides what it is.
pub const READ_BYTES: usize = 2048;
/// This many bytes are examined, and copied, at a time.
const WINDOW: usize = 64;
/// Places are taken modulo this, which changes none of them and spares the bounds checks.
const PLACES: usize = 2 * READ_BYTES;
const MASK: u8 = b'#';

const HEX_LETTER: u8 = 1;
const OTHER_LETTER: u8 = 2;
/// What each byte of a masked run is, if not a digit.
const SORTS: [u8; 256] = {
    let (mut sorts, mut byte) = ([0; 256], b'A');
    while byte <= b'z' {
        sorts[byte as usize] = if byte.is_ascii_hexdigit() { HEX_LETTER } else { OTHER_LETTER };
        byte += 1;
    }
    sorts
};

type Buffer = [u8; PLACES + 2 * WINDOW];

/// Replaces each number, address and serial with `#`: `vmnic2` gives `vmnic#`.
///
/// Numbers that carry meaning survive: short hexadecimal status codes, HTTP error statuses, and the number of
/// digits of a duration in microseconds.
pub struct Reducer {
    /// The text between spaces, so that a whole window can be read anywhere in it.
    input: Buffer,
    output: Buffer,
    length: usize,
    /// A place in the template, and the start and end of what was masked there.
    masked: Vec<[u16; 3]>,
}

impl Default for Reducer {
    fn default() -> Self {
        Self { input: [b' '; _], output: [0; _], length: 0, masked: Vec::new() }
    }
}

impl Reducer {
    pub fn reduce(&mut self, text: &str) {
        let text = &text.as_bytes()[..text.floor_char_boundary(READ_BYTES)];
        let end = 1 + text.len();
        self.input[1..end].copy_from_slice(text);
        self.input[end..end + WINDOW + 1].fill(b' ');
        self.masked.clear();
        let (mut base, mut length) = (1, 0);
        while base < end {
            // Reading back bytes that were only just stored is slow, so the original is read where it is long enough.
            let bytes = text.get(base - 1..).and_then(<[u8]>::first_chunk).unwrap_or(window(&self.input, base));
            let mut runs = Runs::of(bytes, self.input[base - 1] == b' ');
            let mut copied = base;
            while runs.starts != 0 {
                let (start, stop) = (runs.starts.trailing_zeros(), runs.ends.trailing_zeros());
                let run = base + start as usize..base + stop as usize;
                length = self.copy(copied..run.start, length);
                copied = run.end;
                let plain = (runs.telling >> start | runs.telling >> stop) & 1 == 0;
                let letters = (runs.beyond_hex >> start & u64::MAX.unbounded_shr(64 - (stop - start))).count_ones();
                length = match (letters >= LETTERS_OF_A_WORD, plain) {
                    (true, _) => self.mask_digits(run, length),
                    (_, true) => self.mask(run, length),
                    _ => self.keep_if_telling(run, length),
                };
                runs.starts &= runs.starts - 1;
                runs.ends &= runs.ends - 1;
            }
            if runs.whole == 0 {
                // A word as long as a window is a key or a hash.
                base += self.input[base..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
                length = self.mask(copied..base, length);
            } else {
                base = end.min(base + runs.whole);
                length = self.copy(copied..base, length);
            }
        }
        self.length = length;
    }

    pub fn template(&self) -> &[u8] {
        &self.output[..self.length]
    }

    /// Each place in the template that masks something, and what it masks.
    pub fn masked(&self) -> impl Iterator<Item = (usize, &[u8])> {
        self.masked.iter().map(|places| places.map(usize::from)).map(|[at, start, end]| (at, &self.input[start..end]))
    }

    /// Adds to the hash of the template all else about the text, but for which digits it holds. In a run of
    /// hexadecimal digits, the letters count as digits.
    pub fn layout(&self, template: u64) -> u64 {
        let mix = |hash: u64, value: u64| (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.masked().fold(template, |hash, (at, run)| {
            let digits = run.strip_prefix(b"0x").unwrap_or(run);
            let sorts = digits.iter().fold(0, |sorts, byte| sorts | SORTS[usize::from(*byte)]);
            let hash = mix(hash, (at << 32 | run.len() << 16 | digits.len() << 4) as u64 | u64::from(sorts));
            let letters = digits.iter().zip(0u64..).filter(|(byte, _)| !byte.is_ascii_digit());
            let spelt = |hash, (letter, at): (&u8, u64)| mix(hash, at << 8 | u64::from(*letter));
            if sorts & OTHER_LETTER == 0 { hash } else { letters.fold(hash, spelt) }
        })
    }

    /// Returns the template's new length. A copy of fixed size is far quicker than one of the right size.
    fn copy(&mut self, text: std::ops::Range<usize>, length: usize) -> usize {
        self.output[length % PLACES..][..WINDOW].copy_from_slice(&window(&self.input, text.start)[..WINDOW]);
        length + (text.end - text.start)
    }

    fn mask(&mut self, text: std::ops::Range<usize>, length: usize) -> usize {
        self.output[length % PLACES] = MASK;
        self.masked.push([length, text.start, text.end].map(|place| place as u16));
        length + 1
    }

    /// Keeps the words of `N7Vmacore16TimeoutExceptionE`, but not the letters of a random token.
    #[cold]
    fn mask_digits(&mut self, run: std::ops::Range<usize>, mut length: usize) -> usize {
        let (mut at, mut kept_until) = (run.start, run.start);
        while at < run.end {
            let letters = &self.input[at..run.end];
            let letters = &letters[..letters.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()];
            let end = at + letters.len();
            if is_word(letters) {
                length = self.mask(kept_until..at, length);
                (length, kept_until) = (self.copy(at..end, length), end);
            }
            at = end + 1;
        }
        if kept_until < run.end { self.mask(kept_until..run.end, length) } else { length }
    }

    fn keep_if_telling(&mut self, run: std::ops::Range<usize>, length: usize) -> usize {
        match (self.input[run.start - 1], &self.input[run.clone()], &self.input[run.end..]) {
            (b'a'..=b'z' | b'A'..=b'Z', ..) => self.mask(run, length),
            (_, [b'0', b'x', code @ ..], _) if code.len() <= 3 => self.copy(run, length),
            (b'.' | b':' | b'-', ..) => self.mask(run, length),
            (_, b"401" | b"403" | b"500" | b"502" | b"503" | b"504", _) => self.copy(run, length),
            (.., [b' ', b'u', b's', b' ' | b'.' | b',', ..] | [b' ', b'm', b'i', b'c', b'r', ..]) => {
                run.fold(length, |length, digit| self.mask(digit..digit + 1, length))
            }
            _ => self.mask(run, length),
        }
    }
}

/// A window, and the byte after it.
fn window(buffer: &Buffer, at: usize) -> &[u8; WINDOW + 1] {
    buffer[at % PLACES..].first_chunk().unwrap_or(&[b' '; _])
}

/// What to mask in one window, as one bit for each byte.
struct Runs {
    starts: u64,
    /// The byte after each run.
    ends: u64,
    /// Starts and ends at which a number may carry meaning.
    telling: u64,
    /// The letters that cannot be hexadecimal digits.
    beyond_hex: u64,
    /// How many bytes lie before the word that the window cuts short.
    whole: usize,
}

impl Runs {
    fn of(bytes: &[u8; WINDOW + 1], after_space: bool) -> Self {
        let [mut digits, mut letters, mut hex, mut spaces, mut telling] = [0; 5];
        for lane in (0..WINDOW).step_by(16) {
            let [this, next] = [lane, lane + 1].map(|at| u8x16::from_array(std::array::from_fn(|i| bytes[at + i])));
            let bits = |found: u8x16| u64::from(found.to_bitmask()) << lane;
            let is = |bytes: u8x16, byte| bytes.simd_eq(u8x16::splat(byte));
            digits |= bits(among(this, b'0', 10));
            letters |= bits(among(this | u8x16::splat(0x20), b'a', 26));
            hex |= bits(among(this | u8x16::splat(0x20), b'a', 6));
            spaces |= bits(is(this, b' '));
            let unit = is(this, b' ') & (is(next, b'u') | is(next, b'm'));
            telling |= bits(is(next, b'x') | (among(this, b'4', 2) & is(next, b'0')) | unit);
        }
        let gaps = !(digits | letters);
        let whole = WINDOW - gaps.leading_zeros() as usize;
        let words = !gaps & u64::MAX.unbounded_shr(gaps.leading_zeros());
        let digits = digits & words;
        // Adding a bit to a run of ones carries to the run's end: that finds the rest of each word from its first digit.
        let tails = ((words.wrapping_add(digits) ^ words) | digits) & words;
        // Letters before the first digit go too if they could be hexadecimal, except in a short name such as `db01`.
        let short = gaps >> 3 | gaps >> 4 | gaps >> 5;
        let names = (spaces << 1 | u64::from(after_space)) & hex >> 1 & short;
        let leads = hex & words & !(words << 1) & !names;
        let lead_ends = (hex.wrapping_add(leads) & digits) >> 1;
        let backwards = hex.reverse_bits();
        let masked = tails | ((backwards.wrapping_add(lead_ends.reverse_bits()) ^ backwards).reverse_bits() & hex);
        Self {
            starts: masked & !(masked << 1),
            ends: !masked & masked << 1,
            telling: telling & (short | spaces),
            beyond_hex: letters & !hex,
            whole,
        }
    }
}

/// Marks the bytes that are one of the `count` from `first` on.
#[inline(always)]
pub fn among(bytes: u8x16, first: u8, count: u8) -> u8x16 {
    let offsets = bytes - u8x16::splat(first);
    offsets.min(u8x16::splat(count - 1)).simd_eq(offsets)
}

pub fn template(text: &str) -> String {
    let mut reducer = Reducer::default();
    reducer.reduce(text);
    // Only runs of ASCII were replaced.
    String::from_utf8_lossy(reducer.template()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_serials_are_masked() {
        assert_eq!(template("vmnic12 on esx-a07.lab, naa.60ab12 op=fe01aa"), "vmnic# on esx-#.lab, naa.# op=#");
        assert_eq!(template("存储 12 延迟é9"), "存储 # 延迟é#");
    }

    #[test]
    fn telling_numbers_survive() {
        assert_eq!(template("Cmd(0x45d9a0) H:0x1 0x281"), "Cmd(#) H:0x1 0x281");
        assert_eq!(template("status 503 from vm-503, 200"), "status 503 from vm-#, #");
        assert_eq!(template("stopped for 1234567 us, 12 users"), "stopped for ####### us, # users");
    }

    #[test]
    fn a_long_serial_of_letters_and_digits_is_one_mask() {
        assert_eq!(template("id=abcdef12 beef 4x4 cafe9z xab12 a1"), "id=# beef # # xab# #");
    }

    #[test]
    fn words_after_a_number_survive() {
        assert_eq!(template("N7Vmacore16TimeoutExceptionE x86_64 k8xQz7wP"), "N#Vmacore#TimeoutExceptionE x#_# k#");
    }

    #[test]
    fn a_word_is_treated_alike_wherever_a_window_cuts_it() {
        let words = "esx01 db01 fe01aa 0x25 503 1234567 us naa.60ab";
        for indent in 0..2 * WINDOW {
            let padding = " ".repeat(indent);
            assert_eq!(
                template(&format!("{padding}{words}")),
                format!("{padding}esx# db# # 0x25 503 ####### us naa.#")
            );
        }
        assert_eq!(template(&format!("key {}.", "z".repeat(200))), "key #.");
        assert_eq!(template(&"é1 ".repeat(9_000)).len(), READ_BYTES);
    }
}
