//! One small table for each collector. The first row that matches a path wins.
//!
//! A file that no row names is recognised by its content, so a table needs only what content cannot tell.

use super::Row::{self, *};

pub const COLLECTORS: &[&[(&str, Row)]] = &[
    CLUTTER,
    MUST_GATHER,
    TROUBLESHOOT,
    INSIGHTS,
    BUNDLE_KIT,
    CRUST_GATHER,
    KUBELET,
    SOSREPORT,
    RANCHER,
    PROW,
    VELERO,
    EKS,
    CLUSTER_INFO,
    BY_HAND,
];

const CLUTTER: &[(&str, Row)] = &[("._*", Skip), (".DS_Store", Skip), ("*.tmp", Skip), ("*.html", Skip)];

const MUST_GATHER: &[(&str, Row)] = &[
    ("namespaces/{namespace}/pods/{pod}/{container}/*/logs/previous*", PreviousLog),
    ("namespaces/{namespace}/pods/{pod}/{container}/*/logs/current*", Log),
    ("namespaces/{namespace}/pods/{pod}/{container}/*/logs/rotated/*", RotatedLog),
    ("namespaces/{namespace}/pods/{pod}/*.yaml", Objects("Pod")),
    ("namespaces/{namespace}/core/configmaps.yaml", Bulky("ConfigMap")),
    ("namespaces/{namespace}/core/secrets.yaml", Bulky("Secret")),
    ("namespaces/{namespace}/core/configmaps/*", Bulky("ConfigMap")),
    ("namespaces/{namespace}/core/secrets/*", Bulky("Secret")),
    ("cluster-scoped-resources/*/customresourcedefinitions/*", Bulky("CustomResourceDefinition")),
    ("cluster-scoped-resources/*/machineconfigs/*", Bulky("MachineConfig")),
    ("cluster-scoped-resources/*/apirequestcounts/*", Bulky("APIRequestCount")),
    ("namespaces/*/*/imagestreams.yaml", Bulky("ImageStream")),
    ("namespaces/*/*/endpointslices.yaml", Bulky("EndpointSlice")),
    ("namespaces/*/*/servicemonitors/*", Bulky("ServiceMonitor")),
    ("namespaces/*/*/prometheusrules/*", Bulky("PrometheusRule")),
    ("namespaces/{namespace}/*/{kind}.yaml", List),
    ("host_service_logs/*/*", Log),
    ("nodes/{node}/*_logs_kubelet", Log),
    ("nodes/{node}/dmesg", Log),
    ("static-pods/*/{node}-termination.log", Log),
    ("timestamp", CaptureTime),
    ("etcd_info/endpoint_health.json", EtcdHealth),
    ("etcd_info/alarm_list.json", EtcdAlarms),
    ("monitoring/alerts.json", Alerts),
    ("monitoring/prometheus/rules.json", Alerts),
    ("monitoring/prometheus/*/*.json", Skip),
    ("audit_logs/*/*", Skip),
    ("api_priority_and_fairness/*", Skip),
    ("aggregated-discovery-*.yaml", Skip),
    ("gather.logs", Skip),
    ("must-gather.logs", Skip),
    ("sysinfo.log", Skip),
    ("sysinfo.tgz", Skip),
];

const TROUBLESHOOT: &[(&str, Row)] = &[
    ("cluster-resources/pods/logs/*/*/*-logs-errors.log", Failure),
    ("cluster-resources/pods/logs/{namespace}/{pod}/{container}-previous.log", PreviousLog),
    ("cluster-resources/pods/logs/{namespace}/{pod}/{container}.log", Log),
    ("cluster-resources/*-errors.json", Failure),
    ("cluster-resources/auth-cani-list/*", Skip),
    ("cluster-resources/image-pull-secrets/*/*", Skip),
    ("cluster-resources/groups.json", Skip),
    ("cluster-resources/resources.json", Skip),
    ("cluster-resources/{kind}/{namespace}.json", List),
    ("cluster-resources/{kind}.json", List),
];

