//! The tables of `kubectl get`: plain, wide, with labels, across namespaces, and several kinds at once.

use serde_json::{Value as Json, json};

use crate::layout;
use crate::model::{Form, GapKind, Kind, UNKNOWN_KIND, parse_age};
use crate::parse::command::is_break;
use crate::parse::describe::values::{access_modes, pairs};
use crate::parse::kubectl::odd_rows;
use crate::parse::lines::filled_lines;
use crate::parse::{CELLS, Reader, events};

/// The columns that tell each kind, in the order in which to try them.
const KINDS: &[(&str, &[&str])] = &[
    ("Pod", &["READY", "STATUS", "RESTARTS"]),
    ("DaemonSet", &["DESIRED", "NODE SELECTOR"]),
    ("Deployment", &["UP-TO-DATE", "AVAILABLE"]),
    ("Node", &["ROLES", "VERSION"]),
    ("Service", &["CLUSTER-IP"]),
    ("PersistentVolume", &["RECLAIM POLICY", "CLAIM"]),
    ("PersistentVolumeClaim", &["VOLUME", "CAPACITY"]),
    ("StorageClass", &["PROVISIONER"]),
    ("EndpointSlice", &["ADDRESSTYPE"]),
    ("Endpoints", &["ENDPOINTS"]),
    ("Job", &["COMPLETIONS"]),
    ("Job", &["DESIRED", "SUCCESSFUL"]),
    ("CronJob", &["SCHEDULE", "SUSPEND"]),
    ("PodDisruptionBudget", &["ALLOWED DISRUPTIONS"]),
    ("ResourceQuota", &["REQUEST", "LIMIT"]),
    ("Secret", &["TYPE", "DATA"]),
    ("ConfigMap", &["DATA"]),
    ("ServiceAccount", &["SECRETS"]),
    ("HorizontalPodAutoscaler", &["TARGETS"]),
    ("ClusterOperator", &["AVAILABLE", "PROGRESSING", "DEGRADED"]),
    ("MachineConfigPool", &["UPDATED", "UPDATING", "DEGRADED"]),
    ("APIService", &["SERVICE", "AVAILABLE"]),
    ("CertificateSigningRequest", &["REQUESTOR"]),
    ("Pod", &["RESTARTS"]),
];

/// Columns that other kinds share, so that the command or the file's name is asked first.
const LIKELY_KINDS: &[(&str, &[&str])] = &[
    ("ReplicaSet", &["NAME", "DESIRED", "CURRENT", "READY", "AGE"]),
    ("StatefulSet", &["NAME", "READY", "AGE"]),
    ("Namespace", &["NAME", "STATUS", "AGE"]),
    ("Node", &["NAME", "STATUS", "AGE", "VERSION"]),
];

const TWO_WORDS: [&str; 13] = [
    "LAST RESTART",
    "LAST SEEN",
    "FIRST SEEN",
    "NOMINATED NODE",
    "READINESS GATES",
    "ACCESS MODES",
    "RECLAIM POLICY",
    "NODE SELECTOR",
    "MIN AVAILABLE",
    "MAX UNAVAILABLE",
    "ALLOWED DISRUPTIONS",
    "LAST SCHEDULE",
    "CREATED AT",
];

/// k9s marks the column by which it sorts.
const SORT_MARKS: [char; 2] = ['↑', '↓'];

/// The name of a column that someone typed, as kubectl would print it.
pub fn column_name(typed: &str) -> String {
    let name = typed.trim_matches(SORT_MARKS).to_ascii_uppercase();
    match name.as_str() {
        "POD" | "POD NAME" => "NAME".to_owned(),
        _ if TWO_WORDS.contains(&name.as_str()) => name,
        _ => name.replace(' ', "-"),
    }
}

