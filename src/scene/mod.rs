//! Turns a step of a trace into shapes and hit regions. A frame is a pure function of its request.

mod clocks;
mod compare;
mod ghost;
mod mark;
mod motion;
mod output;
mod pipeline;
mod range;
mod scale;
pub mod shape;
mod sheet;
mod stage;
mod tape;
mod timeline;

#[cfg(test)]
mod tests;

use crate::message::Message;
use crate::scenario::{Millis, View};
use crate::trace::{Probe, Trace};
use serde::{Deserialize, Serialize};
use shape::{Font, Rect, Shape};

/// What a scene needs to know about text.
pub trait Typesetter {
    fn width(&self, text: &str, font: Font) -> f64;
    fn template(&self, code: &str) -> Option<String>;
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum TargetKind {
    /// An event where it has landed; the id is its item.
    Event,
    /// An item on the arrival tape.
    Item,
    Window,
    /// The id is the key.
    Lane,
    /// The operator's watermark.
    Watermark,
    /// A watermark or an idle mark in the stream.
    Signal,
    /// What the operator knows of a partition.
    Partition,
    /// A partition's source, which events can be sent from.
    Source,
}

/// Something in the picture that can be pointed at.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Target {
    pub kind: TargetKind,
    pub id: u32,
    /// In the Compare view, which of the runs it belongs to.
    pub panel: u8,
}

impl TargetKind {
    pub fn of(self, id: u32) -> Target {
        Target { kind: self, id, panel: 0 }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hit {
    pub target: Target,
    pub rect: Rect,
    pub label: Message,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub view: View,
    pub step: u32,
    /// How far the step's animation has come; 1 is at rest.
    pub phase: f64,
    pub width: f64,
    /// The height to aim for. A picture takes more when it must.
    pub room: f64,
    /// The part of the axis to show. Without it, the view fits the run or follows the playhead.
    pub range: Option<(f64, f64)>,
    /// A range to come from, and how far the way has been gone.
    pub leaving: Option<(f64, f64, f64)>,
    pub first_lane: Option<u32>,
    /// The event that a click would send.
    pub ghost: Option<Probe>,
    pub selected: Option<Target>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    #[serde(skip)]
    pub shapes: Vec<Shape>,
    pub hits: Vec<Hit>,
    pub height: f64,
    /// The area that `range` spans.
    pub plot: Rect,
    pub range: (f64, f64),
    /// The range that shows the whole run.
    pub extent: (f64, f64),
    /// The round distance that a pointer moves an event by.
    pub snap: Millis,
    pub first_lane: u32,
    pub shown_lanes: u32,
    pub total_lanes: u32,
}

/// `others` are the runs that the Compare view sets beside `trace`.
pub fn draw(trace: &Trace, others: &[Trace], request: &Request, typesetter: &dyn Typesetter) -> Frame {
    let request = Request {
        step: request.step.min(trace.last_step()),
        phase: request.phase.clamp(0.0, 1.0),
        width: request.width.max(240.0),
        ..request.clone()
    };
    let sheet = sheet::Sheet::new(typesetter, request.width);
    match request.view {
        View::Clocks => clocks::draw(trace, &request, sheet),
        View::Pipeline => pipeline::draw(trace, &request, sheet),
        View::Compare if !others.is_empty() => {
            let traces = std::iter::once(trace).chain(others).collect();
            compare::draw(&crate::trace::comparison::Comparison { traces }, &request, sheet)
        }
        _ => timeline::draw(trace, &request, sheet),
    }
}
