//! The parser of log records.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| kubopsy::fuzzing::makes_records(text));
