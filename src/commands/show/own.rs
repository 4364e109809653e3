//! The parts of the page that are about the object itself.

use serde_json::Value as Json;

use super::Page;
use crate::commands::get::output;
use crate::commands::resource::Resource;
use crate::model::{Form, Kind, Severity, Text, Time, Value, format_age, plural, selector};
use crate::render::terminal::{self, BOLD, DIM, RESET};
use crate::render::words;
use crate::scan::Window;

/// Where the kinds that have no spec keep their settings.
pub const SETTINGS: [&str; 8] =
    ["rules", "roleRef", "subjects", "provisioner", "parameters", "reclaimPolicy", "volumeBindingMode", "type"];

/// The most rows or lines of each section.
const INCIDENTS: usize = 5;
const EVENTS: usize = 30;
const FINDINGS: usize = 30;
const ERRORS: usize = 5;
const SPEC_LINES: usize = 40;
const LOG_LINES: usize = 15;

fn when(time: Option<Time>) -> String {
    time.map_or("-".to_owned(), |time| time.to_string())
}

impl Page<'_, '_> {
    pub(super) fn heading(&mut self) {
        let (id, snapshot) = (self.id, self.snapshot);
        let pod = snapshot.pod(id);
        let mut facts: Vec<String> = Vec::new();
        if let Some(object) = self.object {
            let health = serde_json::json!(snapshot.health(id));
            // Its own status may know nothing of a fault that its log shows.
            let is_at_fault = self
                .report
                .incidents
                .iter()
                .any(|incident| incident.subject == *id && incident.is_alarm(Severity::Warning));
            let health =
                health.as_str().filter(|health| *health != "unknown" && !(is_at_fault && *health == "healthy"));
            facts.extend(health.map(String::from));
            facts.extend(pod.and_then(|pod| pod.status.as_deref()).map(|status| self.masker.text(status)));
            facts.extend(pod.and_then(|pod| pod.node).map(|node| format!("on {}", Text::name(node))));
            facts.extend(pod.and_then(|pod| pod.workload.as_ref()).map(|workload| format!("of {workload}")));
            facts.extend(object.created().map(|time| format!("created {time}")));
            facts.extend((!object.exists()).then(|| "only a manifest".to_owned()));
            facts.push(self.place(&object.source.file.path, object.source.line).to_string());
        } else if let Some(last) = snapshot.cluster.earlier.iter().rfind(|object| object.id == *id) {
            facts.push(format!(
                "gone by the capture; last seen in {}",
                self.place(&last.source.file.path, last.source.line)
            ));
        } else if id.kind != Kind::File {
            facts.push("the dump mentions it, but does not hold the object".to_owned());
        }
        self.text = format!("{BOLD}{id}{RESET}\n{}\n", facts.join(" · "));
    }

    pub(super) fn incidents(&mut self) {
        let incidents = self.report.incidents.iter();
        let own = incidents.filter(|incident| incident.subject == *self.id || incident.affected.contains(self.id));
        let lines =
            own.take(INCIDENTS).flat_map(|incident| terminal::in_full(incident, self.report, self.screen)).collect();
        self.section("Incidents", lines);
    }

    pub(super) fn containers(&mut self) {
        let mut lines = Vec::new();
        for container in self.snapshot.pod(self.id).iter().flat_map(|pod| &pod.containers) {
            let mut parts = vec![container.state().map_or("no status", |(state, _)| state).to_owned()];
            parts.extend(container.reason().map(String::from));
            parts.extend((container.is("running") && container.ready() == Some(false)).then(|| "not ready".to_owned()));
            parts.extend(container.restarts().map(|count| format!("restarts: {count}")));
            parts.extend(amounts(container.spec));
            parts.extend(container.image().map(String::from));
            lines.extend(self.row(&Text::name(container.name), &parts.join(" · ")));
            for exit in container.exit().into_iter().chain(container.last_exit()) {
                let text = format!("{}: {}", exit.describe(), exit.meaning().unwrap_or_default());
                lines.extend(self.row(&format!("  {}", when(exit.finished())), &text));
            }
        }
        let template = self.template();
        for container in ["initContainers", "containers"].into_iter().flat_map(|list| template.get(list).items()) {
            let parts: Vec<String> = amounts(container).chain(container.get("image").str().map(String::from)).collect();
            lines.extend(self.row(&Text::name(container.get("name").str().unwrap_or_default()), &parts.join(" · ")));
        }
        self.section("Containers", lines);
    }

