//! Gauges for node_exporter's textfile collector. No label holds a name from the dump, so cardinality is bounded by the rules.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::model::{GapKind, Severity, State};
use crate::report::Report;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut gauge = |name: &str, help: &str, samples: Vec<(String, i64)>| {
        writeln!(out, "# HELP kubopsy_{name} {help}\n# TYPE kubopsy_{name} gauge")?;
        samples.iter().try_for_each(|(labels, value)| writeln!(out, "kubopsy_{name}{labels} {value}"))
    };
    let plain = |value: usize| vec![(String::new(), value as i64)];
    let mut incidents = Vec::new();
    for severity in [Severity::Info, Severity::Warning, Severity::Error, Severity::Critical] {
        for (state, name) in [(State::Active, "active"), (State::Recovered, "recovered")] {
            let count = report
                .incidents
                .iter()
                .filter(|incident| (incident.severity, incident.state) == (severity, state))
                .count();
            incidents.push((format!("{{severity=\"{}\",state=\"{name}\"}}", severity.name()), count as i64));
        }
    }
    gauge("incidents", "Incidents by severity and state at the capture time.", incidents)?;
    let mut by_rule = BTreeMap::new();
    for incident in report.incidents.iter().filter(|incident| incident.state == State::Active) {
        *by_rule.entry(format!("{{rule=\"{}\"}}", incident.rule)).or_default() += 1;
    }
    gauge("active_incidents", "Active incidents by the rule that leads them.", by_rule.into_iter().collect())?;
    let new =
        report.incidents.iter().filter(|incident| incident.is_alarm(Severity::Warning) && incident.new == Some(true));
    gauge("new_incidents", "Active incidents that are new since the baseline.", plain(new.count()))?;
    let held_back = super::words::held_back(report);
    gauge("unconfirmed_incidents", "Active incidents that would be new, were the dump whole.", plain(held_back))?;
    gauge("resolved_incidents", "The baseline's active incidents that are over.", plain(report.resolved.len()))?;
    let unobserved = report.unobserved.len();
    gauge("unobserved_incidents", "The baseline's active incidents that this dump could not show.", plain(unobserved))?;
    gauge("ignored_incidents", "Incidents that the settings ignore.", plain(report.ignored.len()))?;
    gauge("pods", "Pods in the dump.", plain(report.summary.pods))?;
    gauge("pods_failing", "Pods that were failing.", plain(report.summary.pods_failing))?;
    gauge("nodes", "Nodes in the dump.", plain(report.summary.nodes))?;
    gauge("nodes_degraded", "Nodes that were not ready or under pressure.", plain(report.summary.nodes_degraded))?;
    let gaps = [(GapKind::Damaged, "damaged"), (GapKind::Refused, "refused"), (GapKind::Missing, "missing")].map(
        |(kind, name)| {
            (format!("{{kind=\"{name}\"}}"), report.gaps.iter().filter(|gap| gap.kind == kind).count() as i64)
        },
    );
    gauge("gaps", "Evidence that the analysis lacks.", gaps.into())?;
    gauge(
        "capture_timestamp_seconds",
        "When the dump was taken.",
        report.captured_at.iter().map(|time| (String::new(), time.seconds())).collect(),
    )
}
