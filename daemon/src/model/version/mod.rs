//! Versions and ranges as people write them. `rules::order` compares them.

mod release;

pub use release::{Family, Release};

/// A number this large is a build, not a part of a version.
pub const SMALLEST_BUILD: u64 = 100_000;

/// How the versions of a product or part are spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scheme {
    /// ESXi and vCenter, which have updates, patch letters and builds. `vsphere` does not say which of the two.
    Vsphere(Option<Family>),
    Driver,
    /// Other products, and firmware.
    Dotted,
}

impl Scheme {
    /// The scheme of one key of a scope's `product_versions`.
    pub fn of(key: &str) -> Self {
        let key = key.to_lowercase();
        let words: Vec<&str> =
            key.split(['_', '-', ' ']).filter(|word| !matches!(*word, "vmware" | "server")).collect();
        match words[..] {
            _ if key == "driver" || key.starts_with("driver.") => Self::Driver,
            ["vsphere" | "vsan"] => Self::Vsphere(None),
            [word] | ["vsphere", word] => {
                Family::named(word).map_or(Self::Dotted, |family| Self::Vsphere(Some(family)))
            }
            _ => Self::Dotted,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Version {
    Release(Release),
    /// `package` is what follows a driver's own version: `1vmw.803.0.0.24022510`.
    Numbers {
        parts: Box<[u64]>,
        package: Option<Box<str>>,
    },
    /// Text with no order, such as firmware `2B2QEXE7`, in lower case.
    Label(Box<str>),
}

impl Version {
    /// Reads the version of the product or part `key`. The error completes a sentence that begins with the text.
    pub fn parse(text: &str, key: &str) -> Result<Self, &'static str> {
        let text = text.trim().to_lowercase();
        if !text.contains(|c: char| c.is_ascii_digit()) {
            return Err("is not a version");
        }
        let scheme = Scheme::of(key);
        if let Scheme::Vsphere(family) = scheme {
            return Release::parse(&text, family).map(Self::Release);
        }
        let bare = without_names(&text, &key.to_lowercase());
        let (own, package) = match bare.split_once('-') {
            Some((own, package)) if scheme == Scheme::Driver && is_package(package) => (own, Some(package.into())),
            _ => (bare.as_str(), None),
        };
        Ok(match numbers(own) {
            Some(parts) => Self::Numbers { parts, package },
            None => Self::Label(bare.into()),
        })
    }
}

/// `NSX v4.1.2 build 22589037` as `4.1.2-22589037`.
fn without_names(text: &str, key: &str) -> String {
    let is_name = |word: &str| {
        let mut pieces = word.trim_end_matches(':').split(['_', '-']);
        pieces
            .all(|p| ["vmware", "version", "ver", "v"].contains(&p) || key.split(['.', '_', '-', ' ']).any(|k| k == p))
    };
    let text = text.split_whitespace().skip_while(|word| is_name(word)).collect::<Vec<_>>().join(" ");
    let text = text.replace(" build ", "-").replace(" build-", "-");
    text.strip_prefix('v')
        .filter(|rest| rest.contains('.') && rest.starts_with(char::is_numeric))
        .unwrap_or(&text)
        .into()
}

fn is_package(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(' ')
}

fn numbers(text: &str) -> Option<Box<[u64]>> {
    let number = |part: &str| part.parse().ok().filter(|_| !part.starts_with('+'));
    text.split(['.', '-']).map(number).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Below,
    AtMost,
    Exactly,
    AtLeast,
    Above,
}

const OPERATORS: [(&str, Operator); 8] = [
    (">=", Operator::AtLeast),
    ("≥", Operator::AtLeast),
    ("<=", Operator::AtMost),
    ("≤", Operator::AtMost),
    ("==", Operator::Exactly),
    ("=", Operator::Exactly),
    (">", Operator::Above),
    ("<", Operator::Below),
];

/// Clauses that must all hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    pub text: Box<str>,
    pub clauses: Box<[(Operator, Version)]>,
}

impl Range {
    /// Reads `>=8.0 U2, <9` as a range of the product or part `key`. The error names the clause.
    pub fn parse(text: &str, key: &str) -> Result<Self, String> {
        let mut clauses = Vec::new();
        for clause in text.split(',').flat_map(split_at_operators).map(str::trim) {
            let signed = OPERATORS.iter().find_map(|(sign, operator)| Some((*operator, clause.strip_prefix(sign)?)));
            let (operator, bound) = signed.unwrap_or((Operator::Exactly, clause));
            let fault = |fault: &str| format!("`{}` {fault}", crate::base::text::clip(clause, 60));
            if let Some((first, next)) = wildcard(bound.trim()).filter(|_| operator == Operator::Exactly) {
                clauses.push((Operator::AtLeast, Version::parse(&first, key).map_err(fault)?));
                clauses.push((Operator::Below, Version::parse(&next, key).map_err(fault)?));
                continue;
            }
            if !bound.trim_start().starts_with(char::is_alphanumeric) {
                return Err(fault("is not a comparison"));
            }
            clauses.push((operator, Version::parse(bound, key).map_err(fault)?));
        }
        Ok(Self { text: text.trim().into(), clauses: clauses.into() })
    }
}

/// `>=8.0 <9.0` is two clauses, although its comma is missing.
fn split_at_operators(text: &str) -> Vec<&str> {
    let text = text.trim();
    let starts =
        text.match_indices(' ').map(|(at, _)| at + 1).filter(|at| text[*at..].starts_with(['<', '>', '≤', '≥']));
    let edges: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    edges.windows(2).map(|edge| &text[edge[0]..edge[1]]).collect()
}

/// `8.0.x` as its first version and the first one past it: `8.0` and `8.1`.
fn wildcard(text: &str) -> Option<(String, String)> {
    let stem = text.strip_suffix(['x', 'X', '*'])?.strip_suffix('.')?;
    let mut parts = numbers(stem)?;
    let last = parts.last_mut()?;
    *last = last.checked_add(1)?;
    Some((stem.to_owned(), parts.iter().map(u64::to_string).collect::<Vec<_>>().join(".")))
}
