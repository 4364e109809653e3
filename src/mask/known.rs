//! Finds the values that the dump's own Secrets hold, wherever else they stand.
//!
//! A value may have been cut, by a rule's capture or by shortening, so the search is for pieces. Every few bytes of each
//! value are indexed. A text is scanned with a sliding window, and a hit is widened to all that the two have in common.

use std::collections::BTreeSet;
use std::fmt;

use aho_corasick::AhoCorasick;
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rayon::prelude::*;

use super::{MASK, Span, names, words};
use crate::model::SecretValue;

/// The shortest value that is looked for, and the width of the window. Shorter ones turn up in any text by chance.
const WINDOW: usize = 6;
/// The shortest piece of a value that is masked where nothing shows that the text was cut.
const SHORTEST_PIECE: usize = 8;
/// One word that is no longer than this is taken for a word of the language, unless its key calls it a secret.
const LONGEST_WORD: usize = 14;
/// Of a longer value only this much is indexed: it is an archive or a file, and no line of a report is as long.
const LONGEST_INDEXED: usize = 4096;
/// Every piece of a value no longer than this is found. Of a longer one, only pieces of a few windows' length are.
const DENSELY_INDEXED: usize = 64;
/// How many values one window may lead to. Values with a common start are found by the windows in which they differ.
const MOST_PER_WINDOW: usize = 8;
/// Bits in the filter for each window: enough to leave it mostly empty, and few enough for it to stay in the cache.
const FILTER_BITS_PER_WINDOW: usize = 64;
/// The longest name that Kubernetes allows.
const LONGEST_NAME: usize = 253;
/// What installers leave as a password. Masking these would garble ordinary sentences, and so give the password away.
const COMMON_WORDS: &str = "password passwd secret default postgres postgresql mariadb mongodb oracle elastic rabbitmq \
    grafana keycloak administrator database example testing development production";
const UNRESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// The values worth looking for.
#[derive(Clone, Default)]
pub struct KnownValues(BTreeSet<String>);

impl fmt::Debug for KnownValues {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "KnownValues({})", self.0.len())
    }
}

impl KnownValues {
    /// `names` are those of the dump's objects, images and so on. A value that is part of one is no secret.
    pub fn new<'a>(secrets: &[SecretValue], names: impl Iterator<Item = &'a str>) -> KnownValues {
        // Every namespace has its own copy of some, such as the cluster's certificates.
        let mut seen = foldhash::HashSet::default();
        let distinct: Vec<&SecretValue> =
            secrets.iter().filter(|secret| seen.insert((&*secret.key, &secret.text, secret.encoded))).collect();
        let mut values: BTreeSet<String> = distinct.into_par_iter().flat_map_iter(secrets_in).collect();
        remove_names(&mut values, names);
        let spellings: Vec<String> = values.iter().flat_map(|value| other_spellings(value)).collect();
        values.extend(spellings);
        KnownValues(values)
    }

    pub fn union(&self, other: &KnownValues) -> KnownValues {
        KnownValues(&self.0 | &other.0)
    }

    /// `None` if there is nothing to look for.
    pub fn index(&self) -> Option<Index> {
        (!self.0.is_empty()).then(|| Index::new(self.0.iter().cloned().collect()))
    }
}

