//! The names and values that a rule's pattern captures.

/// In the pattern's order. Of two values for one name, the first counts.
pub type Captures = Vec<(String, String)>;

pub fn captured<'c>(captures: &'c Captures, name: &str) -> Option<&'c str> {
    captures.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
}

pub fn is_number(text: &str) -> bool {
    number(text).is_some()
}

/// A decimal number, or a hexadecimal one after `0x`.
pub(super) fn number(text: &str) -> Option<f64> {
    match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(|number| number as f64),
        None => text.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}
