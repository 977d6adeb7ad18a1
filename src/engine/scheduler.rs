//! The clock and the channels. This decides what happens next, and hands that to a source, the valve
//! or the window operator.

use super::assigner::{Element, on_element};
use super::journal::{Journal, Now, Outcome};
use super::operator::Operator;
use super::source::{Emitted, NO_TICK, Source, tick_at_or_after};
use super::valve::Valve;
use crate::id::IdVec;
use crate::message::Message;
use crate::record::*;
use crate::scenario::time::SECOND;
use crate::scenario::*;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A window takes several times more memory while it is open than its entry does.
const MAX_OPEN: usize = 2_000_000;

pub struct Engine {
    scenario: Scenario,
    journal: Journal,
    sources: IdVec<PartitionId, Source>,
    peaks: IdVec<PeakId, Peak>,
    signals: IdVec<SignalId, Signal>,
    /// What is in the lagging channels: when it lands, and the step that sent it.
    in_flight: BinaryHeap<Reverse<(Millis, StepId)>>,
    valve: Valve,
    operator: Operator,
    /// The first tick that has not happened yet, whether or not it would change anything.
    coming_tick: Millis,
    /// The first tick that may change something.
    useful_tick: Millis,
    horizon: Millis,
    open_subtasks: usize,
}

impl Engine {
    pub fn new(scenario: Scenario) -> Self {
        let (settings, Input { items, keys, .. }) = (&scenario.settings, &*scenario.input);
        let interval = settings.watermark.interval;
        let start = items.first().map_or(SECOND, |first| first.at.div_euclid(interval) * interval);
        let strategy = WatermarkStrategy { generator: settings.generator(), ..settings.watermark };
        Self {
            journal: Journal::new(start, items.len()),
            sources: vec![Source::new(strategy, start); settings.partitions().len()].into(),
            peaks: IdVec::default(),
            signals: IdVec::default(),
            in_flight: BinaryHeap::new(),
            valve: Valve::new(settings.subtasks().len()),
            operator: Operator::new(StageId::FIRST, settings, keys.len(), items.len()),
            coming_tick: start + interval,
            useful_tick: start + interval,
            horizon: items.last().map_or(start, |last| last.at + settings.longest_lag() + interval),
            open_subtasks: settings.subtasks().len(),
            scenario,
        }
    }

    /// Works until the record has grown by about `budget` entries. Returns whether the run is over.
    pub fn advance(&mut self, budget: usize) -> Result<bool> {
        let pause_at = self.entries().saturating_add(budget);
        while let Some(now) = self.next().filter(|next| next.at <= self.horizon && self.open_subtasks > 0) {
            if self.entries() >= pause_at {
                return Ok(false);
            }
            self.journal.now = now;
            let outcome = match now.phase {
                Phase::Delivery => self.deliver(),
                Phase::Input => self.read(),
                Phase::Tick => self.tick(),
                Phase::Timer => self.operator.run_timers(now.at, Cause::Clock, &mut self.journal),
            };
            let is_over_cap = outcome.is_err() || self.journal.check_cap(self.operator.entries()).is_err();
            if is_over_cap || self.operator.open.peak() > MAX_OPEN {
                return Err(self.overflow());
            }
        }
        Ok(true)
    }

    /// The share of the input that has been read.
    pub fn progress(&self) -> f64 {
        self.journal.read.len() as f64 / self.scenario.input.items.len().max(1) as f64
    }

    pub fn finish(self) -> (Scenario, Record) {
        let Self { journal: Journal { steps, read, .. }, peaks, signals, valve, operator, .. } = self;
        let stages = vec![operator.record].into();
        (self.scenario, Record { steps, read, peaks, signals, holds: valve.holds, stages })
    }

    #[inline(always)]
    fn entries(&self) -> usize {
        self.journal.steps.len() + self.operator.entries()
    }

    #[inline(always)]
    fn next(&self) -> Option<Now> {
        // From the last phase to the first, so that the earlier one wins a tie.
        let mut next = Now { at: self.operator.next_clock_timer().unwrap_or(NO_TICK), phase: Phase::Timer };
        let item = self.scenario.input.items.get(self.journal.read.next_id());
        if self.useful_tick <= next.at {
            next = Now { at: self.useful_tick, phase: Phase::Tick };
        }
        if let Some(item) = item.filter(|item| item.at <= next.at) {
            next = Now { at: item.at, phase: Phase::Input };
        }
        if let Some(&Reverse((at, _))) = self.in_flight.peek().filter(|due| due.0.0 <= next.at) {
            next = Now { at, phase: Phase::Delivery };
        }
        (next.at != NO_TICK).then_some(next)
    }

