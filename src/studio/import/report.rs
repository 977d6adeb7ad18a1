//! What an import is told, and what it tells.

use super::cell::date::DateOrder;
use super::cell::number::Unit;

use crate::message::Message;
use serde::{Deserialize, Serialize};

/// The command's flags. What is absent is guessed.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ImportOptions", optional_fields))]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    pub time: Option<String>,
    pub key: Option<String>,
    pub value: Option<String>,
    pub arrival: Option<String>,
    pub partition: Option<String>,
    pub unit: Option<String>,
    pub zone: Option<String>,
    pub date_order: Option<String>,
}

/// The column that each field is read from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ImportRoles"))]
pub struct Roles {
    pub time: Option<usize>,
    pub key: Option<usize>,
    pub value: Option<usize>,
    pub arrival: Option<usize>,
    pub partition: Option<usize>,
}

/// Something that stops the import.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ImportProblem"))]
pub struct Problem {
    pub message: Message,
    /// The option that settles it.
    #[cfg_attr(test, ts(type = "keyof ImportOptions | 'encoding' | null"))]
    pub option: Option<&'static str>,
}

impl Problem {
    pub fn new(message: Message, option: impl Into<Option<&'static str>>) -> Self {
        Self { message, option: option.into() }
    }

    pub fn at(self, line: usize) -> Self {
        Self { message: Message::new("import.line").with("line", line).phrase("cause", self.message), ..self }
    }
}

impl From<Message> for Problem {
    fn from(message: Message) -> Self {
        Self::new(message, None)
    }
}

/// A row as it was understood.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ImportRow"))]
pub struct Row {
    pub line: usize,
    pub written: String,
    pub time: String,
    pub key: String,
    pub value: f64,
    pub arrival: String,
    pub partition: u8,
}

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ImportReport"))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Each column's name, and its first value.
    pub columns: Vec<(String, String)>,
    pub roles: Roles,
    pub unit: Option<Unit>,
    pub date_order: Option<DateOrder>,
    /// Whether some times are bare numbers, and whether some are dates in an order that must be known.
    pub needs_unit: bool,
    pub needs_date_order: bool,
    pub problems: Vec<Problem>,
    /// What was guessed, adjusted or left out.
    pub notes: Vec<Message>,
    pub events: usize,
    pub first_rows: Vec<Row>,
    pub bad_rows: usize,
    pub first_bad_rows: Vec<Problem>,
}