/// The secrets in one value of a Secret: itself if it is a line, and what has the shape of one within it.
fn secrets_in(secret: &SecretValue) -> Vec<String> {
    let stored = secret.text.trim();
    let stored = &stored[..stored.floor_char_boundary(LONGEST_INDEXED * 16)];
    let decoded = if secret.encoded { STANDARD.decode(stored).ok() } else { None };
    let content = match decoded.map(String::from_utf8) {
        Some(Ok(text)) => text,
        // A binary key can only be printed in its encoding.
        Some(Err(_)) if !is_ordinary(&secret.key, stored) => return vec![head(stored)],
        // Someone wrote the value itself where base64 belongs.
        _ => stored.to_owned(),
    };
    let content = content.trim();
    // A collector leaves a remark in place of what it took out.
    if content.ends_with(" bytes long") || words::is_placeholder(content) {
        return Vec::new();
    }
    let mut found = Vec::new();
    let is_public = content.starts_with("-----BEGIN CERTIFICATE") && !content.contains("PRIVATE KEY");
    if is_public {
        return found;
    }
    let inner = super::find(content);
    for span in &inner {
        for line in content.get(span.clone()).unwrap_or_default().lines() {
            add_with_decodings(line.trim(), &mut found);
        }
    }
    let is_line = !content.contains('\n');
    if is_line && inner.is_empty() && !is_ordinary(&secret.key, content) {
        found.push(head(content));
    }
    if !is_line && inner.is_empty() {
        // A list of keys, one a line.
        let keys =
            content.lines().map(str::trim).filter(|line| !line.contains([' ', ':', '<']) && !words::is_name(line));
        found.extend(keys.filter(|line| !is_ordinary("", line) && !line.trim_end_matches('=').contains('=')).map(head));
    }
    if secret.encoded && !found.is_empty() {
        found.push(head(stored));
    }
    found
}

fn head(value: &str) -> String {
    value[..value.floor_char_boundary(LONGEST_INDEXED)].to_owned()
}

/// A password within a URL is percent-encoded, and a registry's `auth` is `user:password` in base64.
fn add_with_decodings(value: &str, found: &mut Vec<String>) {
    let unescaped = percent_encoding::percent_decode_str(value).decode_utf8_lossy();
    let login = String::from_utf8(STANDARD.decode(value).unwrap_or_default()).unwrap_or_default();
    let password = login.split_once(':').map_or("", |(_, password)| password);
    for form in [value, &unescaped, password] {
        if !is_ordinary("password", form) {
            found.push(head(form));
        }
    }
}

/// Secrets hold settings too. Masking `postgres`, `5432` or a host would hide what a report is read for.
fn is_ordinary(key: &str, value: &str) -> bool {
    if value.len() < WINDOW || words::is_placeholder(value) || words::is_among(value, COMMON_WORDS) {
        return true;
    }
    if names::is_secret_name(key) {
        return false;
    }
    let is_address =
        value.starts_with('/') || value.contains("://") || value.contains('.') && words::is_reference(value);
    let is_word = words::is_word(value) && value.len() <= LONGEST_WORD;
    let is_setting = names::describes(key) || words::split(key).any(|word| words::is_among(word, "db dbname hostname"));
    let is_host =
        words::split(key).any(|word| words::is_among(word, "host hostname server endpoint")) && !value.contains('/');
    is_word || is_host || words::is_name(value) && (is_address || is_setting)
}

/// Drops each value that is a name, or whole words of one.
fn remove_names<'a>(values: &mut BTreeSet<String>, names: impl Iterator<Item = &'a str>) {
    let could_name = |value: &&String| {
        let is_in_name = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-./:".contains(&byte);
        value.len() <= LONGEST_NAME && value.bytes().all(is_in_name)
    };
    let candidates: Vec<String> = values.iter().filter(could_name).cloned().collect();
    if candidates.is_empty() {
        return;
    }
    let Ok(automaton) = AhoCorasick::new(&candidates) else { return };
    // Replicas repeat their namespace, container and image.
    let mut seen = [""; 4];
    for (position, name) in names.enumerate() {
        if seen.contains(&name) {
            continue;
        }
        seen[position % seen.len()] = name;
        for found in automaton.find_overlapping_iter(name) {
            if !name[..found.start()].ends_with(char::is_alphanumeric)
                && !name[found.end()..].starts_with(char::is_alphanumeric)
            {
                values.remove(&candidates[found.pattern()]);
            }
        }
    }
}

/// The value as base64, a URL and a JSON string would have it.
fn other_spellings(value: &str) -> Vec<String> {
    if value.len() > LONGEST_NAME {
        return Vec::new();
    }
    let json = serde_json::Value::from(value).to_string();
    vec![
        STANDARD_NO_PAD.encode(value),
        utf8_percent_encode(value, UNRESERVED).to_string(),
        json[1..json.len() - 1].to_owned(),
    ]
}

