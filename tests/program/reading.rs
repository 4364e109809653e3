//! Everything that is there is read, whatever its place, and nothing unread passes for healthy.

use std::io::Write;

use serde_json::{Value, json};

use crate::support::*;

const REFUSED: &str = "2026-03-04T09:59:59Z FATAL pq: password authentication failed for user \"shop\"\n";
const NODES: &str = "NAME     STATUS   ROLES    AGE   VERSION\nnode-a   Ready    <none>   9d    v1.34.0\n";

fn files(dump: &str) -> Vec<String> {
    let table = run(&[dump, "--table", "files"]).out;
    table.lines().skip(1).map(|row| row.strip_prefix(dump).unwrap().trim_start_matches(['/', '!']).to_owned()).collect()
}

fn secret(name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name, "namespace": "shop", "uid": name}})
}

#[test]
fn a_must_gathers_secrets_decide_whether_one_is_absent() {
    let mut waiting =
        pod("web", json!({"restartCount": 0, "state": {"waiting": {"reason": "CreateContainerConfigError"}}}));
    waiting["spec"]["containers"][0]["envFrom"] = json!([{"secretRef": {"name": "login"}}]);
    for (held, cause) in
        [("other", "active reference-secret-absent login"), ("login", "active container-not-created web")]
    {
        let dump = Folder::new();
        dump.write("namespaces/shop/core/pods.yaml", list([waiting.clone()]));
        dump.write("namespaces/shop/core/secrets.yaml", list([secret(held)]));
        assert_eq!(causes(&report(&[&dump.path("")])), [cause]);
    }
}

#[test]
fn every_file_has_a_row() {
    let dump = Folder::new();
    dump.write("d/timestamp", "2026-03-04 10:42:00 +0000 UTC\n");
    dump.write("d/namespaces/shop/core/pods.yaml", "apiVersion: v1\nitems: []\nkind: PodList\n");
    dump.write("d/namespaces/shop/pods/web/app/app/logs/current.log", "up\n");
    dump.write("d/namespaces/shop/pods/web/app/app/logs/previous.log", "");
    dump.write("d/more.zip", zip("notes", b"hello\n"));
    dump.write("d/core", b"\x7fELF\x02\x01\x01\0\0\0");
    let rows: Vec<String> = files(&dump.path("d"));
    let read_as: Vec<String> = rows.iter().map(|row| row.split(',').step_by(2).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        read_as,
        [
            "core skipped",
            "more.zip text",
            "more.zip!notes text",
            "namespaces/shop/core/pods.yaml objects",
            "namespaces/shop/pods/web/app/app/logs/current.log log",
            "namespaces/shop/pods/web/app/app/logs/previous.log skipped",
            "timestamp collector",
        ]
    );
    assert_eq!(rows[0], "core,10,skipped,it is binary data");
}

#[test]
fn neither_the_folders_around_a_dump_nor_naming_its_files_changes_a_conclusion() {
    for place in ["pod-manifests", "podlogs", "systeminfo", "logs/77/case", "nodes/77", "namespaces/77/case"] {
        let top = Folder::new();
        let pods = top.write(&format!("{place}/pods.json"), list([crashing("web-0", 1, "Error"), healthy("db-0")]));
        let log = top.write(&format!("{place}/web-0.previous.log"), REFUSED);
        for args in [vec![top.path("")], vec![top.path(place)], vec![pods, log]] {
            let report = report(&args.iter().map(String::as_str).collect::<Vec<_>>());
            assert_eq!(causes(&report), ["active database-login-refused web-0"], "{args:?}");
            assert_eq!(columns(&report["containers"], "pod"), ["db-0", "web-0"]);
        }
    }
}

#[test]
fn an_earlier_report_in_the_dump_is_no_evidence() {
    let dump = Folder::new();
    dump.write("pods.json", list([healthy("web")]));
    run(&[SHOP, "--out-dir", &dump.path("out")]);
    let report = report(&[&dump.path("")]);
    assert_eq!((causes(&report), columns(&report["gaps"], "reason")), (vec![], vec![]));
}

