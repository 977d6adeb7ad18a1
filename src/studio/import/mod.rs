//! Users' files to scenarios. `docs/import.md` says what is read and what is guessed.
//!
//! `shape` cuts the text into records, `sample` profiles the first of them, `roles` guesses the
//! columns from that, and `pass` reads every row.

mod cell;
mod conclusion;
mod events;
mod names;
mod partitions;
mod parts;
mod pass;
pub(crate) mod report;
mod roles;
mod sample;
mod shape;
#[cfg(test)]
mod tests;
mod text;
mod times;

pub use shape::is_scenario;
pub use text::Text;
#[cfg(test)]
pub use {cell::date::DateOrder, cell::number::Unit, report::Roles};

use pass::Pass;
use report::{Options, Report};
use sample::Sample;
use std::ops::Range;

pub struct Importer {
    sample: Sample,
    pass: Pass,
}

impl Importer {
    pub fn new(text: Text) -> Self {
        let sample = Sample::new(text.finish());
        Self { pass: Pass::new(&sample, Options::default()), sample }
    }

    /// Begins again under these options.
    pub fn start(&mut self, options: Options) {
        self.pass = Pass::new(&self.sample, options);
    }

    /// Reads about `budget` bytes, and returns whether that was all.
    pub fn advance(&mut self, budget: usize) -> bool {
        if self.pass.advance(&self.sample, budget) {
            self.pass.conclude(&self.sample);
        }
        self.pass.is_done
    }

    pub fn progress(&self) -> f64 {
        self.pass.cursor.offset as f64 / self.sample.text.len().max(1) as f64
    }

    pub fn report(&self) -> &Report {
        &self.pass.report
    }

    /// The part of the scenario that holds these events. Empty unless a pass has ended without a problem.
    /// `settings` is the JSON of those to start from.
    pub fn write(&self, events: Range<usize>, settings: &str) -> String {
        let Pass { report, calendar, .. } = &self.pass;
        if events.start >= report.events {
            return String::new();
        }
        self.pass.events.write(events, report.roles, calendar.zone.as_ref(), settings)
    }
}
