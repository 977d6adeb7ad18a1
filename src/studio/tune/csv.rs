//! A run's firings and late events as CSV that is safe to open in a spreadsheet.

use crate::id::Id;
use crate::query::Trace;
use crate::record::*;
use crate::scenario::KeyId;
use std::ops::Range;

/// The byte-order mark makes Excel read UTF-8.
const HEADER: &str = "\u{feff}kind,at,watermark,key,start,end,count,value,event,time\r\n";

/// A spreadsheet runs a cell that starts like a formula even in quotes, but not after an apostrophe.
pub fn cell(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}

/// The rows of some steps; those from the start have the header too.
pub fn csv(trace: &Trace, steps: Range<StepId>) -> String {
    let mut text = String::from(if steps.start == StepId::START { HEADER } else { "" });
    let key = |key: KeyId| cell(&trace.keys()[key]);
    for step in steps.start.until(steps.end.min(trace.last_step().next())) {
        let Step { at, action, .. } = trace.step(step);
        let moment = || match trace.watermark(step) {
            NO_WATERMARK => format!("{at},"),
            FINAL_WATERMARK => format!("{at},end"),
            watermark => format!("{at},{watermark}"),
        };
        match action {
            Action::Fire => {
                for firing in trace.firings_at(step) {
                    let span = trace.bounds(firing.window, step);
                    let bounds = if trace.settings().is_count() {
                        ",".into()
                    } else {
                        format!("{},{}", span.start, span.end)
                    };
                    let (key, count, value) =
                        (key(trace.window(firing.window).key), firing.count, trace.result(firing));
                    text += &format!("fire,{},{key},{bounds},{count},{value},,\r\n", moment());
                }
            }
            Action::Arrive(element) if trace.arrival(element).fate == Fate::TooLate => {
                let (event, number, time) =
                    (trace.event(element), trace.event_number(element), trace.position(element));
                text +=
                    &format!("late,{},{},,,,{},{number},{time}\r\n", moment(), key(event.key), event.value);
            }
            _ => {}
        }
    }
    text
}
