//! Pasted text, with records of several lines or with no time, through the whole analysis.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| vmware_debug::fuzzing::check_pasted_text(text));
