//! The chart's two scales, and which of a run's many things it shows.

use crate::id::{Ids, prefix};
use crate::query::Trace;
use crate::record::StepId;
use crate::scenario::{ItemId, Millis};
use crate::scene::context::Context;
use crate::scene::motion::{during, mix};
use crate::scene::scale::Scale;
use crate::scene::shape::Rect;

/// Beyond this many of a kind, only an even sample is drawn.
const MAX_DRAWN: usize = 500;

pub fn sample<T>(all: &[T]) -> impl Iterator<Item = &T> {
    all.iter().step_by(all.len().div_ceil(MAX_DRAWN).max(1))
}

pub struct Chart<'a> {
    pub cx: Context<'a>,
    /// From the clock to y, upward.
    pub clock: Scale,
    pub plot: Rect,
    /// The diagonal is where clock = event time + `shift`.
    pub shift: Millis,
}

/// An even sample of the events, as item, own time and arrival.
pub fn events(trace: &Trace, items: impl Ids<ItemId>) -> impl Iterator<Item = (ItemId, Millis, Millis)> {
    let stride = items.len().div_ceil(MAX_DRAWN).max(1);
    let arrived = items.step_by(stride).filter(|&item| trace.arrival(item).step != StepId::NEVER);
    arrived.map(|item| (item, trace.item(item).time, trace.step(trace.arrival(item).step).at))
}

impl Chart<'_> {
    pub fn y(&self, step: StepId) -> f64 {
        self.clock.at(self.cx.trace.step(step).at)
    }

    pub fn now_y(&self) -> f64 {
        mix(self.y(self.cx.previous()), self.y(self.cx.step), during(self.cx.phase, 0.0, 0.4))
    }

    /// The part of a list, in order of steps, that has happened and is not below the plot.
    pub fn in_view<'t, T>(&self, all: &'t [T], step_of: fn(&T) -> StepId) -> &'t [T] {
        let so_far =
            prefix(all, |entry| step_of(entry) <= self.cx.step && self.y(step_of(entry)) >= self.plot.y);
        &so_far[so_far.partition_point(|entry| self.y(step_of(entry)) > self.plot.bottom())..]
    }
}
