//! A rule's regex, compiled only as far as its use is worth.
//!
//! Most rules never match, and most that do match a few lines. So a regex is compiled on first use, without the
//! engine's own search for literals, which is costly to set up. One that proves busy is compiled again with it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use regex_automata::meta::Regex;

use super::literals;

/// Searches after which a regex is busy.
const BUSY: u32 = 300;

#[derive(Default)]
pub struct Lazy {
    plain: OnceLock<Option<Regex>>,
    fast: OnceLock<Option<Regex>>,
    uses: AtomicU32,
}

fn compile(pattern: &str, prefilter: bool) -> Result<Regex, String> {
    let parsed = literals::parse(pattern).map_err(|error| error.to_string())?;
    let config = Regex::config().auto_prefilter(prefilter).onepass(prefilter).utf8_empty(false);
    Regex::builder()
        .configure(config)
        .build_from_hir(&parsed)
        .map_err(|_| "it is too large: lower its counted repetitions".to_owned())
}

impl Lazy {
    /// Compiled now, so that a fault is an error.
    pub fn checked(pattern: &str) -> Result<Lazy, String> {
        Ok(Lazy { plain: Some(compile(pattern, false)?).into(), ..Lazy::default() })
    }

    pub fn get(&self, pattern: &str) -> Option<&Regex> {
        self.plain.get_or_init(|| compile(pattern, false).ok()).as_ref()
    }

    pub fn for_search(&self, pattern: &str) -> Option<&Regex> {
        if let Some(Some(fast)) = self.fast.get() {
            return Some(fast);
        }
        // One thread compiles it, and the others go on meanwhile.
        if self.uses.fetch_add(1, Relaxed) == BUSY {
            self.fast.get_or_init(|| compile(pattern, true).ok());
        }
        self.get(pattern)
    }
}
