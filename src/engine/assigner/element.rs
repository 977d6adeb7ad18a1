use crate::record::ElementId;
use crate::scenario::{KeyId, Millis};

/// All that a window operator knows of what it receives.
#[derive(Clone, Copy)]
pub struct Element {
    pub id: ElementId,
    pub key: KeyId,
    pub timestamp: Millis,
    pub value: f64,
}