#[test]
fn a_file_that_should_hold_objects_and_does_not_is_damaged() {
    for (name, content) in [
        ("objects.yaml", ""),
        ("pods.txt", ""),
        ("pods.json", "{\"message\": \"Unauthorized\"}"),
        ("all.json", "Unable to connect to the server: dial tcp 192.0.2.1:6443: i/o timeout\n"),
        ("all.yaml", "sh: kubectl: not found\n"),
        ("deployments.txt", "Error from server (Forbidden): deployments.apps is forbidden\n"),
        ("session.txt", "$ kubectl get pods\nerror: You must be logged in to the server (Unauthorized)\n"),
        ("bundle.tgz", ""),
        ("bundle.zip", "<!DOCTYPE html>\n<title>Sign in</title>\n"),
        ("cluster-resources/pods-errors.json", "[\"pods is forbidden\"]"),
    ] {
        let dump = Folder::new();
        dump.write("nodes.txt", NODES);
        let file = dump.write(name, content);
        let run = run(&[&dump.path(""), "-o", "json", "--fail-on", "critical"]);
        assert_eq!(
            (run.code, &columns(&run.json()["gaps"], "kind file")[0]),
            (3, &format!("damaged {file}")),
            "{name}"
        );
    }
}

#[test]
fn a_file_that_rightly_holds_nothing_is_not() {
    for (name, content) in [
        ("values.yaml", "replicas: 2\n"),
        ("ingresses.txt", ""),
        ("pods.txt", "No resources found in shop namespace.\n"),
        ("routes.yaml", "error: the server doesn't have a resource type \"routes\"\n"),
        ("ipamd/pods.json", "{\"AvailableCommands\": []}"),
        ("app.log", "status: failed: no answer\n[{broken\n"),
    ] {
        let dump = Folder::new();
        dump.write("nodes.txt", NODES);
        dump.write(name, content);
        assert_eq!(run(&[&dump.path(""), "--fail-on", "critical"]).code, 0, "{name}");
    }
}

#[test]
fn a_container_that_never_restarted_leaves_no_gap() {
    let error = "Error from server (BadRequest): previous terminated container \"app\" in pod \"web\" not found\n";
    for name in ["rke2/podlogs/shop-web-previous", "web.previous.log"] {
        let dump = Folder::new();
        dump.write("pods.json", list([healthy("web")]));
        dump.write(name, error);
        assert_eq!(report(&[&dump.path("")])["gaps"], json!([]), "{name}");
    }
}

#[test]
fn a_column_that_is_absent_is_unknown() {
    let nodes = paste("$ kubectl get nodes -o custom-columns=NAME:.metadata.name,ZONE:.x\nNAME   ZONE\nn1     a\n");
    assert_eq!((causes(&nodes), columns(&nodes["objects"], "name health")), (vec![], vec!["n1 unknown".to_owned()]));
    let pods = paste(
        "NAME    READY        RESTARTS   REASON\nweb-0   true,false   0,7        CrashLoopBackOff\ndb-0    true         0          <none>\n",
    );
    assert_eq!(causes(&pods), ["active pod-crashing web-0"]);
    assert_eq!(columns(&pods["containers"], "pod ready restart_count"), ["db-0 true 0", "web-0 false 7"]);
}

#[test]
fn a_log_is_not_lost_to_how_it_starts() {
    for opening in [
        "\0".repeat(300_000),
        "{\"status\":\"starting\"}\n".into(),
        "state: booting\n".into(),
        "{\"kind\":\"boot\"}\n".into(),
    ] {
        let dump = Folder::new();
        dump.write("pods.json", list([crashing("web-0", 1, "Error"), crashing("db-0", 137, "OOMKilled")]));
        dump.write("web-0.previous.log", opening + REFUSED);
        assert!(causes(&report(&[&dump.path("")])).contains(&"active database-login-refused web-0".to_owned()));
    }
}

