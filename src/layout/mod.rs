//! What a file's path says about it: what it holds, whose log it is, and when it was captured.

mod collectors;
mod pattern;

use std::sync::LazyLock;

use jiff::civil::DateTime;

use crate::model::{LogOwner, Run, Time, kinds};
use pattern::{Captures, Pattern};

/// What a collector keeps at a path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Row {
    /// Nothing that a diagnosis needs.
    Skip,
    /// Large objects with no status, read only when something asks for the kind.
    Bulky(&'static str),
    /// Objects, which may lack their `kind`.
    Objects(&'static str),
    /// Every object of one kind in a namespace or the cluster.
    List,
    Log,
    PreviousLog,
    RotatedLog,
    /// A node's log, in a folder that may be named after the node.
    Journal,
    /// Where the collector wrote an error in place of what it wanted.
    Failure,
    /// Later changes to the object beside it.
    Patch,
    CaptureTime,
    EtcdHealth,
    EtcdAlarms,
    Alerts,
    /// Only the content tells.
    #[default]
    Sections,
}

#[derive(Clone, Debug, Default)]
pub struct Place {
    pub row: Row,
    pub kind: Option<&'static str>,
    /// Also gives the namespace of objects.
    pub owner: LogOwner,
}

impl Place {
    pub fn is_log(&self) -> bool {
        matches!(self.row, Row::Log | Row::PreviousLog | Row::RotatedLog | Row::Journal)
    }
}

static ROWS: LazyLock<Vec<(Pattern, Row)>> = LazyLock::new(|| {
    collectors::COLLECTORS.iter().copied().flatten().map(|(pattern, row)| (Pattern::new(pattern), *row)).collect()
});

/// The parts of a path, last first, through any archives.
pub fn segments(path: &str) -> impl Iterator<Item = &str> {
    let starts = memchr::memrchr2_iter(b'/', b'!', path.as_bytes()).map(|separator| separator + 1).chain([0]);
    starts.scan(path.len() + 1, |next, start| Some(&path[start..std::mem::replace(next, start) - 1]))
}

pub fn classify(path: &str) -> Place {
    let path = [".gz", ".xz", ".zst", ".bz2"].iter().find_map(|suffix| path.strip_suffix(suffix)).unwrap_or(path);
    let segments: Vec<&str> = segments(path).take(9).collect();
    let found = ROWS.iter().find_map(|(pattern, row)| place(*row, &pattern.captures(&segments)?));
    found.unwrap_or_else(|| Place {
        owner: LogOwner { run: run_in(segments[0]), ..LogOwner::default() },
        ..Place::default()
    })
}

fn place(row: Row, captures: &Captures) -> Option<Place> {
    let is_id = |id: &str| id.len() >= 12 && id.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    if !captures.get("id").is_none_or(is_id) {
        return None;
    }
    let run = match (row, captures.get("run")) {
        (Row::PreviousLog, _) => Run::Previous,
        (Row::RotatedLog, _) => Run::Rotated,
        (_, Some(number)) => Run::Numbered(number.parse().ok()?),
        _ => Run::Current,
    };
    let kind = match row {
        Row::Objects(kind) if !kind.is_empty() => Some(kind),
        _ => captures.get("kind").and_then(kinds::by_word).map(|kind| kind.name),
    };
    let owned = |name| captures.get(name).map(str::to_owned);
    let node = owned("node").filter(|_| row != Row::Journal);
    let owner = LogOwner { namespace: owned("namespace"), pod: owned("pod"), container: owned("container"), node, run };
    Some(Place { row, kind, owner })
}

fn run_in(name: &str) -> Run {
    let previous = name.split(['.', '-', '_']).any(|word| word.eq_ignore_ascii_case("previous") || word == "prev");
    if previous { Run::Previous } else { Run::Current }
}

/// The kind that a file's name suggests, as in `pods.json`, `get-svc-wide.txt` or `deployments/shop.json`.
pub fn kind_in(path: &str) -> Option<&'static str> {
    let segments = segments(path).take(2);
    let mut words = segments.flat_map(|segment| segment.split('.').take(1).chain(segment.split(['.', '-', '_'])));
    words.find_map(kinds::by_word).map(|kind| kind.name)
}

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

/// The latest time in a collector's record of when it ran.
pub fn recorded_time(text: &str) -> Option<Time> {
    let times = text.lines().map(|line| line.strip_prefix("bundlecreatedat:").unwrap_or(line).trim().trim_matches('"'));
    times.filter_map(Time::parse).max()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_collector_names_the_owner_of_a_log() {
        for (path, run) in [
            ("mg.tar!x/namespaces/shop/pods/web-0/app/app/logs/previous.insecure.log", Run::Previous),
            ("namespaces/shop/pods/web-0/app/app/logs/rotated/1.log.20260101-101010.gz", Run::Rotated),
            ("b/cluster-resources/pods/logs/shop/web-0/app-previous.log", Run::Previous),
            ("config/pod/shop/logs/web-0/app_current.log", Run::Current),
            ("bundle/logs/shop/web-0/app.log.1", Run::Previous),
            ("namespaces/shop/v1/pod/web-0/app/current.log", Run::Current),
            ("var/log/pods/shop_web-0_0a1b/app/3.log", Run::Numbered(3)),
            ("var_log/web-0_shop_app-0123456789abcdef.log", Run::Current),
            ("sos_commands/kubernetes/x/kubectl_--namespace_shop_logs_web-0_-c_app", Run::Current),
            ("artifacts/pods/shop_web-0_app_previous.log.gz", Run::Previous),
        ] {
            let name = |name: &str| Some(name.to_owned());
            let owner =
                LogOwner { namespace: name("shop"), pod: name("web-0"), container: name("app"), node: None, run };
            assert_eq!(classify(path).owner, owner, "{path}");
        }
    }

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
}
