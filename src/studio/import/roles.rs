//! Which column is the time, the key, the value, the arrival and the partition.

use super::cell::Kind::{self, *};
use super::names::loose;
use super::report::{Options, Problem, Roles};
use super::sample::{Column, Sample};
use crate::message::{Message, excerpt};

const TIMES: &[Kind] = &[Epoch, DateTime, Clock, Day];
const NUMBERS: &[Kind] = &[Integer, Fraction];

impl Roles {
    /// What the options leave open is guessed. Without a time, `problems` says why.
    pub fn choose(sample: &Sample, options: &Options, problems: &mut Vec<Problem>) -> Self {
        let mut given = |option, text: &Option<String>| {
            let found = find(sample, text.as_deref()?, option != "time");
            Some(found.map_err(|message| problems.push(Problem::new(message, option))).unwrap_or(None))
        };
        let [time, key, value, arrival, partition] = [
            given("time", &options.time),
            given("key", &options.key),
            given("value", &options.value),
            given("arrival", &options.arrival),
            given("partition", &options.partition),
        ];
        let taken = [time, key, value, arrival, partition].into_iter().flatten().flatten().collect();
        let mut guess = Guess { sample, taken };
        let partition = partition.unwrap_or_else(|| guess.partition());
        let time = time.unwrap_or_else(|| guess.time().map_err(|problem| problems.push(problem)).ok());
        let arrival = arrival.unwrap_or_else(|| guess.arrival());
        let key = key.unwrap_or_else(|| guess.key(time));
        Self { time, key, value: value.unwrap_or_else(|| guess.value()), arrival, partition }
    }
}

/// A column by its name, its number from 1, or the end of its path.
fn find(sample: &Sample, text: &str, may_be_none: bool) -> Result<Option<usize>, Message> {
    let all = || sample.columns.iter().enumerate();
    let only = |test: &dyn Fn(&str) -> bool| {
        let mut matches = all().filter(|(_, column)| test(&column.label));
        matches.next().filter(|_| matches.next().is_none()).map(|entry| entry.0)
    };
    if may_be_none && (text.is_empty() || text == "none" && sample.record.find(text).is_none()) {
        return Ok(None);
    }
    let number = text.parse::<usize>().ok();
    let is_suffix =
        |label: &str| label.match_indices('.').any(|(dot, _)| loose(&label[dot..]) == loose(text));
    let found = sample.record.find(text).or_else(|| match number {
        Some(number) => number.checked_sub(1).filter(|&index| index < sample.columns.len()),
        None => only(&|label| loose(label) == loose(text)).or_else(|| only(&is_suffix)),
    });
    let unknown = || Message::new("import.no-column").with("found", excerpt(text, 60));
    found.map(Some).ok_or_else(|| unknown().with("columns", list(sample, all().map(|entry| entry.0))))
}

fn list(sample: &Sample, columns: impl Iterator<Item = usize>) -> String {
    let labels: Vec<_> = columns.map(|index| excerpt(&sample.columns[index].label, 60)).collect();
    excerpt(&labels.join(", "), 800)
}

struct Guess<'a> {
    sample: &'a Sample,
    taken: Vec<usize>,
}