#[test]
fn a_namespace_is_not_found_inside_anothers_name() {
    let in_namespace = |namespace: &str| {
        let mut pod = crashing("web-0", 1, "Error");
        pod["metadata"]["namespace"] = json!(namespace);
        pod
    };
    let dump = Folder::new();
    dump.write("pods.json", list(["test", "pre-test", "loadtest"].map(in_namespace)));
    for namespace in ["test", "pre-test", "loadtest"] {
        dump.write(&format!("{namespace}/web-0.log"), format!("lost {namespace}\n"));
    }
    let rules = Folder::new();
    let report =
        report(&[&dump.path(""), "--no-builtin-rules", "--rules", &rules.rule("lost (?P<what>.*)", "{{ what }}")]);
    assert_eq!(
        columns(&report["findings"], "title subject/namespace"),
        ["loadtest loadtest", "pre-test pre-test", "test test"]
    );
}

fn tar_of(add: impl FnOnce(&mut tar::Builder<Vec<u8>>)) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    append(&mut archive, "d/pods.json", list([crashing("web-0", 1, "Error")]).as_bytes());
    add(&mut archive);
    archive.into_inner().unwrap()
}

fn append(archive: &mut tar::Builder<Vec<u8>>, name: &str, bytes: &[u8]) {
    let mut header = tar::Header::new_gnu();
    header.set_size(bytes.len() as u64);
    archive.append_data(&mut header, name, bytes).unwrap();
}

#[test]
fn linked_sparse_and_padded_archives_are_read_whole() {
    const LOG: &str = "d/namespaces/shop/pods/web-0/app/app/logs/previous.log";
    let linked = tar_of(|archive| {
        append(archive, "d/namespaces/shop/pods/old/app/app/logs/previous.log", REFUSED.as_bytes());
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(tar::EntryType::Link);
        header.set_size(0);
        archive.append_link(&mut header, LOG, "d/namespaces/shop/pods/old/app/app/logs/previous.log").unwrap();
    });
    let sparse = tar_of(|archive| {
        archive.append_pax_extensions([("GNU.sparse.major", &b"1"[..]), ("GNU.sparse.name", LOG.as_bytes())]).unwrap();
        let mut content = format!("1\n1048576\n{}\n", REFUSED.len()).into_bytes();
        content.resize(512, 0);
        append(archive, "d/GNUSparseFile.0/x", &[&content, REFUSED.as_bytes()].concat());
    });
    let padded = [gzip(&linked), vec![0; 9000]].concat();
    let mut bzipped = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let method = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Bzip2);
    bzipped.start_file("a.tar", method).unwrap();
    bzipped.write_all(&sparse).unwrap();
    for bytes in [linked, sparse, padded, bzipped.finish().unwrap().into_inner()] {
        let report = paste(bytes);
        assert_eq!(causes(&report), ["active database-login-refused web-0"]);
        assert!(!columns(&report["gaps"], "kind").contains(&"damaged".to_owned()), "{}", report["gaps"]);
    }
}

#[test]
fn a_tar_that_is_cut_anywhere_is_damaged_and_gives_only_whole_objects() {
    let nodes = tar("nodes.txt", NODES.as_bytes());
    let pod = serde_yaml::to_string(&healthy("web")).unwrap();
    let whole = [&nodes[..1024], &tar("web.yaml", pod.as_bytes())].concat();
    for length in [1024, 1536, 1536 + pod.find("status:").unwrap(), 1536 + pod.len() - 1] {
        let run = run_with(&["-", "-o", "json", "--fail-on", "error"], &whole[..length]);
        assert_eq!((run.code, columns(&run.json()["objects"], "name")), (3, vec!["node-a".to_owned()]), "{length}");
    }
}

