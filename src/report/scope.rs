//! What `-n` and `--since` leave in a report.

use super::Scope;
use crate::Options;
use crate::detect::Observation;
use crate::model::{Kind, Ref, Text};

impl Scope {
    pub(crate) fn of(options: &Options) -> Scope {
        let namespaces = options.namespaces.iter().map(|name| Text::name(name)).collect();
        Scope { namespaces, since: options.since, until: options.until }
    }

    pub(crate) fn holds_namespace(&self, namespace: Option<&str>) -> bool {
        self.namespaces.is_empty() || self.namespaces.iter().any(|wanted| Some(wanted.as_str()) == namespace)
    }

    pub(crate) fn holds(&self, id: &Ref) -> bool {
        self.holds_namespace(if id.kind == Kind::Namespace { Some(&id.name) } else { id.namespace() })
    }

    /// What still held at the capture stays.
    pub(crate) fn drop_what_was_over(&self, observations: &mut Vec<Observation>) {
        if let Some(since) = self.since {
            observations
                .retain(|observation| observation.is_active() || observation.last.is_none_or(|last| last >= since));
        }
    }
}
