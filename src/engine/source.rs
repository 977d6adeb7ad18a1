//! One partition's watermark generator, wrapped in its idleness timer.
//!
//! A source says when its next tick could change something, so quiet years cost nothing.

use crate::record::{FINAL_WATERMARK, NO_WATERMARK, Peak, SignalKind};
use crate::scenario::{Emit, Generator, Item, ItemId, ItemKind, Millis, WatermarkStrategy};

/// Later than any tick.
pub const NO_TICK: Millis = Millis::MAX;

pub struct Emitted {
    pub kind: SignalKind,
    pub watermark: Millis,
    pub cause: Option<ItemId>,
}

#[derive(Clone)]
pub struct Source {
    strategy: WatermarkStrategy,
    /// The largest timestamp read, and its event.
    max: Option<(Millis, ItemId)>,
    sent: Millis,
    /// Whether an item was read since the last tick.
    busy: bool,
    idle_at: Millis,
    marked_idle: bool,
    pub next_tick: Millis,
}

impl Source {
    pub fn new(strategy: WatermarkStrategy, clock_start: Millis) -> Self {
        let idle_at = idle_tick(&strategy, clock_start);
        let next_tick = clock_start + strategy.interval;
        Self { strategy, max: None, sent: NO_WATERMARK, busy: false, idle_at, marked_idle: false, next_tick }
    }

    /// Reads an event or a watermark placed by hand. `tick` is the one that will follow it.
    #[inline(always)]
    pub fn read(
        &mut self,
        id: ItemId,
        item: &Item,
        timestamp: Millis,
        tick: Millis,
        peaks: &mut Vec<Peak>,
    ) -> Option<Emitted> {
        self.busy = true;
        self.next_tick = tick;
        if item.kind == ItemKind::Watermark {
            return self.emit(SignalKind::Placed, item.time, Some(id));
        }
        if self.max.is_none_or(|(max, _)| timestamp > max) {
            self.max = Some((timestamp, id));
            let follows = self.strategy.generator.follows_latest();
            let watermark = if follows { self.watermark_for(timestamp) } else { NO_WATERMARK };
            peaks.push(Peak { event: id, partition: item.partition, watermark, tick });
        }
        if self.strategy.generator == Generator::Punctuated && item.has_marker() {
            return self.emit(SignalKind::Generated, self.watermark_for(timestamp), Some(id));
        }
        if self.strategy.emit == Emit::PerEvent { self.generate(item.at) } else { None }
    }

    pub fn end(&mut self, item: ItemId) -> Option<Emitted> {
        self.next_tick = NO_TICK;
        self.emit(SignalKind::End, FINAL_WATERMARK, Some(item))
    }

    pub fn tick(&mut self, now: Millis) -> Option<Emitted> {
        if std::mem::take(&mut self.busy) {
            self.idle_at = idle_tick(&self.strategy, now);
        }
        if now >= self.idle_at {
            self.next_tick = NO_TICK;
            let is_news = !std::mem::replace(&mut self.marked_idle, true);
            return is_news.then_some(Emitted { kind: SignalKind::Idle, watermark: self.sent, cause: None });
        }
        let emitted = self.generate(now);
        self.next_tick = self.idle_at;
        if self.strategy.generator == Generator::ClockLag {
            // A watermark placed by hand may be ahead of the clock for a long time.
            let passes_sent = now.max(self.sent + self.strategy.delay) + 1;
            self.next_tick = self.idle_at.min(tick_at_or_after(passes_sent, self.strategy.interval));
        }
        emitted
    }

    fn generate(&mut self, now: Millis) -> Option<Emitted> {
        let (followed, cause) = match self.strategy.generator {
            Generator::ClockLag => (now, None),
            generator => {
                self.max.filter(|_| generator.follows_latest()).map(|(max, event)| (max, Some(event)))?
            }
        };
        self.emit(SignalKind::Generated, self.watermark_for(followed), cause)
    }

    fn watermark_for(&self, followed: Millis) -> Millis {
        followed - self.strategy.trails_by()
    }

    fn emit(&mut self, kind: SignalKind, watermark: Millis, cause: Option<ItemId>) -> Option<Emitted> {
        (watermark > self.sent).then(|| {
            self.sent = watermark;
            self.marked_idle = false;
            Emitted { kind, watermark, cause }
        })
    }
}

pub fn tick_at_or_after(time: Millis, interval: Millis) -> Millis {
    (time + interval - 1).div_euclid(interval) * interval
}

/// The tick after `last_busy_tick` starts the timer; the first one more than the timeout later finds it idle.
fn idle_tick(strategy: &WatermarkStrategy, last_busy_tick: Millis) -> Millis {
    let interval = strategy.interval;
    strategy.idle_timeout.map_or(NO_TICK, |timeout| last_busy_tick + (timeout / interval + 2) * interval)
}
