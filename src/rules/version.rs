//! Compares versions as versions: 4.8.11 is later than 4.8.2.
//!
//! This is not SemVer's order. What follows the numbers is a distribution's mark, as in `v1.29.3-gke.1`, and no
//! pre-release. Images have tags such as `24.04` and `8.0.36.1`, and `1.21` means every 1.21 and no 1.22.

use std::cmp::Ordering::{self, Equal, Greater, Less};

/// Each with the orderings that satisfy it. A longer one comes before any that it starts with.
const OPERATORS: [(&str, &[Ordering]); 8] = [
    (">=", &[Greater, Equal]),
    ("<=", &[Less, Equal]),
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    (">", &[Greater]),
    ("<", &[Less]),
    ("=", &[Equal]),
    ("", &[Equal]),
];

struct Bound {
    allowed: &'static [Ordering],
    numbers: Vec<u64>,
}

/// Such as `>=1.9, <1.22 || 1.25`. All the bounds of one alternative must hold.
pub struct Range(Vec<Vec<Bound>>);

impl Range {
    pub fn parse(text: &str) -> Result<Range, String> {
        let alternative = |bounds: &str| bounds.split(',').map(Bound::parse).collect();
        match text.split("||").map(alternative).collect() {
            Some(alternatives) => Range(alternatives).if_not_empty(text),
            None => Err(format!("`{text}` is not a range of versions: write it as '>=1.9, <1.22'")),
        }
    }

    /// If any version is within some bounds, one at a bound or just above it is, or else the lowest of all.
    fn if_not_empty(self, text: &str) -> Result<Range, String> {
        for bounds in &self.0 {
            let mut versions = vec![Vec::new()];
            for Bound { numbers, .. } in bounds {
                let (last, others) = numbers.split_last().unwrap_or((&0, &[]));
                versions.extend([numbers.clone(), [others, &[last.saturating_add(1)]].concat()]);
            }
            if !versions.iter().any(|version| bounds.iter().all(|bound| bound.holds(version))) {
                return Err(format!("no version is in `{text}`: a comma means \"and\", and `||` means \"or\""));
            }
        }
        Ok(self)
    }

    /// `text` is a version, or an image with one as its tag. Anything else, such as `latest`, is in no range.
    pub fn holds(&self, text: &str) -> bool {
        let Some(version) = leading_numbers(tag_of(text).unwrap_or(text)) else { return false };
        self.0.iter().any(|bounds| bounds.iter().all(|bound| bound.holds(&version)))
    }
}

impl Bound {
    fn parse(text: &str) -> Option<Bound> {
        let text = text.trim();
        let (operator, allowed) = OPERATORS.into_iter().find(|(operator, _)| text.starts_with(operator))?;
        let version = text[operator.len()..].trim_start().trim_start_matches('v').trim_end_matches(['x', '*', '.']);
        Some(Bound { allowed, numbers: version.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()? })
    }

    /// Only as many numbers are compared as the bound has.
    fn holds(&self, version: &[u64]) -> bool {
        let own = version.iter().chain(std::iter::repeat(&0)).take(self.numbers.len());
        self.allowed.contains(&own.cmp(&self.numbers))
    }
}

pub fn leading_numbers(text: &str) -> Option<Vec<u64>> {
    let text = text.trim().trim_start_matches('v');
    let end = text.find(|letter: char| !letter.is_ascii_digit() && letter != '.').unwrap_or(text.len());
    // A commit's hash may start with digits too.
    let is_a_hash = !text[..end].contains('.') && text[end..].starts_with(char::is_alphabetic);
    if is_a_hash || text.contains('/') {
        return None;
    }
    text[..end].trim_end_matches('.').split('.').map(|number| number.parse().ok()).collect()
}

/// The colon before a registry's port, or in a digest, opens no tag.
pub fn tag_of(image: &str) -> Option<&str> {
    let name = image.split('@').next()?.rsplit('/').next()?;
    Some(name.split_once(':')?.1)
}

#[cfg(test)]
mod tests {
    use super::Range;

    fn holds(range: &str, version: &str) -> bool {
        Range::parse(range).unwrap().holds(version)
    }

    #[test]
    fn numbers_compare_as_numbers_and_a_distributions_mark_does_not_count() {
        assert!(holds(">4.8.2", "4.8.11") && holds(">=1.9, <1.22", "v1.21.1+f36aa36"));
        assert!(holds(">=1.29.3", "v1.29.3-gke.1") && holds("<1.2 || >=24.4", "24.04"));
    }

    #[test]
    fn a_short_bound_stands_for_all_its_patches() {
        assert!(holds("1.21", "1.21.7") && holds("<=1.21", "1.21.7") && holds("1.21.x", "1.21"));
        assert!(!holds(">1.21", "1.21.7") && !holds("1.21", "1.22.0"));
    }

    #[test]
    fn an_image_goes_by_its_tag() {
        assert!(holds("1.4", "example.com:5000/app:v1.4.2-alpine@sha256:9f"));
        for image in ["example.com:5000/app", "192.0.2.1:5000/app", "app:latest", "app:3f9a2c1", "app@sha256:12"] {
            assert!(!holds(">=0", image), "{image}");
        }
    }

    #[test]
    fn what_is_no_range_is_refused() {
        for text in ["", "~1.2", ">=1.9 <1.22", "1.2-1.4", "4.8.10, 4.8.11", ">=4.9, <4.8"] {
            assert!(Range::parse(text).is_err(), "{text}");
        }
    }
}
