//! A site's rules and signatures, then a line `---`, then a log to apply them to.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| vmware_debug::fuzzing::check_site_rules(text));