/// Whether a line has cells, parted by runs of spaces or by a sign, or is a row of pods that lost those.
pub fn could_be_row(line: &str) -> bool {
    let has_cells = ["  ", "\t", ",", ";"].iter().any(|parting| line.matches(parting).nth(1).is_some());
    let ends_in_an_age = line.split_whitespace().next_back().is_some_and(|last| parse_age(last).is_some());
    let starts_with_a_name = line.starts_with(|first: char| first.is_ascii_lowercase() || first.is_ascii_digit());
    starts_with_a_name && (has_cells || ends_in_an_age) || implied_header(line).is_some()
}

pub struct Header {
    names: Vec<String>,
    starts: Vec<usize>,
}

/// Each word and the byte at which it starts.
fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    line.split_whitespace().map(move |word| (word.as_ptr().addr() - line.as_ptr().addr(), word))
}

impl Header {
    pub fn new(line: &str) -> Header {
        let mut header = Header { names: Vec::new(), starts: Vec::new() };
        for (start, word) in words(line) {
            let word = word.trim_matches(SORT_MARKS).to_ascii_uppercase();
            let start = line[..start].chars().count();
            match header.names.last_mut() {
                Some(last) if TWO_WORDS.contains(&&*format!("{last} {word}")) => *last = format!("{last} {word}"),
                _ => {
                    header.names.push(word);
                    header.starts.push(start);
                }
            }
        }
        header
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// The column of the screen at which the second cell of a row starts.
    pub(super) fn second_start(&self) -> Option<usize> {
        self.starts.get(1).copied()
    }

    /// The cells of a row that lines up with the header. Only then can an empty cell be seen.
    pub fn aligned<'a>(&self, line: &'a str) -> Option<Vec<&'a str>> {
        let byte_at = |column: usize| {
            if line.is_ascii() {
                column.min(line.len())
            } else {
                line.char_indices().nth(column).map_or(line.len(), |(at, _)| at)
            }
        };
        let cuts: Vec<usize> = self.starts.iter().map(|start| byte_at(*start)).chain([line.len()]).collect();
        let clean = |&cut: &usize| cut == 0 || cut == line.len() || line[..cut].ends_with("  ");
        let cells = || cuts.windows(2).map(|cut| line[cut[0]..cut[1]].trim_end());
        (cuts.iter().all(clean) && cells().all(|cell| !cell.starts_with(' ')) && !line.contains('\t'))
            .then(|| cells().collect())
    }

    fn cells<'a>(&self, line: &'a str) -> Option<Vec<&'a str>> {
        self.aligned(line).or_else(|| Some(loose_cells(line)).filter(|cells| cells.len() >= self.names.len()))
    }
}

/// The cells of a row that lost its alignment. `3 (5m ago)` is one cell.
pub(super) fn loose_cells(line: &str) -> Vec<&str> {
    let mut cells: Vec<(usize, usize)> = Vec::new();
    for (start, word) in words(line) {
        match cells.last_mut() {
            Some(last) if word.starts_with('(') || word == "ago)" => last.1 = start + word.len(),
            _ => cells.push((start, start + word.len())),
        }
    }
    cells.into_iter().map(|(start, end)| &line[start..end]).collect()
}

pub fn is_header(line: &str) -> bool {
    let opens = line.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("NAME")) && line.len() < 4096;
    opens && {
        let header = Header::new(line);
        let upper = !line.bytes().any(|byte| byte.is_ascii_lowercase());
        header.position("NAME").is_some_and(|column| column < 2)
            && header.names.len() > 1
            && (upper || header.position("AGE").is_some())
    }
}

/// The header that a row of pods lost to `grep`.
fn implied_header(line: &str) -> Option<Header> {
    let is_fraction = |cell: &str| fraction(cell).is_some();
    // A fraction is rare in a log, and much quicker to rule out than the cells are to part.
    let bytes = line.as_bytes();
    memchr::memchr_iter(b'/', bytes).take(3).find(|at| *at > 0 && bytes[at - 1].is_ascii_digit())?;
    let ready = line.split_whitespace().take(3).position(is_fraction).filter(|ready| *ready > 0)?;
    let cells = loose_cells(line);
    let fits = cells.get(ready + 1)?.starts_with(char::is_uppercase) && parse_age(cells.get(ready + 3)?).is_some();
    let names = ["NAMESPACE", "NAME", "READY", "STATUS", "RESTARTS", "AGE", "IP", "NODE"];
    fits.then(|| Header::new(&names[2 - ready..].iter().take(cells.len()).copied().collect::<Vec<_>>().join(" ")))
}