impl Guess<'_> {
    /// The free columns of the message itself that share the highest rank.
    fn best<R: Ord>(&self, rank: impl Fn(&Column) -> Option<R>) -> Vec<usize> {
        let is_free = |index: &usize| !self.taken.contains(index) && !self.sample.is_envelope(*index);
        let free = (0..self.sample.columns.len()).filter(is_free);
        let ranked: Vec<_> =
            free.filter_map(|index| Some((rank(&self.sample.columns[index])?, index))).collect();
        let top = ranked.iter().map(|entry| &entry.0).max();
        ranked.iter().filter(|entry| Some(&entry.0) == top).map(|entry| entry.1).collect()
    }

    fn take(&mut self, column: Option<usize>) -> Option<usize> {
        self.taken.extend(column);
        column
    }

    fn partition(&mut self) -> Option<usize> {
        let is_it = |(index, column): &(usize, &Column)| {
            column.name.is_partition() && column.is(&[Integer]) && !self.taken.contains(index)
        };
        let column = self.sample.columns.iter().enumerate().find(is_it);
        self.take(column.map(|entry| entry.0))
    }

    fn time(&mut self) -> Result<usize, Problem> {
        let is_sure =
            |column: &Column| column.is(TIMES) && (column.name.time_rank() > 0 || !column.name.is_serial());
        let mut candidates = self.best(|column| {
            let rank = column.name.time_rank();
            // A plain "time" that holds small numbers may be a duration, so it only ties with a real date.
            let rank = if is_sure(column) { rank.max(1) } else { rank.checked_sub(2)? * 2 + 1 };
            (column.filled() > 0).then_some((!column.name.is_arrival(), rank > 1, !column.is(&[Day]), rank))
        });
        let stamp = self.sample.kafka.as_ref().and_then(|kafka| kafka.timestamp);
        if candidates.is_empty() {
            candidates = self.best(|column| {
                let is_named = column.name.time_rank() > 0;
                let is_other =
                    column.name.is_serial() || column.name.value_rank() > 0 || column.name.key_rank() > 0;
                let may_be =
                    column.is(&[Integer, Fraction, Duration]) && (is_named || !is_other && stamp.is_none());
                (may_be || column.name.time_rank() > 1).then_some((is_named, column.is(&[Duration])))
            });
        }
        let columns = |all: &[usize]| list(self.sample, all.iter().copied());
        let time = match (&candidates[..], stamp) {
            (&[time], _) | (&[], Some(time)) => time,
            ([], None) => {
                let all: Vec<_> = (0..self.sample.columns.len()).collect();
                return Err(Problem::new(
                    Message::new("import.no-time").with("columns", columns(&all)),
                    "time",
                ));
            }
            (all, _) => {
                return Err(Problem::new(
                    Message::new("import.ask.time").with("columns", columns(all)),
                    "time",
                ));
            }
        };
        self.taken.push(time);
        Ok(time)
    }

    fn arrival(&mut self) -> Option<usize> {
        if let Some(kafka) = &self.sample.kafka {
            return kafka.timestamp;
        }
        let is_time = |column: &Column| column.is(&[Epoch, DateTime, Clock, Integer, Fraction, Duration]);
        let is_clear = |column: &Column| column.is(TIMES) || column.name.is_plain_arrival();
        match self
            .best(|column| (column.name.is_arrival() && is_time(column) && is_clear(column)).then_some(()))[..]
        {
            [only] => self.take(Some(only)),
            _ => None,
        }
    }

    fn key(&mut self, time: Option<usize>) -> Option<usize> {
        if let Some(key) = self.sample.kafka.as_ref().and_then(|kafka| kafka.key) {
            return Some(key);
        }
        let named = self.best(|column| {
            let (rank, is_text) = (column.name.key_rank(), column.is(&[Text, Code]));
            let is_key = column.filled() > 0 && (rank > 0 || is_text && !column.example.starts_with('{'));
            // An id that never repeats names the event, not its key.
            is_key.then_some((rank == 3, column.repeats() && (column.varies() || rank > 0), rank, is_text))
        });
        // Without names, whole numbers are the key where they come before the time, or before another number.
        let is_unnamed =
            |column: &Column| column.label.rsplit('.').next().is_some_and(|end| end.parse::<u32>().is_ok());
        let numbers = self.best(|column| (is_unnamed(column) && column.is(NUMBERS)).then_some(()));
        let is_key = |&first: &usize| {
            self.sample.columns[first].count(&[Fraction]) == 0 && (numbers.len() > 1 || Some(first) < time)
        };
        self.take(named.first().copied().or(numbers.first().copied().filter(is_key)))
    }

    fn value(&mut self) -> Option<usize> {
        let candidates = self.best(|column| {
            let rank = column.name.value_rank();
            let is_named = rank == 2 && column.count(&[Integer, Fraction, Epoch, Code]) > 0;
            let is_measure = rank > 0 || !column.name.is_serial() && column.name.time_rank() == 0;
            (is_named || column.is(NUMBERS) && is_measure).then_some((rank, column.count(&[Fraction]) > 0))
        });
        // Among many, none is likely.
        candidates.first().copied().filter(|_| candidates.len() <= 3)
    }
}
