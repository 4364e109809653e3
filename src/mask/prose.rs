//! Tells `token: expired` from `password: walrus`.
//!
//! Go joins an error to its cause with a colon, which gives prose the shape of an assignment. No list could hold every
//! cause, so this goes by grammar: the closed class of function words, the forms of participles, and whether the clause
//! before the name is a complaint. People choose words for passwords, so grammar is not enough there: what follows one is
//! a secret unless it is made of stock words, or is the cause of a step that failed.

use super::names::Holds;
use super::words::{self, is_among};

/// How many words on either side are read. A clause is seldom longer.
const CLAUSE: usize = 6;

const FUNCTION_WORDS: &str = "a an the this that these those it its not no nor or and but if as of in on at to for from \
    with without by when while because so you your we there only already either neither both all any more one some \
    please instead via per than";
/// The function words that make a statement: auxiliary verbs, and the `too` of `too short`.
const PREDICATES: &str = "is are was were be been has have had do does did must may can cannot could should will would \
    can't couldn't doesn't didn't isn't won't too";
/// Words for a fault or a state that do not have the form of a participle.
const FAULTS: &str = "error err errors failure fail fails unable invalid incorrect illegal bad wrong empty blank absent \
    corrupt stale weak eof timeout forbidden unknown unset unbound unavailable mismatch conflict ok valid present set flag option \
    argument parameter readonly";
/// What a program says of a setting that it lacks or refuses, and of a call that went wrong.
const STATES: &str = "set found given provided specified configured required missing short long minimum maximum expired \
    revoked rejected refused denied failed exceeded canceled cancelled closed reset timed interrupted locked disabled \
    changed updated accepted allowed permitted supported defined undefined unexpected unauthorized unreachable malformed \
    must cannot should";
/// The telling words of the system's own errors that the lists above lack: `broken pipe`, `no such file`, `exit status 1`.
const SYSTEM_FAULTS: &str = "inappropriate broken busy such exit killed temporarily read-only";
/// The other words of such messages: `Required value`, `must be 8 characters`, `context deadline exceeded`.
const SUBJECTS: &str = "value field variable environment null unsupported least most contain match character characters \
    digit letter length connection permission access authentication operation context deadline record user key secret \
    secrets file directory host peer out";

/// What a message gives the name of in quotes: `secret "db" not found`.
const NAMED: &str = "secret secrets key file user variable field";

/// Whether the word can only be part of a sentence.
pub fn is_grammar(word: &str) -> bool {
    says_something(word) || words::is_plain(word) && is_among(word, FUNCTION_WORDS)
}

/// Whether the word states something, as `is`, `expired` and `invalid` do. A passphrase has `the` and `not` too.
fn says_something(word: &str) -> bool {
    // Shorter words with this ending are mostly nouns: `king`.
    let is_present_participle = word.len() > 5 && word.to_ascii_lowercase().ends_with("ing");
    let is_participle = is_present_participle || is_past_participle(word);
    words::is_plain(word) && (is_participle || is_among(word, PREDICATES) || is_among(word, FAULTS))
}

/// Whether the words after a name and a colon are a remark on it, where nothing before the name tells.
pub fn is_a_remark(word: &str, after: &str) -> bool {
    let is_telling = |word| says_something(word) || is_among(word, "found given");
    says_something(word) || words_after(after).any(is_telling)
}

/// Whether the words are a stock complaint, as `not set` and `connection refused` are. A passphrase may be a sentence too,
/// but is about something else, so one word from outside this small vocabulary makes it a secret.
pub fn is_a_complaint(word: &str, after: &str) -> bool {
    let mut objects = false;
    let mut previous = "";
    for word in [word].into_iter().chain(words_after(after)) {
        let word = word.trim_end_matches(['.', '"']);
        let is_filler = [FUNCTION_WORDS, PREDICATES, SUBJECTS].iter().any(|list| is_among(word, list));
        let is_a_length = word.parse::<u8>().is_ok();
        let is_a_quoted_name = word.starts_with(['"', '\\']) && is_among(previous, NAMED);
        if !is_an_objection(word) && !is_filler && !is_a_length && !is_a_quoted_name {
            return false;
        }
        objects |= is_an_objection(word);
        previous = word;
    }
    objects
}

