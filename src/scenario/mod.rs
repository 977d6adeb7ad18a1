//! The scenario format: its types, and how it is read, checked and written for people.

mod error;
pub(crate) mod field;
mod input;
pub(crate) mod json;
pub(crate) mod notation;
pub(crate) mod parts;
mod read;
#[cfg(test)]
mod schema;
mod settings;
pub(crate) mod time;
pub(crate) mod typed;
pub(crate) mod zone;

#[cfg(test)]
pub(crate) use error::ENGLISH;
pub use error::{Error, Result};
pub(crate) use input::{Input, Item, ItemKind};
pub(crate) use settings::*;
pub(crate) use time::Millis;
#[cfg(feature = "studio")]
pub(crate) use {input::MAX_VALUE, read::MAX_PARTITIONS};

use field::{Field, Object};
use std::sync::Arc;

/// One checked scenario: the settings and the input that fix a run.
#[derive(Debug, Clone)]
pub struct Scenario {
    pub(crate) settings: Settings,
    pub(crate) input: Arc<Input>,
    /// The settings as they were written, which `configure` starts from.
    written: Vec<(String, String)>,
}

impl Scenario {
    /// Reads a scenario in the format of `docs/scenario.md`.
    pub fn from_json(text: &str) -> Result<Self> {
        Self::read(&Field::document(text)?.object()?, Arc::default())
    }

    /// The same input under other settings. `changes` is a JSON object whose fields replace the
    /// top-level fields of the same name; `null` restores a default.
    pub fn configure(&self, changes: &str) -> Result<Self> {
        let root = Field::document(changes)?;
        let mut document = root.object()?;
        for (name, raw) in &self.written {
            if document.get(name).is_none() {
                document.entries.push((name.into(), raw));
            }
        }
        document.entries.retain(|entry| entry.1 != "null");
        Self::read(&document, self.input.clone())
    }

    fn read(document: &Object, input: Arc<Input>) -> Result<Self> {
        let settings = read::settings(document)?;
        let input =
            document.read("input", |field| Input::read(field, &settings.zone))?.map_or(input, Arc::new);
        input.check(&settings)?;
        let written = document.entries.iter().filter(|entry| entry.0 != "input");
        let written = written.map(|(name, raw)| (name.to_string(), raw.to_string())).collect();
        let scenario = Self { settings, input, written };
        document.read("compare", |field| scenario.check_comparisons(field))?;
        Ok(scenario)
    }

    /// Checks each entry's own fields. Whether it still goes with the other settings shows when it is run.
    fn check_comparisons(&self, field: &Field) -> Result<()> {
        let mut entries = field.list()?;
        read::check(entries.len() <= 2, field, "error.limit-compare")?;
        entries.try_for_each(|entry| read::comparison(&entry.object()?, &self.settings))
    }

    pub(crate) fn with_input(&self, input: Input) -> Result<Self> {
        input.check(&self.settings)?;
        Ok(Self { input: Arc::new(input), ..self.clone() })
    }
}
