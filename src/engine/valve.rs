//! Combines the inputs' watermarks into the operator's, as Flink's `StatusWatermarkValve` does.

use crate::id::IdVec;
use crate::record::*;
use crate::scenario::{Millis, SubtaskId};

#[derive(Clone, Copy)]
struct Input {
    watermark: Millis,
    status: InputStatus,
    last_signal: Option<SignalId>,
}

pub struct Valve {
    inputs: IdVec<SubtaskId, Input>,
    output: Millis,
    pub holds: Vec<Hold>,
}

impl Valve {
    pub fn new(subtasks: usize) -> Self {
        let input = Input { watermark: NO_WATERMARK, status: InputStatus::Active, last_signal: None };
        let first = Hold { step: StepId::START, subtask: Some(SubtaskId::default()) };
        Self { inputs: vec![input; subtasks].into(), output: NO_WATERMARK, holds: vec![first] }
    }

    /// Notes the input's new status in `signal`, and says if the operator's watermark moves.
    pub fn receive(&mut self, id: SignalId, signal: &mut Signal) -> Option<Advance> {
        let (is_idle, step) = (signal.kind == SignalKind::Idle, signal.received);
        signal.status = match () {
            () if is_idle => InputStatus::Idle,
            () if signal.watermark >= self.output => InputStatus::Active,
            () => InputStatus::Behind,
        };
        self.inputs[signal.subtask] =
            Input { watermark: signal.watermark, status: signal.status, last_signal: Some(id) };

        let active = self.inputs.with_ids().filter(|(_, input)| input.status == InputStatus::Active);
        let slowest = active.min_by_key(|(_, input)| input.watermark);
        let subtask =
            slowest.filter(|(_, input)| input.watermark != FINAL_WATERMARK).map(|(subtask, _)| subtask);
        if self.holds.last().is_some_and(|last| last.subtask != subtask) {
            self.holds.push(Hold { step, subtask });
        }

        if is_idle && signal.watermark != self.output {
            return None;
        }
        let all_idle = self.inputs.iter().all(|input| input.status == InputStatus::Idle);
        let setter =
            if all_idle { self.inputs.iter().max_by_key(|input| input.watermark)? } else { slowest?.1 };
        self.output = Some(setter.watermark).filter(|&watermark| watermark > self.output)?;
        let set_by = if is_idle || signal.watermark == self.output { id } else { setter.last_signal? };
        Some(Advance { step, watermark: self.output, set_by })
    }
}
