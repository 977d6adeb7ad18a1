//! A scenario as Java for Flink's DataStream API: the lines for its settings, or a whole job.

mod caveats;
mod input;
mod java;
mod pipeline;

pub use caveats::Caveat;

use crate::scenario::time::SECOND;
use crate::scenario::{ItemKind, Result, Scenario};
use java::{comment, indented};
use pipeline::{Form, Pipeline};
use serde::Serialize;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Snippet {
    pub java: String,
    /// How a run of the whole job may differ from the scenario's.
    pub caveats: Vec<Caveat>,
}

/// The settings alone, for pasting into a job that has an `env` and a `source`.
pub fn snippet(scenario: &Scenario) -> Snippet {
    let pipeline = Pipeline { settings: &scenario.settings, form: Form::Snippet };
    let java = format!("{}\n\n{}\n", pipeline.statements(), pipeline.aggregate_class());
    Snippet { java, caveats: caveats::of(scenario) }
}

/// One source file that replays the input and prints the results. It is all ASCII, and the only text
/// of the user's in it is the keys.
pub fn job(scenario: &Scenario) -> Result<String> {
    let settings = &scenario.settings;
    let is_placed = |item: &crate::scenario::Item| item.kind == ItemKind::Watermark;
    let has_placed = settings.uses_watermarks() && scenario.input.items.iter().any(is_placed);
    let pipeline = Pipeline { settings, form: Form::Job { has_placed } };

    let caveats: Vec<_> = caveats::of(scenario).iter().map(|caveat| comment(caveat.text, "// - ")).collect();
    let differences = if caveats.is_empty() {
        "// Nothing here depends on timing, so its firings and late events are exactly the scenario's.".into()
    } else {
        format!("// What a live job cannot repeat exactly:\n{}", caveats.join("\n"))
    };
    let strategy = settings.watermark;
    let longest_pause = if !caveats::depends_on_timing(settings) {
        "0".into()
    } else if caveats::reads_the_clock(settings) {
        "Long.MAX_VALUE".into()
    } else {
        let settling = strategy.idle_timeout.unwrap_or(0) + 4 * strategy.interval + settings.longest_lag();
        java::long(settling.max(10 * SECOND))
    };
    let (window, bounds) = if settings.is_count() {
        ("GlobalWindow", r#""""#)
    } else {
        (
            "TimeWindow",
            r#"",\"start\":" + context.window().getStart() + ",\"end\":" + context.window().getEnd()"#,
        )
    };
    let fields = [
        ("DIFFERENCES", differences),
        ("PARTITIONS", settings.partitions().len().to_string()),
        ("PIPELINE", indented(&pipeline.statements(), 8)),
        ("AGGREGATE_CLASS", indented(&pipeline.aggregate_class(), 4)),
        ("AGGREGATE", pipeline.aggregate_name().into()),
        ("WINDOW", window.into()),
        ("BOUNDS", bounds.into()),
        ("PLACED", if has_placed { include_str!("placed.java.in").into() } else { String::new() }),
        ("LONGEST_PAUSE", longest_pause),
        ("LAGS", Vec::from_iter(settings.lag.iter().map(|&lag| java::long(lag))).join(", ")),
        ("INTERVAL", java::long(strategy.interval)),
        ("START", java::long(scenario.input.items.first().map_or(0, |first| first.at))),
        ("INPUT", input::text_blocks(&scenario.input, has_placed)?),
    ];
    Ok(java::filled(include_str!("job.java.in"), &fields))
}
