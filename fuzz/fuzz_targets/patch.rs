//! Unified diffs.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| kubopsy::fuzzing::parses(&format!("--- a\n+++ b\n@@ -1 +1 @@\n{text}")));
