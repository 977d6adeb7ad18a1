use crate::explain::Tone;
use crate::message::Message;
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Caption {
    pub tone: Tone,
    /// Two or three words that say what kind of step it is.
    pub lead: Message,
    pub sentence: Message,
}

pub fn caption(tone: Tone, lead: &'static str, sentence: Message) -> Caption {
    Caption { tone, lead: Message::new(lead), sentence }
}