/// Custom resources have READY and STATUS too, but they write `True` and a sentence where a pod has `0/1` and one word.
fn is_a_pods_row(header: &Header, line: &str) -> bool {
    let cell = |name| header.cells(line.trim_start())?.get(header.position(name)?).copied();
    cell("READY").and_then(fraction).is_some() && cell("STATUS").is_some_and(|status| !status.contains(' '))
}

pub fn starts(line: &str) -> bool {
    is_header(line) || implied_header(line).is_some()
}

pub fn read(reader: &mut Reader, text: &str, line: usize) -> usize {
    let mut lines = filled_lines(text).peekable();
    let title = lines.next_if(|first| is_header(first.text));
    let Some(header) = title.map(|title| Header::new(title.text)).or_else(|| implied_header(lines.peek()?.text)) else {
        return 0;
    };
    let by_columns = KINDS.iter().find(|(_, columns)| columns.iter().all(|name| header.position(name).is_some()));
    let unscoped = &header.names[usize::from(header.names[0] == "NAMESPACE")..];
    let likely =
        LIKELY_KINDS.iter().find(|(_, columns)| unscoped.get(..columns.len()).is_some_and(|names| names == *columns));
    // `kubectl top pods > pods.txt` has the name of a kind too, but nothing about state.
    let tells_state = ["AGE", "STATUS", "PHASE", "READY"].iter().any(|name| header.position(name).is_some());
    let by_file = || layout::kind_in(reader.context.file.name()).filter(|_| tells_state);
    let custom_kind = reader.command().custom_kind.clone().filter(|_| tells_state);
    let kind = by_columns
        .map(|(kind, _)| *kind)
        .or(reader.command().kind)
        .or(reader.context.place.kind)
        .or_else(by_file)
        .or(custom_kind.as_deref())
        .or(likely.map(|(kind, _)| *kind))
        .or(lines.peek().filter(|first| is_a_pods_row(&header, first.text)).map(|_| "Pod"))
        .or(header.position("READY").map(|_| UNKNOWN_KIND));
    reader.parsed.recognised |= title.is_some();
    let mut is_abridged = false;
    let (mut length, mut listed) = (title.map_or(0, |title| title.end), None);
    for row in lines.take_while(|row| !is_break(row.text) && !is_header(row.text)) {
        let cells = header.cells(row.text.trim_start()).map(|cells| Cells::new(&header, cells)).filter(Cells::is_row);
        let is_unended = !text[..row.end].ends_with('\n');
        let cells = match cells {
            Some(cells) => cells,
            None if matches!(row.text.trim(), "..." | "…") => {
                is_abridged = true;
                length = row.end;
                continue;
            }
            None => {
                let salvaged = odd_rows::salvage(&header, row.text, is_unended).map(|cells| Cells::new(&header, cells));
                let is_read_next = starts(row.text.trim_start()) || events::starts(row.text.trim_start());
                let is_lost =
                    row.start == length && !is_read_next && odd_rows::looks_like_one(&header, row.text, is_unended);
                if salvaged.is_none() && !is_lost {
                    break;
                }
                length = row.end;
                let is_cut = is_unended && salvaged.as_ref().is_none_or(|cells| !cells.is_dated());
                if is_cut || salvaged.is_none() {
                    let fault =
                        if is_cut { "is cut short, and any rows after it are lost" } else { "was not understood" };
                    reader.gap(GapKind::Damaged, format!("the table's row at line {} {fault}", line + row.index));
                    is_abridged = true;
                }
                let Some(cells) = salvaged else { continue };
                cells
            }
        };
        let name = cells.get("NAME").unwrap_or_default().trim_end_matches(" (default)");
        let (prefix, name) = name.split_once('/').map_or((None, name), |(prefix, name)| (Some(prefix), name));
        let custom = prefix.map(|prefix| prefix.split('.').next().unwrap_or(prefix));
        if let Some(kind) =
            prefix.and_then(Kind::by_word).map(Kind::as_str).or(custom).or(kind).filter(|kind| *kind != "Event")
        {
            let mut object = cells.object(kind, name);
            if reader.context.shape.names(CELLS) || reader.context.verbatim.is_some() {
                object["printed"]["cells"] = cells.by_column();
                object["printed"]["columns"] = json!(header.names);
            }
            reader.built(Some(kind), &object, Form::Table, "", line + row.index);
            listed = Some(Kind::named(kind));
        }
        length = row.end;
    }
    if let Some(kind) = listed.filter(|_| title.is_some() && !is_abridged) {
        reader.listed(kind, line);
    }
    length
}

