//! Where aligned windows lie. Window number `n` spans `offset + n * slide` to that plus `size`, over
//! timestamps or over each key's ranks.

use std::ops::RangeInclusive;

/// A window's bounds: from `start` up to, but without, `end`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: i64,
    pub end: i64,
}

impl Span {
    pub const fn new(start: i64, end: i64) -> Self {
        Self { start, end }
    }

    /// The one position `position`.
    pub const fn at(position: i64) -> Self {
        Self::new(position, position + 1)
    }

    /// Its last millisecond, which is when it is due.
    #[inline(always)]
    pub const fn last(self) -> i64 {
        self.end - 1
    }

    pub const fn length(self) -> i64 {
        self.end - self.start
    }

    /// The smallest span that holds both.
    pub fn cover(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grid {
    pub size: i64,
    pub slide: i64,
    pub offset: i64,
}

impl Grid {
    #[inline(always)]
    pub fn window(&self, number: i64) -> Span {
        let start = self.offset + number * self.slide;
        Span::new(start, start + self.size)
    }

    /// The last window that starts at or before `position`.
    #[inline(always)]
    pub fn number_at(&self, position: i64) -> i64 {
        (position - self.offset).div_euclid(self.slide)
    }

    /// The last window that lies wholly at or before `position`.
    #[inline(always)]
    pub fn last_ended_by(&self, position: i64) -> i64 {
        self.number_at(position + 1 - self.size)
    }

    /// The windows that contain `position`; empty in a hole.
    #[inline(always)]
    pub fn containing(&self, position: i64) -> RangeInclusive<i64> {
        let last = self.number_at(position);
        let first = if self.size == self.slide { last } else { self.last_ended_by(position - 1) + 1 };
        first..=last
    }

    /// The most windows that one event can be in.
    pub fn overlap(&self) -> i64 {
        (self.size + self.slide - 1) / self.slide
    }
}
