//! Tests that span modules, and what they share.

mod bindings;
pub mod generate;
mod json;
mod properties;
mod reading;
mod wording;

use crate::message::Message;
use crate::scenario::Scenario;
use crate::trace::Trace;
use serde_json::{Map, Value};

pub fn trace_of(scenario: &Value) -> Trace {
    Trace::run(Scenario::from_json(&scenario.to_string()).unwrap()).unwrap()
}

/// The scenario of a case in `tests/cases/rules.jsonl`.
pub fn case(name: &str) -> Value {
    let mut cases = include_str!("../../tests/cases/rules.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    cases.find(|case| case["name"] == name).unwrap()["scenario"].take()
}

pub struct Locale(pub Map<String, Value>);

impl Locale {
    /// Every template of a language.
    pub fn load(language: &str) -> Self {
        let mut templates = Map::new();
        for part in ["player", "studio", "errors"] {
            let path = format!("{}/www/locales/{part}.{language}.json", env!("CARGO_MANIFEST_DIR"));
            if let Ok(text) = std::fs::read_to_string(path) {
                templates.extend(serde_json::from_str::<Map<String, Value>>(&text).unwrap());
            }
        }
        Self(templates)
    }

    pub fn template(&self, code: &str) -> String {
        self.0
            .get(code)
            .and_then(Value::as_str)
            .unwrap_or_else(|| panic!("no template for {code}"))
            .to_owned()
    }

    /// Fails if a template is missing or a slot stays empty.
    pub fn say(&self, message: &Message) -> String {
        let text = message.word(&|code| Some(self.template(code)));
        assert!(!text.contains('{'), "unfilled slot in {}: {text}", message.code);
        text
    }
}

/// Checks a generated file, or with UPDATE set, writes it.
pub fn keep_current(file: &str, expected: &str) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected, "{file} is stale. Run: UPDATE=1 cargo test");
}
