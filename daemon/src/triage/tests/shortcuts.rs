//! What is remembered for the sake of speed must give the answer that working it out afresh would.

use super::super::message::searched_text;
use super::super::searches::{FREQUENT, Searches};
use super::super::templates::{Kinds, Templates};
use super::*;

/// The examples and near misses of every rule.
fn messages() -> impl Iterator<Item = &'static str> {
    let rules = RULES.causes.ids().map(|id| RULES.causes.get(id));
    rules.flat_map(|rule| rule.examples.iter().chain(&rule.near_misses)).flat_map(|text| text.lines().next())
}

fn event(text: &str) -> Event<'_> {
    Event { text, severity: Warning, weight: 1, ..Event::default() }
}

#[test]
fn templates_that_differ_in_a_name_are_classified_as_each_would_be_alone() {
    let (mut shared, mut alone) = (Templates::sharing(&RULES, true), Templates::sharing(&RULES, false));
    let (mut kinds, mut texts) = (Kinds::default(), IndexSet::new());
    for (message, nth) in messages().zip(0..) {
        let words: Vec<_> = message.split(' ').collect();
        let own = words[nth % words.len()];
        // The word's own spelling comes after a name has stood in its place, and so do words that rules know.
        for name in ["zorvik", "pluxmo", "wenzai", own, "failed", "dns-east"] {
            let text = format!("{} /vmfs/{name}.vmx", message.replacen(own, name, 1));
            let [one, other] = [&mut shared, &mut alone].map(|templates| {
                let at = templates.read(&event(&text), &mut kinds);
                templates.get(at).clone()
            });
            assert_eq!(one, other, "{text}");
            texts.insert(crate::rules::messages::template(&text));
        }
    }
    assert!(shared.classifications() < texts.len(), "nothing was shared");
}

#[test]
fn a_search_is_reused_only_for_records_that_would_match_alike() {
    let (mut templates, mut remembering) = (Templates::new(&RULES), Searches::new(&RULES));
    let (mut kinds, mut matched) = (Kinds::default(), 0);
    for message in messages().filter(|message| searched_text("", message).contains(|c: char| c.is_ascii_digit())) {
        let with_digits = |new: fn(u32) -> u32| -> String {
            message
                .chars()
                .map(|c| c.to_digit(10).and_then(|old| char::from_digit(new(old), 10)).unwrap_or(c))
                .collect()
        };
        let ones = with_digits(|_| 1);
        let at = templates.read(&event(&ones), &mut kinds);
        (0..FREQUENT).for_each(|_| _ = remembering.of(&templates, templates.get(at), &event(&ones)));
        for text in [message.into(), with_digits(|old| (old + 3) % 10), with_digits(|_| 0)] {
            let at = templates.read(&event(&text), &mut kinds);
            let [remembered, fresh] = [&mut remembering, &mut Searches::new(&RULES)].map(|searches| {
                let found = searches.of(&templates, templates.get(at), &event(&text));
                found.map(|(matched, names)| (matched.kind, matched.parts.clone(), names))
            });
            assert_eq!(remembered, fresh, "{text}");
            matched += usize::from(fresh.is_some());
        }
    }
    assert!(matched > 1_000, "{matched}");
}
