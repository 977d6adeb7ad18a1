//! The state after any step, looked up in the record.

use super::{Trace, prefix, sort_by};
use crate::engine::Accumulator;
use crate::engine::record::*;
use crate::message::Message;
use crate::scenario::{Millis, TimeDomain};
use std::iter::successors;

/// What the operator knows of one partition.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct InputState {
    pub watermark: Millis,
    pub status: InputStatus,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WindowState {
    Open,
    /// Touched by the watermark, or full; its result leaves in the next step.
    Firing,
    /// Past its end, and kept for late events.
    Kept,
    Cleared,
}

impl WindowState {
    pub fn name(self) -> Message {
        Message::new(match self {
            Self::Open => "window.open",
            Self::Firing => "window.firing",
            Self::Kept => "window.kept",
            Self::Cleared => "window.cleared",
        })
    }
}

impl Trace {
    pub fn items_read(&self, step: u32) -> u32 {
        self.record.read.partition_point(|&read| read <= step) as u32
    }

    pub fn watermark(&self, step: u32) -> Millis {
        prefix(&self.record.advances, |advance| advance.step <= step)
            .last()
            .map_or(NO_WATERMARK, |last| last.watermark)
    }

    /// The last signal that the operator has received from a partition.
    pub fn last_signal(&self, partition: u32, step: u32) -> Option<&Signal> {
        let received = prefix(self.index().signals.of(partition), |&id| self.signal(id).received <= step);
        received.last().map(|&id| self.signal(id))
    }

    pub fn input(&self, partition: u32, step: u32) -> InputState {
        let (watermark, status) = self
            .last_signal(partition, step)
            .map_or((NO_WATERMARK, InputStatus::Active), |last| (last.watermark, last.status));
        InputState { watermark, status }
    }

    pub fn partitions(&self) -> std::ops::Range<u32> {
        0..self.settings().partitions() as u32
    }

    /// The partition that holds the watermark back.
    pub fn slowest(&self, step: u32) -> Option<u32> {
        let inputs = self.partitions().map(|partition| (partition, self.input(partition, step)));
        let active = inputs
            .filter(|(_, input)| input.status == InputStatus::Active && input.watermark != FINAL_WATERMARK);
        active.min_by_key(|(_, input)| input.watermark).map(|(partition, _)| partition)
    }

    /// At most `count` partitions, in order. With too many to list, the slowest are the ones that matter.
    pub fn slowest_partitions(&self, step: u32, count: usize) -> Vec<u32> {
        let mut partitions: Vec<u32> = self.partitions().collect();
        sort_by(&mut partitions, &|partition| match self.input(partition, step) {
            input if input.status == InputStatus::Active => input.watermark,
            _ => Millis::MAX,
        });
        partitions.truncate(count);
        sort_by(&mut partitions, &|_| 0);
        partitions
    }

    /// The event with the largest timestamp that a partition has read.
    pub fn peak(&self, partition: u32, step: u32) -> Option<u32> {
        let read = self.items_read(step);
        prefix(self.index().peaks.of(partition), |&item| item < read).last().copied()
    }

    pub fn latest_in(&self, partition: u32, step: u32) -> Option<Millis> {
        let peak = self.item(self.peak(partition, step)?);
        Some(if self.settings().time == TimeDomain::Ingestion { peak.at } else { peak.time })
    }

    pub fn latest(&self, step: u32) -> Option<Millis> {
        self.partitions().filter_map(|partition| self.latest_in(partition, step)).max()
    }

    /// The group of `events_between` that holds the events that were too late.
    pub fn late_lane(&self) -> u32 {
        self.keys().len() as u32
    }

    /// A key's events with a position in `start..end`, whenever they arrive.
    pub fn events_between(&self, key: u32, start: i64, end: i64) -> &[u32] {
        let before_end = prefix(self.index().events.of(key), |&item| self.position(item) < end);
        &before_end[before_end.partition_point(|&item| self.position(item) < start)..]
    }

    /// A key's windows that ever overlap `start..end`. With sessions, it may hold others too.
    pub fn windows_between(&self, key: u32, start: i64, end: i64) -> &[u32] {
        let index = self.index();
        let before_end = prefix(index.windows.of(key), |&id| self.window(id).start < end);
        &before_end[before_end.partition_point(|&id| self.window(id).start + index.longest_window <= start)..]
    }

    /// The windows that have been opened and not yet cleared or merged away, newest first.
    pub fn open_windows(&self, step: u32) -> impl Iterator<Item = u32> {
        let opened = prefix(&self.record.windows, |window| window.opened <= step).len() as u32;
        (0..opened).rev().filter(move |&id| step < self.window(id).closed)
    }

    /// The open ones among the last few thousand windows, for what is asked at every step.
    pub fn recent_open_windows(&self, step: u32) -> Vec<u32> {
        let opened = prefix(&self.record.windows, |window| window.opened <= step).len() as u32;
        (opened.saturating_sub(2000)..opened).filter(|&id| step < self.window(id).closed).collect()
    }

