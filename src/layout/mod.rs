//! What a file's path says about it: what it holds, whose log it is, and when it was captured.
//!
//! The collector is recognised first, and then its table alone speaks. A path that is one of its markers is known at
//! once, by [`by_marker`]. Any other file is read by its content, and gets its place from [`Roots`] afterwards.

mod capture;
mod collectors;
mod pattern;
mod promise;
mod roots;

use std::sync::LazyLock;

use compact_str::CompactString;

pub use capture::{recorded_time, time_in_name};
pub use promise::{Promise, promise};
pub use roots::Roots;

use crate::model::{File, Kind, LogOwner, Run};
use pattern::{Captures, Pattern};

/// Why an audit log is skipped.
pub const AUDIT_LOG: &str = "an audit log: a refused request there is routine, and no fault";

/// What a collector keeps at a path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Row {
    /// Something that would only mislead, with the reason to give.
    Skip(&'static str),
    /// The collector's account of its own work.
    OwnLog,
    /// The output of other programs, whatever its name suggests.
    Text,
    /// Objects, which are of this kind if they do not say.
    Objects(Option<&'static str>),
    /// Every object of one kind in a namespace or the cluster.
    List,
    Log,
    /// The log of a container's last run, or of a node's last boot.
    PreviousLog,
    RotatedLog,
    /// A container's log, or a node's journal that a helper pod printed.
    LogOrJournal,
    /// Where the collector wrote an error in place of what it wanted.
    Failure,
    /// Later changes to the object beside it.
    Patch,
    EtcdHealth,
    EtcdAlarms,
    Alerts,
    /// Only the content tells.
    #[default]
    Unknown,
}

/// The collector that a path gives away.
#[derive(Clone, Copy, Debug)]
pub struct Marker {
    /// A position among the collectors.
    collector: usize,
    /// How much of the path lies above that collector's dump.
    root: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Place {
    pub row: Row,
    pub kind: Option<&'static str>,
    /// The API group that a folder is named after; `core` for the one with no name.
    pub group: Option<CompactString>,
    /// Also gives the namespace of objects.
    pub owner: LogOwner,
    /// The owner follows only from how people tend to name folders.
    pub guessed: bool,
    pub marker: Option<Marker>,
}

impl Place {
    /// For a file that no table names.
    pub fn by_name(file: &File) -> Place {
        let is_previous = |word: &str| word.eq_ignore_ascii_case("previous") || word.eq_ignore_ascii_case("prev");
        let run = if file.name().split(['.', '-', '_']).any(is_previous) { Run::Previous } else { Run::Current };
        Place { owner: LogOwner { run, ..LogOwner::default() }, ..Place::default() }
    }

    pub fn is_log(&self) -> bool {
        matches!(self.row, Row::Log | Row::PreviousLog | Row::RotatedLog | Row::LogOrJournal)
    }
}

type Rows = Vec<(Pattern, Row)>;

struct Table {
    name: &'static str,
    markers: Rows,
    others: Rows,
}

fn compile(rows: &[(&'static str, Row)]) -> Rows {
    rows.iter().map(|(pattern, row)| (Pattern::new(pattern), *row)).collect()
}

fn tables() -> &'static [Table] {
    static TABLES: LazyLock<Vec<Table>> = LazyLock::new(|| {
        let mut tables = Vec::new();
        for collectors::Collector { name, markers, others } in collectors::COLLECTORS {
            tables.push(Table { name, markers: compile(markers), others: compile(others) });
        }
        tables
    });
    &TABLES
}

/// The parts of a path, last first, through any archives.
pub fn segments(path: &str) -> impl Iterator<Item = &str> {
    let starts = memchr::memrchr2_iter(b'/', b'!', path.as_bytes()).map(|separator| separator + 1).chain([0]);
    starts.scan(path.len() + 1, |next, start| Some(&path[start..std::mem::replace(next, start) - 1]))
}

fn without_compression(path: &str) -> &str {
    [".gz", ".xz", ".zst", ".bz2"].iter().find_map(|suffix| path.strip_suffix(suffix)).unwrap_or(path)
}

/// Whether this is a must-gather's `namespaces/NAMESPACE/pods/POD/CONTAINER/CONTAINER`. Someone may file objects under
/// `pods` in folders of their own, but only that collector writes a container's name twice.
pub fn holds_only_logs(folder: &File) -> bool {
    let mut above = folder.path[folder.root.min(folder.path.len())..].rsplit('/');
    above.next() == above.next() && above.nth(1) == Some("pods") && above.nth(1) == Some("namespaces")
}

/// The place of a file whose path alone gives its collector away, or shows that it is clutter.
pub fn by_marker(file: &File) -> Option<Place> {
    static CLUTTER: LazyLock<Rows> = LazyLock::new(|| compile(collectors::CLUTTER));
    let path = without_compression(&file.path);
    let segments: Vec<&str> = segments(path).take(9).collect();
    if let Some(clutter) = first_match(&CLUTTER, |pattern| pattern.captures(&segments)) {
        return Some(clutter);
    }
    for (collector, table) in tables().iter().enumerate() {
        for (pattern, row) in &table.markers {
            let Some(captures) = pattern.captures(&segments) else { continue };
            let Some(place) = place(*row, &captures) else { continue };
            let matched: usize = segments[..pattern.depth()].iter().map(|segment| segment.len() + 1).sum();
            let root = path.len() + 1 - matched;
            // The user may point at one folder of a bundle, so a marker may start above the input. But there, a
            // folder's name that is no kind is just the user's own.
            if root < file.root && captures.get("kind").is_some() && place.kind.is_none() {
                continue;
            }
            return Some(Place { marker: Some(Marker { collector, root }), ..place });
        }
    }
    None
}

fn first_match<'a>(rows: &Rows, captures: impl Fn(&Pattern) -> Option<Captures<'a>>) -> Option<Place> {
    rows.iter().find_map(|(pattern, row)| place(*row, &captures(pattern)?))
}

/// Whether each part of a path is what its name in the pattern says.
fn is_plausible(captures: &Captures) -> bool {
    let is_id = |id: &str| id.len() >= 12 && id.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    // Only the oldest API groups have no domain.
    let is_group = |group: &str| {
        group.contains('.') || ["core", "apps", "batch", "policy", "autoscaling", "extensions"].contains(&group)
    };
    captures.get("id").is_none_or(is_id)
        && captures.get("group").is_none_or(is_group)
        && captures.get("distribution").is_none_or(|name| ["rke2", "k3s", "rke", "kubeadm"].contains(&name))
}

fn place(row: Row, captures: &Captures) -> Option<Place> {
    if !is_plausible(captures) {
        return None;
    }
    let run = match (row, captures.get("run")) {
        (Row::PreviousLog, _) => Run::Previous,
        (Row::RotatedLog, _) => Run::Rotated,
        (_, Some(number)) => Run::Numbered(number.parse().ok()?),
        _ => Run::Current,
    };
    let kind = match row {
        Row::Objects(Some(kind)) => Some(kind),
        _ => captures.get("kind").and_then(Kind::by_word).map(Kind::as_str),
    };
    let owned = |name| captures.get(name).map(str::to_owned);
    let owner = LogOwner {
        section: None,
        namespace: owned("namespace"),
        pod: owned("pod"),
        container: owned("container"),
        node: owned("node"),
        run,
    };
    Some(Place { row, kind, group: captures.get("group").map(Into::into), owner, guessed: false, marker: None })
}

/// The kind that a file's name suggests, as in `pods.json`, `get-svc-wide.txt` or `deployments/shop.json`.
pub fn kind_in(path: &str) -> Option<&'static str> {
    let segments = segments(path).take(2);
    let mut words = segments.flat_map(|segment| segment.split('.').take(1).chain(segment.split(['.', '-', '_'])));
    words.find_map(Kind::by_word).map(Kind::as_str)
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
            ("namespaces/shop/v1/pod/web-0/app/current.log", Run::Current),
            ("var/log/pods/shop_web-0_0a1b/app/3.log", Run::Numbered(3)),
            ("var_log/web-0_shop_app-0123456789abcdef.log", Run::Current),
            ("sos_commands/kubernetes/x/kubectl_--namespace_shop_logs_web-0_-c_app", Run::Current),
            ("artifacts/pods/shop_web-0_app_previous.log.gz", Run::Previous),
        ] {
            let name = |name: &str| Some(name.to_owned());
            let owner = LogOwner {
                section: None,
                namespace: name("shop"),
                pod: name("web-0"),
                container: name("app"),
                node: None,
                run,
            };
            assert_eq!(by_marker(&File::alone(path)).map(|place| place.owner), Some(owner), "{path}");
        }
    }

    #[test]
    fn plain_folder_names_are_no_markers() {
        for path in [
            "pod-manifests/pods.yaml",
            "podlogs/pods.json",
            "logs/1234/dump/web-0.log",
            "namespaces/1234/dump/pods.yaml",
            "metadata.yaml",
            "audit.log",
        ] {
            assert!(by_marker(&File::alone(path)).is_none(), "{path}");
        }
    }
}

#[test]
fn only_a_must_gathers_own_folders_are_known_to_hold_only_logs() {
    assert!(holds_only_logs(&File::alone("namespaces/shop/pods/web-0/app/app")));
    assert!(!holds_only_logs(&File::alone("namespaces/shop/pods/failing/monday")));
    assert!(!holds_only_logs(&File::alone("namespaces/shop/pods/failing/monday/web")));
}
