//! One small table for each collector.
//!
//! A collector is recognised by its *markers*: paths that nobody else would write. The folder in which a marker's
//! pattern starts is a root of that collector. Its *other* rows are too plain to mean anything elsewhere, and apply only
//! from such a root. The first row that matches wins. A file that no row names is known by its content, so a table needs
//! only what content cannot tell.

use super::Row::{self, *};

type Rows = &'static [(&'static str, Row)];

pub struct Collector {
    pub name: &'static str,
    pub markers: Rows,
    /// A pattern that ends in `**` covers all below that folder.
    pub others: Rows,
}

pub const MUST_GATHER: &str = "must-gather";
pub const INSIGHTS: &str = "Insights";
/// Its files are copied into every kind of dump, so they mark no root.
pub const KUBELET: &str = "kubelet";

const METRICS: Row = Skip("metrics, which no rule reads");
const DISCOVERY: Row = Skip("the kinds that the API offers, and no objects");
const AUDIT: Row = Skip(super::AUDIT_LOG);
const CONFIGURATION: Row = Skip("configuration, which says nothing of what happened");

pub const COLLECTORS: &[Collector] = &[
    Collector {
        name: MUST_GATHER,
        markers: &[
            ("namespaces/{namespace}/pods/{pod}/{container}/*/logs/previous*", PreviousLog),
            ("namespaces/{namespace}/pods/{pod}/{container}/*/logs/current*", Log),
            ("namespaces/{namespace}/pods/{pod}/{container}/*/logs/rotated/*", RotatedLog),
            ("namespaces/{namespace}/pods/{pod}/*.yaml", Objects(Some("Pod"))),
            ("namespaces/{namespace}/{group}/{kind}.yaml", List),
            ("namespaces/{namespace}/{group}/*/*.yaml", Objects(None)),
            ("cluster-scoped-resources/{group}/{kind}.yaml", List),
            ("cluster-scoped-resources/{group}/*/*.yaml", Objects(None)),
            ("host_service_logs/*/*", Log),
            ("nodes/{node}/*_logs_kubelet", Log),
            ("static-pods/*/{node}-termination.log", Log),
            ("etcd_info/endpoint_health.json", EtcdHealth),
            ("etcd_info/alarm_list.json", EtcdAlarms),
            ("monitoring/alerts.json", Alerts),
            ("monitoring/prometheus/rules.json", Alerts),
            ("audit_logs/*-apiserver/*", AUDIT),
            ("aggregated-discovery-api.yaml", DISCOVERY),
            ("aggregated-discovery-apis.yaml", DISCOVERY),
        ],
        others: &[
            ("nodes/{node}/dmesg", Log),
            ("nodes/*/sysinfo.log", OwnLog),
            ("nodes/{node}/**", Text),
            ("monitoring/**", Text),
            ("gather.logs", OwnLog),
            ("must-gather.logs", OwnLog),
        ],
    },
    Collector {
        name: "troubleshoot",
        markers: &[
            ("cluster-resources/pods/logs/*/*/*-logs-errors.log", Failure),
            ("cluster-resources/pods/logs/{namespace}/{pod}/{container}-previous.log", PreviousLog),
            ("cluster-resources/pods/logs/{namespace}/{pod}/{container}.log", Log),
            ("cluster-resources/{kind}-errors.json", Failure),
            ("cluster-resources/auth-cani-list/*", Skip("the collector's own permissions")),
            ("cluster-resources/image-pull-secrets/*/*", Skip("the names of registry users")),
            ("cluster-resources/groups.json", DISCOVERY),
            ("cluster-resources/resources.json", DISCOVERY),
            ("cluster-resources/{kind}/{namespace}.json", List),
            ("cluster-resources/{kind}.json", List),
        ],
        others: &[("analysis.json", OwnLog), ("version.yaml", OwnLog), ("execution-data/**", OwnLog)],
    },
    Collector {
        name: INSIGHTS,
        markers: &[
            ("config/pod/{namespace}/logs/{pod}/{container}_previous.log", PreviousLog),
            ("config/pod/{namespace}/logs/{pod}/{container}_current.log", Log),
            ("config/pod/{namespace}/logs/{pod}/*.log", Log),
            ("conditional/namespaces/{namespace}/pods/{pod}/containers/{container}/logs/*", Log),
            ("conditional/namespaces/{namespace}/pods/{pod}/containers/{container}/logs-previous/*", PreviousLog),
            ("conditional/namespaces/{namespace}/pods/*/*.json", Objects(Some("Pod"))),
            ("config/node/logs/{node}.log", Log),
            ("config/pod/{namespace}/*.json", Objects(Some("Pod"))),
            ("config/node/*.json", Objects(Some("Node"))),
            ("config/clusteroperator/*.json", Objects(Some("ClusterOperator"))),
            ("config/machineconfigpools/*.json", Objects(Some("MachineConfigPool"))),
            ("config/pdbs/{namespace}/*.json", Objects(Some("PodDisruptionBudget"))),
            ("insights-operator/gathers.json", OwnLog),
        ],
        others: &[
            ("config/configmaps/**", CONFIGURATION),
            ("insights-operator/*", OwnLog),
            ("config/metrics", METRICS),
        ],
    },
    Collector {
        name: "support-bundle-kit",
        markers: &[
            ("yamls/namespaced/{namespace}/v1/{kind}.yaml", List),
            ("yamls/namespaced/{namespace}/*/*/{kind}.yaml", List),
            ("yamls/cluster/v1/{kind}.yaml", List),
            ("yamls/cluster/*/*/{kind}.yaml", List),
            ("nodes/{node}.zip/*/logs/*", Log),
            ("bundleGenerationError.log", OwnLog),
        ],
        others: &[
            ("logs/{namespace}/{pod}/{container}.log.1", PreviousLog),
            ("logs/{namespace}/{pod}/{container}.log", Log),
            ("nodes/*.zip/*/configs/**", CONFIGURATION),
        ],
    },
    Collector {
        name: "crust-gather",
        markers: &[
            ("namespaces/{namespace}/v1/pod/{pod}/{container}/previous.log", PreviousLog),
            ("namespaces/{namespace}/v1/pod/{pod}/{container}/current.log", LogOrJournal),
            ("namespaces/{namespace}/v1/*/*.yaml", Objects(None)),
            ("namespaces/*/*/*/*.patch", Patch),
        ],
        others: &[("api.json", DISCOVERY), ("apis.json", DISCOVERY), ("version.yaml", OwnLog)],
    },
    Collector {
        name: KUBELET,
        markers: &[
            ("{namespace}_{pod}_{uid}/{container}/{run}.log", Log),
            ("{namespace}_{pod}_{uid}/{container}/{run}.log.*", RotatedLog),
            ("{pod}_{namespace}_{container}-{id}.log", Log),
        ],
        others: &[],
    },
    Collector {
        name: "kind",
        markers: &[("kind-version.txt", OwnLog)],
        others: &[("*/journal.log", Log), ("*/kubelet.log", Log), ("*/containerd.log", Log), ("*/inspect.json", Text)],
    },
    Collector {
        name: "sosreport",
        markers: &[
            ("*--namespace_{namespace}_logs_{pod}_-c_{container}", Log),
            ("*--namespace_{namespace}_logs_{pod}", Log),
            ("*get_-o_json_--namespace_{namespace}_{kind}", List),
            ("*--namespace_{namespace}_get_{kind}", List),
            ("sos_commands/kubernetes/*_config_view", CONFIGURATION),
            ("sos_commands/kubernetes/*_--raw_*", METRICS),
            ("sos_commands/*/*", Unknown),
            ("sos_logs/*", OwnLog),
            ("sos_reports/*", OwnLog),
        ],
        others: &[("var/log/audit/**", AUDIT), ("proc/**", Text), ("sys/**", Text)],
    },
    Collector {
        name: "Rancher's script",
        markers: &[
            ("{distribution}/podlogs/*-previous", PreviousLog),
            ("{distribution}/podlogs/*", Log),
            ("{distribution}/kubectl/version", Text),
            ("{distribution}/kubectl/*", Objects(None)),
            ("{distribution}/crictl/*", Text),
        ],
        others: &[
            ("systeminfo/dmesg", Log),
            ("systeminfo/*", Text),
            ("journald/*", Log),
            ("*/pod-manifests/*", Skip("a static pod's manifest, which says nothing of how the pod runs")),
        ],
    },
    Collector {
        name: "Prow",
        markers: &[
            ("pods/{namespace}_{pod}_{container}_previous.log", PreviousLog),
            ("pods/{namespace}_{pod}_{container}.log", Log),
            ("nodes/{node}/journal-previous", PreviousLog),
            ("nodes/{node}/journal", Log),
        ],
        others: &[("nodes/*/audit", AUDIT)],
    },
    Collector {
        name: "Velero",
        markers: &[
            ("resources/{kind}/namespaces/{namespace}/*.json", Objects(None)),
            ("resources/{kind}/*/namespaces/{namespace}/*.json", Objects(None)),
            ("resources/{kind}/cluster/*.json", Objects(None)),
        ],
        others: &[],
    },
    Collector {
        name: "EKS log collector",
        markers: &[
            ("kernel/dmesg.*", Log),
            ("var_log/messages", Log),
            ("kubelet/kubelet.log", Log),
            ("system/instance-id.txt", Text),
            // What the VPC CNI's own endpoints answer. `pods.json` is one of them, and holds no pods.
            ("ipamd/*.json", Text),
        ],
        others: &[("kubelet/kubeconfig.yaml", CONFIGURATION), ("system/**", Text), ("networking/**", Text)],
    },
];

/// What people tend to do where no collector is recognised. These give guesses, which the objects may overrule.
pub const BY_HAND: Rows = &[
    ("logs/{namespace}/{pod}/{container}.log.1", PreviousLog),
    ("logs/{namespace}/{pod}/{container}.log", Log),
    ("nodes/{node}/*", Unknown),
];

/// What other programs leave in any folder.
pub const CLUTTER: Rows = &[
    ("._*", Skip("macOS's record of another file")),
    (".DS_Store", Skip("macOS's record of a folder")),
    ("*.log.*.tmp", Skip("a rotated log that the kubelet was still compressing")),
    (".kubopsy-*", Skip("a working file of kubopsy")),
    ("event-filter.html", Skip("a page that repeats the events of the dump")),
];
