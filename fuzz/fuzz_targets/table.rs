//! The tables of `kubectl get`.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| kubopsy::fuzzing::parses(&format!("NAME{text}")));
