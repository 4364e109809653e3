//! Values that follow a telling name: `password=…`, `"token": "…"`, `--api-key …`, `{name: PASSWORD, value: …}`.

use std::cell::Cell;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::names::{self, Holds};
use super::values::{self, Form};
use super::words::{self, is_among};
use super::{Finder, Span, blocks, compile, last_groups, prose};

pub const FINDER: Finder = Finder { hints: names::HINTS, find };

/// A longer run of letters is data, and no name.
const LONGEST_NAME: usize = 100;
/// How much text on either side of a name is read to judge it.
const CONTEXT: usize = 300;
/// Where nothing but its looks speak for a value, a shorter one is taken for a code or a count.
const SHORTEST_RANDOM: usize = 8;
/// How often over a text may be read for the structures nested in it. What nests deeper than this is masked unread.
const MOST_PASSES: usize = 16;
/// Servers refuse a longer header.
const LONGEST_HEADER: usize = 8192;
/// These have telling names, with which they open their messages.
const PROGRAMS: &str = "passwd chpasswd htpasswd smbpasswd";
const AUTH_SCHEMES: &str = "basic bearer token apikey api-key key negotiate ntlm";

/// What joins a name to its value.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Joint {
    /// `=`, `=>`, a tag, or a colon after a quoted name: no sentence is written so.
    Assignment,
    /// A colon, which prose has too.
    Colon,
    /// A comma in a list of strings.
    Comma,
    /// Only a space.
    Space,
}

/// A telling name in its place.
struct Name<'a> {
    text: &'a str,
    holds: Holds,
    /// The text that leads up to it.
    before: &'a str,
    span: Span,
    /// The length of all the values that have been read in this text.
    read: &'a Cell<usize>,
}

fn find(text: &str, hints: &[usize], spans: &mut Vec<Span>) {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
    let bytes = text.as_bytes();
    let read = Cell::new(0);
    let mut done = 0;
    for &hint in hints {
        if hint < done {
            continue;
        }
        let start = hint - bytes[done..hint].iter().rev().take_while(|byte| is_in_name(byte)).count();
        let end = hint + bytes[hint..].iter().take_while(|byte| is_in_name(byte)).count();
        done = end;
        // After a backslash or a percent sign the name starts with part of an escape, and the decoded text shows it.
        let before = &text[text.floor_char_boundary(start.saturating_sub(CONTEXT))..start];
        if end - start > LONGEST_NAME || before.ends_with('\\') || text[..end].ends_with('.') {
            continue;
        }
        let Some(holds) = holds_here(&text[start..end], before) else { continue };
        if read.get() > MOST_PASSES * text.len() {
            spans.push(end..text.len());
            return;
        }
        let known = spans.len();
        Name { text: &text[start..end], holds, before, span: start..end, read: &read }.find_value(text, spans);
        if let Some(last) = spans[known..].last() {
            done = done.max(last.end);
        }
    }
}

/// A few names say more for where they stand.
fn holds_here(name: &str, before: &str) -> Option<Holds> {
    if before.ends_with(['?', '&']) && is_among(name, "key sig auth") {
        return Some(Holds::Token);
    }
    if name == "code" {
        return before.ends_with(['?', '&']).then_some(Holds::Maybe);
    }
    // A sentence writes `apiKey` as two words.
    if is_among(name, "key secret") {
        let previous = before.strip_suffix(' ').and_then(|before| before.rsplit(' ').next()).unwrap_or_default();
        if is_among(previous, "api access client shared private license encryption master unseal") {
            return Some(Holds::Token);
        }
    }
    names::holds(name)
}

