//! The tools, and the dump that they all read.

use std::io::{self, Write};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail};
use rmcp::model::{JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::page::Pager;
use crate::commands::browse::{Answer, is_within};
use crate::commands::{get, logs, show, top};
use crate::input::Spool;
use crate::model::{Evidence, Ref};
use crate::read::{Focus, KeptLogs};
use crate::render::terminal::Screen;
use crate::render::words;
use crate::snapshot::Snapshot;
use crate::{Input, Options, Report, RuleSet, analysis};

pub struct Dump {
    inputs: Vec<Input>,
    rules: RuleSet,
    options: Options,
    spool: Spool,
    /// It is analysed at the first call, since clients allow a server only a few seconds to start.
    analysed: OnceLock<Result<(Snapshot<'static>, Report), String>>,
}

impl Dump {
    pub fn new(inputs: Vec<Input>, rules: RuleSet, options: Options) -> Dump {
        Dump { inputs, rules, options, spool: Spool::default(), analysed: OnceLock::new() }
    }

    fn analysed(&self) -> Result<&(Snapshot<'static>, Report)> {
        let analyse = || {
            let (fields, kept) = (show::fields(), KeptLogs { spool: &self.spool, namespaces: &[], pod: "" });
            let focus = Focus { fields: &fields, kept_logs: Some(kept), ..Focus::default() };
            // It is needed for as long as the process lives.
            let cluster = Box::leak(Box::new(analysis::load(&self.inputs, &self.rules, &self.options, focus)?));
            let snapshot = Snapshot::new(cluster);
            let report = analysis::conclude(&snapshot, &self.inputs, &self.rules, &self.options)?;
            Ok::<_, crate::Error>((snapshot, report))
        };
        self.analysed
            .get_or_init(|| analyse().map_err(|error| error.to_string()))
            .as_ref()
            .map_err(|error| anyhow!("{error}"))
    }
}

/// Where to look.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Scope {
    /// Only these namespaces; by default, all of them
    namespace: Vec<String>,
}

/// One object.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OneObject {
    /// Such as `pod/web-0`, `deploy/web` or `node/worker-1`; the start of a name will do
    object: String,
    /// Its namespace, if the name alone is ambiguous
    #[serde(default)]
    namespace: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Tool {
    Incidents,
    Errors,
    Show,
    Get,
    Logs,
    Top,
}

impl Tool {
    pub const ALL: [Tool; 6] = [Tool::Incidents, Tool::Errors, Tool::Show, Tool::Get, Tool::Logs, Tool::Top];

    pub fn name(self) -> &'static str {
        match self {
            Tool::Incidents => "incidents",
            Tool::Errors => "errors",
            Tool::Show => "show",
            Tool::Get => "get",
            Tool::Logs => "logs",
            Tool::Top => "top",
        }
    }

    fn purpose(self) -> &'static str {
        match self {
            Tool::Incidents => {
                "Start here. The diagnosis: what the dump is and lacks, and then each incident as a line of JSON, the most \
                important first, with its cause, evidence and remedy."
            }
            Tool::Errors => {
                "Each shape of error in the logs as a line of JSON, the most unusual first, whether or not a rule knows it."
            }
            Tool::Show => {
                "All that the dump says about one object: its incidents, state, pods, what it uses and what uses it, its \
                events and the ends of its logs."
            }
            Tool::Get => {
                "Lists objects as `kubectl get` does, or gives them whole. With no `what`, lists the kinds in the dump."
            }
            Tool::Logs => "The lines of one log, or of many merged by time. Narrow it by time, level, regex or `tail`.",
            Tool::Top => "The usage of pods, nodes or volumes at the capture, if the dump holds any.",
        }
    }

    fn schema(self) -> JsonObject {
        let mut generator = schemars::generate::SchemaSettings::default()
            .with(|settings| settings.inline_subschemas = true)
            .into_generator();
        let mut schema = match self {
            Tool::Incidents | Tool::Errors => generator.root_schema_for::<Scope>(),
            Tool::Show => generator.root_schema_for::<OneObject>(),
            Tool::Get => generator.root_schema_for::<get::Query>(),
            Tool::Logs => generator.root_schema_for::<logs::Query>(),
            Tool::Top => generator.root_schema_for::<top::Query>(),
        };
        let schema = schema.ensure_object();
        schema["properties"]["page"] =
            json!({"type": "integer", "minimum": 1, "description": "Which page of a long answer"});
        std::mem::take(schema)
    }

    pub fn describe(self) -> rmcp::model::Tool {
        let annotations = ToolAnnotations::new().read_only(true).idempotent(true).open_world(false);
        rmcp::model::Tool::new(self.name(), self.purpose(), self.schema()).with_annotations(annotations)
    }

    pub fn call(self, dump: &Dump, mut arguments: JsonObject) -> Result<String> {
        arguments.retain(|_, value| !value.is_null());
        let page = arguments.remove("page").map_or(Some(1), |page| page.as_u64().filter(|page| *page > 0));
        let mut pager = Pager::new(page.context("`page` counts from 1")? as usize);
        // Assistants often give one name where a list of them is allowed.
        let schema = self.schema();
        for (name, value) in &mut arguments {
            if value.is_string() && schema["properties"][name]["type"] == "array" {
                *value = json!([value.take()]);
            }
        }
        let mut notes = Vec::new();
        match self.write(dump, arguments.into(), &mut notes, &mut pager) {
            Err(error)
                if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) => {
            }
            outcome => outcome?,
        }
        let notes: String = notes.iter().map(|note| format!("Note: {note}\n")).collect();
        Ok(notes + &pager.finish())
    }

    fn write(self, dump: &Dump, arguments: Json, notes: &mut Vec<String>, out: &mut Pager) -> Result<()> {
        let (snapshot, report) = dump.analysed()?;
        let answer = match self {
            Tool::Incidents => return Ok(incidents(&serde_json::from_value(arguments)?, report, out)?),
            Tool::Errors => return Ok(errors(&serde_json::from_value(arguments)?, report, out)?),
            Tool::Logs => {
                let query = serde_json::from_value(arguments)?;
                let logs = logs::Logs::new(&query)?;
                let chosen = logs.choose(snapshot)?;
                notes.clone_from(&chosen.notes);
                if chosen.write(&dump.spool, &dump.options, false, out)? == 0 {
                    notes.push(chosen.why_empty());
                }
                return Ok(());
            }
            Tool::Show => {
                let OneObject { object, namespace } = serde_json::from_value(arguments)?;
                let id = show::find_typed(&object, &namespace, snapshot)?;
                let page =
                    show::page(&id, snapshot, report, dump.options.window(), Screen { width: 400, ..Screen::PLAIN });
                Answer { text: anstream::adapter::strip_str(&page).to_string(), ..Answer::default() }
            }
            // The snapshot holds only the fields that the diagnosis reads.
            Tool::Get => {
                let query = serde_json::from_value(arguments)?;
                let get = get::Get::new(&query)?;
                get.answer(&Snapshot::new(&get.load(&dump.inputs, &dump.options)?))?
            }
            Tool::Top => top::answer(&serde_json::from_value(arguments)?, snapshot)?,
        };
        if answer.text.is_empty() && !answer.failures.is_empty() {
            bail!(answer.failures.join("\n"));
        }
        notes.extend(answer.notes.into_iter().chain(answer.failures));
        Ok(out.write_all(answer.text.as_bytes())?)
    }
}

