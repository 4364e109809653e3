//! The timeline's scale. The busiest stretch gets most of the width, and what lies far from it is squeezed into a
//! margin, so that one exit from months ago does not turn this morning's outage into a single dot.

use crate::model::Time;

/// A column is a hundredth of the width. It is what one bar counts, and the least that a reader can pick.
pub const COLUMNS: usize = 100;
/// The width of a squeezed margin, in percent.
const MARGIN: f64 = 13.0;
/// Seconds. Nothing is squeezed to make room for a shorter stretch than this.
const SHORTEST: i64 = 600;
const DAY: i64 = 86_400;
const STEPS: [i64; 17] =
    [10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, DAY, 2 * DAY, 7 * DAY, 14 * DAY];

/// Seconds since the epoch, in order. From `from` to `to` is drawn at full scale.
#[derive(Debug)]
pub struct Axis {
    pub first: i64,
    pub from: i64,
    pub to: i64,
    pub last: i64,
}

impl Axis {
    /// `times` are in order.
    pub fn new(times: &[i64]) -> Option<Axis> {
        let (first, last) = (*times.first()?, *times.last()?);
        // The shortest stretch that holds two thirds of them, the latest among equals, and then its neighbours.
        let most = times.windows((times.len() * 2).div_ceil(3));
        let (from, to) = most.map(|run| (run[0], run[run.len() - 1])).rev().min_by_key(|(from, to)| to - from)?;
        let reach = 3 * (to - from).max(SHORTEST);
        let from = times[times.partition_point(|time| *time < from - reach)];
        let to = times[times.partition_point(|time| *time <= to + reach) - 1];
        // A margin is worth its break in the scale only if it holds more time than the rest.
        let length = (to - from).max(SHORTEST);
        let from = if from - first > length { from } else { first };
        let to = if last - to > length { to } else { last };
        let padding = ((to - from) / 40).max(if to == from { 60 } else { 5 });
        let (from, to) = (from - padding, to + padding);
        Some(Axis { first: first.min(from), from, to, last: last.max(to) })
    }

    /// Where the full scale starts and ends, in percent.
    pub fn edges(&self) -> (f64, f64) {
        (if self.first < self.from { MARGIN } else { 0.0 }, if self.last > self.to { 100.0 - MARGIN } else { 100.0 })
    }

    /// A time's place, in percent of the width.
    pub fn x(&self, time: i64) -> f64 {
        let (time, (left, right)) = (time.clamp(self.first, self.last), self.edges());
        let (start, end, low, high) = match time {
            _ if time < self.from => (self.first, self.from, 1.0, left - 1.0),
            _ if time > self.to => (self.to, self.last, right + 1.0, 99.0),
            _ => (self.from, self.to, left, right),
        };
        low + (high - low) * (time - start) as f64 / (end - start) as f64
    }

    pub fn column(&self, time: i64) -> usize {
        (self.x(time) as usize).min(COLUMNS - 1)
    }

    /// The first second of each column, and then the second after the last. By these the script finds a bar's moments.
    pub fn column_edges(&self) -> Vec<i64> {
        let first_second = |column| {
            let (mut low, mut high) = (self.first, self.last + 1);
            while low < high {
                let middle = low.midpoint(high).min(high - 1);
                if self.column(middle) < column {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            low
        };
        (0..=COLUMNS).map(first_second).collect()
    }

    /// Round times, with their places.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let length = self.to - self.from;
        let step = STEPS.into_iter().find(|step| length / step < 8).unwrap_or((length / (7 * DAY) + 1) * DAY);
        let format = match step {
            ..60 => "%T",
            DAY.. => "%F",
            _ if length > DAY => "%b %d %R",
            _ => "%R",
        };
        (self.from.div_euclid(step) + 1..=self.to.div_euclid(step))
            .map(|index| (self.x(index * step), spell(index * step, format)))
            .collect()
    }
}

/// A tenth of a percent is about a pixel.
pub fn round(x: f64) -> f64 {
    (x * 10.0).round() / 10.0
}

/// Seconds since the epoch in a `strftime` format, in UTC.
pub fn spell(seconds: i64, format: &str) -> String {
    jiff::Timestamp::from_second(seconds).map(|time| time.strftime(format).to_string()).unwrap_or_default()
}

/// `2026-03-04 10:42:07`.
pub fn second(time: Time) -> String {
    spell(time.seconds(), "%F %T")
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: i64 = 1_772_620_000;

    #[test]
    fn distant_moments_leave_the_width_to_the_rest() {
        let old = [200, 150, 90, 30].map(|days| NOW - days * DAY);
        let times: Vec<i64> =
            old.into_iter().chain((0..10).map(|minute| NOW + minute * 60)).chain([NOW + DAY]).collect();
        let axis = Axis::new(&times).unwrap();
        assert!(axis.x(NOW + 540) - axis.x(NOW) > 60.0, "{axis:?}");
        assert!(times.windows(2).all(|pair| axis.x(pair[0]) < axis.x(pair[1])));
    }

    #[test]
    fn even_moments_get_one_scale() {
        let times: Vec<i64> = (0..30).map(|day| NOW + day * DAY).collect();
        assert_eq!(Axis::new(&times).unwrap().edges(), (0.0, 100.0));
    }

    #[test]
    fn a_moment_lies_between_the_edges_of_its_column() {
        let times: Vec<i64> = [NOW - 90 * DAY].into_iter().chain((0..500).map(|at| NOW + at * 7)).collect();
        let axis = Axis::new(&times).unwrap();
        let edges = axis.column_edges();
        for time in times {
            assert!((edges[axis.column(time)]..edges[axis.column(time) + 1]).contains(&time));
        }
    }

    #[test]
    fn one_moment_is_in_the_middle() {
        assert_eq!(Axis::new(&[NOW]).unwrap().x(NOW), 50.0);
        assert!(Axis::new(&[]).is_none());
    }
}
