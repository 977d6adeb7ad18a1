//! What one cell of a file can hold.

pub mod date;
pub mod number;
mod text;

pub use text::{digits, fold, is_null};

use crate::scenario::time;
use number::{Decimal, Mark};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Empty,
    Text,
    /// Digits with a leading zero: a name, not a quantity.
    Code,
    Integer,
    Fraction,
    /// A number with a unit, such as `5s`.
    Duration,
    /// A number that is a likely date in some unit.
    Epoch,
    /// A date without a time of day.
    Day,
    /// A time of day without a date.
    Clock,
    DateTime,
}

impl Kind {
    pub const COUNT: usize = Self::DateTime as usize + 1;

    pub fn of(text: &str) -> Self {
        let text = fold(text);
        if is_null(&text) {
            return Self::Empty;
        }
        if text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Self::Code;
        }
        if let Some(written) = date::read(&text) {
            return match (written.has_date(), written.clock) {
                (true, Some(_)) => Self::DateTime,
                (true, None) => Self::Day,
                (false, _) => Self::Clock,
            };
        }
        match Decimal::read(&text, Mark::Point).or_else(|| Decimal::read(&text, Mark::Comma)) {
            Some(number) if number::Unit::of_likely_date(number.value()).is_some() => Self::Epoch,
            Some(number) if number.value().fract() == 0.0 => Self::Integer,
            Some(_) => Self::Fraction,
            None if time::duration(&text).is_ok() => Self::Duration,
            None => Self::Text,
        }
    }

    /// How much a cell looks like an event's time: not at all, possibly, or surely.
    pub fn weight(self) -> usize {
        match self {
            Self::Empty | Self::Text | Self::Code => 0,
            Self::Integer | Self::Fraction | Self::Duration => 1,
            Self::Epoch | Self::Day | Self::Clock | Self::DateTime => SURE,
        }
    }
}

pub const SURE: usize = 3;
