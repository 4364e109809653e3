//! What the words of a message say, for programs that no rule knows.
//!
//! This is a heuristic, for English only. Programs differ in their nouns, but say that something failed, and why, with
//! a small common stock of words. Only whole words count, so `error_log` and `--fail-fast` say nothing.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

/// The start of a message shows what sort it is. Further on come payloads, which may hold any word.
const HEAD: usize = 1200;

/// Phrases that say that something failed, but not why.
const FAILURES: &str = "error, errors occurred, errored, fail, fails, failed, failure, failing, exception, fatal, panic, \
    panicked, cannot, can't, can not, could not, couldn't, unable to, not able to, crashed, aborted, aborting, giving up, gave up";

/// Phrases that say why, and that no calm message holds.
const FAULTS: &str = "denied, refused, forbidden, unauthorized, unauthorised, rejected, not permitted, not allowed, \
    not authorized, not found, no such, not exist, doesn't exist, nonexistent, invalid, illegal, malformed, corrupt, corrupted, \
    incompatible, inconsistent, unsupported, unrecognized, unrecognised, mismatch, not match, doesn't match, timed out, \
    i/o timeout, deadline exceeded, no route to host, unreachable, out of memory, no space, exhausted, insufficient, too many, \
    too large, too long, too low, too small, too old, not enough, has expired, is expired, already in use, read-only file system, \
    bad file, bad address, bad request, bad gateway, bad certificate, must be set, must be specified, must be provided, \
    must specify, must provide, is required, are required, not supported, not valid, not a valid, not a directory, \
    is a directory, not writable, exceeded, exceeds, undefined, unknown flag, unknown option, unknown field, unknown host, \
    unknown authority, cannot find, can't find, could not find, couldn't find, unable to find, not initialized, is missing, are missing, connection reset, core dumped, sigsegv, sigabrt, sigill, segmentation fault";

/// Phrases that say why in a message that is known to be an error. Calm messages hold them too.
const REASONS: &str = "missing, required, requires, must, already, expired, timeout, unknown, unexpected, bad, wrong, incorrect, \
    empty, duplicate, conflict, conflicts, disabled, locked, busy, unavailable, permission, permissions, expected, differs, \
    different, newer, older, removed, deprecated, no, not, isn't, doesn't, don't, didn't, only, without, null, nil, because";

/// The faults that say only that an answer did not come, which is the same for every reason.
const TIMEOUTS: [&str; 3] = [" timed out ", " i/o timeout ", " deadline exceeded "];

/// Phrases with which a program says, in the same breath, how it gets round a fault.
const WORKAROUNDS: &str = "skipping, ignoring, ignored, continuing, creating it, creating one, creating a new, creating new, \
    will create, will recreate, will be created, installing it, using default, using the default, defaulting to, falling back, fall back to";

/// Phrases with which a program says that it works.
const SUCCESSES: &str = "successfully, succeeded, connected to, reconnected, connection established, ready to accept, \
    ready for connections, is ready, listen, listening, serving on, server started, started in, startup complete, \
    recovered, reconciled, resuming normal operations, 200 ok";

/// Words that could stand in any program's report of its own end.
const STOCK_WORDS: &str = "a an the to of in on at for with from by due and or is was were be been has have had it its this that \
    will now while during after before up down out so as one more some all following above below previous last \
    error errors err fail fails failed failure failing exception fatal panic critical unhandled uncaught unexpected unexpectedly \
    unrecoverable internal unknown cannot can't could couldn't not no unable occurred encountered detected happened caught \
    raised thrown caused went wrong something problem exit exits exited exiting status code result signal returned non-zero exit-code \
    abort aborted aborting terminated terminating terminate stop stopped stopping shut shutting shutdown closing closed \
    crash crashed died killed giving gave halting quitting start starts started starting startup start-up boot booting launch \
    run running execute executing execution init initialize initializing initialization initialise prepare setup \
    application app server service process child main command program daemon manager worker thread container node script job \
    task context canceled cancelled traceback most recent call stack trace line reason details log logs output background \
    retry retrying retries attempt attempts again later seconds waiting npm";

/// How lines start that tell the reader what to do next, after the error itself.
const ADVICE: &str = "please, see, for more, for further, for help, to see, to troubleshoot, try, run with, use, if, hint, usage, \
    here is, once you, a complete log, check the, check logs, you can, this is probably, this error, read more, refer to, note";

/// How much a message tells of what went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Telling {
    /// Only that the program failed: `exit status 1`, `Aborting`, `See the logs above`.
    Outcome,
    /// Something, with no word of failure: a field of a crash report, or a fault in a program's own terms.
    Detail,
    /// What failed: `could not load the ledger`.
    What,
    /// Why, too: `the ledger does not exist`.
    Why,
}

/// A list of phrases, each found only as whole words.
struct Phrases(AhoCorasick);