/// Known values, ready to be searched for.
pub struct Index {
    values: Vec<String>,
    /// For each window: the values that hold it, and where.
    windows: foldhash::HashMap<u64, Vec<(usize, usize)>>,
    /// A Bloom filter of the windows. It turns nearly every position of a text away.
    filter: Vec<u64>,
}

/// Each window of the text as a number, with its offset.
fn windows(text: &str) -> impl Iterator<Item = (usize, u64)> {
    let mut window = 0u64;
    let slide = move |byte: u8| {
        window = (window << 8 | u64::from(byte)) & ((1 << (8 * WINDOW)) - 1);
        window
    };
    text.bytes().map(slide).skip(WINDOW - 1).enumerate()
}

/// A word of the filter, whose length is a power of two, and two bits in it. The upper half of a product is well mixed.
fn filter_bits(window: u64, words: usize) -> (usize, u64) {
    let hash = window.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((hash >> 32) as usize & (words - 1), 1 << (hash >> 58) | 1 << (hash >> 52 & 63))
}

impl Index {
    fn new(values: Vec<String>) -> Index {
        let mut index = Index { values: Vec::new(), windows: Default::default(), filter: Vec::new() };
        for (number, value) in values.iter().enumerate() {
            let step = if value.len() <= DENSELY_INDEXED { SHORTEST_PIECE - WINDOW + 1 } else { 4 * WINDOW };
            let mut is_indexed = false;
            for (offset, window) in windows(value) {
                let is_last = offset + WINDOW == value.len();
                if offset % step != 0 && !is_last {
                    continue;
                }
                let holders = index.windows.entry(window).or_default();
                if holders.len() < MOST_PER_WINDOW || is_last && !is_indexed {
                    holders.push((number, offset));
                    is_indexed = true;
                }
            }
        }
        index.filter = vec![0; (index.windows.len() * FILTER_BITS_PER_WINDOW / 64).next_power_of_two()];
        for window in index.windows.keys() {
            let (word, bit) = filter_bits(*window, index.filter.len());
            index.filter[word] |= bit;
        }
        Index { values, ..index }
    }

    /// The text with its known values masked; `None` if it holds none.
    pub fn mask(&self, text: &str) -> Option<String> {
        let mut spans: Vec<Span> = Vec::new();
        for (at, window) in windows(text) {
            let (word, bits) = filter_bits(window, self.filter.len());
            if self.filter[word] & bits != bits || spans.last().is_some_and(|last| at + WINDOW <= last.end) {
                continue;
            }
            for &(number, offset) in self.windows.get(&window).into_iter().flatten() {
                spans.extend(common_part(text, at, &self.values[number], offset));
            }
        }
        (!spans.is_empty()).then(|| super::apply(text, spans))
    }
}

