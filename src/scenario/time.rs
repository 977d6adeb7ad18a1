//! Durations, times of day and ISO 8601, as text.
//!
//! A date library would be a large share of the player's download, so the calendar is here.

pub type Millis = i64;

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
pub const HOUR: Millis = 60 * MINUTE;
pub const DAY: Millis = 24 * HOUR;
pub const YEAR: Millis = 366 * DAY;
pub const MAX_TIME: Millis = 200_000_000_000_000;
pub const UNITS: [(&str, Millis); 5] = [("d", DAY), ("h", HOUR), ("min", MINUTE), ("s", SECOND), ("ms", 1)];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TimeError {
    Unreadable,
    Fraction,
    TooLarge,
}

impl TimeError {
    pub fn code(self, unreadable: &'static str) -> &'static str {
        match self {
            Self::Unreadable => unreadable,
            Self::Fraction => "error.fraction",
            Self::TooLarge => "error.limit-time",
        }
    }
}

pub type Parsed = Result<Millis, TimeError>;

pub fn limited(millis: Millis) -> Parsed {
    if (-MAX_TIME..=MAX_TIME).contains(&millis) { Ok(millis) } else { Err(TimeError::TooLarge) }
}

/// `"200ms"`, `"1.5s"`, `"-8h"`, `"1h 30min"`.
pub fn duration(text: &str) -> Parsed {
    let text = text.trim();
    let (sign, mut rest) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let mut total = 0;
    loop {
        let (number, tail) = split_while(rest, |c| c.is_ascii_digit() || c == '.');
        let (unit, tail) = split_while(tail.trim_start(), |c| c.is_ascii_alphabetic());
        let unit = UNITS.iter().find(|known| known.0 == unit).ok_or(TimeError::Unreadable)?;
        total = limited(total + scaled(number, unit.1)?)?;
        rest = tail.trim_start();
        if rest.is_empty() {
            return Ok(sign * total);
        }
    }
}

/// A decimal times a unit, in integers so that `"1.001s"` is exact.
fn scaled(number: &str, unit: Millis) -> Parsed {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if whole.is_empty() && fraction.is_empty() || fraction.contains('.') {
        return Err(TimeError::Unreadable);
    }
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > 10 {
        return Err(TimeError::Fraction);
    }
    let value = |digits: &str| {
        digits.bytes().fold(0, |sum: i64, d| (sum * 10 + i64::from(d - b'0')).min(MAX_TIME + 1))
    };
    let (part, denominator) = (value(fraction) * unit, 10_i64.pow(fraction.len() as u32));
    if part % denominator != 0 {
        return Err(TimeError::Fraction);
    }
    limited(value(whole).saturating_mul(unit).saturating_add(part / denominator))
}

/// A time as text gives it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Time {
    Instant(Millis),
    /// What the clocks show, which a zone turns into an instant.
    Local(Millis),
}

/// A duration since the epoch, a time of day on day 0, or ISO 8601.
pub fn parse(text: &str) -> Result<Time, TimeError> {
    let text = text.trim();
    match time_of_day(text).map(Time::Local).or_else(|| iso(text)) {
        Some(Time::Instant(millis)) => limited(millis).map(Time::Instant),
        Some(local) => Ok(local),
        None => duration(text).map(Time::Instant),
    }
}

/// `"08:36"`, `"08:36:10"` or `"08:36:10.250"`. Digits past the millisecond are cut, as Flink does.
pub fn time_of_day(text: &str) -> Option<Millis> {
    let (clock, fraction) =
        text.split_once(['.', ',']).map_or((text, None), |(clock, rest)| (clock, Some(rest)));
    let mut parts = clock.split(':');
    let hours = digits(parts.next()?, 1..=2).filter(|&hours| hours <= 24)?;
    let sixtieths = |part| digits(part, 2..=2).filter(|&count| count < 60);
    let minutes = sixtieths(parts.next()?)?;
    let seconds = parts.next().map_or(fraction.is_none().then_some(0), sixtieths)?;
    let millis = match fraction {
        Some(fraction) => digits(fraction, 1..=9)? * 1000 / 10_i64.pow(fraction.len() as u32),
        None => 0,
    };
    let total = hours * HOUR + minutes * MINUTE + seconds * SECOND + millis;
    (parts.next().is_none() && total <= DAY).then_some(total)
}

fn iso(text: &str) -> Option<Time> {
    let (date, time) = text.split_once(['T', 't', ' ']).unwrap_or((text, "00:00"));
    let mut parts = date.splitn(3, '-');
    let mut next = |width| digits(parts.next()?, width..=width);
    let date = Date { year: next(4)?, month: next(2)?, day: next(2)? };
    if !(1..=12).contains(&date.month) || Date::from_days(date.days()) != date {
        return None;
    }
    let (clock, suffix) = split_while(time, |c| c.is_ascii_digit() || matches!(c, ':' | '.' | ','));
    let local = date.days() * DAY + time_of_day(clock)?;
    Some(if suffix.is_empty() {
        Time::Local(local)
    } else {
        Time::Instant(local - utc_offset(suffix.trim_start())?)
    })
}

/// `"Z"`, `"+08:00"`, `"-0330"` or `"+8"`.
pub fn utc_offset(text: &str) -> Option<Millis> {
    if text.eq_ignore_ascii_case("z") {
        return Some(0);
    }
    let (sign, rest) =
        text.strip_prefix('+').map(|rest| (1, rest)).or(text.strip_prefix('-').map(|rest| (-1, rest)))?;
    let compact = || if rest.len() == 4 { rest.split_at_checked(2) } else { Some((rest, "00")) };
    let (hours, minutes) = rest.split_once(':').or_else(compact)?;
    let (hours, minutes) = (digits(hours, 1..=2)?, digits(minutes, 2..=2)?);
    (hours <= 18 && minutes < 60).then_some(sign * (hours * HOUR + minutes * MINUTE))
}

fn digits(text: &str, widths: std::ops::RangeInclusive<usize>) -> Option<i64> {
    (widths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.parse().ok())?
}

fn split_while(text: &str, keep: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

/// A day of the proleptic Gregorian calendar.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Date {
    pub year: i64,
    pub month: i64,
    pub day: i64,
}

impl Date {
    /// Days since 1970-01-01.
    pub fn days(self) -> i64 {
        // Counting years from March puts the leap day last.
        let (year, month) =
            if self.month > 2 { (self.year, self.month - 3) } else { (self.year - 1, self.month + 9) };
        let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
        year * 365 + leap_days + (153 * month + 2) / 5 + self.day - 719_469
    }

    pub fn from_days(days: i64) -> Self {
        let first = |year, month| Self { year, month, day: 1 }.days();
        let mut year = 1971 + (days * 400).div_euclid(146_097);
        while first(year, 1) > days {
            year -= 1;
        }
        let month = (1..=12).rfind(|&month| first(year, month) <= days).unwrap_or(1);
        Self { year, month, day: days - first(year, month) + 1 }
    }
}
