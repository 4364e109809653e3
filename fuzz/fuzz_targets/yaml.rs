//! The fast YAML reader against the library.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    kubopsy::fuzzing::yaml_agrees(text);
});
