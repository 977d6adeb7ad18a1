//! How a table's lines are written: their marker, brackets and separator.

use super::found::{Found, HEAD, bad, start};
use super::lines::{Cursor, Marker, unmark};
use super::tokens::{Cells, Separator, before_comment, first_of_several, unwrap, value};
use crate::studio::import::cell::{Kind, digits};
use crate::studio::import::names::Name;

const SAMPLE_LINES: usize = 200;
const MAX_LINES_IN_A_CELL: usize = 50;

#[derive(Debug, Clone, Copy)]
pub struct Dialect {
    pub marker: Marker,
    pub separator: Separator,
    /// Rows stand in brackets or quotes, as in sample code.
    pub is_wrapped: bool,
}

pub struct Line<'a> {
    pub text: &'a str,
    pub start: Cursor,
    pub cells: Cells<'a>,

    /// It lacks the marker or the brackets that rows have.
    pub is_apart: bool,
    /// It is commented out, though rows are not.
    pub is_comment: bool,
}

impl Line<'_> {
    /// The number of cells up to the last that is not empty.
    pub fn filled(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn weights(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().map(|cell| weight(cell))
    }

    pub fn names_a_time(&self, rank: u8) -> bool {
        self.cells.iter().any(|cell| cell.len() < 60 && Name::new(cell).time_rank() >= rank)
    }
}

impl Dialect {
    pub const PLAIN: Self = Self { marker: Marker::None, separator: Separator::COMMA, is_wrapped: false };

    /// The dialect under which the most numbers and times show in rows of one width, if any do.
    pub fn detect(head: &str) -> Option<Self> {
        // Many dialects are tried, so each gets only the start.
        let head = start(head, HEAD / 16);
        let lines = || head.lines().take(SAMPLE_LINES);
        let has_brackets = lines().any(|line| line.contains(['(', '[', '{', '（', '"']));
        let mut best = (0, None);
        for marker in Marker::ALL.into_iter().filter(|&marker| lines().any(|line| unmark(line).0 == marker)) {
            for is_wrapped in [false, true].into_iter().filter(|&is_wrapped| has_brackets || !is_wrapped) {
                for dialect in Separator::ALL.map(|separator| Self { marker, separator, is_wrapped }) {
                    let score = dialect.score(head);
                    if score > best.0 {
                        best = (score, Some(dialect));
                    }
                }
            }
        }
        best.1
    }

    fn score(self, head: &str) -> usize {
        let lines = self.sample(head, 1 << 14);
        let width = usual_width(&lines);
        let rows =
            lines.iter().filter(|line| line.cells.len() == width && !line.is_comment && !line.is_apart);
        let score = rows.map(|row| self.row_score(row)).sum();
        let is_header = |line: &Line| line.cells.len() == width && line.names_a_time(2);
        if lines.iter().take(20).any(is_header) { 2 * score + width } else { score }
    }

    fn row_score(self, row: &Line) -> usize {
        let Self { marker, separator, is_wrapped } = self;
        // These separators also cut through cells, so they must do clearly better.
        let is_greedy = separator.cuts(':') || separator.cuts(',') && separator.cuts('\t');
        let is_weak = is_greedy || matches!(separator, Separator::Spaces(_));
        let leftovers: &[char] = if is_weak { &[',', ';', '\t', '|', '"', '，'] } else { &['\t'] };
        let is_quoted =
            |cell: &str| !is_weak && (is_wrapped || row.text.contains('"')) && !cell.contains('"');
        // A log's `22:13:21,123 INFO` is one time, and then a word.
        let cuts_millis = |pair: &[std::borrow::Cow<str>]| {
            let (millis, rest) = digits(&pair[1]);
            pair[0].contains(':') && millis.len() == 3 && rest.starts_with([' ', ']'])
        };
        // Signs of a wrong dialect: a marker, brackets or another separator are left in the cells.
        let is_wrong = separator.cuts(',') && row.cells.windows(2).any(cuts_millis)
            || marker == Marker::None && unmark(row.text).0 != Marker::None
            || !is_wrapped && row.cells.len() > 1 && unwrap(row.text).is_some()
            || row.cells.iter().any(|cell| cell.contains(leftovers) && weight(cell) == 0 && !is_quoted(cell));
        let is_rough = row.cells.iter().any(|cell| cell.contains([';', '|']) || cell.ends_with(','));
        let points = row.weights().sum::<usize>() * if is_greedy { 2 } else { 4 };
        if is_wrong { 0 } else { points.saturating_sub(2 * usize::from(is_rough) + usize::from(is_weak)) }
    }

