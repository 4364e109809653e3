//! A rule as it is written. `docs/rules.md` is the manual; the JSON Schema comes from these types.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::model::{Confidence, Kind, Severity};
use crate::parse::record::Level;

/// A file of kubopsy rules.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "`rules:` with the list of rules beneath it")]
pub struct RuleFile {
    /// The rules.
    pub rules: Vec<RuleSpec>,
}

/// One rule.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleSpec {
    /// A stable name, such as `dns-timeout`.
    pub id: String,
    /// The cause in one line, as a template.
    pub title: String,
    /// How much it matters.
    pub severity: Severity,
    /// A regex over messages or fields.
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Match>,
    /// Messages in an order of time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sequence: Option<Sequence>,
    /// A built-in comparison of objects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<String>,
    /// An expression that must hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
    /// The kinds of object that the rule is about; any by default.
    #[serde(default, deserialize_with = "one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<String>,
    /// The part that its findings play in an incident.
    #[serde(default)]
    pub role: Role,
    /// How firmly a match shows the cause.
    #[serde(default)]
    pub confidence: Confidence,
    /// Whether a match is an incident even on a healthy object.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_healthy: Option<bool>,
    /// The object at fault, as a template for `Kind/name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blames: Option<String>,
    /// What a match shows that the subject could not reach. Trouble found there becomes the cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: Option<Need>,
    /// Where findings in several workloads are one fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared: Option<Shared>,
    /// More general rules, whose findings on the same container this one drops.
    #[serde(default, deserialize_with = "one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<String>,
    /// Other findings that this one accounts for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub explains: Vec<Explains>,
    /// Why it happens.
    pub explanation: Option<String>,
    /// What to try, as a template.
    pub remedy: Option<String>,
    /// Further reading, as `http` or `https` addresses.
    #[serde(default, deserialize_with = "one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<String>,
    /// What `kubopsy rules test` runs.
    #[serde(default)]
    pub examples: Examples,
}

/// A regex, and where to look.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Match {
    /// `log`, `log.container`, `log.node`, `log.previous`, `log.current`, `record`, `event`, `status`, `condition` or `object.<path>`.
    #[serde(rename = "in", deserialize_with = "one_or_many")]
    pub sources: Vec<String>,
    /// Named captures become variables.
    pub regex: String,
    /// Text that matches this is passed over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unless: Option<String>,
    /// A line that declares a lower level than this is passed over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// The fewest matches that make a finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_count: Option<u64>,
}

/// Messages that follow one another.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sequence {
    /// What all the steps must come from. It is the finding's subject.
    pub by: By,
    /// The most time from one step to the next, such as `90s` or `2m`.
    pub within: String,
    /// Two or more, in order.
    pub steps: Vec<Step>,
}

/// What the steps of a sequence have in common.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum By {
    /// One container.
    Container,
    /// One pod.
    Pod,
    /// One node, and the pods on it.
    Node,
    /// Nothing but the cluster.
    Cluster,
}

impl By {
    /// That of a finding's subject, where it is an object.
    pub(crate) fn kind(self) -> Option<Kind> {
        match self {
            By::Container | By::Pod => Some(Kind::Pod),
            By::Node => Some(Kind::Node),
            By::Cluster => None,
        }
    }
}

/// One step of a sequence.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// As in `match`, but for `object.<path>`, which has no time.
    #[serde(rename = "in", deserialize_with = "one_or_many")]
    pub sources: Vec<String>,
    /// A capture that every step names must be the same in all of them.
    pub regex: String,
    /// Text that matches this is passed over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unless: Option<String>,
    /// A line that declares a lower level than this is passed over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// It must not follow. Only the last step may be absent.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub absent: bool,
}

impl From<&Step> for Match {
    fn from(step: &Step) -> Match {
        let Step { sources, regex, unless, level, .. } = step.clone();
        Match { sources, regex, unless, level, min_count: None }
    }
}

/// The part that a finding plays in an incident.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It leads an incident.
    #[default]
    Cause,
    /// It folds under a cause, and leads only if there is none.
    Symptom,
    /// It leads only if it explains another finding.
    Suspect,
    /// It makes no finding. A message that it matches is never taken for the cause of a fault that no rule knows.
    Harmless,
}

/// What a finding's subject could not reach.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Need {
    /// The Service, pod or host that its message names, or that its container is configured with.
    Service,
    /// What its spec refers to.
    Reference,
    /// A DNS server.
    Dns,
    /// The backend of the admission webhook that its message names.
    Webhook,
    /// The backend of the aggregated API that its message names.
    AggregatedApi,
    /// The API server.
    ApiServer,
    /// etcd.
    Etcd,
    /// Its node's agent of the CSI driver that its message names.
    CsiDriver,
    /// Its node's network agent.
    Cni,
}

/// Where findings in several workloads are one fault.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Shared {
    /// On one node.
    Node,
    /// Anywhere, if they say the same and agree in time.
    Cluster,
}

/// A link from a cause to what it accounts for.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Explains {
    /// Rule ids, or prefixes such as `pull-*`.
    #[serde(deserialize_with = "one_or_many")]
    pub rules: Vec<String>,
    /// How the two must be related.
    pub via: Via,
}

/// How a cause and what it explains are related.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    /// The same object, or one that depends on it.
    Object,
    /// The same node.
    Node,
    /// The same namespace.
    Namespace,
    /// Anywhere.
    Cluster,
    /// What calls the cause's object, by a Service or an address.
    Calls,
    /// What mounts the cause's object, or refers to it in its spec.
    Uses,
    /// What needs the cause's object by any path through the graph.
    Graph,
}

impl Via {
    pub(crate) fn is_an_edge(self) -> bool {
        matches!(self, Via::Calls | Via::Uses | Via::Graph)
    }
}

/// Input on which a rule must fire, and input on which it must not.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Examples {
    /// Each must yield a finding.
    pub fires: Vec<Example>,
    /// None may.
    pub quiet: Vec<Example>,
}

/// One input to a rule.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "an example is a string (quote it if it holds \": \"), or a map with the key `dump`, or with `line` and `times`"
)]
pub enum Example {
    /// A line of the rule's first source.
    Line(String),
    /// Such a line several times, for a rule with `min_count`.
    Repeated {
        /// The line.
        line: String,
        /// How often it comes.
        times: u16,
    },
    /// A miniature dump.
    Dump {
        /// Text in any form that kubopsy reads.
        dump: String,
        /// The rule that must lead the first incident.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        leads: Option<String>,
        /// Objects, each as `Kind/name`, that must be in some incident, and in none with this rule's findings.
        #[serde(default, deserialize_with = "one_or_many", skip_serializing_if = "Vec::is_empty")]
        apart: Vec<String>,
    },
}

/// People write `in: log` as readily as `in: [log]`.
fn one_or_many<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a name, or a list of names")]
    enum Names {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Names::deserialize(from)? {
        Names::One(name) => vec![name],
        Names::Many(names) => names,
    })
}