impl Phrases {
    fn new(list: &str) -> Phrases {
        let padded = list.split(", ").map(|phrase| format!(" {phrase} "));
        // Few messages come here, so the automaton that is quickest to build is the best.
        let built = AhoCorasick::builder().kind(Some(AhoCorasickKind::NoncontiguousNFA)).build(padded);
        Phrases(built.expect("the phrases are fixed"))
    }

    fn are_in(&self, words: &str) -> bool {
        self.0.is_match(words)
    }

    fn open(&self, words: &str) -> bool {
        self.0.find_overlapping_iter(words).any(|found| found.start() == 0)
    }
}

static FAILURE: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(FAILURES));
static FAULT: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(FAULTS));
static REASON: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(REASONS));
static WORKAROUND: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(WORKAROUNDS));
static SUCCESS: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(SUCCESSES));
static ADVISES: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(ADVICE));

/// A message as words in lower case, with a space on both sides of each.
pub struct Wording(String);

impl Wording {
    pub fn of(message: &str) -> Wording {
        let head = message[..message.floor_char_boundary(HEAD)].replace("(s)", "s");
        let is_parting = |letter: char| {
            let is_a_bracket = matches!(letter, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>');
            is_a_bracket
                || matches!(letter, '"' | '`' | ',' | ';' | ':' | '!' | '?' | '*' | '|' | '\\')
                || letter.is_whitespace()
        };
        let tokens = head.split(is_parting).map(|token| token.trim_matches(['.', '\'']));
        let tokens: Vec<&str> = tokens.filter(|token| !token.is_empty()).collect();
        let mut words = String::with_capacity(head.len() + 2) + " ";
        for (at, token) in tokens.iter().enumerate() {
            if !is_denied(&tokens, at) {
                push_words(token, &mut words);
            }
        }
        Wording(words)
    }

    pub fn tells_of_failure(&self) -> bool {
        FAILURE.are_in(&self.0) || self.names_a_fault()
    }

    /// Whether it opens with what is lacking, as the complaints of command-line tools do after their name.
    pub fn opens_with_a_lack(&self) -> bool {
        let mut words = self.0.split_whitespace();
        words.next().is_some_and(|first| ["no", "not", "missing", "bad", "unknown", "unexpected"].contains(&first))
            && words.nth(1).is_some()
    }

    /// Whether it says why something failed, in words that no calm message holds.
    pub fn names_a_fault(&self) -> bool {
        FAULT.are_in(&self.0)
    }

    pub fn names_only_a_timeout(&self) -> bool {
        let rest = TIMEOUTS.iter().fold(self.0.clone(), |words, timeout| words.replace(timeout, " "));
        rest.len() < self.0.len() && !FAULT.are_in(&rest)
    }

    /// Whether it names a fault that the other does not.
    pub fn adds_a_fault_to(&self, other: &Wording) -> bool {
        FAULT.0.find_overlapping_iter(&self.0).any(|found| !other.0.contains(&self.0[found.range()]))
    }

    /// How many of its own words the other has too, and how many it has not.
    pub fn compare(&self, other: &Wording) -> (usize, usize) {
        const SHORTEST: usize = 4;
        let telling = || self.own_words().filter(|word| word.len() >= SHORTEST && !is_in(FAULTS, word));
        // A plural is the same word.
        let shared = telling().filter(|word| other.0.contains(word.trim_end_matches('s'))).count();
        (shared, telling().count() - shared)
    }

    pub fn has_a_workaround(&self) -> bool {
        WORKAROUND.are_in(&self.0)
    }

    pub fn tells_of_success(&self) -> bool {
        // A program that gives up may still close its files successfully.
        let is_of_an_end = [" stop", " shut", " closed ", " exit"].iter().any(|stem| self.0.contains(stem));
        SUCCESS.are_in(&self.0) && !self.tells_of_failure() && !self.0.contains(" not ") && !is_of_an_end
    }

    /// Whether it opens as the last words of a runtime or a script do. Later in a line, `fatal` may be a setting.
    pub fn announces_a_crash(&self) -> bool {
        const OPENING_WORDS: usize = 3;
        const PHRASES: [&str; 10] = [
            " sigsegv ",
            " sigabrt ",
            " sigill ",
            " segmentation fault ",
            " fatal error ",
            " exception in thread ",
            " panicked at ",
            " unhandled exception ",
            " uncaught ",
            " traceback most recent call last ",
        ];
        let mut opening = self.0.split_whitespace().take(OPENING_WORDS);
        opening.any(|word| word == "fatal" || word == "panic")
            || self.0.starts_with(" caused by ")
            || PHRASES.iter().any(|phrase| self.0.contains(phrase))
    }

    /// For a message that is known to be an error.
    pub fn telling(&self) -> Telling {
        if self.names_a_fault() && !self.is_advice() {
            return Telling::Why;
        }
        if self.is_advice() || self.own_words().next().is_none() {
            return Telling::Outcome;
        }
        // The "not" of "could not" is no reason.
        let without_failures = self.0.replace(" could not ", " ").replace(" can not ", " ");
        if REASON.are_in(&without_failures) {
            return Telling::Why;
        }
        if self.tells_of_failure() { Telling::What } else { Telling::Detail }
    }

    /// Whether it is one of the system's own errors, such as `Connection refused`, which do not say what they are about.
    pub fn is_bare(&self) -> bool {
        const NOUNS: &str = "connection connect operation permission access file directory host network resource request read \
            write socket peer argument device io i/o eof timeout reset temporarily unavailable left connecting reading writing";
        self.own_words().all(|word| is_in(NOUNS, word) || is_in(FAULTS, word))
    }

    fn is_advice(&self) -> bool {
        ADVISES.open(&self.0) && !self.0.starts_with(" use of ")
    }

    /// The words that could tell this failure from any other.
    fn own_words(&self) -> impl Iterator<Item = &str> {
        static STOCK: LazyLock<foldhash::HashSet<&str>> = LazyLock::new(|| STOCK_WORDS.split(' ').collect());
        let is_own = |word: &&str| {
            // systemd reports an end as `kubelet.service: ... code=exited, status=1/FAILURE`.
            let is_of_systemd = word.ends_with(".service") || word.starts_with("code=") || word.starts_with("status=");
            word.starts_with(|first: char| first.is_alphabetic() || first == '/')
                && !STOCK.contains(word)
                && !is_of_systemd
        };
        self.0.split_whitespace().filter(is_own)
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split([' ', ',']).any(|known| known == word)
}

/// Whether a word of failure is counted as zero, or names a setting: `no errors`, `failed: 0`, `on error`.
fn is_denied(tokens: &[&str], at: usize) -> bool {
    let is_any = |token: Option<&&str>, words: &[&str]| {
        token.is_some_and(|token| words.iter().any(|word| token.eq_ignore_ascii_case(word)))
    };
    let is_none_of_them = at > 1 && tokens[at - 2] == "0" && tokens[at - 1].ends_with('s') && tokens[at] == "failed";
    is_none_of_them
        || is_any(tokens.get(at), &["error", "errors", "failed", "failure", "fail", "fatal", "exception"])
            && (is_any(tokens[..at].last(), &["no", "0", "without", "on", "level", "=", "ignore"])
                || is_any(
                    tokens.get(at + 1),
                    &["0", "nil", "null", "none", "false", "=", "log", "level", "handler", "page"],
                ))
}

/// The name of an exception or an error code is cut into its words, less its package: `AccessDeniedException`.
fn push_words(token: &str, words: &mut String) {
    if token.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        words.push_str(token);
        words.push(' ');
        return;
    }
    let name = token.rsplit('.').next().unwrap_or(token);
    let is_camel_case = name.starts_with(char::is_uppercase) && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_of_an_error = ["Exception", "Error", "Failed", "Denied", "NotFound", "Exceeded"]
        .iter()
        .any(|ending| name.ends_with(ending) && !name.contains("On"))
        || name.starts_with("Invalid");
    if !is_camel_case || !is_of_an_error {
        words.extend(token.chars().flat_map(char::to_lowercase));
        words.push(' ');
        return;
    }
    let mut previous = ' ';
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && previous.is_ascii_lowercase() {
            words.push(' ');
        }
        words.push(letter.to_ascii_lowercase());
        previous = letter;
    }
    words.push(' ');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_or_a_count_of_zero_is_no_failure() {
        for calm in [
            "error_log = stderr",
            "started with --fail-fast",
            "done, 0 failed",
            "1 chart(s) linted, 0 chart(s) failed",
            "errors: 0",
            "-XX:+ExitOnOutOfMemoryError",
        ] {
            assert!(!Wording::of(calm).tells_of_failure(), "{calm}");
        }
        for failure in ["Can't open the ledger.", "a.b.LedgerException", "ledger is corrupt"] {
            assert!(Wording::of(failure).tells_of_failure(), "{failure}");
        }
    }

    #[test]
    fn a_message_tells_the_outcome_or_what_or_why() {
        for (message, telling) in [
            ("panic: exit status 2", Telling::Outcome),
            ("books.service: Main process exited, code=exited, status=1/FAILURE", Telling::Outcome),
            ("Please check that nothing is missing", Telling::Outcome),
            ("could not load the ledger", Telling::What),
            ("the ledger has no pages", Telling::Why),
            ("java.nio.file.AccessDeniedException", Telling::Why),
        ] {
            assert_eq!(Wording::of(message).telling(), telling, "{message}");
        }
    }

    #[test]
    fn stopping_well_is_no_sign_of_working() {
        assert!(Wording::of("Ledger opened successfully").tells_of_success());
        assert!(!Wording::of("Listener stopped successfully").tells_of_success());
    }

    #[test]
    fn a_systems_error_has_no_subject() {
        assert!(Wording::of("java.net.ConnectException: Connection refused").is_bare());
        assert!(!Wording::of("ledger refused the entry").is_bare());
    }
}