const INSIGHTS: &[(&str, Row)] = &[
    ("config/pod/{namespace}/logs/{pod}/{container}_previous.log", PreviousLog),
    ("config/pod/{namespace}/logs/{pod}/{container}_current.log", Log),
    ("config/pod/{namespace}/logs/{pod}/*.log", Log),
    ("namespaces/{namespace}/pods/{pod}/containers/{container}/logs/*", Log),
    ("namespaces/{namespace}/pods/{pod}/containers/{container}/logs-previous/*", PreviousLog),
    ("config/node/logs/{node}.log", Log),
    ("config/pod/{namespace}/*.json", Objects("Pod")),
    ("conditional/namespaces/{namespace}/pods/*/*.json", Objects("Pod")),
    ("config/node/*.json", Objects("Node")),
    ("config/version.json", Objects("ClusterVersion")),
    ("config/clusteroperator/*.json", Objects("ClusterOperator")),
    ("config/machineconfigpools/*.json", Objects("MachineConfigPool")),
    ("config/pdbs/{namespace}/*.json", Objects("PodDisruptionBudget")),
    ("config/configmaps/*/*/*", Skip),
    ("config/clusteroperator/*/*/*.json", Skip),
    ("insights-operator/*.json", Skip),
];

const BUNDLE_KIT: &[(&str, Row)] = &[
    ("yamls/namespaced/{namespace}/v1/{kind}.yaml", List),
    ("yamls/namespaced/{namespace}/*/*/{kind}.yaml", List),
    ("nodes/{node}.zip/*/logs/*", Log),
    ("nodes/*.zip/*/configs/*/*", Skip),
    ("metadata.yaml", CaptureTime),
    ("bundleGenerationError.log", Skip),
];

const CRUST_GATHER: &[(&str, Row)] = &[
    ("namespaces/{namespace}/v1/pod/{pod}/{container}/previous.log", PreviousLog),
    ("namespaces/{namespace}/v1/pod/{pod}/{container}/current.log", Log),
    ("namespaces/*/*/*/*.patch", Patch),
    ("collected.timestamp", CaptureTime),
];

/// `/var/log/pods` and `/var/log/containers`, wherever kind, sosreport or the EKS collector put them.
const KUBELET: &[(&str, Row)] = &[
    ("{namespace}_{pod}_{uid}/{container}/{run}.log", Log),
    ("{namespace}_{pod}_{uid}/{container}/{run}.log.*", RotatedLog),
    ("{pod}_{namespace}_{container}-{id}.log", Log),
    ("{node}/journal.log", Journal),
    ("{node}/kubelet.log", Journal),
    ("{node}/containerd.log", Journal),
];

const SOSREPORT: &[(&str, Row)] = &[
    ("*--namespace_{namespace}_logs_{pod}_-c_{container}", Log),
    ("*--namespace_{namespace}_logs_{pod}", Log),
    ("*get_-o_json_--namespace_{namespace}_{kind}", List),
    ("*--namespace_{namespace}_get_{kind}", List),
    ("*_config_view", Skip),
    ("*_--raw_*", Skip),
    ("sos_commands/date/date_--utc", CaptureTime),
    ("sos_logs/*", Skip),
    ("sos_reports*", Skip),
];

const RANCHER: &[(&str, Row)] = &[
    ("systeminfo/date", CaptureTime),
    ("systeminfo/*", Skip),
    ("podlogs/*-previous", PreviousLog),
    ("podlogs/*", Log),
    ("journald/*", Log),
    ("pod-manifests/*", Skip),
];

const PROW: &[(&str, Row)] = &[
    ("pods/{namespace}_{pod}_{container}_previous.log", PreviousLog),
    ("pods/{namespace}_{pod}_{container}.log", Log),
    ("nodes/{node}/journal*", Log),
    ("nodes/*/audit", Skip),
    ("nodes/*/heap", Skip),
];

const VELERO: &[(&str, Row)] = &[
    ("resources/{kind}/namespaces/{namespace}/*.json", Objects("")),
    ("resources/{kind}/*/namespaces/{namespace}/*.json", Objects("")),
    ("resources/{kind}/cluster/*.json", Objects("")),
];

const EKS: &[(&str, Row)] = &[("kernel/dmesg.*", Log), ("var_log/messages", Log)];

const CLUSTER_INFO: &[(&str, Row)] = &[("{namespace}/{pod}/logs.txt", Sections)];

/// Rows so loose that they come last.
const BY_HAND: &[(&str, Row)] = &[
    ("logs/{namespace}/{pod}/{container}.log.1", PreviousLog),
    ("logs/{namespace}/{pod}/{container}.log", Log),
    ("audit.log", Skip),
    ("audit-2*.log", Skip),
    ("events/{namespace}.json", Objects("Event")),
    ("nodes/{node}/*", Sections),
];
