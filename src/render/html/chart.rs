//! Draws the timeline. Places are percentages and sizes are pixels, so that it fits any width with its text readable.

use std::fmt::Write;

use minijinja::HtmlEscape;
use serde::Serialize;

use super::axis::{Axis, second, spell};
use super::causes::Blame;
use super::lanes::{self, Lane};
use crate::model::{Time, format_age, plural};
use crate::render::words;
use crate::report::{Moment, MomentType, Report};

/// Moments of one sort within a hundredth of the width are one mark, which bounds the size of the drawing.
const COLUMNS: usize = 100;
/// Pixels.
const TALLEST: f64 = 32.0;
/// About as many moments as one pod has.
const SPARSE: usize = 12;

/// The sorts of mark, from the back to the front.
#[derive(Clone, Copy)]
enum Mark {
    Start,
    Warning,
    Condition,
    Exit,
}

impl Mark {
    const ALL: [Mark; 4] = [Mark::Start, Mark::Warning, Mark::Condition, Mark::Exit];

    fn of(moment: &Moment) -> Mark {
        match moment.what {
            MomentType::Start => Mark::Start,
            MomentType::Warning => Mark::Warning,
            MomentType::Condition | MomentType::Trigger => Mark::Condition,
            MomentType::Exit | MomentType::Change => Mark::Exit,
        }
    }

    fn name(self) -> &'static str {
        ["start", "event", "condition", "exit"][self as usize]
    }
}

#[derive(Serialize)]
pub struct Chart<'a> {
    from: String,
    to: String,
    ticks: Vec<(f64, String)>,
    /// The left edge, the width and the duration of each squeezed stretch.
    margins: Vec<(f64, f64, String)>,
    capture: Option<f64>,
    /// A title, SVG bars and the count in the tallest.
    totals: [(&'static str, (String, usize)); 2],
    groups: Vec<Group<'a>>,
}

#[derive(Serialize)]
struct Group<'a> {
    title: &'static str,
    total: usize,
    lanes: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    kind: &'a str,
    namespace: Option<&'a str>,
    name: &'a str,
    cause: Option<usize>,
    /// SVG, with the dump's text escaped.
    marks: String,
}

/// Nothing, if the dump dates no sign of trouble.
pub fn draw<'a>(report: &'a Report, blame: &Blame) -> Option<Chart<'a>> {
    report.timeline.iter().find(|moment| moment.trouble)?;
    // Where there is next to nothing, the starts give the exits something to be measured from.
    let sparse = report.timeline.len() <= SPARSE;
    let scaled = report.timeline.iter().filter(|moment| moment.trouble || sparse && moment.what == MomentType::Start);
    let mut times: Vec<i64> = scaled.map(|moment| moment.time).chain(report.captured_at).map(Time::seconds).collect();
    times.sort();
    let axis = Axis::new(&times)?;
    let is_drawn = |moment: &&Moment| {
        moment.trouble || moment.what == MomentType::Start && (axis.first..=axis.last).contains(&moment.time.seconds())
    };
    let moments: Vec<&Moment> = report.timeline.iter().filter(is_drawn).collect();
    let row = |Lane { object: (kind, namespace, name), cause, moments, .. }: Lane<'a>| Row {
        kind,
        namespace,
        name,
        cause,
        marks: marks(&moments, &axis),
    };
    let groups = ["Nodes", "Workloads and other objects"]
        .into_iter()
        .zip(lanes::sort(&moments, report, blame))
        .map(|(title, (lanes, total))| Group { title, total, lanes: lanes.into_iter().map(row).collect() });
    let (left, right) = axis.edges();
    let margins = [(0.0, left, axis.from - axis.first), (right, 100.0 - right, axis.last - axis.to)]
        .into_iter()
        .filter(|(_, _, seconds)| *seconds > 0)
        .map(|(x, width, seconds)| (x, width, format_age(seconds)));
    let columns = tally(&moments, &axis);
    Some(Chart {
        from: spell(axis.from, "%F %R"),
        to: spell(axis.to, "%F %R"),
        ticks: axis.ticks().into_iter().map(|(x, label)| (round(x), label)).collect(),
        margins: margins.collect(),
        capture: report.captured_at.map(|time| round(axis.x(time.seconds()))),
        // Exits have their own scale, or a flood of events would hide a wave of them.
        totals: [
            ("All exits and restarts", bars(&columns, &[Mark::Exit])),
            ("All other trouble", bars(&columns, &[Mark::Condition, Mark::Warning])),
        ],
        groups: groups.collect(),
    })
}

