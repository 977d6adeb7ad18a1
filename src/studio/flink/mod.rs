//! A scenario as Java for Flink's DataStream API: the lines for its settings, or a whole job.

mod caveats;
mod input;
mod java;
mod pipeline;

pub use caveats::Caveat;

use crate::message::Message;
use crate::scenario::{Error, ItemKind, Result, Scenario};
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

/// Keeps the list of the input's blocks within one method.
const MAX_TEXT: usize = 256 << 20;
const ITEMS_A_PART: usize = 2000;

/// One source file that replays the input and prints the results, part by part. It is all ASCII, and the only
/// text of the user's in it is the keys.
pub fn job(scenario: Scenario) -> impl ExactSizeIterator<Item = Result<String>> {
    let is_placed = |item: &crate::scenario::Item| item.kind == ItemKind::Watermark;
    let has_placed = scenario.settings.uses_watermarks() && scenario.input.items.iter().any(is_placed);
    let (parts, mut size) = (scenario.input.items.len().div_ceil(ITEMS_A_PART).max(1), 0);
    (0..parts).map(move |part| {
        let items = scenario.input.items.chunks(ITEMS_A_PART).nth(part).unwrap_or_default();
        let before = if part == 0 { before_input(&scenario, has_placed) } else { ",\n".into() };
        let text = before
            + &input::text_blocks(&scenario.input, items, has_placed)
            + if part + 1 == parts { ");\n}\n" } else { "" };
        size += text.len();
        if size > MAX_TEXT { Err(Error::new("input", Message::new("error.limit-text"))) } else { Ok(text) }
    })
}

fn before_input(scenario: &Scenario, has_placed: bool) -> String {
    let settings = &scenario.settings;
    let pipeline = Pipeline { settings, form: Form::Job { has_placed } };

    let caveats: Vec<_> = caveats::of(scenario).iter().map(|caveat| comment(&caveat.text, "// - ")).collect();
    let differences = if caveats.is_empty() {
        "// Nothing here depends on timing, so its firings and late events are exactly the scenario's.".into()
    } else {
        format!("// What a live job cannot repeat exactly:\n{}", caveats.join("\n"))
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
        ("PIPELINE", indented(&pipeline.statements(), 8)),
        ("AGGREGATE_CLASS", indented(&pipeline.aggregate_class(), 4)),
        ("AGGREGATE", pipeline.aggregate_name().into()),
        ("WINDOW", window.into()),
        ("BOUNDS", bounds.into()),
        ("PLACED", if has_placed { include_str!("placed.java.in").into() } else { String::new() }),
        ("LONGEST_PAUSE", java::long(caveats::longest_pause(settings))),
        ("LAGS", Vec::from_iter(settings.lag.iter().map(|&lag| java::long(lag))).join(", ")),
        ("INTERVAL", java::long(settings.watermark.interval)),
        ("START", java::long(scenario.input.items.first().map_or(0, |first| first.at))),
    ];
    java::filled(include_str!("job.java.in"), &fields)
}
