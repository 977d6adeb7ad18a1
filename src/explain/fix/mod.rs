//! What a reader can do about an explanation. Each fix has been tried on the engine, so this costs several runs.

mod event;
pub mod remedy;
mod window;

pub use remedy::Fix;

use crate::query::{Subject, Target, Trace};
use crate::record::StepId;

pub fn fixes(trace: &Trace, target: Target, step: StepId) -> Vec<Fix> {
    match trace.subject(target) {
        Some(Subject::Window(id)) => window::fixes(trace, trace.successor(id, step), step),
        Some(Subject::Event(id) | Subject::Item(id)) if trace.item(id).is_event() => {
            event::fixes(trace, id, step)
        }
        _ => Vec::new(),
    }
}
