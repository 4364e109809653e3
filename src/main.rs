//! The exit code, and nothing else.

use std::io::{self, Write};
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    ExitCode::from(kubopsy::cli::run().unwrap_or_else(|error| {
        // With standard error gone too, the exit code is all that is left.
        let _ = writeln!(io::stderr(), "error: {error:#}");
        2
    }))
}
