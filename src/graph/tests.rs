//! Each sort of edge, with a bystander that fails nearby in the same words.

use serde_json::{Value, json};

use crate::scenario::{Run, Scenario, ago, failed, object, owned, pod, service, warning, with};

fn ledger(run: Run) -> Scenario {
    Scenario::of([
        with(pod("ledger-0", run), "/status/podIP", json!("10.1.0.7")),
        service("ledger", "ledger", "10.96.0.7"),
    ])
}

#[test]
fn a_call_is_followed_by_any_form_of_its_address() {
    for address in
        ["ledger", "ledger.shop", "ledger.shop.svc.cluster.local", "10.96.0.7", "10.1.0.7", "ledger-0.ledger"]
    {
        let scenario = ledger(Run::OutOfMemory)
            .crash("till", &format!("dial tcp {address}:80: connect: connection refused"))
            .crash("mailer", "dial tcp 203.0.113.9:80: connect: connection refused");
        assert_eq!(scenario.incidents(), ["connect-refused mailer:", "oom-killed ledger-0: till"], "{address}");
    }
}

#[test]
fn a_name_means_the_service_of_the_callers_own_namespace() {
    let scenario = ledger(Run::OutOfMemory)
        .and([pod("lab/ledger-1", Run::Ready), service("lab/ledger", "ledger", "10.96.0.8")])
        .crash("lab/till", "dial tcp ledger:80: connect: connection refused");
    assert_eq!(scenario.incidents(), ["connect-refused till:", "oom-killed ledger-0:"]);
}

#[test]
fn an_error_with_no_address_is_about_what_the_pod_is_configured_with() {
    let settings = with(
        object("v1", "ConfigMap", "settings", json!({})),
        "/data",
        json!({"app.yaml": "store:\n  host: ledger\n"}),
    );
    let till = with(pod("till", Run::Crashing), "/spec/volumes", json!([{"configMap": {"name": "settings"}}]));
    let scenario = ledger(Run::OutOfMemory)
        .and([settings, till])
        .log("till", "fatal: connection refused")
        .crash("mailer", "connection refused");
    assert_eq!(scenario.incidents(), ["container-crashes mailer:", "oom-killed ledger-0: till"]);
    let report = scenario.report();
    assert_eq!(report.incidents[0].chain[0].text, "till calls Service ledger, which selects ledger-0");
}

#[test]
fn an_outside_host_and_localhost_are_said_to_be_so() {
    let title = |address: &str| {
        let report =
            Scenario::default().crash("till", &format!("dial tcp {address}: connect: connection refused")).report();
        report.incidents[0].title.to_string()
    };
    assert_eq!(title("mail.example.com:25"), "Connections to mail.example.com:25, outside the cluster, are refused");
    assert_eq!(title("127.0.0.1:25"), "Connections to localhost:25, in the pod itself, are refused");
    assert_eq!(title("10.20.0.9:25"), "Connections to 10.20.0.9:25 are refused");
}

fn policy(spec: Value) -> Value {
    object("networking.k8s.io/v1", "NetworkPolicy", "guard", spec)
}

#[test]
fn a_policy_is_blamed_only_if_no_rule_allows_the_call() {
    let from = |peer: Value, port: Value| json!({"podSelector": {"matchLabels": {"app": "ledger"}}, "ingress": [{"from": [peer], "ports": [port]}]});
    let (till, the_pods_port) = (json!({"podSelector": {"matchLabels": {"app": "till"}}}), json!({"port": 8080}));
    let namespace = |name| json!({"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": name}}});
    for (spec, blocks) in [
        (from(till.clone(), the_pods_port.clone()), false),
        (from(till.clone(), json!({"port": 80})), true),
        (from(till.clone(), json!({"port": 8000, "endPort": 9000})), false),
        (from(till.clone(), json!({"port": 8080, "protocol": "UDP"})), true),
        (from(json!({"podSelector": {"matchLabels": {"app": "web"}}}), the_pods_port.clone()), true),
        (from(namespace("shop"), the_pods_port.clone()), false),
        (from(namespace("lab"), the_pods_port.clone()), true),
        (from(json!({"namespaceSelector": {"matchLabels": {"team": "unknown"}}}), the_pods_port), false),
        (json!({"podSelector": {}, "policyTypes": ["Egress"]}), true),
        (json!({"podSelector": {}, "ingress": [{}]}), false),
        (json!({"podSelector": {"matchLabels": {"app": "web"}}}), false),
    ] {
        let scenario =
            ledger(Run::Ready).and([policy(spec.clone())]).crash("till", "dial tcp 10.96.0.7:80: i/o timeout");
        let expected = if blocks { "policy-blocks-call guard: till" } else { "connect-timeout till:" };
        assert_eq!(scenario.incidents(), [expected], "{spec}");
    }
}

#[test]
fn a_policy_that_is_newer_than_the_failures_is_not_their_cause() {
    let deny_all = with(policy(json!({"podSelector": {}})), "/metadata/creationTimestamp", json!(ago(0)));
    let till =
        with(pod("till", Run::Crashing), "/status/containerStatuses/0/lastState/terminated/finishedAt", json!(ago(9)));
    let scenario = ledger(Run::Ready).and([deny_all, till]).log("till", "fatal: dial tcp ledger:80: i/o timeout");
    assert_eq!(scenario.incidents(), ["connect-timeout till:"]);
}

