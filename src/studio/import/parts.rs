//! A time that is spread over several columns, such as `date,hour` or `time,timezone`.

use super::cell::date::{self, Offset};
use super::cell::{Kind, fold};
use super::sample::Sample;
use super::shape::Record;
use std::borrow::Cow;

/// Each column of a time, with the separator before it and the digits that it is padded to.
pub struct Parts(Vec<(&'static str, usize, usize)>);

impl Parts {
    /// With `has_zone`, the reader has said which zone is meant, and no column does.
    pub fn of(sample: &Sample, time: usize, has_zone: bool) -> Self {
        let (columns, own) = (&sample.columns, &sample.columns[time]);
        let nearest = |test: &dyn Fn(usize) -> bool| {
            (0..columns.len())
                .filter(|&other| other != time && test(other))
                .min_by_key(|at| at.abs_diff(time))
        };
        let named = |names| nearest(&|other| columns[other].name.is(names) && columns[other].filled() > 0);
        let number = |names| named(names).filter(|&other| columns[other].is(&[Kind::Integer, Kind::Code]));
        let mut parts = Vec::new();
        if own.is(&[Kind::Clock]) {
            let day = nearest(&|other| columns[other].is(&[Kind::Day]));
            match (day, ["year 年", "month 月", "day 日"].map(number)) {
                (Some(day), _) => parts.push(("", day, 0)),
                (_, [Some(year), Some(month), Some(day)]) => {
                    parts.extend([("", year, 0), ("-", month, 0), ("-", day, 0)])
                }
                _ => {}
            }
        }
        parts.push((" ", time, 0));
        if own.is(&[Kind::Day]) {
            let clock = [(" ", "hour hr 时 小时"), (":", "minute 分 分钟"), (":", "second seconds 秒")];
            parts.extend(clock.into_iter().map_while(|(before, names)| Some((before, number(names)?, 2))));
        } else if let Some(path) = own.label.strip_suffix("seconds") {
            parts.extend(sample.record.find(&format!("{path}nanos")).map(|nanos| (".", nanos, 9)));
        } else if date::read(&fold(&own.example)).is_some_and(|written| written.offset == Offset::None) {
            let fits = |&other: &usize| {
                date::read(&fold(&format!("{} {}", own.example, columns[other].example))).is_some()
            };
            let zone = named("timezone tz zone 时区").filter(|_| !has_zone);
            let after = [named("ampm meridiem"), zone].into_iter().flatten().filter(fits);
            parts.extend(after.map(|other| (" ", other, 0)));
        }
        Self(parts)
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|part| part.1)
    }

    /// The whole time, as one cell would spell it.
    pub fn join<'a>(&self, record: &'a Record) -> Cow<'a, str> {
        if let [(_, only, _)] = self.0[..] {
            return fold(record.get(only));
        }
        let spell = |&(before, column, width)| format!("{before}{:0>width$}", fold(record.get(column)));
        let text: String = self.0.iter().map(spell).collect();
        let is_bare_hour = matches!(self.0.last(), Some((" ", _, 2)));
        format!("{}{}", text.trim(), if is_bare_hour { ":00" } else { "" }).into()
    }
}