/// Where the quotation starts, if the text opens with stock words that quote the password: `too short: "walrus"`.
pub fn quotation_after_complaint(text: &str) -> Option<usize> {
    let mut start = 0;
    let mut previous = "";
    for word in text.split(' ').take(CLAUSE + 1) {
        if start > 0 && word.trim_start_matches('\\').starts_with(['"', '\'']) {
            let lead = text[..start].trim_end_matches([' ', ':']);
            let (first, after) = lead.split_at(lead.find(' ').unwrap_or(lead.len()));
            return (is_a_complaint(first, after) && !is_among(previous, NAMED)).then_some(start);
        }
        previous = word.trim_end_matches(':');
        if !words::is_plain(previous) {
            return None;
        }
        start += word.len() + 1;
    }
    None
}

fn is_an_objection(word: &str) -> bool {
    is_among(word, STATES) || is_among(word, FAULTS)
}

/// Whether the words can be the cause of a failure: they name a fault, tell a state as `is sealed` does, or end in the
/// path or address at which it failed. A program may also print the password that it failed to set.
fn is_a_cause(word: &str, after: &str) -> bool {
    let mut previous = "";
    for word in [word].into_iter().chain(words_after(after)) {
        let word = word.trim_end_matches(['.', '"']);
        let tells_a_state = is_among(previous, PREDICATES) && is_past_participle(word);
        if is_an_objection(word) || is_among(word, SYSTEM_FAULTS) || tells_a_state {
            return true;
        }
        previous = word;
    }
    let clause = after.split(['\n', ',', ';']).next().unwrap_or_default();
    let last_of_link = clause.split(' ').take(CLAUSE).find_map(|word| word.strip_suffix(':'));
    last_of_link.is_some_and(|word| word.contains(['/', ':']) || is_an_objection(word))
}

/// Whether the word has the form of `refused`. Shorter words with that ending are mostly nouns: `seed`.
fn is_past_participle(word: &str) -> bool {
    words::is_plain(word) && word.len() > 5 && word.to_ascii_lowercase().ends_with("ed")
}

/// Whether the name is what a failed step worked on, as in `cannot read the password`, so that a cause follows. In `login
/// failed with password` and `invalid password`, what follows may be the password that was tried.
fn ends_a_failed_step(before: &str) -> bool {
    for word in words_before(before) {
        if is_among(word, "with using for and invalid incorrect wrong bad") {
            return false;
        }
        if is_among(word, "to not cannot") || word.ends_with("n't") || is_doing(word) {
            return complains(before);
        }
    }
    false
}

/// Whether the word names what was being done, as `reading` does. `using` and `setting` hand a value over.
fn is_doing(word: &str) -> bool {
    word.ends_with("ing") && is_grammar(word) && !is_among(word, "using setting")
}

/// Whether this is a word that more words follow.
pub fn is_a_phrase(word: &str, after: &str) -> bool {
    words::is_word(word) && words_after(after).next().is_some()
}

/// The last words of the clause that ends here.
fn words_before(before: &str) -> impl Iterator<Item = &str> {
    let clause = before.rsplit(['\n', ':', ',', ';', '{', '=']).next().unwrap_or_default();
    clause.split([' ', '"']).rev().filter(|word| !word.is_empty()).take(CLAUSE)
}

/// Whether the name is the last word of a sentence, or the last part of a path in one. A level in capitals is no word.
pub fn is_in_sentence(before: &str) -> bool {
    if before.ends_with('/') {
        return true;
    }
    words_before(before).any(|word| word.contains(char::is_lowercase) && words::is_name(word))
}

/// Whether the clause before the name says that something went wrong, or names what was being done.
pub fn complains(before: &str) -> bool {
    words_before(before).any(|word| {
        let is_denial = is_among(word, "not no cannot failed missing expired malformed") || word.ends_with("n't");
        word.contains(char::is_lowercase) && (is_denial || is_doing(word) || is_among(word, FAULTS))
    })
}

/// The plain words that follow, up to the end of the clause or the next label.
pub fn words_after(after: &str) -> impl Iterator<Item = &str> {
    let line = after.strip_prefix(' ').unwrap_or_default().split(['\n', ',', ';']).next().unwrap_or_default();
    line.split(' ').take(CLAUSE).take_while(|word| !word.is_empty() && !word.contains('=') && !word.ends_with(':'))
}

