//! A run's results, in the form that `docs/scenario.md` fixes.

use super::index::sort_by;
use super::trace::Trace;
use crate::id::Id;
use crate::message::Message;
use crate::record::*;
use crate::scenario::{Error, Millis, Result};
use serde::{Serialize, Serializer};
use std::ops::RangeInclusive;

/// A window that fires on every event lists quadratically many members.
const MAX_LISTED: u64 = 50_000_000;

/// The window operator's watermark. In JSON it is `null`, a number or `"end"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watermark {
    /// There has been none yet.
    Unset,
    /// In milliseconds.
    At(i64),
    /// The final watermark, +∞.
    End,
}

impl Serialize for Watermark {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Unset => serializer.serialize_none(),
            Self::At(time) => serializer.serialize_i64(*time),
            Self::End => serializer.serialize_str("end"),
        }
    }
}

/// One result. `at` is the clock, and `watermark` is the operator's at that moment.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Output {
    /// The operator's watermark moved.
    #[non_exhaustive]
    Watermark { at: i64, watermark: Watermark },
    /// A window fired. Count windows have no `start` or `end`.
    #[non_exhaustive]
    Fire {
        at: i64,
        watermark: Watermark,
        key: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        start: Option<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        end: Option<i64>,
        events: Vec<u32>,
        value: f64,
    },
    /// An event was too late for every window.
    #[non_exhaustive]
    Late { at: i64, watermark: Watermark, event: u32 },
}

/// How many events, firings and late events a run has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub events: usize,
    pub firings: usize,
    pub late: usize,
}

impl Trace {
    pub fn summary(&self) -> Summary {
        Summary {
            events: self.scenario.events,
            firings: self.stage().firings.len(),
            late: self.stage().late.len(),
        }
    }

    /// Events are numbered without the other items.
    pub fn event_number(&self, element: ElementId) -> u32 {
        let event = self.event_of(element);
        (event.index() - self.index().non_events.partition_point(|&other| other < event)) as u32
    }

    pub fn results(&self, steps: RangeInclusive<StepId>) -> Result<Vec<Output>> {
        let (first, last) = steps.into_inner();
        let firings = self.firings(last).iter().rev().take_while(|firing| firing.step >= first);
        if firings.map(|firing| u64::from(firing.count)).sum::<u64>() > MAX_LISTED {
            return Err(Error::new("", Message::new("error.limit-results")));
        }
        let mut results = Vec::new();
        let mut current = self.watermark(first.previous());
        for step in first.until(last.next()) {
            let Step { at, action, .. } = self.step(step);
            match action {
                Action::Receive(_) if self.watermark(step) > current => {
                    current = self.watermark(step);
                    results.push(Output::Watermark { at, watermark: published(current) });
                }
                Action::Arrive(element) if self.arrival(element).fate == Fate::TooLate => {
                    results.push(Output::Late {
                        at,
                        watermark: published(current),
                        event: self.event_number(element),
                    });
                }
                Action::Fire => {
                    results.extend(self.firings_at(step).iter().map(|firing| self.fired(firing, at, current)))
                }
                _ => {}
            }
        }
        Ok(results)
    }

    fn fired(&self, firing: &Firing, at: Millis, watermark: Millis) -> Output {
        let members = self.members(firing.window, firing.step);
        let mut events = Vec::from_iter(members.iter().map(|&element| self.event_number(element)));
        sort_by(&mut events, |&number| number.into());
        let bounds = Some(self.bounds(firing.window, firing.step)).filter(|_| !self.settings().is_count());
        Output::Fire {
            at,
            watermark: published(watermark),
            key: self.keys()[self.window(firing.window).key].clone(),
            start: bounds.map(|bounds| bounds.start),
            end: bounds.map(|bounds| bounds.end),
            value: self.aggregate(&members),
            events,
        }
    }
}

fn published(watermark: Millis) -> Watermark {
    match watermark {
        NO_WATERMARK => Watermark::Unset,
        FINAL_WATERMARK => Watermark::End,
        time => Watermark::At(time),
    }
}
