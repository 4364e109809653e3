//! Log lines, and the prefilter against plain regexes.
#![no_main]

libfuzzer_sys::fuzz_target!(|log: &[u8]| kubopsy::fuzzing::scans(log));
