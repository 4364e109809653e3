//! A diff for a terminal, and as Markdown.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::{Change, Diff};
use crate::model::plural;
use crate::render::terminal::{self, BOLD, DIM, RESET, Screen, YELLOW};
use crate::render::{templates, words};
use crate::report::Incident;

/// Changes shown to people. The JSON has them all.
const SHOWN: usize = 200;

impl Diff {
    fn sections(&self) -> [(&'static str, &[Incident]); 5] {
        let incidents = &self.incidents;
        [
            ("New", &incidents.new[..]),
            ("Resolved", &incidents.resolved),
            ("Persisting", &incidents.persisting),
            ("Not visible in the newer dump", &incidents.unobserved),
            ("Unconfirmed, since the newer dump is damaged", &incidents.unconfirmed),
        ]
    }

    /// What a reader must know before anything else.
    fn cautions(&self) -> Vec<String> {
        let clusters = self.different_clusters.map(|reason| format!("These are different clusters: {reason}."));
        clusters.into_iter().chain(words::scope(&self.scope)).collect()
    }

    fn verdict(&self) -> String {
        let incidents = &self.incidents;
        format!(
            "{}, {} resolved, {} persisting; {}",
            plural(incidents.new.len(), "new incident"),
            incidents.resolved.len(),
            incidents.persisting.len(),
            plural(self.changes.len(), "change")
        )
    }
}

impl Change {
    fn object(&self) -> String {
        let was = self.old_name.as_ref().map(|name| format!(" (was {name})")).unwrap_or_default();
        format!(
            "{} {}{}{was}",
            self.kind,
            self.namespace.as_ref().map(|namespace| format!("{namespace}/")).unwrap_or_default(),
            self.name
        )
    }
}

/// A taint or a toleration reads best as kubectl writes it.
fn show(value: &Json) -> String {
    let part = |key: &str, sign: &str| value[key].as_str().map(|text| format!("{sign}{text}")).unwrap_or_default();
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        _ if value["effect"].is_string() => part("key", "") + &part("value", "=") + &part("effect", ":"),
        _ => value.to_string(),
    }
}

pub fn summary(diff: &Diff, screen: Screen, out: &mut dyn Write) -> io::Result<()> {
    for caution in diff.cautions() {
        writeln!(out, "{}", screen.paragraph(("", ""), (&caution, YELLOW), 3).join("\n"))?;
    }
    writeln!(out, "{BOLD}{}{RESET}", diff.verdict())?;
    for (title, incidents) in diff.sections().into_iter().filter(|(_, incidents)| !incidents.is_empty()) {
        let lines: Vec<String> = incidents.iter().flat_map(|incident| terminal::in_brief(incident, screen)).collect();
        writeln!(out, "\n{BOLD}{title}{RESET}\n{}", lines.join("\n"))?;
    }
    for same in diff.changes[..diff.changes.len().min(SHOWN)].chunk_by(|a, b| a.object() == b.object()) {
        writeln!(out, "\n{BOLD}{}{RESET}", same[0].object())?;
        for change in same {
            let (old, new) = (words::shorten(&show(&change.old), 150), words::shorten(&show(&change.new), 150));
            let values = if change.change == "changed" { format!("{old} → {new}") } else { old + &new };
            let by = change.manager.as_ref().map(|manager| format!(" (set by {manager})")).unwrap_or_default();
            let text =
                change.path.as_ref().map_or("the whole object".to_owned(), |path| format!("{path}: {values}{by}"));
            writeln!(
                out,
                "{}",
                screen.paragraph((&format!("  {:<8}", change.change), DIM), (&text, ""), 4).join("\n")
            )?;
        }
    }
    if diff.changes.len() > SHOWN {
        writeln!(out, "\n{} more changes are in -o json.", diff.changes.len() - SHOWN)?;
    }
    diff.gaps.iter().try_for_each(|gap| {
        writeln!(out, "{DIM}Not read: {}: {}{RESET}", gap.file.as_deref().unwrap_or_default(), gap.reason)
    })
}

pub fn markdown(diff: &Diff, out: &mut dyn Write) -> io::Result<()> {
    let incident = |incident: &Incident| json!({"severity": incident.severity, "title": incident.title, "subject": incident.subject.to_string()});
    let sections = diff.sections().map(
        |(title, incidents)| json!({"title": title, "incidents": incidents.iter().map(incident).collect::<Json>()}),
    );
    let changes = diff.changes.iter().take(SHOWN).map(|change| {
        json!({"object": change.object(), "change": change.change, "path": change.path, "old": show(&change.old), "new": show(&change.new), "manager": change.manager})
    });
    let context = json!({"cautions": diff.cautions(), "verdict": diff.verdict(), "sections": sections, "changes": changes.collect::<Json>(), "more": diff.changes.len().saturating_sub(SHOWN),
        "gaps": diff.gaps, "old": diff.old_captured_at, "new": diff.new_captured_at});
    out.write_all(
        templates::render("diff.md", include_str!("../../../reports/templates/diff.md"), &context)?.as_bytes(),
    )
}
