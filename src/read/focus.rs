//! What one command needs of a dump, where that differs from what the diagnosis needs.

use crate::input::Spool;
use crate::layout::{Place, Row};
use crate::model::{Kind, Kinds, LogOwner};
use crate::parse::Side;

/// The default is the diagnosis': every file is opened, objects are projected, and logs are scanned and let go.
#[derive(Clone, Copy, Default)]
pub struct Focus<'a> {
    /// Keep every field of every object, and read this side of any unified diff.
    pub diff: Option<Side>,
    /// Dotted paths to keep beside those that the diagnosis reads.
    pub fields: &'a [&'a str],
    /// Objects of these kinds are kept exactly as they were written.
    pub verbatim: Option<&'a Kinds>,
    /// A file is left unopened if its collector's layout shows that it holds none of these kinds, and no log to keep.
    pub only: Option<&'a Kinds>,
    /// The logs whose text must be readable afterwards.
    pub kept_logs: Option<KeptLogs<'a>>,
    /// No rule is applied to logs and no errors are counted. Only how each starts and ends is noted.
    pub skims_logs: bool,
}

#[derive(Clone, Copy)]
pub struct KeptLogs<'a> {
    pub spool: &'a Spool,
    /// Empty for all.
    pub namespaces: &'a [String],
    /// How the pod's name starts.
    pub pod: &'a str,
}

impl KeptLogs<'_> {
    /// What a path leaves unsaid about the owner may turn out to be anything.
    fn may_include(&self, owner: &LogOwner) -> bool {
        let is_within = |namespace: &String| self.namespaces.is_empty() || self.namespaces.contains(namespace);
        owner.namespace.as_ref().is_none_or(is_within) && owner.pod.as_ref().is_none_or(|pod| pod.starts_with(self.pod))
    }
}

impl<'a> Focus<'a> {
    /// Whether to open a file that is known by its path alone.
    pub(super) fn opens(&self, place: &Place) -> bool {
        let Some(kinds) = self.only else { return true };
        match place.row {
            Row::List | Row::Objects(_) => may_hold(place, kinds),
            Row::Alerts | Row::EtcdHealth | Row::EtcdAlarms => kinds.custom,
            _ if place.is_log() => self.spool_for(Some(place)).is_some(),
            _ => true,
        }
    }

    pub(super) fn opens_no_log(&self) -> bool {
        self.only.is_some() && self.kept_logs.is_none()
    }

    /// Where the text of a file's logs goes, if it is wanted.
    pub(super) fn spool_for(&self, place: Option<&Place>) -> Option<&'a Spool> {
        let kept = self.kept_logs?;
        match place {
            Some(place) if place.is_log() && !kept.may_include(&place.owner) => None,
            Some(Place { row: Row::List | Row::Objects(_), .. }) => None,
            _ => Some(kept.spool),
        }
    }

    /// The kinds to keep verbatim, if this file could hold any of them.
    pub(super) fn verbatim_in(&self, place: &Place) -> Option<&'a Kinds> {
        self.verbatim.filter(|kinds| may_hold(place, kinds))
    }
}

fn may_hold(place: &Place, kinds: &Kinds) -> bool {
    let group = place.group.as_deref().map(|group| if group == "core" { "" } else { group });
    let group_of = |kind: &Kind| kind.resource().map(|resource| resource.group);
    let may_be = |kind: &Kind| {
        place.kind.is_none_or(|named| named == kind.as_str())
            && (group.is_none() || group == group_of(kind) || group == Some("extensions"))
    };
    // A custom resource may share its name with a built-in one, as Longhorn's nodes do. Only the group rules that out.
    let is_well_known = match place.kind.map(Kind::named) {
        Some(kind) => kind == Kind::Pod || group.is_some() && group == group_of(&kind),
        None => group == group_of(&Kind::CustomResourceDefinition),
    };
    kinds.known.iter().any(may_be) || kinds.custom && !is_well_known
}

#[test]
fn a_file_is_passed_over_only_if_its_path_rules_the_kind_out() {
    let holds = |path: &str, kinds: &Kinds| {
        may_hold(&crate::layout::by_marker(&crate::model::File::alone(path)).unwrap(), kinds)
    };
    let (nodes, custom) = (Kinds { known: vec![Kind::Node], custom: false }, Kinds { known: Vec::new(), custom: true });
    assert!(holds("cluster-scoped-resources/core/nodes/a.yaml", &nodes));
    assert!(!holds("cluster-scoped-resources/config.openshift.io/nodes.yaml", &nodes));
    assert!(!holds("namespaces/shop/core/events.yaml", &nodes));
    assert!(holds("yamls/namespaced/shop/longhorn.io/v1beta2/nodes.yaml", &custom));
}
