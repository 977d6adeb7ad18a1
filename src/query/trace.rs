//! A finished run, seen from one of its stages: its entries by id.

use super::index::{self, Index, PartialIndex};
use crate::engine::Engine;
use crate::id::{Id, IdVec};
use crate::record::*;
use crate::scenario::figure::Presentation;
use crate::scenario::notation::{Notation, Notations};
use crate::scenario::{Grid, Item, ItemId, KeyId, Result, Scenario, Settings};
use std::sync::OnceLock;

pub struct Trace {
    pub scenario: Scenario,
    pub record: Record,
    /// The stage that windows, elements and firings are looked up in.
    stage: StageId,
    /// For events' own times.
    pub times: Notation,
    pub clock: Notation,
    /// For the times that windows and watermarks use.
    pub axis: Notation,
    index: OnceLock<Index>,
    partial_index: PartialIndex,
}

impl Trace {
    pub fn run(scenario: Scenario) -> Result<Self> {
        let mut engine = Engine::new(scenario);
        engine.advance(usize::MAX)?;
        Ok(Self::of(engine))
    }

    pub fn of(engine: Engine) -> Self {
        let (scenario, record) = engine.finish();
        let Notations { times, clock, axis } = scenario.notations();
        let (index, partial_index) = Default::default();
        Self { scenario, record, stage: StageId::FIRST, times, clock, axis, index, partial_index }
    }

    /// The run that some edits would give.
    #[cfg(test)]
    pub fn edited(&self, edits: &[crate::scenario::Edit]) -> Result<Self> {
        Self::run(crate::scenario::edit::apply(&self.scenario, edits)?.scenario)
    }

    /// About what it takes to run again, in record entries.
    pub fn cost(&self) -> usize {
        self.record.steps.len() + self.stage().windows.len() + self.stage().firings.len()
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut partial = PartialIndex::default();
            partial.advance(&self.scenario, &self.record, self.stage(), usize::MAX);
            partial.index
        })
    }

    /// Builds about `budget` entries of the index ahead of need. Returns the share that is done.
    pub fn prepare(&mut self, budget: usize) -> f64 {
        let done =
            self.partial_index.advance(&self.scenario, &self.record, &self.record.stages[self.stage], budget);
        if done >= 1.0 {
            self.index = std::mem::take(&mut self.partial_index).index.into();
        }
        done
    }

    pub fn stage(&self) -> &Stage {
        &self.record.stages[self.stage]
    }

    pub fn presentation(&self) -> &Presentation {
        &self.settings().presentation
    }

    pub fn settings(&self) -> &Settings {
        &self.scenario.settings
    }

    /// `None` for sessions.
    pub fn grid(&self) -> Option<Grid> {
        self.settings().window.grid()
    }

    pub fn items(&self) -> &IdVec<ItemId, Item> {
        &self.scenario.input.items
    }

    pub fn item(&self, item: ItemId) -> &Item {
        &self.items()[item]
    }

    pub fn keys(&self) -> &IdVec<KeyId, String> {
        &self.scenario.input.keys
    }

    pub fn last_step(&self) -> StepId {
        self.record.steps.next_id().previous()
    }

    pub fn step(&self, step: StepId) -> Step {
        self.record.steps[step]
    }

    pub fn signal(&self, signal: SignalId) -> &Signal {
        &self.record.signals[signal]
    }

    pub fn window(&self, window: WindowId) -> &Window {
        &self.stage().windows[window]
    }

    pub fn firing(&self, firing: FiringId) -> &Firing {
        &self.stage().firings[firing]
    }

    pub fn arrival(&self, element: impl Into<ElementId>) -> Arrival {
        self.stage().arrivals[element.into()]
    }

    /// The input's event that an element is.
    pub fn event_of(&self, element: ElementId) -> ItemId {
        index::event_of(element)
    }

    pub fn event(&self, element: ElementId) -> &Item {
        self.item(self.event_of(element))
    }

    /// Where an element lies on the windows' axis: its timestamp, or with count windows its rank.
    pub fn position(&self, element: impl Into<ElementId>) -> i64 {
        index::position(&self.scenario, self.stage(), element.into())
    }
}