/// Whether `word`, which follows a name and a colon, goes on with a sentence.
pub fn continues(holds: Holds, before: &str, word: &str, after: &str) -> bool {
    // Another link of a chain of errors: `x509: …`, `crypto/rsa: …`. One word may be the password that was refused, and
    // masking it leaves the rest of the chain to tell the cause.
    let may_be_a_password = holds == Holds::Password && !word.contains('/');
    if after.starts_with(": ") && (words::is_name(word) || words::is_code(word)) && !may_be_a_password {
        return true;
    }
    // What could not be found or read is named, where what is wrong may be quoted.
    let is_quoted_fault = words_before(before).next().is_some_and(|word| is_among(word, "invalid incorrect wrong bad"));
    let is_numbered_name = words::is_word(word.trim_end_matches(|digit: char| digit.is_ascii_digit()));
    if holds == Holds::SecretOrName && is_numbered_name && complains(before) && !is_quoted_fault {
        return true;
    }
    if !words::is_plain(word) {
        let is_field = word.split_once('=').is_some_and(|(label, rest)| words::is_word(label) && words::is_name(rest));
        let is_text = words::is_name(word) || is_field && !word.ends_with('=');
        // A sentence may go on with a name, a path or a status, but people also choose passwords like them.
        let goes_on = words_after(after).any(is_grammar);
        return match holds {
            Holds::Password => is_text && goes_on && ends_a_failed_step(before) && is_a_cause(word, after),
            _ if words::is_code(word) => goes_on && complains(before),
            Holds::Token => is_text && is_in_sentence(before) && (goes_on || word.contains(['/', ':', '='])),
            _ => is_text && is_in_sentence(before),
        };
    }
    let has_more_words = after.starts_with(' ') && !after.trim_matches(['"', ' ']).is_empty();
    if holds == Holds::Password {
        // One word and then a field is a value: `cannot set password: walrus user=ann`.
        let is_alone = !has_more_words || after.split(' ').nth(1).is_some_and(|next| next.contains('='));
        let follows_a_step = !is_alone && ends_a_failed_step(before) && is_a_cause(word, after);
        return before.ends_with('/') || is_a_complaint(word, after) || follows_a_step;
    }
    if is_grammar(word) || words_after(after).any(is_grammar) {
        return true;
    }
    let is_reason = words::split(word).any(is_grammar);
    is_reason || is_in_sentence(before) || has_more_words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_after_a_password_are_a_secret_whatever_their_grammar() {
        for (before, word, after) in [
            ("", "paddling", ""),
            ("bad ", "painted", ""),
            ("cannot set ", "painted", " user=ann"),
            ("", "not", " today"),
            ("INFO ", "must", " love otters"),
            ("admin ", "wrong", " way upriver"),
            ("invalid ", "otter", " in the canoe"),
            ("login failed for ann ", "painted", " canoe"),
            ("failed to log in with ", "painted", " canoe"),
            ("cannot set ", "painted", " otter canoe"),
            ("cannot set ", "otter", ": too weak"),
            ("invalid ", "ott3r", ": too weak"),
            ("cannot set ", "purple", " otter: too weak"),
            ("checking ", "this", " is my otter"),
            ("", "changed", " to \"otter5canoe\""),
            ("", "too", " short \"otter\""),
        ] {
            assert!(!continues(Holds::Password, before, word, after), "{before}password: {word}{after}");
        }
    }

    #[test]
    fn a_stock_complaint_or_the_cause_of_a_failed_step_is_no_password() {
        for (before, word, after) in [
            ("bad ", "revoked", ""),
            ("", "too", " short"),
            ("", "must", " have a digit"),
            ("store admin ", "connection", " refused"),
            ("load admin ", "secret", " \"db\" not found"),
            ("failed to read the admin ", "vault", " is sealed"),
            ("reading ", "open", " /run/db: no such file"),
            ("failed to get ", "dial", " tcp 10.0.0.1:8200: i/o timeout"),
            ("failed to get ", "rpc", " error: code = Unavailable"),
            ("failed to read ", "broken", " pipe"),
        ] {
            assert!(continues(Holds::Password, before, word, after), "{before}password: {word}{after}");
        }
    }

    #[test]
    fn a_word_in_a_sentence_is_no_token() {
        assert!(continues(Holds::Token, "cannot renew ", "quota", ""));
        assert!(!continues(Holds::Token, "  ", "walrus", ""));
        assert!(!continues(Holds::Token, "cannot renew ", "otter5canoe", " was refused"));
    }
}