#[test]
fn evidence_cites_the_line_that_says_it() {
    let waiting = json!({"reason": "ErrImagePull", "message": "toomanyrequests: slow down"});
    let pods = json!({"apiVersion": "v1", "kind": "List", "items": [
        healthy("db"), crashing("cache", 137, "OOMKilled"), pod("web", json!({"state": {"waiting": waiting}}))]});
    let described = "Name: cache\nNamespace: shop\nContainers:\n  app:\n    State: Waiting\n      Reason: CrashLoopBackOff\n    Last State: Terminated\n      Reason: OOMKilled\n      Exit Code: 137\n\
        Name: web\nNamespace: shop\nContainers:\n  app:\n    State: Waiting\n      Reason: ErrImagePull\n      Message: toomanyrequests: slow down\n";
    for text in [format!("{pods:#}"), serde_yaml::to_string(&pods).unwrap(), described.to_owned()] {
        let report = paste(format!("Seen today\n\n{text}"));
        for (rule, word, quoted) in [("oom-killed", "OOMKilled", false), ("pull-rate-limited", "toomanyrequests", true)]
        {
            let incident = report["incidents"].as_array().unwrap().iter().find(|incident| incident["rule"] == rule);
            let evidence = &incident.unwrap()["evidence"][0];
            let line = text.lines().nth(evidence["line"].as_u64().unwrap() as usize - 3).unwrap();
            assert!(line.contains(word) && evidence["quoted"] == quoted, "{evidence} cites {line}");
        }
    }
}

/// The exit code of a healthy dump that also holds this file.
fn exit_with(name: &str, content: &str) -> i32 {
    let dump = Folder::new();
    dump.write("all.json", list([healthy("db-0")]));
    dump.write(name, content);
    run(&[&dump.path(""), "--fail-on", "error"]).code
}

#[test]
fn a_single_object_that_is_cut_short_is_damaged() {
    let top = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web-0\n  uid: a1\nspec:\n  nodeName: node-a\n";
    let whole = format!("{top}status:\n  hostIP: 192.0.2.1\n  phase: Succeeded");
    assert_eq!(exit_with("web.yaml", top), 3);
    assert_eq!(exit_with("web.yaml", &format!("{top}status:\n  hostIP: 192.")), 3);
    assert_eq!(exit_with("web.yaml", &whole), 0, "only the line break is missing");
    assert_eq!(exit_with("web.yaml", &format!("{top}  # ...")), 0, "an excerpt");
    assert_eq!(exit_with("web.yaml", top.replace("  uid: a1\n", "").trim_end()), 0, "a manifest");
}

#[test]
fn a_collection_that_failed_is_damaged() {
    let status =
        r#"{"kind":"Status","apiVersion":"v1","metadata":{},"status":"Failure","message":"no","reason":"Forbidden"}"#;
    assert_eq!(exit_with("cluster.json", status), 3);
    assert_eq!(exit_with("cluster.json", &status.replace("Forbidden", "NotFound")), 0);
    assert_eq!(exit_with("app.log", &format!("asking the API\n{status}\n")), 0);
    assert_eq!(exit_with("kubectl_get_nodes_-o_wide.txt", ""), 3);
    assert_eq!(exit_with("oc-get-pods-A.out", "Unable to connect to the server: EOF\n"), 3);
    assert_eq!(exit_with("kubectl_get_pods_-n_idle.txt", ""), 0);
}

#[test]
fn what_is_only_named_after_a_kind_is_no_damage() {
    assert_eq!(exit_with("deployments.txt", "deployment.apps/web\ndeployment.apps/db\n"), 0);
    assert_eq!(exit_with("jobs.json", "{\"job\":1,\"took\":3}\n{\"job\":2,\"took\":5}\n"), 0);
    let template = "apiVersion: v1\nkind: Service\nmetadata:\n  name: {{ .Release.Name }}\n  {{- with .Values.a }}\n";
    assert_eq!(exit_with("chart/service.yaml", template), 0);
    assert_eq!(exit_with("chart/service.yaml", &format!("{{{{- if .Values.on }}}}\n{template}")), 0);
    assert_eq!(exit_with("pods.json", "{\"error\":\"denied\"}\n"), 3);
}

#[test]
fn a_whole_number_may_be_written_as_a_float() {
    let text = list([crashing("web-0", 1, "Error")]).replace("\"restartCount\": 4", "\"restartCount\": 4.0");
    assert_eq!(columns(&paste(text)["containers"], "restart_count"), ["4"]);
}

