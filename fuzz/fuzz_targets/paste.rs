//! Any input at all, through to its reports.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kubopsy::fuzzing::analyses(bytes));