    /// The first lines that may hold data, up to about `bytes` of them.
    pub fn sample(self, head: &str, bytes: usize) -> Vec<Line<'_>> {
        let (mut cursor, mut lines) = (Cursor::default(), Vec::new());
        while lines.len() < SAMPLE_LINES
            && (cursor.offset < bytes || lines.len() < 5 && cursor.lines_passed < 2000)
        {
            match self.read(head, &mut cursor, 0) {
                Some(line) => lines.extend(line.ok()),
                None => break,
            }
        }
        lines
    }

    /// A comment is cut from a line's end only if `width` cells are left.
    pub fn read<'a>(
        self,
        text: &'a str,
        cursor: &mut Cursor,
        width: usize,
    ) -> Option<Result<Line<'a>, Found>> {
        let start = *cursor;
        let several = self.is_wrapped.then(|| first_of_several(&text[start.offset..])).flatten();
        cursor.offset += several.unwrap_or(0);
        let whole =
            match several.map(|length| Ok(&text[start.offset..][..length])).or_else(|| cursor.line(text))? {
                Ok(line) => line,
                Err(found) => return Some(Err(found)),
            };
        cursor.after_blank = false;
        let (marker, unmarked) = unmark(whole);
        let is_remark = marker == Marker::Comment && self.marker != marker;
        let is_comment = is_remark && (self.marker != Marker::Text || whole.trim_start().starts_with('/'));
        let is_marked = !matches!(self.marker, Marker::None | Marker::Text);
        let line = if is_marked || is_comment { unmarked } else { whole };
        let uncommented = before_comment(line).and_then(|(line, is_sure)| {
            let (cells, is_bare) = self.cells(line)?;
            let ends_in_data = Kind::of(cells.last()?).weight() > 0 || self.is_wrapped && !is_bare;
            (cells.len() >= width && (is_sure || ends_in_data)).then_some((cells, is_bare))
        });
        let cells = uncommented.or_else(|| self.cells(line)).or_else(|| self.run_on(text, start, cursor));
        let Some((cells, is_bare)) = cells else {
            return Some(Err(if is_remark { Found::Ignored } else { bad("import.row.quote") }));
        };
        let is_apart = is_marked && marker != self.marker || self.is_wrapped && is_bare || is_remark;
        Some(Ok(Line { text: line, start, cells, is_apart, is_comment }))
    }

    /// The cells, and whether the line was without brackets.
    fn cells(self, line: &str) -> Option<(Cells<'_>, bool)> {
        // Twice, for `list.add(new Event(…))`.
        let inside = self.is_wrapped.then(|| unwrap(line)).flatten().map(|line| unwrap(line).unwrap_or(line));
        if let Some(inside) = inside {
            return Some((self.separator.tokens(inside).into_iter().map(value).collect(), false));
        }
        let mut line = line;
        if let Some(boxed) = line.trim().strip_prefix(['|', '│']).filter(|_| self.separator.cuts('|')) {
            line = boxed.strip_suffix(['|', '│']).unwrap_or(line.trim_start_matches([' ', '|', '│']));
        }
        // Rows typed like statements end in a semicolon.
        let unended = line.strip_suffix([';', '；']).filter(|line| line.ends_with(char::is_numeric));
        Some((self.separator.cells(unended.unwrap_or(line))?, true))
    }

    /// A row whose quoted cell has line breaks in it.
    fn run_on<'a>(self, text: &'a str, start: Cursor, cursor: &mut Cursor) -> Option<(Cells<'a>, bool)> {
        let mut end = *cursor;
        for _ in 0..MAX_LINES_IN_A_CELL {
            let line = end.take(text)?;
            if end.offset - start.offset > HEAD {
                break;
            }
            if line.matches('"').count() % 2 == 1 {
                let row = text[start.offset..end.offset].trim_end_matches('\n');
                if let Some(cells) = self.separator.cells(row) {
                    *cursor = end;
                    return Some((cells, true));
                }
                // Only a line that closes one cell and opens the next can go on, and that has an even count.
                break;
            }
        }
        None
    }
}

/// As `Kind::weight`, but a JSON object may hold a time too.
pub fn weight(cell: &str) -> usize {
    if cell.starts_with("{\"") && cell.ends_with('}') { 1 } else { Kind::of(cell).weight() }
}

/// The commonest number of cells among the lines that hold a number or a time.
pub fn usual_width(lines: &[Line]) -> usize {
    let rows = lines.iter().filter(|line| !line.is_comment && !line.is_apart);
    let widths: Vec<_> = rows.map(|line| (line.cells.len(), line.weights().max().unwrap_or(0))).collect();
    let support = |width| widths.iter().filter(|other| other.0 == width).map(|other| other.1).sum::<usize>();
    widths.iter().rev().map(|entry| entry.0).max_by_key(|&width| support(width)).unwrap_or(0)
}
