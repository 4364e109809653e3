//! When a collector ran, by its own record or by the name that it gave the bundle.

use jiff::civil::DateTime;

use crate::model::Time;

/// The ends of the paths at which collectors note the time. The content has to bear that out.
const RECORDS: [&str; 5] = ["timestamp", "collected.timestamp", "metadata.yaml", "date/date_--utc", "systeminfo/date"];

/// The capture time in the name of a bundle. These collectors all write it with no zone.
pub fn time_in_name(segment: &str) -> Option<Time> {
    const NAMES: [(&str, &str, usize); 4] = [
        ("support-bundle-", "%Y-%m-%dT%H_%M_%S", 19),
        ("insights-", "%Y-%m-%d-%H%M%S", 17),
        ("supportbundle_", "%Y-%m-%dT%H-%M-%SZ", 20),
        ("eks_", "%Y-%m-%d_%H%M-UTC", 19),
    ];
    let (_, format, length) = NAMES.iter().find(|(prefix, ..)| segment.starts_with(prefix))?;
    let mut candidates = segment.match_indices("20").filter_map(|(start, _)| segment.get(start..start + length));
    Time::from_civil(candidates.find_map(|text| DateTime::strptime(format, text).ok())?)
}

/// The latest time in this file, if it is a collector's record of when it ran.
pub fn recorded_time(path: &str, content: &[u8]) -> Option<Time> {
    let record = RECORDS.iter().find(|ending| path.ends_with(*ending))?;
    let text = String::from_utf8_lossy(content);
    let time = |line: &str| Time::parse(line.trim().trim_matches('"'));
    if *record == "metadata.yaml" {
        return text.lines().find_map(|line| time(line.strip_prefix("bundlecreatedat:")?));
    }
    time(text.lines().next()?)?;
    text.lines().filter_map(time).max()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bundle_names_give_the_capture_time() {
        for name in [
            "support-bundle-2026-03-04T10_42_00.tar.gz",
            "insights-2026-03-04-104200.tar.gz",
            "eks_i-020a_2026-03-04_1042-UTC_0.7.9.tar.gz",
        ] {
            assert_eq!(time_in_name(name), Time::parse("2026-03-04T10:42:00Z"), "{name}");
        }
    }

    #[test]
    fn a_record_is_known_by_its_name_and_its_content() {
        let time = Time::parse("2026-03-04T10:42:00Z");
        assert_eq!(recorded_time("b/metadata.yaml", b"bundlename: a\nbundlecreatedat: \"2026-03-04T10:42:00Z\""), time);
        assert_eq!(recorded_time("b/timestamp", b"2026-03-04 10:40:00\n2026-03-04 10:42:00\n"), time);
        assert_eq!(recorded_time("b/metadata.yaml", b"kind: ConfigMap\ndata:\n  day: |\n    2026-03-04\n"), None);
        assert_eq!(recorded_time("b/notes", b"2026-03-04 10:42:00"), None);
    }
}
