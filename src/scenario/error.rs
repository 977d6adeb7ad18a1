//! What can be wrong with a scenario, and how to mend it.

use super::json;
use crate::message::Message;
use std::fmt;

/// A scenario that cannot be run. It prints as the field's path, the cause and the remedy.
#[derive(Debug, Clone, PartialEq)]
pub struct Error(Box<(String, Message)>);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(path: impl Into<String>, problem: Message) -> Self {
        Self(Box::new((path.into(), problem)))
    }

    /// The same problem, blamed on another field.
    pub(crate) fn at(self, path: impl Into<String>) -> Self {
        Self::new(path, self.0.1)
    }

    /// The field at fault, such as `input[3].at`. Empty when the fault is the whole document's.
    pub fn path(&self) -> &str {
        &self.0.0
    }

    pub(crate) fn problem(&self) -> &Message {
        &self.0.1
    }

    /// The cause and the remedy in English, without the path.
    pub(crate) fn advice(&self) -> String {
        // The one file of messages that Rust holds itself, because the native library needs it too.
        let english = json::entries(include_str!("../../www/locales/errors.en.json")).unwrap_or_default();
        let template = |code: &str| json::unquote(english.iter().find(|entry| entry.0 == code)?.1);
        self.problem().word(&|code| template(code).map(String::from))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = if self.path().is_empty() { "scenario" } else { self.path() };
        write!(f, "{place}: {}", self.advice())
    }
}

impl std::error::Error for Error {}
