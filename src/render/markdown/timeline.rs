//! The post-mortem's timeline: the rows of its incidents, with repeats folded.

use foldhash::HashMap;
use serde::Serialize;

use crate::model::Time;
use crate::render::words;
use crate::report::{Moment, MomentType, Report};

/// Seconds within which alike moments are one row.
const FOLD: i64 = 120;

#[derive(Serialize)]
pub struct Row<'a> {
    pub time: Time,
    first: &'a Moment,
    source: &'a str,
    /// Alike moments that followed within minutes.
    repeats: usize,
    /// The number of the incident that it belongs to.
    pub incident: Option<usize>,
}

/// With no incidents at all, every sign of trouble is a row. What is told with its episode has none.
pub fn rows(report: &Report) -> Vec<Row<'_>> {
    let told = report.incidents.iter().zip(1..).filter(|(incident, _)| !words::is_folded(incident));
    let numbers: HashMap<_, usize> = told.map(|(incident, number)| (&incident.fingerprint, number)).collect();
    let (mut rows, mut open) = (Vec::<Row>::new(), HashMap::<_, usize>::default());
    for moment in &report.timeline {
        let incident = moment.incident.as_ref().and_then(|fingerprint| numbers.get(fingerprint).copied());
        if incident.is_none() && !(report.incidents.is_empty() && (moment.trouble || moment.from.is_some())) {
            continue;
        }
        let gist = match moment.what {
            MomentType::Exit => "",
            _ => moment.summary.split([':', '(']).next().unwrap_or_default(),
        };
        let alike = open.get(&(incident, moment.what, gist)).map(|at| &mut rows[*at]);
        if let Some(row) = alike.filter(|row| moment.time.since(row.time) <= FOLD) {
            row.repeats += 1;
            continue;
        }
        open.insert((incident, moment.what, gist), rows.len());
        let source = words::short_path(&moment.file, report);
        rows.push(Row { time: moment.time, first: moment, source, repeats: 0, incident });
    }
    rows
}