#[test]
fn pods_in_a_wrapping_that_is_not_understood_are_no_all_clear() {
    let table = "NAME   READY   STATUS             RESTARTS   AGE\nweb-0  0/1     CrashLoopBackOff   6          12m\n";
    let export = serde_json::json!([{"type": "message", "text": table}]).to_string();
    for text in [export, list([crashing("web-0", 1, "Error")]).replace('"', "&quot;")] {
        let dump = Folder::new();
        dump.write("healthy.json", list([healthy("db-0")]));
        dump.write("paste.txt", &text);
        assert_eq!(run(&[&dump.path(""), "--fail-on", "error"]).code, 3, "{text}");
    }
}

#[test]
fn a_rule_sees_the_end_of_a_large_file_in_a_config_map() {
    let dump = Folder::new();
    let file = "# filler\n".repeat(5000) + "debug: true";
    let config_map =
        serde_json::json!({"kind": "ConfigMap", "metadata": {"name": "app", "uid": "1"}, "data": {"app": file}});
    let rule =
        "rules: [{id: debug, title: Debugging is on, severity: info, match: {in: object.data, regex: 'debug: true'}}]";
    let report = report(&[&dump.write("a.json", list([config_map])), "--rules", &dump.write("rules.yaml", rule)]);
    assert_eq!(columns(&report["findings"], "rule"), ["debug"]);
}

#[test]
fn a_list_too_long_to_hold_gives_its_objects_their_lines_and_its_damage() {
    const PODS: usize = 400;
    let padded = |n: usize| {
        let mut pod =
            if n % 100 == 99 { crashing(&format!("p{n}"), 137, "OOMKilled") } else { healthy(&format!("p{n}")) };
        pod["metadata"]["annotations"] = serde_json::json!({"padding": "x".repeat(50_000)});
        pod
    };
    let pods: Vec<_> = (0..PODS).map(padded).collect();
    let yaml = format!("apiVersion: v1\nitems:\n{}kind: List\n", serde_yaml::to_string(&pods).unwrap());
    for text in [list(pods), yaml.replace('\n', "\r\n"), yaml] {
        let whole = paste(text.as_str());
        let lines: Vec<&str> = text.lines().collect();
        let killed = whole["findings"].as_array().unwrap().iter().filter(|finding| finding["rule"] == "oom-killed");
        let cited: Vec<usize> =
            killed.map(|finding| finding["evidence"][0]["line"].as_u64().unwrap() as usize).collect();
        assert_eq!((whole["containers"].as_array().unwrap().len(), cited.len()), (PODS, 4));
        assert!(
            cited.iter().all(|line| lines[line - 1].contains("OOMKilled") || lines[line - 1].contains("137")),
            "{cited:?}"
        );
        let cut = paste(&text[..text.len() - 20_000]);
        assert!(cut["containers"].as_array().unwrap().len() >= PODS - 1 && cut["gaps"][0]["kind"] == "damaged");
    }
}

#[test]
fn a_logs_lines_may_end_in_a_carriage_return_alone() {
    let log =
        "2026-03-04T10:00:00Z INFO starting\n2026-03-04T10:00:01Z ERROR java.lang.OutOfMemoryError: Java heap space\n";
    let (usual, bare) = (paste(log), paste(log.replace('\n', "\r")));
    assert_eq!(usual["findings"][0]["evidence"][0]["line"], 2);
    assert_eq!(usual["findings"], bare["findings"]);
}

#[test]
fn a_table_that_lacks_a_column_is_still_known() {
    let pods = paste("NAME    READY   STATUS\nweb-0   0/1     CrashLoopBackOff\n");
    assert_eq!((&pods["summary"]["active"], &pods["containers"][0]["pod"]), (&1.into(), &"web-0".into()));
    let nodes = paste("NAME     ROLES    AGE   VERSION\nnode-a   <none>   9d    v1.30.1\n");
    assert_eq!(columns(&nodes["objects"], "kind health"), ["Node unknown"]);
    assert_eq!(paste("NAME    READY   STATUS\nbooks   False   it failed\n")["containers"], serde_json::json!([]));
}
