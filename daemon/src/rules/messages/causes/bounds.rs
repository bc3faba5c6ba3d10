//! How much a site's rules may cost. It is measured on their text, before anything is compiled.

use regex_syntax::ast::{self, Ast, Flag, Flags, GroupKind, RepetitionKind, RepetitionRange};

use super::schema::Rule;
use crate::rules::messages::sentence;

const RULE_BYTES: usize = 16 << 10;
const RULE_TEXTS: usize = 300;
const NAMES_IN_A_TEXT: usize = 50;
const GROUPS_IN_A_PATTERN: u64 = 32;
/// One search cannot be interrupted. Its time depends on the steps, and hardly on how large a class is.
const PATTERN_STEPS: u64 = 5_000;
const RULE_STEPS: u64 = 20_000;
const FILE_STEPS: u64 = 250_000;
const FILE_PATTERNS: usize = 1_000;
/// A class such as `\w` has hundreds of ranges once it takes in every script.
const UNICODE_CLASS_STEPS: u64 = 200;

/// What the rules so far have cost.
#[derive(Default)]
pub struct Spent {
    patterns: usize,
    steps: u64,
}

impl Spent {
    /// The error completes a sentence that begins with the rule.
    pub fn add(&mut self, rule: &Rule) -> Result<(), String> {
        let nearby = || rule.with.iter().chain(&rule.without);
        let patterns = || {
            let own = rule.patterns.iter().chain(&rule.unless).chain(&rule.ends);
            own.chain(nearby().flat_map(|other| &other.patterns)).map(|pattern| &pattern.source)
        };
        let lists = [&rule.overrides, &rule.references, &rule.examples, &rule.near_misses, &rule.program];
        let others = lists.into_iter().chain(nearby().map(|other| &other.program)).flatten();
        let versions = rule.known_issues.iter().flat_map(|issue| issue.fixed_in.iter().chain(&issue.reference));
        let texts = patterns().chain(rule.templates()).chain(others).chain(versions).chain([&rule.id]);
        let (count, bytes) = texts.fold((rule.known_issues.len(), 0), |(n, bytes), text| (n + 1, bytes + text.len()));
        if count > RULE_TEXTS || bytes > RULE_BYTES {
            return Err(format!("holds more than {RULE_TEXTS} texts or {} KiB; split it", RULE_BYTES >> 10));
        }
        if rule.templates().any(|text| sentence::names(text).count() > NAMES_IN_A_TEXT) {
            return Err(format!("fills more than {NAMES_IN_A_TEXT} names into one text; split that text"));
        }
        let weighed = |sum: u64, source: &String| steps(source, true).map(|steps| sum.saturating_add(steps));
        let steps_in_all = patterns().try_fold(0, weighed)?;
        let hint = "use smaller counts in `{…}`, or `+` and `*` in their place";
        if steps_in_all > RULE_STEPS {
            return Err(format!("has patterns of more than {RULE_STEPS} steps, the limit of one rule; {hint}"));
        }
        if patterns().any(|source| steps(source, false).is_ok_and(|steps| steps > PATTERN_STEPS)) {
            return Err(format!("has a pattern of more than {PATTERN_STEPS} steps; make it a list, or {hint}"));
        }
        (self.patterns, self.steps) = (self.patterns + patterns().count(), self.steps + steps_in_all);
        if self.patterns > FILE_PATTERNS {
            return Err(format!("takes the file past its limit of {FILE_PATTERNS} patterns; merge or remove some"));
        }
        if self.steps > FILE_STEPS {
            return Err(format!("takes the file's patterns past their limit of {FILE_STEPS} steps; {hint}"));
        }
        Ok(())
    }
}

/// About how many states the pattern compiles to: one for each character or class, with each repeat written out.
fn steps(source: &str, weighs_classes: bool) -> Result<u64, String> {
    // Compiling it will say what is wrong with it.
    let Ok(tree) = ast::parse::Parser::new().parse(source) else { return Ok(0) };
    let mut measure = Measure { weighs_classes, is_unicode: !source.is_ascii(), groups: 0 };
    let steps = measure.steps(&tree);
    if measure.groups > GROUPS_IN_A_PATTERN {
        return Err(format!("has a pattern with more than {GROUPS_IN_A_PATTERN} captures; write `(?:…)` for `(…)`"));
    }
    Ok(steps)
}

struct Measure {
    weighs_classes: bool,
    is_unicode: bool,
    groups: u64,
}

impl Measure {
    /// The parser limits the depth of `tree`.
    fn steps(&mut self, tree: &Ast) -> u64 {
        match tree {
            Ast::Concat(all) => self.sum(&all.asts),
            Ast::Alternation(any) => self.sum(&any.asts),
            Ast::Repetition(repeat) => {
                use RepetitionRange::{AtLeast, Bounded, Exactly};
                let times = match repeat.op.kind {
                    RepetitionKind::Range(Exactly(times) | AtLeast(times) | Bounded(_, times)) => times.max(1),
                    _ => 1,
                };
                self.steps(&repeat.ast).saturating_mul(times.into())
            }
            Ast::Group(group) => {
                match &group.kind {
                    GroupKind::NonCapturing(flags) => self.heed(flags),
                    _ => self.groups += 1,
                }
                self.steps(&group.ast).saturating_add(1)
            }
            Ast::Flags(set) => {
                self.heed(&set.flags);
                1
            }
            _ if !self.weighs_classes => 1,
            Ast::ClassBracketed(class) if self.is_unicode => {
                (class.span.end.offset - class.span.start.offset) as u64 * UNICODE_CLASS_STEPS / 4
            }
            Ast::ClassPerl(_) | Ast::ClassUnicode(_) if self.is_unicode => UNICODE_CLASS_STEPS,
            Ast::Dot(_) if self.is_unicode => UNICODE_CLASS_STEPS / 20,
            _ => 1,
        }
    }

    fn sum(&mut self, trees: &[Ast]) -> u64 {
        trees.iter().fold(0, |sum, tree| sum.saturating_add(self.steps(tree)))
    }

    fn heed(&mut self, flags: &Flags) {
        self.is_unicode |= flags.flag_state(Flag::Unicode) == Some(true);
    }
}
