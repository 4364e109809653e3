//! Tells what people wrote from what a machine drew at random, by spelling alone.

/// No word in common use has a longer run of consonants, and most random strings of twenty letters do.
const MOST_CONSONANTS: usize = 5;
/// Ports, status codes and counts are no longer. A longer number may be a PIN.
const LONGEST_NUMBER: usize = 5;
/// `k8s`, `x509`, `oauth2`, and the suffix of a generated name.
const LONGEST_CODE: usize = 6;
/// The letters of the suffixes that Kubernetes generates.
const GENERATED_LETTERS: &str = "bcdfghjklmnpqrstvwxz2456789";
/// From a pod's own suffix to its template's hash.
const GENERATED_LENGTHS: std::ops::RangeInclusive<usize> = 5..=10;
/// What joins the parts of a name, a path, an address or a sentence.
const JOINTS: [char; 9] = ['-', '_', '.', '/', ':', ',', '\'', ' ', '\n'];

/// The words of `camelCase`, `snake_case` or `HTTPHeader`. Digits and punctuation only part them.
pub fn split(name: &str) -> impl Iterator<Item = &str> {
    let mut rest = name;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic());
        let capitals = rest.bytes().take_while(u8::is_ascii_uppercase).count();
        let small = rest.bytes().skip(capitals).take_while(u8::is_ascii_lowercase).count();
        // The last of several capitals opens the next word.
        let length = if capitals > 1 && small > 0 { capitals - 1 } else { capitals + small };
        let (word, later) = rest.split_at(length);
        rest = later;
        (length > 0).then_some(word)
    })
}

/// Whether a list of words, parted by spaces, holds this one in any case.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Letters that can be said aloud: `denied`, `NotFound`, but not `xKqPzRw`.
pub fn is_word(text: &str) -> bool {
    if !text.is_ascii() {
        return text.chars().all(char::is_alphabetic);
    }
    if !text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return false;
    }
    let mut humps = 0;
    for hump in split(text) {
        humps += 1;
        if hump.split(|letter| "aeiouyAEIOUY".contains(letter)).any(|run| run.len() > MOST_CONSONANTS) {
            return false;
        }
    }
    // Random capitals fall about every other letter.
    humps <= 2 || text.len() >= 3 * humps
}

/// A count, a port or a status code.
pub fn is_number(text: &str) -> bool {
    text.len() <= LONGEST_NUMBER && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Only words and small numbers: `db-login`, `i/o`, `403`.
pub fn is_plain(text: &str) -> bool {
    text.split(JOINTS).all(|part| is_word(part) || is_number(part))
}

/// A short word with a number in it, as protocols, packages and API versions have: `x509`, `v1beta1`.
pub fn is_code(text: &str) -> bool {
    let is_version = text.starts_with('v') && split(text).all(|word| is_among(word, "v alpha beta"));
    (text.len() <= LONGEST_CODE || is_version) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// A suffix that Kubernetes generated: `x2k4q`.
pub fn is_generated(part: &str) -> bool {
    GENERATED_LENGTHS.contains(&part.len()) && part.chars().all(|letter| GENERATED_LETTERS.contains(letter))
}

/// What could name an object, a host or a file: plain text, in which codes and generated suffixes may be joined.
pub fn is_name(text: &str) -> bool {
    if !text.contains(JOINTS) {
        return is_plain(text);
    }

    let is_numbered = |part: &str| is_word(part.trim_end_matches(|digit: char| digit.is_ascii_digit()));
    text.split(JOINTS).all(|part| {
        is_word(part)
            || is_code(part)
            || is_generated(part)
            || part.len() <= *GENERATED_LENGTHS.end() && is_numbered(part)
    })
}

/// The name of a Kubernetes object, perhaps with its namespace, or a list of such. One bare word could be anything.
pub fn is_reference(text: &str) -> bool {
    text.contains(['-', '/', '.']) && !text.contains(|letter: char| letter.is_ascii_uppercase()) && is_name(text)
}

/// What stands where a secret would, and says that there is none or where it comes from.
pub fn is_placeholder(text: &str) -> bool {
    const NOTHING: &str = "yes no true false null nil none undefined redacted hidden masked filtered omitted %s %v %q";
    let is_variable = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if let Some(name) = text.strip_prefix('$') {
        return match name.strip_prefix(['{', '(']) {
            Some(name) => is_variable(name.trim_end_matches(['}', ')'])),
            None => {
                is_variable(name)
                    && name == name.to_ascii_uppercase()
                    && (name.starts_with(char::is_alphabetic) || name.len() == 1)
            }
        };
    }
    let is_remark = text.starts_with('<') && text.ends_with('>') && is_plain(text.trim_matches(['<', '>']));
    let is_template = text.starts_with("{{") && text.ends_with("}}");
    // Go prints a pointer's address, and an empty value's type.
    let is_go = text.starts_with("0xc0") && text.len() == "0xc000000000".len() || text.ends_with("(nil)");
    let bare = text.trim_matches(['*', '[', ']', '(', ')', '<', '>', '.']);
    // `TLS_KEY` is more often the path of a key than a key.
    let is_a_file = ["/etc/", "/var/", "/run/"].iter().any(|folder| text.starts_with(folder))
        || text.starts_with('/') && [".key", ".pem"].iter().any(|suffix| text.ends_with(suffix));
    is_remark
        || is_a_file && !text.contains([' ', ':', '=', '?', ','])
        || is_template
        || is_go
        || text.starts_with("arn:")
        || !text.contains(char::is_alphanumeric)
        || is_among(bare, NOTHING)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_split_into_their_words() {
        assert_eq!(split("x-HTTPHeader_v2.apiKEY").collect::<Vec<_>>(), ["x", "HTTP", "Header", "v", "api", "KEY"]);
    }

    #[test]
    fn names_are_told_from_random_text() {
        for name in ["shop/till-7d9c4b6f58-x2k4q", "AccessDenied", "apps/v1beta1", "postgres15.data:5432", "größe"] {
            assert!(is_name(name), "{name}");
        }
        for random in ["otter5canoe", "qWeRtYuIoP", "12345678", "zxcvbnmqw", "0f8e2d1c-aaaa-4bbb-8ccc-0a1b2c3d4e5f"] {
            assert!(!is_name(random), "{random}");
        }
    }

    #[test]
    fn a_variable_is_a_placeholder_but_a_dollar_sign_is_not() {
        assert!(
            ["$DB_PASS", "${db_pass}", "$(PASS)", "<nil>", "[REDACTED]", "***", "", "/etc/tls/a.key"]
                .into_iter()
                .all(is_placeholder)
        );
        assert!(!["$ecret4me", "${PASS:-otter}", "<otter5canoe>"].into_iter().any(is_placeholder));
    }
}
