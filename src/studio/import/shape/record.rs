//! One record's cells, under column names that last from record to record.

use std::collections::HashMap;
use std::ops::Range;

pub const MAX_COLUMNS: usize = 1000;

#[derive(Clone, Default)]
pub struct Record {
    pub names: Vec<String>,
    /// How many cells a message that is plain text was cut into.
    pub parts: usize,
    index: HashMap<String, usize>,
    text: String,
    cells: Vec<Range<usize>>,
}

impl Record {
    pub fn clear(&mut self) {
        self.parts = 0;
        self.text.clear();
        self.cells.clear();
    }

    /// Empty where the record has no such cell.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &self.text[cell.clone()])
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.index.get(name).copied()
    }

    /// The column of that name, added if it is new and there is room.
    pub fn column(&mut self, name: &str) -> Option<usize> {
        self.find(name).or_else(|| {
            (self.names.len() < MAX_COLUMNS).then(|| {
                self.index.insert(name.to_owned(), self.names.len());
                self.names.push(name.to_owned());
                self.names.len() - 1
            })
        })
    }

    pub fn set(&mut self, column: usize, value: &str) {
        if self.cells.len() <= column {
            self.cells.resize(column + 1, 0..0);
        }
        self.cells[column] = self.text.len()..self.text.len() + value.len();
        self.text += value;
    }

    pub fn put(&mut self, name: &str, value: &str) {
        if let Some(column) = self.column(name) {
            self.set(column, value);
        }
    }
}