fn cited(evidence: &[Evidence], report: &Report) -> Vec<Json> {
    /// The most quotations for each row.
    const MOST: usize = 4;
    let cite = |item: &Evidence| json!({"at": format!("{}:{}", words::short_path(&item.file, report), item.line), "time": item.time, "text": item.text});
    evidence.iter().take(MOST).map(cite).collect()
}

fn incidents(scope: &Scope, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    /// The most objects that are named for each incident.
    const AFFECTED: usize = 10;
    let overview = json!({
        "verdict": words::verdict(report),
        "captured_at": report.captured_at,
        "counts": report.summary,
        "versions": report.cluster.versions,
        "openshift": report.cluster.openshift,
        "episodes": report.episodes,
        "not_read": words::unread(report),
        "notes": report.notes,
    });
    writeln!(out, "{overview}")?;
    let is_in_scope = |id: &Ref| id.namespace.is_some() && is_within(id, &scope.namespace);
    for incident in &report.incidents {
        if !scope.namespace.is_empty() && !is_in_scope(&incident.subject) && !incident.affected.iter().any(is_in_scope)
        {
            continue;
        }
        let row = json!({
            "title": incident.title,
            "rule": incident.rule,
            "severity": incident.severity,
            "state": incident.state,
            "confidence": incident.confidence,
            "subject": incident.subject.to_string(),
            "affected": incident.affected.iter().take(AFFECTED).map(Ref::to_string).collect::<Vec<_>>(),
            "affected_count": incident.affected.len(),
            "first_seen": incident.first_seen,
            "last_seen": incident.last_seen,
            "episode": incident.episode,
            "chain": incident.chain.iter().take(AFFECTED).map(|link| &link.text).collect::<Vec<_>>(),
            "evidence": cited(&incident.evidence, report),
            "remedy": incident.remedy,
        });
        writeln!(out, "{row}")?;
    }
    Ok(())
}

fn errors(scope: &Scope, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut is_empty = true;
    for row in &report.errors {
        if scope.namespace.is_empty()
            || scope.namespace.iter().any(|namespace| row.namespace.as_deref() == Some(namespace))
        {
            let mut shown = json!(row);
            shown["evidence"] = cited(&row.evidence, report).into();
            writeln!(out, "{shown}")?;
            is_empty = false;
        }
    }
    if is_empty {
        writeln!(out, "No error is listed here. The dump has {}.", crate::model::plural(report.summary.logs, "log"))?;
    }
    Ok(())
}
