//! Stream windows and watermarks under the rules of Apache Flink 2.3.0's DataStream API.
//!
//! ```
//! use latecomer::{Output, Scenario, simulate};
//!
//! let scenario = Scenario::from_json(
//!     r#"{
//!         "window": { "type": "tumbling", "size": "5s" },
//!         "input": [{ "time": "1s" }, { "time": "7s" }, { "time": "2s" }]
//!     }"#,
//! )?;
//! let run = simulate(&scenario)?;
//! assert!(matches!(run.results()?.last(), Some(Output::Late { event: 2, .. })));
//!
//! let patient = scenario.configure(r#"{ "allowedLateness": "3s" }"#)?;
//! assert_eq!(simulate(&patient)?.summary().late, 0);
//! # Ok::<(), latecomer::Error>(())
//! ```

// Most queries serve the page alone. Its full wasm build is the one that checks for dead code.
#![cfg_attr(not(all(target_arch = "wasm32", feature = "studio")), allow(dead_code, unused_imports))]

mod engine;
#[cfg(feature = "studio")]
mod export;
#[cfg(feature = "studio")]
mod import;
mod message;
mod scenario;
mod scene;
#[cfg(test)]
mod testing;
mod trace;
#[cfg(feature = "studio")]
mod tune;
#[cfg(target_arch = "wasm32")]
mod web;
mod why;

pub use scenario::{Error, Result, Scenario};
pub use trace::{Output, Summary, Watermark};

/// A finished run of a scenario.
pub struct Run(trace::Trace);

/// Runs a scenario to its end. It fails only if the run's record passes its cap.
pub fn simulate(scenario: &Scenario) -> Result<Run> {
    trace::Trace::run(scenario.clone()).map(Run)
}

impl Run {
    /// Every watermark, firing and late event, in order.
    pub fn results(&self) -> Result<Vec<Output>> {
        self.0.results(0..=self.0.last_step())
    }

    /// The totals, without building the list of results.
    pub fn summary(&self) -> Summary {
        self.0.summary()
    }
}