    #[inline(always)]
    fn read(&mut self) -> Outcome {
        let step = self.journal.next_step();
        let id = self.journal.read.add(step);
        let item = self.scenario.input.items[id];
        if item.is_timed() {
            let subtask = self.scenario.settings.subtask_of(item.partition);
            if item.is_event() && self.dispatch(subtask, Action::Read(id)) {
                self.arrive(id);
            }
            let settings = &self.scenario.settings;
            if item.at > self.coming_tick {
                self.coming_tick = tick_at_or_after(item.at, settings.watermark.interval);
            }
            self.useful_tick = self.useful_tick.min(self.coming_tick);
            let (source, timestamp) = (&mut self.sources[item.partition], settings.source_timestamp(&item));
            if let Some(emitted) = source.read(id, &item, timestamp, self.coming_tick, &mut self.peaks) {
                self.send(item.partition, emitted)?;
            }
        } else if item.is_end() {
            self.end(id, &item)?;
        }
        // Every item gets a step, even one that changes nothing.
        if self.journal.next_step() == step {
            self.journal.step(StageId::FIRST, Action::Read(id));
        }
        Ok(())
    }

    fn end(&mut self, id: ItemId, item: &Item) -> Outcome {
        self.journal.step(StageId::FIRST, Action::Read(id));
        for partition in
            self.sources.ids().filter(|&each| item.kind == ItemKind::EndAll || each == item.partition)
        {
            self.sources[partition].end(id).map_or(Ok(()), |emitted| self.send(partition, emitted))?;
        }
        Ok(())
    }

    fn tick(&mut self) -> Outcome {
        self.useful_tick = NO_TICK;
        let now = self.journal.now.at;
        for partition in self.sources.ids() {
            if self.sources[partition].next_tick == now {
                self.sources[partition].tick(now).map_or(Ok(()), |emitted| self.send(partition, emitted))?;
            }
            self.useful_tick = self.useful_tick.min(self.sources[partition].next_tick);
        }
        Ok(())
    }

    fn send(&mut self, partition: PartitionId, Emitted { kind, watermark, cause }: Emitted) -> Outcome {
        let subtask = self.scenario.settings.subtask_of(partition);
        let (sent, arrives_at) =
            (self.journal.next_step(), self.journal.now.at + self.scenario.settings.lag_of(subtask));
        let (received, status) = (StepId::NEVER, InputStatus::Active);
        let id =
            self.signals.add(Signal { kind, watermark, subtask, cause, sent, arrives_at, received, status });
        if self.dispatch(subtask, Action::Send(id)) { self.receive(id) } else { Ok(()) }
    }

    /// Puts an event or a signal into its channel. Returns true if there is no lag, and it is due now.
    #[inline(always)]
    fn dispatch(&mut self, subtask: SubtaskId, sending: Action) -> bool {
        let lag = self.scenario.settings.lag_of(subtask);
        if lag > 0 {
            self.in_flight
                .push(Reverse((self.journal.now.at + lag, self.journal.step(StageId::FIRST, sending))));
        }
        lag == 0
    }

    fn deliver(&mut self) -> Outcome {
        match self.in_flight.pop().map(|Reverse((_, sent))| self.journal.steps[sent].action) {
            Some(Action::Send(signal)) => return self.receive(signal),
            Some(Action::Read(event)) => self.arrive(event),
            _ => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn arrive(&mut self, id: ItemId) {
        let event = &self.scenario.input.items[id];
        let timestamp = self.scenario.settings.timestamp(event);
        let element = Element { id: id.into(), key: event.key, timestamp, value: event.value };
        on_element(&mut self.operator, element, &mut self.journal);
    }

    fn receive(&mut self, id: SignalId) -> Outcome {
        let signal = &mut self.signals[id];
        signal.received = self.journal.step(StageId::FIRST, Action::Receive(id));
        self.open_subtasks -= usize::from(signal.kind == SignalKind::End);
        let advance = self.valve.receive(id, signal);
        advance.map_or(Ok(()), |advance| self.operator.on_watermark(advance, &mut self.journal))
    }

    /// Blames the setting that made most of the record.
    fn overflow(&self) -> Error {
        let (operator, settings) = (&self.operator, &self.scenario.settings);
        if operator.open.peak() > MAX_OPEN {
            return Error::new("window.slide", Message::new("error.limit-open"));
        }
        let path = match settings.trigger {
            _ if self.signals.len() > operator.entries() => "watermark.interval",
            Trigger::Continuous { .. } if operator.firing_entries() > operator.window_entries() => {
                "trigger.every"
            }
            _ if settings.window.grid().is_some_and(|grid| grid.overlap() > 1) => "window.slide",
            _ => "window",
        };
        Error::new(path, Message::new("error.limit-record"))
    }
}
