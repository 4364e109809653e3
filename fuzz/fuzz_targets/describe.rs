//! The output of `kubectl describe`, events included.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| kubopsy::fuzzing::parses(&format!("Name: web\n{text}")));
