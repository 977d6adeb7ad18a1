//! The picture as tables, for those who cannot see it or would rather read.

use super::names;
use crate::id::Id;
use crate::message::Message;
use crate::query::{Subject, Target, Trace};
use crate::record::{StepId, WindowId};
use crate::scenario::ItemId;
use serde::Serialize;

const MAX_ROWS: usize = 60;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entry {
    pub target: Target,
    pub subject: String,
    pub key: String,
    pub state: Message,
    /// A window's results, or when an event was read.
    pub detail: String,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    pub watermark: String,
    pub windows: Vec<Entry>,
    pub events: Vec<Entry>,
    /// Whether older rows have been left out.
    pub cut: bool,
}

pub fn listing(trace: &Trace, step: StepId) -> Listing {
    let (opened, read) = (trace.next_window(step), trace.next_item(step));
    let window = |id: WindowId| {
        let firings = trace.firings_of(id, step).iter().rev().take(6).rev();
        Entry {
            target: Subject::Window(id).into(),
            subject: names::bounds(trace, id, step),
            key: names::key(trace, trace.window(id).key),
            state: names::window_state(trace.window_state(id, step)),
            detail: Vec::from_iter(firings.map(|&firing| names::value(trace, trace.firing(firing))))
                .join(" → "),
        }
    };
    let event = |id: ItemId| Entry {
        target: Subject::Event(id).into(),
        subject: trace.times.full(trace.item(id).time),
        key: names::key(trace, trace.item(id).key),
        state: names::event_state(trace, id, step),
        detail: trace.clock.full(trace.item(id).at),
    };
    Listing {
        watermark: names::watermark(trace, trace.watermark(step)),
        windows: opened
            .back(MAX_ROWS)
            .until(opened)
            .filter(|&id| trace.successor(id, step) == id)
            .map(window)
            .collect(),
        events: read.back(MAX_ROWS).until(read).filter(|&id| trace.item(id).is_event()).map(event).collect(),
        cut: opened.index().max(read.index()) > MAX_ROWS,
    }
}
