//! Where each part of the pipeline is.

use crate::scenario::SubtaskId;
use crate::scene::context::Context;
use crate::scene::motion::{during, mix};
use crate::scene::shape::*;

/// The phases at which a watermark reaches its slot, and the operator's clock takes the minimum.
pub const SLOT_AT: f64 = 0.4;
pub const CLOCK_AT: f64 = 0.6;

pub struct Plan {
    /// Each subtask shown, with its source and its slot in the operator.
    pub inputs: Vec<(SubtaskId, Rect, Rect)>,
    pub operator: Rect,
    pub clock: Rect,
    /// The room for the open windows, under the rest of the operator.
    pub shelf: Rect,
    pub outputs: Vec<Rect>,
    pub is_narrow: bool,
}

impl Plan {
    pub fn new(cx: &Context, top: f64) -> Self {
        let (width, outputs) = (cx.request.width, usize::from(cx.trace.settings().outputs));
        let subtasks = cx.trace.slowest_subtasks(cx.step, 8);
        let is_narrow = width < 600.0;
        let pitch = if subtasks.len().max(outputs) > 5 { 46.0 } else { 60.0 };
        let rows = (subtasks.len().max(outputs) as f64 * pitch).max(130.0);
        let (source, slot, output) = if is_narrow { (46.0, 72.0, 58.0) } else { (104.0, 108.0, 112.0) };
        // On a narrow screen the clock goes under the slots instead of beside them.
        let operator_width = if is_narrow { slot + 46.0 } else { slot + 156.0 };
        let x = source + (width - source - operator_width - output) * if is_narrow { 0.72 } else { 0.64 };
        let body = rect(x, top + 28.0, operator_width, rows);
        let row =
            |index: usize, count: usize| body.centre().y + (index as f64 - (count - 1) as f64 / 2.0) * pitch;
        let cell = |x: f64, w: f64, y: f64| rect(x, y - 19.0, w, 38.0);
        let clock = if is_narrow {
            rect(x + 8.0, body.bottom() + 4.0, operator_width - 16.0, 50.0)
        } else {
            rect(body.right() - 122.0, body.centre().y - 28.0, 112.0, 56.0)
        };
        let shelf = rect(x + 8.0, body.bottom().max(clock.bottom()) + 6.0, operator_width - 16.0, 70.0);
        let input = |(index, &subtask): (usize, &SubtaskId)| {
            let y = row(index, subtasks.len());
            (subtask, cell(1.0, source, y), cell(x + 8.0, slot, y))
        };
        Self {
            inputs: subtasks.iter().enumerate().map(input).collect(),
            operator: rect(x, top, operator_width, shelf.bottom() + 6.0 - top),
            clock,
            shelf,
            outputs: (0..outputs)
                .map(|index| cell(width - output - 1.0, output, row(index, outputs)))
                .collect(),
            is_narrow,
        }
    }

    /// The way from the operator to an output, as a smooth curve.
    pub fn way_out(&self, output: Rect, t: f64) -> Point {
        let middle = self.outputs[0].y.midpoint(self.outputs[self.outputs.len() - 1].bottom());
        curve(point(self.operator.right(), middle), point(output.x, output.centre().y), t)
    }
}

pub fn curve(from: Point, to: Point, t: f64) -> Point {
    point(mix(from.x, to.x, t), mix(from.y, to.y, during(t, 0.0, 1.0)))
}
