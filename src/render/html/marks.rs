//! Draws moments as SVG. Places are percentages and sizes are pixels, so that it fits any width.

use std::fmt::Write;

use minijinja::HtmlEscape;

use super::axis::{Axis, COLUMNS, round, second};
use super::blame::Blame;
use crate::model::plural;
use crate::render::words;
use crate::report::{Moment, MomentType};

/// Pixels.
const TALLEST: f64 = 32.0;
/// Characters of a summary in a tooltip. Picking the mark shows all of it.
const TOOLTIP: usize = 140;

/// The sorts of mark, from the back to the front.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Start,
    Warning,
    Change,
    Condition,
    Exit,
}

impl Mark {
    const ALL: [Mark; 5] = [Mark::Start, Mark::Warning, Mark::Change, Mark::Condition, Mark::Exit];

    /// None for what went well, such as a container that completed.
    pub fn of(moment: &Moment) -> Option<Mark> {
        match moment.what {
            MomentType::Start => Some(Mark::Start),
            // Restarts between captures are no exit of their own: the last of them has a row already.
            MomentType::Change | MomentType::Trigger => Some(Mark::Change),
            _ if !moment.trouble => None,
            MomentType::Warning => Some(Mark::Warning),
            MomentType::Condition => Some(Mark::Condition),
            MomentType::Exit => Some(Mark::Exit),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Mark::Start => "start",
            Mark::Warning => "event",
            Mark::Change => "change",
            Mark::Condition => "condition",
            Mark::Exit => "exit",
        }
    }
}

/// The moments of one sort in one column are one mark, which bounds the size of the drawing.
#[derive(Clone, Copy)]
struct Heap<'a> {
    /// The first that belongs to an incident, or else the first.
    example: &'a Moment,
    count: usize,
}

pub struct Columns<'a>([[Option<Heap<'a>>; Mark::ALL.len()]; COLUMNS]);

impl<'a> Columns<'a> {
    pub fn new(moments: &[&'a Moment], axis: &Axis) -> Columns<'a> {
        let mut columns = [[None; Mark::ALL.len()]; COLUMNS];
        for moment in moments {
            let Some(mark) = Mark::of(moment) else { continue };
            let heap = &mut columns[axis.column(moment.time.seconds())][mark as usize];
            let heap = heap.get_or_insert(Heap { example: moment, count: 0 });
            heap.count += 1;
            if heap.example.incident.is_none() && moment.incident.is_some() {
                heap.example = moment;
            }
        }
        Columns(columns)
    }

    /// One lane. The shapes differ as well as the colours, for print and for readers who do not tell red from amber.
    pub fn marks(&self, axis: &Axis, blame: &Blame) -> String {
        let mut svg = String::new();
        for mark in Mark::ALL {
            for (column, heaps) in self.0.iter().enumerate() {
                let Some(Heap { example, count }) = heaps[mark as usize] else { continue };
                let x = round(axis.x(example.time.seconds()));
                let size = 4 + count.ilog2().min(5);
                let (tag, shape) = match mark {
                    Mark::Start => {
                        _ = write!(svg, r#"<rect class="start" x="{x}%" y="8" width="2" height="6"/>"#);
                        continue;
                    }
                    Mark::Warning => {
                        ("rect", format!(r#"x="{x}%" y="{}" width="3" height="{}""#, 9 - size, 2 * size + 4))
                    }
                    Mark::Change => ("rect", format!(r#"x="{x}%" y="7" width="8" height="8""#)),
                    Mark::Condition => {
                        ("rect", format!(r#"x="{x}%" y="{}" width="{1}" height="{1}""#, 11 - size, 2 * size))
                    }
                    Mark::Exit => ("circle", format!(r#"cx="{x}%" cy="11" r="{size}""#)),
                };
                let cause = blame.of_moment(example);
                let (class, pale) = (mark.name(), if cause.is_none() { " loose" } else { "" });
                _ = write!(svg, r#"<{tag} class="{class}{pale}" data-column="{column}" {shape}>"#);
                _ = write!(svg, "<title>{}</title></{tag}>", HtmlEscape(&tooltip(example, count, cause)));
            }
        }
        svg
    }

    /// Stacked bars of every moment of these sorts, and the count in the tallest.
    pub fn bars(&self, marks: &[Mark]) -> (String, usize) {
        let stack = |at: usize| marks.iter().filter_map(move |mark| Some((mark, self.0[at][*mark as usize]?)));
        let peak = (0..COLUMNS).map(|at| stack(at).map(|(_, heap)| heap.count).sum()).max().unwrap_or(0);
        let mut svg = String::new();
        for at in 0..COLUMNS {
            let mut y = TALLEST + 4.0;
            for (mark, Heap { example, count }) in stack(at) {
                let (class, height) = (mark.name(), (TALLEST * count as f64 / peak as f64).max(1.5));
                y -= height;
                _ = write!(svg, r#"<rect class="{class}" data-column="{at}" x="{at}.1%" y="{y:.1}" width=".8%" "#);
                _ = write!(svg, r#"height="{height:.1}"><title>{} around "#, plural(count, class));
                _ = write!(svg, "{}</title></rect>", second(example.time));
            }
        }
        (svg, peak)
    }
}

fn tooltip(example: &Moment, count: usize, cause: Option<usize>) -> String {
    let mut text = format!("{} {}\n{}", second(example.time), example.name, words::shorten(&example.summary, TOOLTIP));
    if let Some(number) = cause {
        _ = write!(text, "\nPart of cause {number}");
    }
    if count > 1 {
        _ = write!(text, "\nand {} more", count - 1);
    }
    text
}