pub(super) fn fraction(cell: &str) -> Option<(i64, i64)> {
    let (part, whole) = cell.split_once('/')?;
    Some((part.parse().ok()?, whole.parse().ok()?))
}

struct Cells<'a> {
    header: &'a Header,
    cells: Vec<&'a str>,
}

impl<'a> Cells<'a> {
    /// People mark the cell or the row that matters as bold, italic or code.
    fn new(header: &'a Header, mut cells: Vec<&'a str>) -> Cells<'a> {
        for cell in &mut cells {
            *cell = odd_rows::unmarked(cell);
        }
        Cells { header, cells }
    }

    fn raw(&self, name: &str) -> Option<&str> {
        self.cells.get(self.header.position(name)?).copied()
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.raw(name).filter(|cell| !["", "<none>", "<unknown>", "<unset>"].contains(cell))
    }

    fn by_column(&self) -> Json {
        Json::from_iter(self.header.names.iter().zip(&self.cells).map(|(name, cell)| (name.as_str(), *cell)))
    }

    fn number(&self, name: &str) -> Option<i64> {
        self.get(name)?.parse().ok()
    }

    fn is_dated(&self) -> bool {
        self.raw("AGE").is_some_and(|age| parse_age(age).is_some() || age.starts_with('<'))
    }

    /// Tells a row from the prose that may follow the table.
    fn is_row(&self) -> bool {
        let Some(name) = self.get("NAME") else { return false };
        if !self.is_dated() && self.header.position("AGE").is_some() {
            return false;
        }
        // A name that someone replaced may look like anything, so there the other cells decide.
        let is_counted = self.is_dated() && self.get("READY").and_then(fraction).is_some();
        is_counted || !name.starts_with(char::is_uppercase) && !name.ends_with(':')
    }

    fn conditions(&self, names: &[&str]) -> Json {
        let condition = |name: &&str| {
            let cell = self.get(&name.to_uppercase())?;
            let (status, reason) =
                cell.split_once(" (").map_or((cell, None), |(status, reason)| (status, reason.strip_suffix(')')));
            let message = self.get("MESSAGE").filter(|_| (*name == "Available") == (status == "False"));
            Some(json!({"type": name, "status": status, "reason": reason, "message": message}))
        };
        names.iter().filter_map(condition).collect()
    }

    /// Whether the columns say how an object of this kind stands. Custom columns may leave that out.
    fn tells_state(&self, kind: &str) -> bool {
        let columns: &[&str] = match kind {
            "Pod" => &["READY", "STATUS", "REASON", "PHASE", "STATE"],
            "Node" => &["STATUS", "READY"],
            "Deployment" | "ReplicaSet" | "StatefulSet" | "DaemonSet" => &["READY", "AVAILABLE"],
            "Job" => &["STATUS", "COMPLETIONS", "SUCCESSFUL"],
            "Service" => &["EXTERNAL-IP"],
            "Endpoints" => &["ENDPOINTS"],
            "CertificateSigningRequest" => &["CONDITION"],
            _ => return true,
        };
        columns.iter().any(|name| self.header.position(name).is_some())
    }

    /// Custom columns give a value for each container, as `true,false` or `3,0`.
    fn pod(&self) -> Json {
        let by_container = |name| self.get(name).unwrap_or_default().split(',');
        let flags: Vec<bool> = by_container("READY").filter_map(|flag| flag.to_lowercase().parse().ok()).collect();
        let by_flags = (flags.iter().filter(|ready| **ready).count() as i64, flags.len() as i64);
        let (ready, containers) =
            self.get("READY").and_then(fraction).or((!flags.is_empty()).then_some(by_flags)).unzip();
        let (counts, ago) = crate::parse::lines::split_word(self.get("RESTARTS").unwrap_or_default());
        let restarts = counts.split(',').filter_map(|count| count.parse::<i64>().ok()).reduce(i64::saturating_add);
        let ago = self.get("LAST RESTART").unwrap_or(ago.trim_start_matches('(').trim_end_matches(" ago)"));
        let status =
            ["REASON", "STATUS", "STATE", "PHASE"].into_iter().find_map(|name| self.get(name)?.split(',').next());
        json!({
            "spec": {"nodeName": self.get("NODE")},
            "status": {"podIP": self.get("IP")},
            "printed": {"status": status, "ready": ready, "containers": containers, "restarts": restarts, "restarted": parse_age(ago)},
        })
    }

    fn node(&self) -> Json {
        let words = self.get("STATUS").or(self.get("READY")).unwrap_or_default();
        let says = |word: &str| words.split(',').any(|part| part.eq_ignore_ascii_case(word));
        let ready = if says("NotReady") || says("Unknown") || says("False") {
            Some(false)
        } else {
            (says("Ready") || says("True")).then_some(true)
        };
        json!({
            "spec": {"unschedulable": ready.map(|_| says("SchedulingDisabled"))},
            "status": {
                "nodeInfo": {"kubeletVersion": self.get("VERSION")},
                "conditions": ready.map(|ready| [json!({"type": "Ready", "status": ready})]),
            },
        })
    }

    /// Most kinds print a condition or a state, and some its reason or message.
    fn custom_resource(&self) -> Json {
        let said = ["MESSAGE", "STATUS", "REASON"].map(|name| self.get(name));
        let (message, reason) = (
            said.iter().flatten().find(|cell| cell.contains(' ')),
            said.iter().flatten().find(|cell| !cell.contains(' ')),
        );
        let mut conditions = Vec::new();
        for name in ["Ready", "Synced", "Healthy", "Succeeded", "Programmed", "Accepted", "Available"] {
            if let Some(status @ ("True" | "False" | "Unknown")) = self.get(&name.to_uppercase()) {
                conditions.push(json!({"type": name, "status": status, "reason": reason, "message": message}));
            }
        }
        let phase = ["STATUS", "PHASE", "STATE"].into_iter().find_map(|name| self.get(name));
        let cells = self.by_column();
        let message = message.filter(|_| conditions.is_empty());
        json!({"status": {"phase": phase, "message": message, "conditions": conditions}, "printed": {"cells": cells}})
    }

    fn object(&self, kind: &str, name: &str) -> Json {
        let listed = |name| self.raw(name).map(|cell| pairs(cell.split(',')));
        let status = self.get("STATUS");
        let ready = self.get("READY").or(self.get("COMPLETIONS")).and_then(fraction);
        let (ready, wanted) = ready
            .map_or((self.number("READY").or(self.number("AVAILABLE")), self.number("DESIRED")), |(ready, wanted)| {
                (Some(ready), Some(wanted))
            });
        let mut object = match kind {
            "Pod" => self.pod(),
            "Deployment" | "ReplicaSet" | "ReplicationController" | "StatefulSet" => json!({
                "spec": {"replicas": wanted, "selector": listed("SELECTOR").map(|labels| json!({"matchLabels": labels}))},
                "status": {"readyReplicas": ready, "availableReplicas": self.number("AVAILABLE").or(ready), "updatedReplicas": self.number("UP-TO-DATE"),
                    "replicas": self.number("CURRENT")}}),
            "DaemonSet" => {
                json!({"status": {"desiredNumberScheduled": wanted, "numberReady": ready, "numberAvailable": self.number("AVAILABLE"),
                "currentNumberScheduled": self.number("CURRENT"), "updatedNumberScheduled": self.number("UP-TO-DATE")}})
            }
            "Job" => {
                let succeeded = ready.or(self.number("SUCCESSFUL"));
                let outcome = status
                    .filter(|status| *status != "Running")
                    .map(|status| match status {
                        "FailureTarget" => "Failed",
                        "SuccessCriteriaMet" => "Complete",
                        other => other,
                    })
                    .or((succeeded.is_some() && succeeded >= wanted).then_some("Complete"));
                json!({"status": {"succeeded": succeeded, "conditions": outcome.map(|outcome| [json!({"type": outcome, "status": "True"})])}})
            }
            "Node" => self.node(),
            "Service" => {
                let ports = self.get("PORT(S)").unwrap_or_default().split(',').filter_map(|port| port.split_once('/'));
                let ports: Json = ports
                    .map(|(port, protocol)| json!({"port": port.split(':').next(), "protocol": protocol}))
                    .collect();
                let address = self
                    .get("EXTERNAL-IP")
                    .filter(|address| *address != "<pending>")
                    .map(|address| json!({"ingress": [{"ip": address}]}));
                json!({"spec": {"type": self.get("TYPE"), "clusterIP": self.get("CLUSTER-IP"), "ports": ports, "selector": listed("SELECTOR")},
                    "status": {"loadBalancer": address}})
            }
            "Endpoints" if self.raw("ENDPOINTS").is_some() => {
                json!({"subsets": [{"addresses": self.get("ENDPOINTS").into_iter().map(|ip| json!({"ip": ip})).collect::<Json>()}]})
            }
            "PersistentVolumeClaim" | "PersistentVolume" => {
                json!({"status": {"phase": status}, "spec": crate::parse::describe::values::storage(
                self.get("CAPACITY"), self.get("ACCESS MODES").map(access_modes), self.get("STORAGECLASS"), self.get("VOLUME"), self.get("CLAIM"))})
            }
            "StorageClass" => {
                json!({"provisioner": self.get("PROVISIONER"), "volumeBindingMode": self.get("VOLUMEBINDINGMODE")})
            }
            "ResourceQuota" => {
                let cells = ["REQUEST", "LIMIT"]
                    .into_iter()
                    .filter_map(|name| self.get(name))
                    .flat_map(|cell| cell.split(", "));
                let amounts = cells.filter_map(|cell| {
                    cell.split_once(": ").and_then(|(name, amount)| Some((name, amount.split_once('/')?)))
                });
                let (used, hard): (Vec<_>, Vec<_>) =
                    amounts.map(|(name, (used, hard))| ((name, used), (name, hard))).unzip();
                json!({"status": {"used": Json::from_iter(used), "hard": Json::from_iter(hard)}})
            }
            "PodDisruptionBudget" => json!({"status": {"disruptionsAllowed": self.number("ALLOWED DISRUPTIONS")}}),
            "CertificateSigningRequest" => {
                let states = self.get("CONDITION").unwrap_or_default().split(',').filter(|state| *state != "Pending");
                let conditions: Json = states.map(|state| json!({"type": state, "status": "True"})).collect();
                json!({"status": {"conditions": conditions}})
            }
            "ClusterOperator" | "APIService" => {
                json!({"status": {"conditions": self.conditions(&["Available", "Progressing", "Degraded"])}})
            }
            "MachineConfigPool" => {
                json!({"status": {"conditions": self.conditions(&["Updated", "Updating", "Degraded"])}})
            }
            _ => self.custom_resource(),
        };
        object["metadata"] = json!({"name": name, "namespace": self.get("NAMESPACE"), "labels": listed("LABELS")});
        object["printed"]["stateless"] = json!((!self.tells_state(kind)).then_some(true));
        object["printed"]["age"] = json!(self.get("AGE").and_then(parse_age));
        object["printed"]["terminating"] = json!((status == Some("Terminating")).then_some(true));
        object
    }
}
