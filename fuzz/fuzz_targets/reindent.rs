//! YAML that lost its indentation.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| kubopsy::fuzzing::parses(&format!("metadata:\nname: web\n{text}")));