fn round(x: f64) -> f64 {
    (x * 10.0).round() / 10.0
}

/// For each column and sort of mark, the first moment and how many there are.
type Columns<'a> = [[Option<(&'a Moment, usize)>; 4]; COLUMNS];

fn tally<'a>(moments: &[&'a Moment], axis: &Axis) -> Columns<'a> {
    let mut columns = [[None; 4]; COLUMNS];
    for moment in moments {
        let column = (axis.x(moment.time.seconds()) as usize).min(COLUMNS - 1);
        columns[column][Mark::of(moment) as usize].get_or_insert((*moment, 0)).1 += 1;
    }
    columns
}

/// One lane. The shapes differ as well as the colours, for print and for readers who do not tell red from amber.
fn marks(moments: &[&Moment], axis: &Axis) -> String {
    let (columns, mut svg) = (tally(moments, axis), String::new());
    for mark in Mark::ALL {
        for (first, count) in columns.iter().filter_map(|column| column[mark as usize]) {
            let x = round(axis.x(first.time.seconds()));
            let (class, size) = (mark.name(), 4 + count.ilog2().min(5));
            let (open, tag) = match mark {
                Mark::Start => {
                    _ = write!(svg, r#"<rect class="start" x="{x}%" y="8" width="2" height="6"/>"#);
                    continue;
                }
                Mark::Warning => (format!(r#"x="{x}%" y="{}" width="3" height="{}""#, 9 - size, 2 * size + 4), "rect"),
                Mark::Condition => {
                    (format!(r#"x="{x}%" y="{}" width="{1}" height="{1}""#, 11 - size, 2 * size), "rect")
                }
                Mark::Exit => (format!(r#"cx="{x}%" cy="11" r="{size}""#), "circle"),
            };
            let (time, summary) = (second(first.time), words::shorten(&first.summary, 140));
            let (name, summary) = (HtmlEscape(&first.name), HtmlEscape(&summary));
            let more = if count > 1 { format!("\nand {} more", count - 1) } else { String::new() };
            _ = write!(svg, "<{tag} class=\"{class}\" {open}><title>{time} {name}\n{summary}{more}</title></{tag}>");
        }
    }
    svg
}

/// Stacked bars of every moment of these sorts, those in no drawn lane too; and the count in the tallest.
fn bars(columns: &Columns, marks: &[Mark]) -> (String, usize) {
    let stack = |at: usize| marks.iter().filter_map(move |mark| Some((mark, columns[at][*mark as usize]?)));
    let peak = (0..COLUMNS).map(|at| stack(at).map(|(_, (_, count))| count).sum()).max().unwrap_or(0);
    let mut svg = String::new();
    for at in 0..COLUMNS {
        let mut y = TALLEST + 4.0;
        for (mark, (first, count)) in stack(at) {
            let (class, height) = (mark.name(), (TALLEST * count as f64 / peak as f64).max(1.5));
            y -= height;
            _ = write!(svg, r#"<rect class="{class}" x="{at}.1%" y="{y:.1}" width=".8%" height="{height:.1}">"#);
            _ = write!(svg, "<title>{} from {}</title></rect>", plural(count, class), second(first.time));
        }
    }
    (svg, peak)
}
