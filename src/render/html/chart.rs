//! Lays the timeline out: its axis, its totals and its groups of lanes.

use serde::Serialize;

use super::axis::{Axis, round, spell};
use super::blame::Blame;
use super::causes::DETAILED;
use super::lanes::{self, Lane, UNFOLDED};
use super::marks::{Columns, Mark};
use super::pods::Pods;
use super::spans::{self, Band, Pin};
use super::{Link, link};
use crate::model::{Time, format_age};
use crate::report::{Moment, MomentType, Report};

/// About as many moments as one pod has.
const SPARSE: usize = 12;
/// The most numbers that fit beside a lane's name.
const NUMBERS: usize = 3;

#[derive(Serialize)]
pub struct Chart<'a> {
    from: String,
    to: String,
    ticks: Vec<(f64, String)>,
    edges: Vec<i64>,
    /// The left edge, the width and the duration of each squeezed stretch.
    margins: Vec<(f64, f64, String)>,
    capture: Option<f64>,
    bands: Vec<Band<'a>>,
    earlier_episodes: usize,
    pins: Vec<Pin>,
    pin_rows: usize,
    /// The numbers of the incidents that have no time.
    undated: Vec<usize>,
    totals: [Total; 2],
    groups: Vec<Group<'a>>,
    unfolded: usize,
}

#[derive(Serialize)]
struct Total {
    title: &'static str,
    sorts: Vec<&'static str>,
    /// SVG.
    bars: String,
    /// The count in the tallest.
    peak: usize,
}

#[derive(Serialize)]
struct Group<'a> {
    title: &'static str,
    total: usize,
    lanes: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    object: Link<'a>,
    causes: Vec<usize>,
    has_more_causes: bool,
    /// SVG, with the dump's text escaped.
    marks: String,
}

/// The times that the scale is fitted to, in order. There are none if the dump dates no sign of trouble.
fn times(report: &Report) -> Vec<i64> {
    let troubles = report.timeline.iter().filter(|moment| moment.trouble || moment.what == MomentType::Trigger);
    let mut times: Vec<Time> =
        troubles.map(|moment| moment.time).chain(spans::beginnings(report).map(|(time, _)| time)).collect();
    let Some(first) = times.iter().min() else { return Vec::new() };
    let (episodes, _) = spans::episodes_since(report, first.seconds());
    times.extend(episodes.iter().map(|episode| episode.start).chain(report.captured_at));
    // Where there is next to nothing, the starts give the exits something to be measured from.
    if report.timeline.len() <= SPARSE {
        times.extend(report.timeline.iter().filter(|it| it.what == MomentType::Start).map(|start| start.time));
    }
    times.sort_unstable();
    times.into_iter().map(Time::seconds).collect()
}

pub fn draw<'a>(report: &'a Report, pods: &Pods<'a>, blame: &Blame<'a>) -> Option<Chart<'a>> {
    let axis = Axis::new(&times(report))?;
    let is_drawn =
        |moment: &&Moment| Mark::of(moment).is_some() && (axis.first..=axis.last).contains(&moment.time.seconds());
    let moments: Vec<&Moment> = report.timeline.iter().filter(is_drawn).collect();
    let row = |lane: Lane<'a>| {
        let causes: Vec<usize> = lane.causes.range(..=DETAILED).take(NUMBERS).copied().collect();
        Row {
            object: link(lane.object),
            has_more_causes: lane.causes.len() > causes.len(),
            causes,
            marks: Columns::new(&lane.moments, &axis).marks(&axis, blame),
        }
    };
    let groups = ["Nodes", "Workloads and other objects"]
        .into_iter()
        .zip(lanes::sort(&moments, pods, blame))
        .map(|(title, (lanes, total))| Group { title, total, lanes: lanes.into_iter().map(row).collect() });
    let (left, right) = axis.edges();
    let margins = [(0.0, left, axis.from - axis.first), (right, 100.0 - right, axis.last - axis.to)]
        .into_iter()
        .filter(|(_, _, seconds)| *seconds > 0)
        .map(|(x, width, seconds)| (x, width, format_age(seconds)));
    let columns = Columns::new(&moments, &axis);
    let total = |title, marks: &[Mark]| {
        let (bars, peak) = columns.bars(marks);
        Total { title, sorts: marks.iter().map(|mark| mark.name()).collect(), bars, peak }
    };
    let (episodes, earlier_episodes) = spans::episodes_since(report, axis.first);
    let pins = spans::pins(report, &axis);
    let undated = report.incidents.iter().zip(1..=DETAILED).filter(|(it, _)| it.first_seen.or(it.last_seen).is_none());
    Some(Chart {
        from: spell(axis.from, "%F %R"),
        to: spell(axis.to, "%F %R"),
        ticks: axis.ticks().into_iter().map(|(x, label)| (round(x), label)).collect(),
        edges: axis.column_edges(),
        margins: margins.collect(),
        capture: report.captured_at.map(|time| round(axis.x(time.seconds()))),
        bands: episodes.into_iter().map(|episode| spans::band(episode, &axis, report)).collect(),
        earlier_episodes,
        pin_rows: pins.iter().map(|pin| pin.row + 1).max().unwrap_or(0),
        pins,
        undated: undated.map(|(_, number)| number).collect(),
        // Exits have their own scale, or a flood of events would hide a wave of them.
        totals: [total("All exits", &[Mark::Exit]), total("All other trouble", &[Mark::Condition, Mark::Warning])],
        groups: groups.collect(),
        unfolded: UNFOLDED,
    })
}
