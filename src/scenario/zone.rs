//! Time zones: a fixed offset, or an IANA name that the platform looks up.

use super::time::{self, DAY, Millis, Parsed, Time};

#[derive(Debug, Clone, PartialEq)]
pub enum Zone {
    Fixed(Millis),
    Named(String),
}

impl Zone {
    pub const UTC: Self = Self::Fixed(0);

    pub fn parse(text: &str) -> Option<Self> {
        let offset = text.strip_prefix("UTC").or(text.strip_prefix("GMT")).unwrap_or(text);
        if offset.is_empty() {
            return (!text.is_empty()).then_some(Self::UTC);
        }
        time::utc_offset(offset)
            .map(Self::Fixed)
            .or_else(|| look_up(text, 0).map(|_| Self::Named(text.into())))
    }

    /// Platforms take `CST` and `BST` for zones, but seldom for those that people mean: BST is Dhaka.
    pub fn is_abbreviation(text: &str) -> bool {
        let text = text.trim().to_ascii_uppercase();
        (3..=4).contains(&text.len()) && text.ends_with('T') && text != "GMT"
    }

    pub fn offset(&self, instant: Millis) -> Millis {
        match self {
            Self::Fixed(offset) => *offset,
            Self::Named(name) => look_up(name, instant).unwrap_or(0),
        }
    }

    /// The instant at which the zone's clocks show `local`. As in Java, a repeated hour means its
    /// first occurrence, and a skipped one moves forward.
    pub fn instant(&self, local: Millis) -> Millis {
        let (before, after) = (self.offset(local - DAY), self.offset(local + DAY));
        let holds = |offset| self.offset(local - offset) == offset;
        local - if before == after || holds(before) || !holds(after) { before } else { after }
    }

    /// Reads a time as a scenario spells it.
    pub fn read(&self, text: &str) -> Parsed {
        match time::parse(text)? {
            Time::Instant(instant) => Ok(instant),
            Time::Local(local) => time::limited(self.instant(local)),
        }
    }
}

/// Gives a named zone's offset at an instant, or `None` for an unknown name.
type Database = fn(&str, Millis) -> Option<Millis>;

/// The web layer sets it to the browser's.
pub static DATABASE: std::sync::OnceLock<Database> = std::sync::OnceLock::new();

fn look_up(name: &str, instant: Millis) -> Option<Millis> {
    #[cfg(not(target_arch = "wasm32"))]
    DATABASE.get_or_init(|| bundled);
    DATABASE.get()?(name, instant)
}

#[cfg(not(target_arch = "wasm32"))]
fn bundled(name: &str, instant: Millis) -> Option<Millis> {
    let instant = jiff::Timestamp::from_millisecond(instant).ok()?;
    Some(Millis::from(jiff::tz::TimeZone::get(name).ok()?.to_offset(instant).seconds()) * time::SECOND)
}
