//! One record's cells, under column names that last from record to record.

use std::collections::HashMap;
use std::ops::Range;

pub const MAX_COLUMNS: usize = 1000;

#[derive(Clone, Default)]
pub struct Record {
    pub names: Vec<String>,
    /// How many cells a message that is plain text was cut into.
    pub parts: usize,
    /// Whether a column has been left out for want of room.
    pub is_too_wide: bool,
    /// The path of each list of objects that has been met, and its JSON here. The cells are its first object's.
    pub lists: Vec<(String, String)>,
    pub is_tombstone: bool,
    /// The columns in which a change log may say what a row does.
    operations: Vec<usize>,
    index: HashMap<String, usize>,
    text: String,
    cells: Vec<Range<usize>>,
}

impl Record {
    pub fn clear(&mut self) {
        (self.parts, self.is_tombstone) = (0, false);
        self.lists.iter_mut().for_each(|list| list.1.clear());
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
            self.is_too_wide = self.names.len() == MAX_COLUMNS;
            (!self.is_too_wide).then(|| {
                let is_operation = ["op", "op_type", "+/-", "type", "__deleted"]
                    .contains(&name.rsplit('.').next().unwrap_or(""));
                self.operations.extend(is_operation.then_some(self.names.len()));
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

    /// The list whose objects a column is a field of.
    pub fn list_of(&self, column: usize) -> Option<usize> {
        self.lists.iter().position(|list| {
            self.names[column].strip_prefix(&list.0).is_some_and(|rest| rest.starts_with('.'))
        })
    }

    /// Whether the record takes a row away, in the words of Kafka, Flink, Debezium, Canal, Maxwell or GoldenGate.
    pub fn is_removal(&self) -> bool {
        let removes = |&column: &usize| {
            let name = &self.names[column];
            let (path, leaf) = name.split_at(name.rfind('.').map_or(0, |dot| dot + 1));
            let is_beside = |other| self.find(&format!("{path}{other}")).is_some();
            match (leaf, self.get(column)) {
                ("op" | "+/-", "-U" | "-D" | "-") | ("__deleted", "true") | ("op_type", "D") => true,
                ("op", "d") => is_beside("after"),
                ("type", "DELETE" | "delete") => is_beside("table") && is_beside("database"),
                _ => false,
            }
        };
        self.is_tombstone || self.operations.iter().any(removes)
    }
}