impl Name<'_> {
    fn find_value(&self, text: &str, spans: &mut Vec<Span>) {
        if self.find_paired_value(text, spans) {
            return;
        }
        let Some((joint, start)) = self.joint(text) else { return };
        if joint == Joint::Colon
            && self.opens_line()
            && blocks::indented(text, self.span.start, start, self.holds, spans)
        {
            return;
        }
        let known = spans.len();
        self.judge(text, joint, start, spans);
        if spans.len() == known {
            self.find_announced_value(text, spans);
        }
    }

    fn is_flag(&self) -> bool {
        self.text.starts_with('-')
    }

    /// Whether it ends a path or is itself a value, as in `mode=token`. What comes next is then another matter.
    fn is_part_of_value(&self) -> bool {
        self.before.trim_end_matches(['"', '\'']).ends_with(['/', '=', '*'])
    }

    /// Whether it opens an XML element, perhaps with a namespace.
    fn is_tag(&self) -> bool {
        let prefixed = self.before.strip_suffix(':').map(|before| before.trim_end_matches(char::is_alphanumeric));
        prefixed.unwrap_or(self.before).ends_with('<')
    }

    /// Whether it is a key in a file of settings, where all that follows on the line is its value.
    fn is_setting(&self, text: &str) -> bool {
        self.opens_line() && text.contains('\n')
    }

    /// Whether it is the first thing on its line, as a key in a file is.
    fn opens_line(&self) -> bool {
        let before = self.before.trim_end_matches([' ', '\t', '-', '"', '\'']);
        before.is_empty() || before.ends_with('\n')
    }

    /// Finds the value in a record of two fields, one of which gives this name. They may come in either order.
    fn find_paired_value(&self, text: &str, spans: &mut Vec<Span>) -> bool {
        static VALUE_AFTER: LazyLock<Regex> = LazyLock::new(|| {
            compile(
                r#"(?i) ^ ["']? (?:</\w+>)? [\s,;]* (?: ["']?type["']? \s*[:=]\s* ["']?\w+["']? [\s,;]* )?
                (?: ["':]? \w*value ["']? \s* (?:=>|[:=]) [\x20\t]* | <value> )"#,
            )
        });
        static VALUE_BEFORE: LazyLock<Regex> = LazyLock::new(|| {
            compile(
                r#"(?i) value ["']? \s* (?:=>|[:=]) [\x20\t]* (?: "((?:[^"\\]|\\.)*)" | '([^']*)' | ([^\s,]+) )
                [\s,;]+ ["':]? (?:name|key) ["']? \s* (?:=>|[:=]) \s* ["']? $"#,
            )
        });
        let label = self.before.trim_end_matches([' ', '"', '\'', ':', '=', '>']);
        let last_word = words::split(&label[label.ceil_char_boundary(label.len().saturating_sub(8))..]).last();
        if !last_word.is_some_and(|word| is_among(word, "name key type") && label.ends_with(word))
            && !self.before.ends_with('/')
        {
            return false;
        }
        let after = &text[self.span.end..];
        if let Some(found) = VALUE_AFTER.find(after.as_bytes()) {
            let start = self.span.end + found.end();
            if !blocks::indented(text, start.saturating_sub("value: ".len()), start, self.holds, spans) {
                self.judge(text, Joint::Assignment, start, spans);
            }
            return true;
        }
        if after.starts_with("\">") && !self.before.ends_with('/') {
            self.judge(text, Joint::Assignment, self.span.end + 2, spans);
            return true;
        }
        let offset = self.span.start - self.before.len();
        if let Some(span) = last_groups(&VALUE_BEFORE, self.before).next()
            && self.could_hold(&self.before[span.clone()])
        {
            spans.push(span.start + offset..span.end + offset);
        }
        false
    }

    /// What follows the name, and where the value after that starts.
    fn joint(&self, text: &str) -> Option<(Joint, usize)> {
        let after = &text[self.span.end..];
        let unquoted = after.strip_prefix(['"', '\'']).unwrap_or(after);
        let is_quoted = unquoted.len() < after.len();
        // The name may be a subscript, or have one: `env["TOKEN"]`, `password[0]`.
        let closed = unquoted.strip_prefix("[0").unwrap_or(unquoted);
        let closed = closed.strip_prefix([']', ')']).unwrap_or(closed);
        let rest = closed.trim_start_matches([' ', '\t']);
        let is_spaced = rest.len() < closed.len();
        let (joint, value) = if let Some(value) = strip_any(rest, &["=>", ":=", "->", "==", "="]) {
            // In `password= user=x` the password is empty.
            let may_be_empty = !is_spaced && rest.starts_with("= ");
            (if may_be_empty { Joint::Space } else { Joint::Assignment }, value.trim_start_matches([' ', '\n']))
        } else if let Some(value) = rest.strip_prefix(':') {
            (self.colon(value, is_quoted)?, value)
        } else if self.is_tag() {
            let (_, value) = after[..after.floor_char_boundary(CONTEXT)].split_once('>')?;
            let content = &after[after.floor_char_boundary(CONTEXT) - value.len()..];
            (Joint::Assignment, content.strip_prefix("<![CDATA").unwrap_or(content))
        } else if after.starts_with("(\"") || after.starts_with("('") {
            (Joint::Assignment, &after[1..])
        } else if let Some(length) = rest.strip_prefix(";s:") {
            // PHP serializes a string as its length and itself.
            (Joint::Assignment, length.trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix(':')?)
        } else if let Some(value) = rest.strip_prefix(',').filter(|_| is_quoted || self.is_flag()) {
            (Joint::Comma, value.trim_start())
        } else if let Some(value) = rest.trim_start().strip_prefix("- ").filter(|_| self.is_flag()) {
            // The next item of a list of arguments, in YAML.
            (Joint::Space, value)
        } else if is_spaced && self.is_flag() {
            (Joint::Space, rest)
        } else if is_spaced {
            (Joint::Space, strip_any(rest, &["is ", "was ", "set to ", "to ", "| ", "[", "("]).unwrap_or(rest))
        } else {
            return None;
        };
        Some((joint, text.len() - value.trim_start_matches([' ', '\t']).len()))
    }

    /// What the colon after the name is, given the text after it.
    fn colon(&self, after: &str, is_quoted: bool) -> Option<Joint> {
        let is_tight = !after.starts_with([' ', '\n', '\r', '\t']);
        // A path in Rust or C++, a URL's scheme, or an image and its tag.
        if after.starts_with(':') || after.starts_with("//") || is_tight && self.before.ends_with('/') {
            return None;
        }
        // `secret "db": not found` has a quoted name too, but in a sentence.
        let is_key =
            is_quoted && !self.opens_line() && !prose::is_in_sentence(self.before.trim_end_matches(['"', '\'']));
        Some(if is_key || is_tight && !self.before.ends_with(':') { Joint::Assignment } else { Joint::Colon })
    }

    /// Finds a random word that ends a short phrase about the name: `the password to use is: …`, `password: my …`.
    fn find_announced_value(&self, text: &str, spans: &mut Vec<Span>) {
        static PHRASE: LazyLock<Regex> = LazyLock::new(|| {
            compile(
                r#"^ (?: (?P<between> (?:\x20[^\s:=,;]+){1,5} ) : | \]?:\x20Invalid\x20value: | [:=]\x20?[a-z]+ )
                [\x20\n] ["']? (?P<value> [^\s"':/=,;(){}\[\]]+ ) (?: ["'] | \.?\s | $ )"#,
            )
        });
        if self.holds < Holds::Token || self.is_part_of_value() || !names::ends_tellingly(self.text) {
            return;
        }
        let after = &text[self.span.end..text.floor_char_boundary(self.span.end + CONTEXT)];
        // Few lines have such a word at all, and they need not wait for the regex.
        if !after.split(' ').take(8).any(is_random) {
            return;
        }
        let Some(found) = PHRASE.captures(after.as_bytes()) else { return };
        let Some(value) = found.name("value").map(|value| value.range()) else { return };
        let between = found.name("between").map_or("", |between| &after[between.range()]);
        if is_random(&after[value.clone()])
            && !words::is_placeholder(&after[value.clone()])
            && !prose::complains(between)
        {
            spans.push(self.span.end + value.start..self.span.end + value.end);
        }
    }

    /// Adds the value that starts here, unless it is prose or names something.
    fn judge(&self, text: &str, joint: Joint, start: usize, spans: &mut Vec<Span>) {
        let Some(written) = values::read(text, start) else { return };
        let mut span = written.span;
        self.read.set(self.read.get() + span.len());
        let value = &text[span.clone()];
        if written.form == Form::Bracketed {
            // `invalid token: [expired, …]` lists causes.
            let is_prose = joint == Joint::Colon
                && prose::is_in_sentence(self.before)
                && value.split(' ').take(3).all(words::is_name);
            if matches!(joint, Joint::Assignment | Joint::Colon) && !is_prose {
                blocks::bracketed(text, span, self.holds, spans);
            }
            return;
        }
        if joint != Joint::Space
            && let Some(credentials) = self.header_value(text, &span, written.form)
        {
            spans.push(credentials);
            return;
        }
        let after = &text[span.end..text.floor_char_boundary(span.end + CONTEXT)];
        if self.holds == Holds::Password
            && joint == Joint::Colon
            && written.form == Form::Bare
            && let Some(quotation) = prose::quotation_after_complaint(&text[span.start..span.end + after.len()])
        {
            return self.judge(text, joint, span.start + quotation, spans);
        }
        if !self.is_given_a_value(text, joint, start, written.form, value, after) {
            return;
        }
        let is_open_ended = written.form == Form::Bare && joint != Joint::Comma;
        let further = if is_open_ended { self.further_words(text, joint, value, after) } else { 0 };
        // `no` or `none` by itself says that there is no password, but may open one.
        if self.could_hold(value)
            || self.holds == Holds::Password && prose::is_a_phrase(value, after) && further > 0 && self.is_setting(text)
        {
            span.end += further;
            spans.push(span);
        }
    }

    /// Whether what follows the name is its value, and not the rest of a sentence. `start` is just after the joint.
    fn is_given_a_value(&self, text: &str, joint: Joint, start: usize, form: Form, value: &str, after: &str) -> bool {
        match joint {
            Joint::Assignment if form == Form::Bare && text[..start].ends_with(':') => {
                !prose::is_grammar(value) || !prose::is_in_sentence(self.before)
            }
            Joint::Assignment => true,
            Joint::Colon => self.follows_colon(value, form, after, self.is_setting(text)),
            Joint::Comma => self.follows_comma(value, form, after),
            Joint::Space => {
                let follows_verb = text[self.span.end..].starts_with(" is ");
                self.follows_space(value, form, after, self.is_setting(text), follows_verb)
            }
        }
    }

    /// A colon joins a setting to its value, but also an error to its cause. A setting is masked on less evidence.
    fn follows_colon(&self, value: &str, form: Form, after: &str, is_setting: bool) -> bool {
        let is_bare = form == Form::Bare;
        if is_bare && is_among(self.text, PROGRAMS) && prose::is_a_remark(value, after) {
            return false;
        }
        if is_setting {
            match self.holds {
                Holds::Password => return !prose::is_a_complaint(value, after),
                Holds::Token => return !prose::is_grammar(value),
                // One word may be the name of a Secret, but several are not.
                Holds::SecretOrName if is_bare && prose::is_a_phrase(value, after) => {
                    return !prose::is_a_remark(value, after);
                }
                _ => {}
            }
        }
        if is_bare {
            return !prose::continues(self.holds, self.before, value.trim_end_matches('.'), after);
        }
        // A sentence quotes the name of a token or a Secret, but a password has no name.
        self.holds == Holds::Password || !prose::is_in_sentence(self.before) || !words::is_name(value)
    }

    /// Whether a value that was assigned to this name may be a secret.
    fn could_hold(&self, value: &str) -> bool {
        if words::is_placeholder(value) || self.text.ends_with("PWD") && value.starts_with('/') {
            return false;
        }
        match self.holds {
            // `pass=3 fail=0` is a count.
            Holds::Password => !(self.text.eq_ignore_ascii_case("pass") && value.len() <= 3 && words::is_plain(value)),
            _ if is_path(value) || words::is_number(value) => false,
            Holds::Token => true,
            Holds::SecretOrName => !words::is_reference(value),
            // Keys of queues and caches are paths, and sentences and structures are no keys.
            Holds::Maybe => {
                let is_login = self.text.to_ascii_lowercase().ends_with("auth") && !value.contains("://");
                let is_compound = value.contains(':') || value.contains('/') && !value.contains(char::is_uppercase);
                let is_one_word = !value.contains([' ', '{', '"']) && (is_login || !is_compound);
                is_one_word && is_random(value)
            }
        }
    }

    /// The credentials in a header, which follow a scheme and may hold spaces.
    fn header_value(&self, text: &str, span: &Span, form: Form) -> Option<Span> {
        let name = self.text.to_ascii_lowercase();
        let end = if form == Form::Quoted { span.end } else { text.floor_char_boundary(span.start + LONGEST_HEADER) };
        let rest = &text[span.start..end];
        let line = || rest.split(['\n', '\r']).next().unwrap_or_default();
        if name.ends_with("cookie") {
            if !text[span.clone()].contains('=') {
                return None;
            }
            let cookies = line().split(['"', '\'', '\\']).next()?;
            return Some(span.start..span.start + cookies.len());
        }
        let (scheme, _) = rest[..rest.floor_char_boundary(LONGEST_NAME)].split_once(' ')?;
        let start = span.start + scheme.len() + 1;
        if name.ends_with("authorization") && (is_among(scheme, "digest oauth signature") || scheme.starts_with("AWS4"))
        {
            return line().contains('=').then(|| start..span.start + line().len());
        }
        let is_scheme = is_among(scheme, AUTH_SCHEMES) || name.ends_with("authorization") && words::is_word(scheme);
        let credentials = values::read(text, start).filter(|_| is_scheme)?.span;
        let value = &text[credentials.clone()];
        let is_usual = name.ends_with("authorization") && is_among(scheme, "basic bearer token");
        let is_word = if is_usual { prose::is_grammar(value) || value == "token" } else { words::is_name(value) };
        (!is_word && !words::is_placeholder(value)).then_some(credentials)
    }

    /// A list of strings may be a command's arguments, a pair, or only names.
    fn follows_comma(&self, value: &str, form: Form, after: &str) -> bool {
        if value.starts_with('-') || self.is_part_of_value() {
            return false;
        }
        if self.is_flag() {
            return form == Form::Quoted || !prose::is_grammar(value);
        }
        let is_pair = self.before.trim_end_matches(['"', '\'']).ends_with('(') && after.get(1..2) == Some(")");
        let is_key = after.get(1..).is_some_and(|rest| rest.trim_start().starts_with([':', '=']));
        let is_string = form == Form::Quoted && !is_key;
        is_string && (is_random(value) && self.holds != Holds::SecretOrName || is_pair && self.holds == Holds::Password)
    }

    /// With no sign between them, most words after a name are the rest of a sentence.
    fn follows_space(&self, value: &str, form: Form, after: &str, is_setting: bool, follows_verb: bool) -> bool {
        let is_next_flag = form == Form::Bare && value.starts_with('-');
        if is_next_flag || self.is_part_of_value() || !names::ends_tellingly(self.text) {
            return false;
        }
        if self.is_flag() {
            let is_sentence = words::is_plain(value) && prose::words_after(after).next().is_some_and(prose::is_grammar);
            return form == Form::Quoted || !prose::is_grammar(value) && !is_sentence;
        }
        if self.holds == Holds::Password && !value.contains('=') {
            // A directive, as in redis.conf, has a line to itself or a name that is no English word.
            let is_english = is_among(self.text, "password passwords passphrase pass") || self.text.contains('-');
            let ends_line = after.is_empty() || after.starts_with(['\n', '\r', ';']);
            let in_netrc = self.before.split_whitespace().rev().nth(1) == Some("login");
            let is_directive = ends_line && (!is_english || is_setting) || in_netrc;
            if form == Form::Quoted && !self.text.contains('-') || is_directive && !prose::is_grammar(value) {
                return true;
            }
        }
        // `secret db2login not found` names a Secret.
        let could_name = !value.contains(|letter: char| {
            !letter.is_ascii_lowercase() && !letter.is_ascii_digit() && !"-./".contains(letter)
        });
        let is_kind = is_among(self.text, "secret secrets") || self.text.contains('-');
        let names_object = self.holds == Holds::SecretOrName && is_kind && could_name && !follows_verb;
        let is_command = self.text == "AUTH";
        let is_one_word = !value.trim_end_matches('=').contains(['=', ':', '"', '(', '[', '{', ' ', '<', '\\']);
        (self.holds != Holds::Maybe || is_command) && is_one_word && is_random(value) && !names_object
    }

    /// How much more belongs to a password of several words: the rest of a setting's line, or of an XML element.
    fn further_words(&self, text: &str, joint: Joint, value: &str, after: &str) -> usize {
        if !after.starts_with(' ') {
            return 0;
        }
        let line = after.split(['\n', '\r']).next().unwrap_or_default();
        if self.is_tag() {
            return line.find("</").unwrap_or(0);
        }
        if self.before.ends_with(';') {
            return line.find(';').filter(|end| !line[..*end].contains('=')).unwrap_or(0);
        }
        let is_setting = joint != Joint::Space && self.is_setting(text);
        let is_phrase = joint == Joint::Colon && self.holds == Holds::Password && words::is_plain(value);
        if !is_setting && !is_phrase {
            return 0;
        }
        let length = values::further_words(line, is_setting);
        // In an error, a colon joins the passphrase to the cause, so the word before it is no label.
        if !is_setting
            && prose::complains(self.before)
            && let Some((last_word, _)) = line[length..].split_once(": ")
            && last_word.strip_prefix(' ').is_some_and(words::is_word)
        {
            return length + last_word.len();
        }
        if is_setting && joint == Joint::Colon && length == line.trim_end().len() {
            let indent = self.before.rsplit('\n').next().unwrap_or_default().len();
            return length + values::folded_lines(&after[length..], indent);
        }
        length
    }
}

fn is_path(value: &str) -> bool {
    value.starts_with('/') && words::is_name(value)
}

fn is_random(value: &str) -> bool {
    value.len() >= SHORTEST_RANDOM && !words::is_name(value.trim_end_matches(['.', '!', '?']))
}

fn strip_any<'t>(text: &'t str, prefixes: &[&str]) -> Option<&'t str> {
    prefixes.iter().find_map(|prefix| text.strip_prefix(prefix))
}