/// What the text and the value have in common around these offsets, if that gives the value away.
fn common_part(text: &str, at: usize, value: &str, offset: usize) -> Option<Span> {
    let (text_bytes, value_bytes) = (text.as_bytes(), value.as_bytes());
    let back =
        text_bytes[..at].iter().rev().zip(value_bytes[..offset].iter().rev()).take_while(|(a, b)| a == b).count();
    let on = text_bytes[at..].iter().zip(&value_bytes[offset..]).take_while(|(a, b)| a == b).count();
    let span = text.ceil_char_boundary(at - back)..text.floor_char_boundary(at + on);
    let (before, piece, after) = (&text[..span.start], text.get(span.clone())?, &text[span.end..]);
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '-' || letter == '_';
    let (joins_before, joins_after) = (before.ends_with(is_in_word), after.starts_with(is_in_word));
    if piece.len() == value.len() {
        // `walrus` is not in `walruses`, but a random value is itself wherever it stands.
        let is_number = piece.bytes().all(|byte| byte.is_ascii_digit());
        let is_part_of_word = (words::is_plain(piece) || is_number) && (joins_before || joins_after);
        return (!is_part_of_word).then_some(span);
    }
    // Where the text goes on differently it is another word, with the same start or end.
    let (lacks_start, lacks_end) = (back < offset, offset + on < value.len());
    if lacks_start && joins_before || lacks_end && joins_after {
        return None;
    }
    let cut_before = before.ends_with('…') || before.trim_end().ends_with(MASK);
    let cut_after = after.starts_with('…') || after.starts_with("...");
    let is_cut = (!lacks_start || cut_before) && (!lacks_end || cut_after);
    let is_random = piece.len() >= SHORTEST_PIECE
        && !words::is_name(piece)
        && !value.contains([' ', '"'])
        && !value.contains("://");
    (is_cut || is_random).then_some(span)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masked(secrets: &[(&str, &str)], text: &str) -> String {
        let encode = |(key, value): &(&str, &str)| SecretValue {
            key: (*key).into(),
            text: STANDARD.encode(value).into(),
            encoded: true,
        };
        let secrets: Vec<SecretValue> = secrets.iter().map(encode).collect();
        let known = KnownValues::new(&secrets, ["billing-api-0", "ledger2store"].into_iter());
        assert!(!format!("{known:?}").contains("otter"));
        known.index().and_then(|index| index.mask(text)).unwrap_or(text.to_owned())
    }

    #[test]
    fn a_value_is_found_in_each_of_its_spellings() {
        let secrets = [("a", "otter5/canoe\n")];
        for text in ["otter5/canoe", "otter5%2Fcanoe", &STANDARD.encode("otter5/canoe"), &STANDARD.encode(secrets[0].1)]
        {
            assert_eq!(masked(&secrets, &format!("got {text}.")), "got ***.");
        }
    }

    #[test]
    fn a_password_is_found_within_a_file() {
        let registry = format!(r#"{{"auths":{{"r.example":{{"auth":"{}"}}}}}}"#, STANDARD.encode("ci:heron8kayak"));
        let secrets = [
            ("url", "amqp://app:otter%405canoe@mq/x"),
            (".dockerconfigjson", &registry),
            ("a.ini", "x = 1\npwd = walrus"),
        ];
        assert_eq!(masked(&secrets, "otter@5canoe, heron8kayak, walrus at mq/x"), "***, ***, *** at mq/x");
    }

    #[test]
    fn a_piece_of_a_value_is_masked_but_not_a_word_that_starts_alike() {
        let secrets = [("a", "otter5canoe8paddle"), ("password", "connection-of-the-year")];
        assert_eq!(masked(&secrets, "otter5can and oe8paddle, or otter5…"), "*** and ***, or ***…");
        assert_eq!(masked(&secrets, "otter5canal lost its connection"), "otter5canal lost its connection");
    }

    #[test]
    fn settings_and_names_are_not_secrets() {
        let certificate = "-----BEGIN CERTIFICATE-----\nAAAA1111bbbb2222\n-----END CERTIFICATE-----";
        for (key, value) in [
            ("password", "postgres"),
            ("password", "billing"),
            ("a", "ledger2store"),
            ("a", "disable"),
            ("port", "5432"),
            ("username", "orders_app"),
            ("a", "db.shop.svc:5432"),
            ("a", "https://login.example.com/realms/main"),
            ("token", "1704 bytes long"),
            ("ca.crt", certificate),
        ] {
            assert_eq!(masked(&[(key, value)], value), value);
        }
    }

    #[test]
    fn values_with_a_common_start_are_all_found() {
        let values: Vec<String> = (0..500).map(|number| format!("otter5canoe{number:03}x")).collect();
        let secrets: Vec<(&str, &str)> = values.iter().map(|value| ("a", value.as_str())).collect();
        assert_eq!(masked(&secrets, "otter5canoe499x otter5canoe250x"), "*** ***");
    }
}
