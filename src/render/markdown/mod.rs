//! The post-mortem. It is rendered with less and less detail until it fits in a ticket, and says what it left out.

mod causes;
mod timeline;

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::json;

use super::{story, templates, words};
use crate::model::{GapKind, Time};
use crate::report::{Episode, Report, Sighting};
use timeline::Row;

/// The most that a GitHub issue takes.
const LONGEST: usize = 65_536;
/// Rows of unusual errors.
const ERRORS: usize = 5;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let timeline = timeline::rows(report);
    let mut scale = 64;
    loop {
        let text = templates::render(
            "report.md",
            include_str!("../../../reports/templates/report.md"),
            &view(report, &timeline, scale),
        )?;
        if text.len() <= LONGEST || scale == 1 {
            return out.write_all(text.as_bytes());
        }
        scale = (scale * LONGEST / text.len() * 9 / 10).clamp(1, scale - 1);
    }
}

fn view(report: &Report, timeline: &[Row], scale: usize) -> serde_json::Value {
    let sections = causes::sections(report);
    let (listed, detailed) = (sections.len().min(scale), sections.len().min(scale / 2 + 1));
    let shown: Vec<_> = sections[..listed].iter().map(|section| causes::view(section, report)).collect();
    let beyond = |shown: usize| sections[shown..].iter().map(Vec::len).sum::<usize>();
    // The rows of the incidents that come first are the last to go.
    let mut rows: Vec<&Row> = timeline.iter().collect();
    rows.sort_by_key(|row| (row.incident.unwrap_or(usize::MAX), std::cmp::Reverse(row.time)));
    rows.truncate(scale);
    rows.sort_by_key(|row| row.time);
    // An installation leaves hundreds of messages and restarts, which its own section sums up.
    let past: Vec<&Episode> = words::folded_by_episode(report).into_iter().map(|(episode, _)| episode).collect();
    let is_past = |time: Option<Time>| {
        past.iter().any(|episode| time.is_some() && Some(episode.start) <= time && time <= episode.end)
    };
    let mut loose: BTreeMap<_, (usize, _)> = BTreeMap::new();
    report
        .findings
        .iter()
        .filter(|finding| finding.state.is_none() && !is_past(finding.last_seen))
        .for_each(|finding| loose.entry(&finding.rule).or_insert((0, finding)).0 += 1);
    let loose = loose.into_values().take(scale / 8).map(|(count, finding)| {
        let source = finding
            .evidence
            .first()
            .map(|quoted| format!("{}:{}", words::short_path(&quoted.file, report), quoted.line));
        json!({"title": finding.title, "count": count, "source": source})
    });
    let errors = report.errors.iter().filter(|row| row.stands_out()).take(ERRORS.min(scale)).map(|row| {
        let source = row.evidence.first().map(|quoted| format!("{}:{}", words::short_path(&quoted.file, report), quoted.line));
        json!({"owner": row.owner(), "count": row.count, "text": row.text, "signs": words::signs(row, ", "), "source": source})
    });
    let (mut restarts, _) = words::restarts(report, usize::MAX);
    restarts.retain(|row| !is_past(row.last_finished_at));
    let restarted = restarts.len();
    restarts.truncate(scale / 7 + 1);
    let mut gaps: Vec<_> = report.gaps.iter().collect();
    gaps.sort_by_key(|gap| (gap.kind == GapKind::Missing, gap.file.is_some()));
    let gaps = gaps.iter().take(scale / 6 + 2).map(|gap| json!({"kind": gap.kind, "file": gap.file.as_ref().map(|file| words::short_path(file, report)), "reason": gap.reason}));
    json!({
        "episodes": &report.episodes[report.episodes.len().saturating_sub(scale / 6 + 1)..],
        "scope": words::scope(&report.scope), "held_back": words::held_back(report),
        "resolved": earlier(&report.resolved, scale / 2 + 1), "unobserved": earlier(&report.unobserved, scale / 2 + 1),
        "title": words::title(report), "verdict": words::verdict(report), "captured_at": report.captured_at, "captured_at_source": report.captured_at_source,
        "summary": report.summary, "cluster": {"id": report.cluster.id, "versions": report.cluster.versions, "openshift": report.cluster.openshift},
        "story": story::tell(report).into_iter().map(|paragraph| paragraph.text).collect::<Vec<_>>(),
        "sections": shown, "unlisted": beyond(listed), "undetailed": beyond(detailed), "past": causes::past(report, scale / 6 + 1),
        "detailed": detailed, "timeline": rows, "timeline_count": timeline.len(), "errors": errors.collect::<Vec<_>>(), "loose": loose.collect::<Vec<_>>(),
        "restarts": restarts, "restart_count": restarted, "exit_codes": words::exit_codes(report).into_iter().take(scale / 4 + 1).collect::<Vec<_>>(),
        "gaps": gaps.collect::<Vec<_>>(), "gap_count": report.gaps.len(), "notes": &report.notes[..report.notes.len().min(5)],
        "ignored": &report.ignored[..report.ignored.len().min(scale / 4)], "ignored_count": report.ignored.len(),
    })
}

/// The first of the baseline's incidents, and how many are left out.
fn earlier(sightings: &[Sighting], most: usize) -> serde_json::Value {
    let row = |it: &Sighting| json!({"severity": it.severity, "title": it.title, "subject": it.subject.to_string(), "observed_at": it.observed_at});
    let rows: Vec<_> = sightings.iter().take(most).map(row).collect();
    json!({"rows": rows, "more": sightings.len().saturating_sub(most)})
}
