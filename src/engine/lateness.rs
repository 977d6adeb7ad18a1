//! What a watermark means for a window and for an element, under the names of Flink's `WindowOperator`.

use crate::record::{FINAL_WATERMARK, Fate, NO_WATERMARK};
use crate::scenario::{Grid, Millis, Settings, Span};

#[derive(Debug, Clone, Copy)]
pub struct Lateness {
    /// The watermark that windows see: none ever, for count windows and in processing time.
    pub watermark: Millis,
    allowed: Millis,
    fires_on_time: bool,
}

impl Lateness {
    pub fn at(watermark: Millis, settings: &Settings) -> Self {
        let watermark = if settings.uses_watermarks() { watermark } else { NO_WATERMARK };
        Self { watermark, allowed: settings.lateness(), fires_on_time: settings.fires_on_time() }
    }

    /// The time at which a window is cleared.
    #[inline(always)]
    pub fn cleanup_time(self, window: Span) -> Millis {
        window.last() + self.allowed
    }

    #[inline(always)]
    pub fn has_passed(self, window: Span) -> bool {
        window.last() <= self.watermark
    }

    /// Whether a window's time to fire has come, so that each further element fires it again.
    #[inline(always)]
    pub fn is_overdue(self, window: Span) -> bool {
        self.fires_on_time && self.has_passed(window)
    }

    #[inline(always)]
    pub fn is_window_late(self, window: Span) -> bool {
        self.cleanup_time(window) <= self.watermark
    }

    pub fn is_element_late(self, timestamp: Millis) -> bool {
        timestamp + self.allowed <= self.watermark
    }

    /// The number of the first window of a grid that is not late.
    pub fn first_kept(self, grid: Grid) -> i64 {
        match self.watermark {
            NO_WATERMARK => i64::MIN,
            FINAL_WATERMARK => i64::MAX,
            watermark => grid.last_ended_by(watermark - self.allowed) + 1,
        }
    }

    /// What becomes of an element in one window.
    #[inline(always)]
    pub fn fate(self, window: Span, timestamp: Millis) -> Fate {
        match () {
            () if self.is_window_late(window) => Fate::TooLate,
            () if self.is_overdue(window) => Fate::LateUpdate,
            () if timestamp <= self.watermark => Fate::Behind,
            () => Fate::OnTime,
        }
    }
}
