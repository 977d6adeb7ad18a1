//! The running value of a window.

use crate::scenario::Aggregate;

#[derive(Debug, Clone, Copy, Default)]
pub struct Accumulator {
    pub count: u32,
    value: f64,
}

impl Accumulator {
    #[inline(always)]
    pub fn of(value: f64) -> Self {
        Self { count: 1, value }
    }

    #[inline(always)]
    pub fn merge(&mut self, other: Self, aggregate: Aggregate) {
        self.value = match aggregate {
            _ if other.count == 0 => self.value,
            _ if self.count == 0 => other.value,
            Aggregate::Min => self.value.min(other.value),
            Aggregate::Max => self.value.max(other.value),
            Aggregate::Count | Aggregate::Sum | Aggregate::Avg => self.value + other.value,
        };
        self.count += other.count;
    }

    pub fn result(self, aggregate: Aggregate) -> f64 {
        match aggregate {
            Aggregate::Count => f64::from(self.count),
            Aggregate::Avg => self.value / f64::from(self.count),
            Aggregate::Sum | Aggregate::Min | Aggregate::Max => self.value,
        }
    }
}
