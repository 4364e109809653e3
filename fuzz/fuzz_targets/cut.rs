//! Where a text is cut into stretches, and a list into items.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kubopsy::fuzzing::cuts(bytes));
