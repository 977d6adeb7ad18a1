//! Edits to the settings, and the conversions that keep them going together.

use crate::message::Message;
use crate::scenario::choices::TimeDomain;
use crate::scenario::document::Scenario;
use crate::scenario::error::{Error, Result};
use crate::scenario::format::{self, MAX_PARTITIONS, SCENARIO};
use crate::scenario::json::{self, Fields, quote};
use crate::scenario::notation::written_duration;
use crate::scenario::property::{DURATION, Kind};
use crate::scenario::settings::Settings;
use crate::scenario::time::Millis;
use crate::scenario::trigger::{Trigger, continuous_type};
use crate::scenario::typed;
use crate::scenario::zone::Zone;

pub struct SettingsEditor<'a> {
    before: &'a Settings,
    written: Fields,
}

impl<'a> SettingsEditor<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self { before: &scenario.settings, written: scenario.written.clone() }
    }

    pub fn finish(self) -> Fields {
        self.written
    }

    pub fn replace_all(&mut self, written: Fields) {
        self.written = written;
    }

    pub fn set(&mut self, path: &str, text: Option<&str>) -> Result<()> {
        if let Some(zone) = text.filter(|text| path == "timeZone" && Zone::is_abbreviation(text)) {
            return Err(Error::new(path, Message::new("error.zone").with("found", quote(zone))));
        }
        let Settings { window, purge, .. } = *self.before;
        let read =
            |kind| text.map(|text| typed::written(&kind, text).map_err(|error| error.at(path))).transpose();
        let subtask = path.strip_prefix("lag[").and_then(|rest| rest.strip_suffix(']')?.parse().ok());
        let type_name = |owner| text.filter(|_| path == owner);
        if let Some(subtask) = subtask {
            self.set_lag(subtask, read(DURATION)?.unwrap_or("0".into()));
        } else if let Some(window) = type_name("window.type").and_then(|name| window.converted(name)) {
            self.replace("window", Some(window.written()));
        } else if let Some(trigger) =
            type_name("trigger.type").and_then(|name| Trigger::of_type(name, window.pace()))
        {
            self.replace("trigger", Some(trigger.written(self.time(), purge)));
        } else {
            self.replace(path, read(self.kind_at(path))?);
        }
        if path == "time" {
            self.swap_compared_time();
        }
        Ok(())
    }

    pub fn set_delay(&mut self, delay: Millis) {
        if !self.before.watermark.generator.has_delay() {
            self.written.set("watermark.type", Some(quote("bounded")));
        }
        self.written.set("watermark.delay", Some(quote(&written_duration(delay))));
    }

    /// Sets the JSON at a path, and converts the settings that depend on it.
    pub fn replace(&mut self, path: &str, raw: Option<String>) {
        self.written.set(path, raw);
        match path {
            // A count window brings its own trigger.
            "window" if self.written.get("window.type") == Some("\"count\"") => {
                self.written.set("trigger", None)
            }
            "time" if self.written.get("trigger.every").is_some() => {
                self.written.set("trigger.type", Some(quote(continuous_type(self.time()))));
            }
            "partitions" => self.resize_lags(),
            _ => {}
        }
    }

    pub fn time(&self) -> TimeDomain {
        TimeDomain::named(&self.written.get("time").and_then(json::unquote).unwrap_or_default())
    }

    pub fn partitions(&self) -> Option<usize> {
        self.written.get("partitions").map_or(Some(1), |raw| raw.parse().ok())
    }

    /// A panel that differed only in the time that has just been chosen takes the one that was left.
    fn swap_compared_time(&mut self) {
        let entry =
            |time: TimeDomain| Fields::default().with("time", quote(TimeDomain::NAMES[time as usize]));
        let swapped = |raw: &str| match Fields::parse(raw) == entry(self.time()) {
            true => entry(self.before.time).to_string(),
            false => raw.to_owned(),
        };
        let entries = self.written.get("compare").and_then(json::elements);
        let compare = entries.map(|entries| json::list(entries.into_iter().map(swapped)));
        self.written.set("compare", compare);
    }

    /// An unknown field is taken for text, and refused by name when the result is read.
    fn kind_at(&self, path: &str) -> Kind {
        let (name, inner) = path.split_once('.').map_or((path, None), |(name, inner)| (name, Some(inner)));
        let outer = format::find(SCENARIO, name);
        let properties =
            outer.map_or(&[][..], |outer| outer.kind.properties(self.written.get(&format!("{name}.type"))));
        inner
            .map_or(outer, |inner| format::find(properties, inner))
            .map_or(Kind::Text, |property| property.kind)
    }

    fn listed_lags(&self) -> Option<Vec<String>> {
        Some(json::elements(self.written.get("lag")?)?.into_iter().map(String::from).collect())
    }

    /// A list of lags has to stay as long as the number of partitions.
    fn resize_lags(&mut self) {
        let count = self.partitions().filter(|count| (1..=MAX_PARTITIONS as usize).contains(count));
        if let (Some(mut lags), Some(count)) = (self.listed_lags(), count) {
            lags.resize(count, "0".into());
            self.written.set("lag", Some(json::list(lags)));
        }
    }

    fn set_lag(&mut self, subtask: usize, raw: String) {
        if !self.before.is_parallel() {
            return self.written.set("lag", Some(raw));
        }
        let same = || vec![self.written.get("lag").unwrap_or("0").to_owned(); self.before.subtasks().len()];
        let lags = self.listed_lags().unwrap_or_else(same).into_iter().enumerate();
        let lags = lags.map(|(index, lag)| if index == subtask { raw.clone() } else { lag });
        self.written.set("lag", Some(json::list(lags)));
    }
}
