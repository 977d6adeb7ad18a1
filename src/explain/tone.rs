use crate::record::{Firing, Timing};
use serde::Serialize;

/// The colour of a caption's lead or an output row, in rising order of urgency.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Plain,
    Muted,
    Watermark,
    Fired,
    Update,
    Late,
}

impl Tone {
    pub fn of_firing(firing: &Firing) -> Self {
        if firing.timing == Timing::Late { Self::Update } else { Self::Fired }
    }
}
