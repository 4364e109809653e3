//! Standard output and standard error: colour, size, progress, and pipes that close.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{HumanBytes, ProgressBar};

use crate::Progress;
use crate::render::terminal::Screen;

/// A reader that has seen enough, such as `head`, is no error. A full disk is.
fn finish(outcome: io::Result<()>) -> Result<()> {
    outcome
        .or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
        .context("the output could not be written")
}

pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    finish(write(&mut out).and_then(|()| out.flush()))
}

/// For text with colour codes, which stay only where they are wanted.
pub fn print_styled(write: impl FnOnce(Screen, &mut dyn Write) -> io::Result<()>) -> Result<()> {
    let size = terminal_size::terminal_size_of(io::stdout());
    let mut screen =
        size.map_or(Screen::PLAIN, |(width, height)| Screen { width: width.0.into(), height: height.0.max(24).into() });
    screen.width =
        std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok()).unwrap_or(screen.width).clamp(40, 200);
    let mut text = Vec::new();
    finish(write(screen, &mut text).and_then(|()| anstream::stdout().write_all(&text)))
}

pub fn warn(message: &str) {
    // There is nowhere to report a failure to write to standard error.
    let _ = writeln!(io::stderr(), "warning: {message}");
}

pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "note: {message}");
}

/// For output that is too long to be held and stripped of its colour codes afterwards.
pub fn has_colours() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Shows progress on a terminal once the work has taken half a second.
pub fn with_progress<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (working, done) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let (spinner, mut wait) = (ProgressBar::new_spinner(), 500);
            while done.recv_timeout(Duration::from_millis(std::mem::replace(&mut wait, 100)))
                == Err(RecvTimeoutError::Timeout)
            {
                let (files, bytes) = (progress.files.load(Relaxed), progress.bytes.load(Relaxed));
                // Nothing is drawn over someone who is still pasting.
                if bytes > 0 {
                    spinner.set_message(format!("read {} in {files} files", HumanBytes(bytes)));
                    spinner.tick();
                }
            }
            spinner.finish_and_clear();
        });
        let result = work();
        drop(working);
        result
    })
}