    /// The pod spec of a workload.
    fn template(&self) -> &Value {
        let Some(object) = self.object.filter(|object| object.id.is_well_known()) else { return &Value::Null };
        object.spec().at("template.spec").or(object.spec().at("jobTemplate.spec.template.spec"))
    }

    pub(super) fn conditions(&mut self) {
        let conditions = self.object.iter().flat_map(|object| object.conditions());
        let lines =
            conditions.flat_map(|condition| self.row(&when(condition.changed()), &condition.to_string())).collect();
        self.section("Conditions", lines);
    }

    pub(super) fn status(&mut self) {
        let Some(object) = self.object.filter(|object| object.id.kind != Kind::Pod) else { return };
        let Json::Object(mut status) = self.masker.field(object, "status") else { return };
        status.remove("conditions");
        // What a node has room for is told beside what its pods ask for.
        if object.id.kind == Kind::Node {
            status.retain(|key, _| ["addresses", "nodeInfo"].contains(&key.as_str()));
        }
        let lines = self.yaml(status);
        self.section("Status", lines);
    }

    /// Its labels, its spec or what stands for one, and the keys of its data.
    pub(super) fn settings(&mut self) {
        let Some(object) = self.object else { return };
        let labels = self.masker.field(object, "metadata.labels");
        let pairs = labels
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, value)| format!("{key}={}", value.as_str().unwrap_or_default()));
        let pairs = Text::name(&pairs.collect::<Vec<_>>().join(", "));
        if !pairs.is_empty() {
            self.section("Labels", self.screen.paragraph(("  ", ""), (&pairs, ""), 6));
        }
        let mut spec = self.masker.field(object, "spec").as_object().cloned().unwrap_or_default();
        // Containers have a section of their own.
        if !self.template().is_null() {
            spec.retain(|key, _| key != "template" && key != "jobTemplate");
        }
        if object.id.kind == Kind::Pod {
            spec.retain(|key, _| {
                ["nodeSelector", "affinity", "schedulingGates", "hostNetwork"].contains(&key.as_str())
            });
        }
        for key in SETTINGS.iter().filter(|key| !object.body.get(key).is_null()) {
            spec.insert((*key).to_owned(), self.masker.field(object, key));
        }
        let lines = self.yaml(spec);
        self.section("Spec", lines);
        let keys = ["data", "stringData", "binaryData"].iter().flat_map(|field| object.body.get(field).entries());
        let mut lines: Vec<String> = keys.map(|(key, _)| format!("  {}", self.masker.text(key))).collect();
        lines.extend(
            object.printed().get("notAfter").time().map(|time| format!("  The certificate is valid until {time}.")),
        );
        self.section("Keys", lines);
    }

    fn yaml(&self, fields: serde_json::Map<String, Json>) -> Vec<String> {
        if fields.is_empty() {
            return Vec::new();
        }
        let text = output::yaml(&fields.into());
        let fitted = |line: &str| format!("  {}", words::shorten(line, self.screen.width.saturating_sub(2)));
        let mut lines: Vec<String> = text.lines().take(SPEC_LINES).map(fitted).collect();
        if let more @ 1.. = text.lines().count() - lines.len() {
            lines.push(format!("  {DIM}and {}{RESET}", plural(more, "more line")));
        }
        lines
    }

    pub(super) fn events(&mut self, window: Window) {
        let clock = self.snapshot.clock;
        let mut events: Vec<_> =
            self.snapshot.events_of(self.id).iter().filter(|event| window.holds(clock.time(event.last))).collect();
        events.sort_by_key(|event| std::cmp::Reverse(clock.age(event.last)));
        let earlier = events.len().saturating_sub(EVENTS);
        let mut lines = Vec::new();
        if earlier > 0 {
            lines.push(format!("  {DIM}{}{RESET}", plural(earlier, "earlier event")));
        }
        for event in &events[earlier..] {
            let ago = clock.age(event.last).map(|age| format!("{:>4} ago", format_age(age)));
            let time = clock.time(event.last).map(|time| time.to_string()).or(ago);
            lines.extend(self.row(time.as_deref().unwrap_or("-"), &format!("{} (x{})", event.text(), event.count)));
        }
        self.section("Events", lines);
    }

    pub(super) fn findings(&mut self) {
        let findings = self.report.findings.iter().filter(|finding| finding.subject == *self.id).take(FINDINGS);
        let lines = findings
            .flat_map(|finding| self.row(&finding.rule, &format!("{} (x{})", finding.title, finding.count)))
            .collect();
        self.section("Findings", lines);
    }

    /// The most unusual errors in the logs of its workload, or of a node.
    pub(super) fn errors(&mut self) {
        let owner = self.snapshot.workload(self.id);
        let runs_pods =
            owner.kind.is_workload() || matches!(owner.kind, Kind::Pod | Kind::CronJob) || owner != *self.id;
        let mut lines = Vec::new();
        let own = self.report.errors.iter().filter(|row| match owner.kind {
            Kind::Node => row.node.as_ref() == Some(&owner.name),
            _ => runs_pods && row.namespace == owner.namespace && row.workload.as_ref() == Some(&owner.name),
        });
        for row in own.take(ERRORS) {
            let container = row.container.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
            lines.extend(self.row(&when(row.last_seen), &format!("{container}{} (x{})", row.text, row.count)));
        }
        let whose = if owner == *self.id {
            "its logs".to_owned()
        } else {
            format!("the logs of {} {}", owner.kind, owner.name)
        };
        self.section(&format!("Errors in {whose}"), lines);
    }

    pub(super) fn ends_of_logs(&mut self) {
        for log in self.snapshot.telling_logs(self.id) {
            let numbered =
                |(number, text): (usize, Text)| format!("{DIM}{number:>6}{RESET}  {}", self.masker.secrets.text(&text));
            let lines = log.log.last_lines(LOG_LINES).into_iter().map(numbered).collect();
            self.section(&format!("End of {}", Text::name(words::short_path(&log.log.file.path, self.report))), lines);
        }
    }

    /// The commands that give what this page leaves out.
    pub(super) fn further(&mut self) {
        let (id, namespace) = (self.id, self.namespace_flag());
        let kind =
            if id.is_well_known() { id.kind.to_lowercase() } else { Resource::of(id, self.snapshot).qualified() };
        let mut lines = Vec::new();
        if self.object.is_some_and(|object| object.form == Form::Api) {
            lines.push(format!("  kubopsy get {kind} {}{namespace} -o yaml", id.name));
        }
        let is_its_own =
            |log: &crate::snapshot::OwnedLog| self.snapshot.workload(&log.subject) == *id || log.subject == *id;
        if id.kind != Kind::File && self.snapshot.logs.iter().any(is_its_own) {
            lines.push(format!("  kubopsy logs {kind}/{}{namespace} --all-runs", id.name));
        }
        self.section("For more", lines);
    }
}

/// `requests cpu=100m,memory=1Gi`, and the same for limits.
fn amounts(container: &Value) -> impl Iterator<Item = String> {
    ["requests", "limits"].into_iter().filter_map(|key| {
        let amounts = selector::show_labels(container.get("resources").get(key));
        (!amounts.is_empty()).then(|| format!("{key} {amounts}"))
    })
}
