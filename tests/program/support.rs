use std::fs;
use std::io::Write;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::{Value, json};

pub const SHOP: &str = "examples/shop";
pub const PODS: &str = include_str!("../../examples/shop/namespaces/shop/core/pods.yaml");

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn run_with(args: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
    let output = Command::new(env!("CARGO_BIN_EXE_kubopsy"))
        .args(args)
        .env_remove("COLUMNS")
        .env_remove("KUBOPSY_DUMP")
        .write_stdin(stdin)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().expect("it was not killed"), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(args: &[&str]) -> Run {
    run_with(args, "")
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert!(self.code != 2, "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }
}

#[track_caller]
pub fn report(args: &[&str]) -> Value {
    run(&[args, &["-o", "json"]].concat()).json()
}

#[track_caller]
pub fn paste(content: impl Into<Vec<u8>>) -> Value {
    run_with(&["-", "-o", "json"], content).json()
}

/// These fields of each row, as one string a row. A field may be a JSON pointer without its first slash.
pub fn columns(rows: &Value, fields: &str) -> Vec<String> {
    let cell = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
    let row = |row: &Value| {
        fields
            .split(' ')
            .map(|field| cell(row.pointer(&format!("/{field}")).unwrap_or(&Value::Null)))
            .collect::<Vec<_>>()
            .join(" ")
    };
    rows.as_array().unwrap().iter().map(row).collect()
}

pub fn causes(report: &Value) -> Vec<String> {
    columns(&report["incidents"], "state rule subject/name")
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = PathBuf::from(self.path(name));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A rule file with one rule, `own`, over logs.
    pub fn rule(&self, regex: &str, title: &str) -> String {
        let rule = json!({"id": "own", "title": title, "severity": "error", "match": {"in": ["log"], "regex": regex}});
        self.write("rules/own.yaml", json!({"rules": [rule]}).to_string())
    }
}

/// A pod in `shop` with one container, `app`, of this status.
pub fn pod(name: &str, mut status: Value) -> Value {
    status["name"] = json!("app");
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "namespace": "shop", "uid": name, "resourceVersion": "10"},
        "spec": {"nodeName": "node-a", "containers": [{"name": "app", "image": "app:1"}]}, "status": {"phase": "Running", "containerStatuses": [status]}})
}

pub fn healthy(name: &str) -> Value {
    pod(name, json!({"ready": true, "restartCount": 0, "state": {"running": {}}}))
}

pub fn crashing(name: &str, code: i64, reason: &str) -> Value {
    let last = json!({"terminated": {"exitCode": code, "reason": reason, "finishedAt": "2026-03-04T10:00:00Z"}});
    pod(
        name,
        json!({"ready": false, "restartCount": 4, "state": {"waiting": {"reason": "CrashLoopBackOff"}}, "lastState": last}),
    )
}

pub fn list(items: impl IntoIterator<Item = Value>) -> String {
    format!("{:#}\n", json!({"apiVersion": "v1", "kind": "List", "items": items.into_iter().collect::<Value>()}))
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn tar(name: &str, bytes: &[u8]) -> Vec<u8> {
    let (mut archive, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
    header.set_size(bytes.len() as u64);
    archive.append_data(&mut header, name, bytes).unwrap();
    archive.into_inner().unwrap()
}

pub fn zip(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(bytes).unwrap();
    archive.finish().unwrap().into_inner()
}
