//! A finished run, and the questions that can be asked of it at any step.

pub mod caption;
pub mod comparison;
mod index;
mod inject;
pub mod listing;
pub mod moment;
pub mod output;
mod phrases;
mod results;
mod state;
#[cfg(feature = "studio")]
pub mod trim;
pub mod what_if;

pub use caption::Tone;
pub use index::sort_by;
pub use output::Row;
pub use phrases::list;
pub use results::{Output, Summary, Watermark};
pub use state::WindowState;
pub use what_if::Probe;

use crate::engine::record::*;
use crate::engine::{Engine, Grid, timestamp};
use crate::scenario::notation::Notation;
use crate::scenario::{Axis, Item, ItemKind, Result, Scenario, Settings, TimeDomain};
use index::{Draft, Index};
use std::sync::OnceLock;

pub struct Trace {
    pub scenario: Scenario,
    pub record: Record,
    /// For events' own times.
    pub times: Notation,
    pub clock: Notation,
    index: OnceLock<Index>,
    draft: Draft,
}

impl Trace {
    pub fn run(scenario: Scenario) -> Result<Self> {
        let mut engine = Engine::new(scenario);
        engine.advance(usize::MAX)?;
        Ok(Self::of(engine))
    }

    pub fn of(engine: Engine) -> Self {
        let (scenario, record) = engine.finish();
        let (settings, items) = (&scenario.settings, &scenario.input.items);
        let timed = items.iter().filter(|item| matches!(item.kind, ItemKind::Event | ItemKind::Watermark));
        let clock_style = if settings.time == TimeDomain::Event { Axis::Auto } else { settings.axis };
        Self {
            times: Notation::choose(settings.axis, &settings.zone, timed.map(|item| item.time)),
            clock: Notation::choose(
                clock_style,
                &settings.zone,
                items.first().into_iter().chain(items.last()).map(|item| item.at),
            ),
            scenario,
            record,
            index: OnceLock::new(),
            draft: Draft::default(),
        }
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut draft = Draft::default();
            draft.advance(self, usize::MAX);
            draft.index
        })
    }

    /// Builds about `budget` entries of the index ahead of need. Returns the share that is done.
    pub fn prepare(&mut self, budget: usize) -> f64 {
        let mut draft = std::mem::take(&mut self.draft);
        let done = draft.advance(self, budget);
        if done < 1.0 {
            self.draft = draft
        } else {
            self.index = draft.index.into()
        }
        done
    }

    pub fn settings(&self) -> &Settings {
        &self.scenario.settings
    }

    pub fn grid(&self) -> Option<Grid> {
        Grid::of(self.settings().window)
    }

    /// For the times that windows and watermarks use.
    pub fn axis(&self) -> &Notation {
        if self.settings().time == TimeDomain::Event { &self.times } else { &self.clock }
    }

    pub fn items(&self) -> &[Item] {
        &self.scenario.input.items
    }

    pub fn keys(&self) -> &[String] {
        &self.scenario.input.keys
    }

    pub fn last_step(&self) -> u32 {
        self.record.next_step() - 1
    }

    pub fn step(&self, step: u32) -> Step {
        self.record.steps[step as usize]
    }

    pub fn item(&self, item: u32) -> &Item {
        &self.items()[item as usize]
    }

    pub fn arrival(&self, item: u32) -> Arrival {
        self.record.arrivals[item as usize]
    }

    pub fn window(&self, window: u32) -> &Window {
        &self.record.windows[window as usize]
    }

    pub fn signal(&self, signal: u32) -> &Signal {
        &self.record.signals[signal as usize]
    }

    pub fn firing(&self, firing: u32) -> &Firing {
        &self.record.firings[firing as usize]
    }

    /// Where an event lies on the windows' axis: its timestamp, or with count windows its rank.
    pub fn position(&self, item: u32) -> i64 {
        if self.settings().is_count() {
            self.arrival(item).place.into()
        } else {
            timestamp(self.item(item), self.settings())
        }
    }
}

/// The leading part of a sorted list for which `holds` is true.
pub fn prefix<T>(sorted: &[T], holds: impl FnMut(&T) -> bool) -> &[T] {
    &sorted[..sorted.partition_point(holds)]
}