    /// The session that a window has become part of by a step; itself if none.
    pub fn successor(&self, mut window: u32, step: u32) -> u32 {
        while self.window(window).merged_into != NEVER && self.window(window).closed <= step {
            window = self.window(window).merged_into;
        }
        window
    }

    /// The window with the same key that starts at, or last before, the start of one in another run.
    pub fn same_window(&self, other: &Trace, window: u32) -> Option<u32> {
        let window = other.record.windows.get(window as usize)?;
        let key = self.keys().iter().position(|key| *key == other.keys()[window.key as usize])?;
        let around = self.windows_between(key as u32, window.start, window.start + 1).iter().copied();
        { around }.rfind(|&id| self.window(id).end > window.start)
    }

    pub fn window_state(&self, window: u32, step: u32) -> WindowState {
        let fires_next =
            self.firings_of(window, step + 1).last().is_some_and(|&id| self.firing(id).step == step + 1);
        let is_overdue =
            self.bounds(window, step).1 - 1 <= self.watermark(step) && self.settings().uses_watermarks();
        match () {
            () if self.window(window).closed <= step && self.window(window).merged_into == NEVER => {
                WindowState::Cleared
            }
            () if fires_next && self.step(step + 1).phase != Phase::Timer => WindowState::Firing,
            () if is_overdue && self.settings().fires_on_time() => WindowState::Kept,
            () => WindowState::Open,
        }
    }

    /// The windows that an event joined on arrival, earliest first.
    pub fn joined(&self, item: u32) -> Vec<u32> {
        let (arrival, position) = (self.arrival(item), self.position(item));
        if self.grid().is_none() {
            return Vec::from_iter(Some(arrival.place).filter(|&session| session != NEVER));
        }
        let around = self.windows_between(self.item(item).key, position, position + 1).iter().copied();
        around
            .filter(|&id| self.window(id).opened <= arrival.step && arrival.step < self.window(id).closed)
            .collect()
    }

    fn growth(&self, window: u32, step: u32) -> Option<&Growth> {
        let growth = |id: u32| &self.record.growths[id as usize];
        prefix(self.index().growths.of(window), |&id| growth(id).step <= step).last().map(|&id| growth(id))
    }

    /// A window's start and end at a step. Count windows that began before the first event start at 0.
    pub fn bounds(&self, window: u32, step: u32) -> (i64, i64) {
        let Window { start, end, opened, .. } = *self.window(window);
        match self.growth(window, step.max(opened)) {
            Some(growth) => (growth.start, growth.end),
            None if self.settings().is_count() => (start.max(0), end),
            None => (start, end),
        }
    }

    /// A window's firings up to a step.
    pub fn firings_of(&self, window: u32, step: u32) -> &[u32] {
        prefix(self.index().firings.of(window), |&firing| self.firing(firing).step <= step)
    }

    /// The firings that make up a step.
    pub fn firings_at(&self, step: u32) -> std::ops::Range<u32> {
        let before = |step| self.record.firings.partition_point(|firing| firing.step < step) as u32;
        before(step)..before(step + 1)
    }

    /// The windows that a step clears.
    pub fn cleared_at(&self, step: u32) -> &[u32] {
        let so_far = prefix(&self.record.cleared, |&id| self.window(id).closed <= step);
        &so_far[so_far.partition_point(|&id| self.window(id).closed < step)..]
    }

    /// The items in a window at a step, in input order, before that step's own purge.
    pub fn members(&self, window: u32, step: u32) -> Vec<u32> {
        let purges =
            if self.settings().purge { self.firings_of(window, step.saturating_sub(1)) } else { &[] };
        let purged = purges.last().map_or(0, |&firing| self.firing(firing).step);
        let Window { start, end, key, opened, closed, .. } = *self.window(window);
        let mut members: Vec<u32> = if self.grid().is_none() {
            let growth = self.growth(window, step).filter(|growth| growth.step > purged);
            let (first, count) = growth.map_or((NEVER, 0), |growth| (growth.first, growth.count));
            successors(Some(first), |&item| self.record.next_member.get(item as usize).copied())
                .take(count as usize)
                .collect()
        } else {
            let steps = purged.max(opened)..step.min(closed) + 1;
            let inside = self.events_between(key, start, end);
            // A long window that is purged often has fewer steps to look at than events.
            if steps.len() < inside.len() {
                let arrivals = steps.map(|step| self.step(step)).filter(|step| step.kind == StepKind::Arrive);
                let is_inside =
                    |&item: &u32| self.item(item).key == key && (start..end).contains(&self.position(item));
                arrivals.map(|step| step.subject).filter(is_inside).collect()
            } else {
                inside.iter().copied().filter(|&item| steps.contains(&self.arrival(item).step)).collect()
            }
        };
        sort_by(&mut members, &|_| 0);
        members
    }

    pub fn aggregate(&self, items: &[u32]) -> f64 {
        let aggregate = self.settings().aggregate;
        let mut total = Accumulator::default();
        items.iter().for_each(|&item| total.merge(Accumulator::of(self.item(item).value), aggregate));
        total.result(aggregate)
    }

    /// The watermark at which a window that ends at `end` is cleared.
    pub fn clears_at(&self, end: Millis) -> Millis {
        end - 1 + self.settings().lateness()
    }
}
