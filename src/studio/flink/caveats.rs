//! What a live job cannot repeat exactly. English lives here, because the job's comments need it.

use crate::scenario::*;
use serde::Serialize;

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Caveat {
    pub code: &'static str,
    pub text: &'static str,
}

fn follows_clock(settings: &Settings) -> bool {
    settings.uses_watermarks() && settings.generator() == Generator::ClockLag
}

fn waits_for_ticks(settings: &Settings) -> bool {
    settings.uses_watermarks()
        && settings.generator().follows_latest()
        && settings.watermark.emit == Emit::Periodic
}

fn has_clock_windows(settings: &Settings) -> bool {
    settings.time == TimeDomain::Processing && !settings.is_count()
}

/// Whether the length of every pause matters, so that none can be cut short.
pub fn reads_the_clock(settings: &Settings) -> bool {
    follows_clock(settings) || has_clock_windows(settings)
}

/// If not, the order of the input alone decides the results.
pub fn depends_on_timing(settings: &Settings) -> bool {
    reads_the_clock(settings) || waits_for_ticks(settings) || settings.is_parallel()
}

pub fn of(scenario: &Scenario) -> Vec<Caveat> {
    let (settings, items) = (&scenario.settings, &scenario.input.items);
    let is_parallel = settings.is_parallel();
    let count = |kind| items.iter().filter(|item| item.kind == kind).count();
    let has_ended = count(ItemKind::EndAll) > 0 || count(ItemKind::End) == settings.partitions().len();
    #[rustfmt::skip]
    let all = [
        (has_clock_windows(settings), "flink.processing-time", "Processing time is the machine's own clock. Window bounds are today's, so events may be grouped differently, and timers fire a few milliseconds late."),
        (has_clock_windows(settings) && settings.window.gap() == Some(1), "flink.tiny-gap", "A processing-time session with a gap of 1 ms crashes a real job. Use a longer gap."),
        (follows_clock(settings), "flink.clock-lag", "The watermark follows a running clock, so its values differ by some milliseconds from run to run."),
        (reads_the_clock(settings), "flink.real-time", "The input is replayed in real time, with every pause at its full length."),
        (waits_for_ticks(settings), "flink.ticks", "Real ticks drift. An event that comes within a tick of another may meet an earlier or a later watermark."),
        (is_parallel, "flink.partitions", "Partitions run in threads of their own, so items that are close in time may reach the window in another order."),
        (is_parallel && settings.uses_watermarks() && settings.watermark.idle_timeout.is_some(), "flink.idleness", "Idleness is timed by a real clock, so a partition may go idle a tick sooner or later."),
        (settings.uses_watermarks() && !has_ended, "flink.no-end", "The scenario has no end, but the job's input does. Flink then sends the final watermark, which fires windows that are still waiting here."),
    ];
    all.into_iter().filter(|entry| entry.0).map(|(_, code, text)| Caveat { code, text }).collect()
}
