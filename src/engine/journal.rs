//! The steps so far, the clock that stamps new ones, and the cap on a run's size.

use crate::id::IdVec;
use crate::record::{Action, Phase, StageId, Step, StepId};
use crate::scenario::{ItemId, Millis};

/// The cap grows as items are read, so that a runaway is refused early and a large input is not.
const BASE_CAP: usize = 2_000_000;
const CAP_PER_ITEM: usize = 8;

/// The record has passed its cap.
pub struct Overflow;

pub type Outcome = Result<(), Overflow>;

/// The simulated clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Now {
    pub at: Millis,
    pub phase: Phase,
}

pub struct Journal {
    pub now: Now,
    pub steps: IdVec<StepId, Step>,
    /// For each item that was read, the step at which.
    pub read: IdVec<ItemId, StepId>,
}

impl Journal {
    pub fn new(start: Millis, items: usize) -> Self {
        let (steps, read) =
            (Vec::with_capacity(items + items / 8 + 16).into(), Vec::with_capacity(items).into());
        let mut journal = Self { now: Now { at: start, phase: Phase::Delivery }, steps, read };
        journal.step(StageId::FIRST, Action::Start);
        journal
    }

    #[inline(always)]
    pub fn step(&mut self, stage: StageId, action: Action) -> StepId {
        self.steps.add(Step { at: self.now.at, phase: self.now.phase, stage, action })
    }

    #[inline(always)]
    pub fn next_step(&self) -> StepId {
        self.steps.next_id()
    }

    /// `others` is the number of entries that are not steps.
    #[inline(always)]
    pub fn check_cap(&self, others: usize) -> Outcome {
        if self.steps.len() + others > BASE_CAP + CAP_PER_ITEM * self.read.len() {
            Err(Overflow)
        } else {
            Ok(())
        }
    }
}