#[test]
fn cluster_dns_explains_lookups_but_not_a_service_that_is_absent() {
    let dns = with(pod("kube-system/coredns-1", Run::OutOfMemory), "/metadata/labels", json!({"k8s-app": "kube-dns"}));
    let scenario = ledger(Run::Ready)
        .and([dns])
        .crash("till", "java.net.UnknownHostException: ledger")
        .crash("cart", "java.net.UnknownHostException: legder");
    assert_eq!(scenario.incidents(), ["dns-no-such-host cart:", "oom-killed coredns-1: till"]);
    assert!(scenario.report().incidents[0].title.starts_with("Cluster DNS is down: "));
}

#[test]
fn a_nodes_agent_explains_only_that_nodes_pods() {
    let agent = owned(pod("kube-system/net-x7k2p", Run::OutOfMemory), "DaemonSet", "net");
    let agent = with(agent, "/spec/volumes", json!([{"hostPath": {"path": "/etc/cni/net.d"}}]));
    let elsewhere = with(pod("cart", Run::Creating), "/spec/nodeName", json!("node-b"));
    let scenario = Scenario::of([agent, pod("till", Run::Creating), elsewhere]).crash("mailer", "bad template");
    assert_eq!(
        scenario.incidents(),
        ["container-crashes mailer:", "oom-killed net-x7k2p: till", "pod-not-starting cart:"]
    );
}

#[test]
fn a_webhook_leads_to_the_pods_behind_its_service() {
    let mut configuration =
        object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "gate", json!({}));
    configuration["webhooks"] =
        json!([{"name": "gate.example.com", "clientConfig": {"service": {"namespace": "shop", "name": "ledger"}}}]);
    let refused = warning(
        "Job",
        "lab/report",
        "FailedCreate",
        r#"failed calling webhook "gate.example.com": context deadline exceeded"#,
    );
    let report = ledger(Run::OutOfMemory).and([configuration, refused]).report();
    assert_eq!(report.incidents.len(), 1);
    assert!(report.incidents[0].title.starts_with("Admission webhook gate.example.com is down: "));
}

#[test]
fn references_lead_from_a_pod_through_custom_resources() {
    let scenario = Scenario::of([
        pod("till", Run::Creating),
        warning(
            "Pod",
            "till",
            "FailedMount",
            r#"MountVolume.SetUp failed for volume "tls" : secret "till-tls" not found"#,
        ),
        failed("Certificate", "till", json!({"secretName": "till-tls", "issuerRef": {"name": "house"}}), "not issued"),
        failed("Issuer", "house", json!({}), "the CA does not answer"),
        failed("Issuer", "other", json!({}), "it has no account"),
    ]);
    assert_eq!(scenario.incidents(), ["object-degraded house: till", "object-degraded other:"]);
}

#[test]
fn olm_leads_from_a_subscription_to_the_pod_of_its_operator() {
    let olm = |mut object: Value| {
        object["apiVersion"] = json!("operators.coreos.com/v1alpha1");
        object
    };
    let subscription = with(
        failed("Subscription", "books", json!({}), "not installed"),
        "/status/installPlanRef",
        json!({"name": "plan"}),
    );
    let plan = object("", "InstallPlan", "plan", json!({"clusterServiceVersionNames": ["books.v2"]}));
    let version = failed("ClusterServiceVersion", "books.v2", json!({}), "its deployment is not ready");
    let owner =
        json!([{"apiVersion": "operators.coreos.com/v1alpha1", "kind": "ClusterServiceVersion", "name": "books.v2"}]);
    let deployment =
        with(object("apps/v1", "Deployment", "books", json!({"replicas": 1})), "/metadata/ownerReferences", owner);
    let replica_set = owned(object("apps/v1", "ReplicaSet", "books-1", json!({})), "Deployment", "books");
    let operator = owned(pod("books-1-x7k2p", Run::OutOfMemory), "ReplicaSet", "books-1");
    let scenario = Scenario::of([subscription, plan, version].map(olm)).and([deployment, replica_set, operator]);
    assert_eq!(
        scenario.crash("mailer", "bad template").incidents(),
        ["container-crashes mailer:", "oom-killed books-1-x7k2p:"]
    );
}

#[test]
fn a_release_leads_to_the_workload_that_it_says_it_waits_for() {
    let scenario = Scenario::of([
        object("apps/v1", "StatefulSet", "ledger", json!({"replicas": 1})),
        owned(pod("ledger-0", Run::OutOfMemory), "StatefulSet", "ledger"),
        failed(
            "Release",
            "flux/books",
            json!({}),
            "timeout waiting for: [StatefulSet/shop/ledger status: 'InProgress']",
        ),
        failed("Release", "flux/mail", json!({}), "its chart was not found"),
    ]);
    assert_eq!(scenario.incidents(), ["object-degraded mail:", "oom-killed ledger-0:"]);
}
