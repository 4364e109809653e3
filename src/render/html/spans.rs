//! What the timeline shows above its lanes: a band for each episode, and a numbered pin where each incident began.

use serde::Serialize;

use super::axis::{Axis, round, second};
use super::causes::DETAILED;
use crate::model::Time;
use crate::report::{Episode, Report};

/// The most bands, the latest being kept. More would push the lanes off the screen.
const BANDS: usize = 12;
/// The width of a pin, in percent of a timeline on a laptop's screen.
const PIN: f64 = 3.0;

#[derive(Serialize)]
pub struct Band<'a> {
    title: &'a str,
    during: String,
    x: f64,
    width: f64,
    /// Seconds since the epoch.
    start: i64,
    end: i64,
}

#[derive(Serialize)]
pub struct Pin {
    number: usize,
    x: f64,
    /// Pins that would overlap stand in rows, from 0.
    pub row: usize,
    time: Time,
}

/// The episodes that had not ended by this time, and how many earlier ones of those are left out.
pub fn episodes_since(report: &Report, time: i64) -> (Vec<&Episode>, usize) {
    let mut episodes: Vec<_> =
        report.episodes.iter().filter(|episode| episode.end.is_none_or(|end| end.seconds() >= time)).collect();
    let left_out = episodes.len().saturating_sub(BANDS);
    (episodes.split_off(left_out), left_out)
}

pub fn band<'a>(episode: &'a Episode, axis: &Axis, report: &Report) -> Band<'a> {
    let start = episode.start.seconds();
    let end = episode.end.or(report.captured_at).map_or(axis.last, Time::seconds).max(start);
    let during = match episode.end {
        Some(end) => format!("{} to {}", second(episode.start), second(end)),
        None => format!("since {}", second(episode.start)),
    };
    Band {
        title: &episode.title,
        during,
        x: round(axis.x(start)),
        width: round(axis.x(end) - axis.x(start)),
        start,
        end,
    }
}

/// When each of the detailed incidents was first seen, with its number.
pub fn beginnings(report: &Report) -> impl Iterator<Item = (Time, usize)> {
    let numbered = report.incidents.iter().zip(1..=DETAILED);
    numbered.filter_map(|(incident, number)| Some((incident.first_seen.or(incident.last_seen)?, number)))
}

pub fn pins(report: &Report, axis: &Axis) -> Vec<Pin> {
    let mut pins: Vec<Pin> = Vec::new();
    // In order of importance, so that the first causes get the first row.
    for (time, number) in beginnings(report) {
        let x = round(axis.x(time.seconds()));
        let mut row = 0;
        while pins.iter().any(|pin| pin.row == row && (pin.x - x).abs() < PIN) {
            row += 1;
        }
        pins.push(Pin { number, x, row, time });
    }
    pins.sort_by_key(|pin| pin.time);
    pins
}
