//! Look-up tables over a record. They are built on the first query, or in slices before it, so a run
//! that is only counted never pays for them.

use super::Trace;
use crate::engine::record::{Fate, NEVER};
use crate::scenario::{Millis, TimeDomain};

/// Indexes sorted into numbered groups, in one allocation.
#[derive(Default)]
pub struct Groups {
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Groups {
    /// Sorts `0..len` by `group_of`, keeping their order. `NEVER` leaves one out.
    fn new(groups: usize, len: usize, group_of: &dyn Fn(usize) -> u32) -> Self {
        let grouped = || (0..len).map(|index| (index, group_of(index))).filter(|entry| entry.1 != NEVER);
        let mut starts = vec![0; groups + 2];
        grouped().for_each(|(_, group)| starts[group as usize + 2] += 1);
        for group in 2..starts.len() {
            starts[group] += starts[group - 1];
        }
        let mut members = vec![0; starts[groups + 1] as usize];
        for (index, group) in grouped() {
            let next = &mut starts[group as usize + 1];
            members[*next as usize] = index as u32;
            *next += 1;
        }
        Self { starts, members }
    }

    /// Returns the group's size.
    fn sort(&mut self, group: usize, key: &dyn Fn(u32) -> i64) -> usize {
        let members = &mut self.members[self.starts[group] as usize..self.starts[group + 1] as usize];
        sort_by(members, key);
        members.len()
    }

    pub fn of(&self, group: u32) -> &[u32] {
        let bound =
            |index: u32| self.starts.get(index as usize).map_or(self.members.len(), |&start| start as usize);
        &self.members[bound(group)..bound(group + 1)]
    }
}

/// Every sort goes through here, because each kind of sort adds kilobytes to the wasm.
pub fn sort_by(indexes: &mut [u32], key: &dyn Fn(u32) -> i64) {
    let mut keyed: Vec<(i64, u32)> = indexes.iter().map(|&index| (key(index), index)).collect();
    keyed.sort_unstable();
    indexes.iter_mut().zip(keyed).for_each(|(index, sorted)| *index = sorted.1);
}

#[derive(Default)]
pub struct Index {
    /// For each key, its events by position; one more group holds those that were too late.
    pub events: Groups,
    /// For each key, its windows by their last start.
    pub windows: Groups,
    pub longest_window: i64,
    /// For each window.
    pub firings: Groups,
    /// For each window.
    pub growths: Groups,
    /// For each partition.
    pub signals: Groups,
    /// For each partition, the events that raised the largest timestamp it had read.
    pub peaks: Groups,
    /// The items that are not events, which event numbers skip.
    pub non_events: Vec<u32>,
    /// The least and greatest position of any event or window.
    pub extent: Option<(i64, i64)>,
    pub fates: Vec<Fate>,
}

/// An index that is being built: first its tables, then the order within each key.
#[derive(Default)]
pub struct Draft {
    pub index: Index,
    stage: usize,
}

const TABLES: usize = 6;

impl Draft {
    /// Works through about `budget` entries, and returns the share of the work that is done.
    pub fn advance(&mut self, trace: &Trace, budget: usize) -> f64 {
        let lanes = trace.keys().len() + 1;
        let mut spent = 0;
        while spent < budget && self.stage < TABLES + lanes {
            spent += match self.stage.checked_sub(TABLES) {
                None => self.index.fill(self.stage, trace),
                Some(lane) => {
                    self.index.events.sort(lane, &|item| trace.position(item))
                        + self.index.windows.sort(lane, &|id| trace.window(id).start)
                }
            };
            self.stage += 1;
        }
        let tables = self.stage.min(TABLES);
        (tables as f64 / TABLES as f64 + (self.stage - tables) as f64 / lanes as f64) / 2.0
    }
}

impl Index {
    /// Fills one of the tables, and returns about how many entries that took.
    fn fill(&mut self, table: usize, trace: &Trace) -> usize {
        let (record, items) = (&trace.record, trace.items());
        let (keys, windows) = (trace.keys().len(), record.windows.len());
        let lane = |item: usize| match record.arrivals[item] {
            arrival if arrival.step == NEVER => NEVER,
            arrival if arrival.fate == Fate::TooLate => keys as u32,
            _ => items[item].key,
        };
        match table {
            0 => self.survey(trace),
            1 => self.events = Groups::new(keys + 1, items.len(), &lane),
            2 => self.windows = Groups::new(keys, windows, &|id| record.windows[id].key),
            3 => self.firings = Groups::new(windows, record.firings.len(), &|id| record.firings[id].window),
            4 => self.growths = Groups::new(windows, record.growths.len(), &|id| record.growths[id].window),
            _ => {
                let partition = |id: usize| record.signals[id].partition.into();
                self.signals = Groups::new(trace.settings().partitions(), record.signals.len(), &partition);
            }
        }
        record.entries()
    }

    fn survey(&mut self, trace: &Trace) {
        let (record, items, settings) = (&trace.record, trace.items(), trace.settings());
        let mut largest = vec![Millis::MIN; settings.partitions()];
        let mut is_peak = vec![false; items.len()];
        let (mut least, mut most) = (i64::MAX, i64::MIN);
        for (index, (item, arrival)) in items.iter().zip(&record.arrivals).enumerate() {
            if !item.is_event() {
                self.non_events.push(index as u32);
            } else if arrival.step != NEVER {
                let time = if settings.time == TimeDomain::Ingestion { item.at } else { item.time };
                let largest = &mut largest[usize::from(item.partition)];
                is_peak[index] = time > *largest;
                *largest = time.max(*largest);
                let position = trace.position(index as u32);
                (least, most) = (least.min(position), most.max(position));
                if !self.fates.contains(&arrival.fate) {
                    self.fates.push(arrival.fate);
                }
            }
        }
        for window in &record.windows {
            (least, most) = (least.min(window.start), most.max(window.end));
            self.longest_window = self.longest_window.max(window.end - window.start);
        }
        self.extent = (least <= most).then_some((least, most));
        let peak = |item: usize| if is_peak[item] { items[item].partition.into() } else { NEVER };
        self.peaks = Groups::new(largest.len(), items.len(), &peak);
    }
}
