//! Checks JSON and cuts it into slices.
//!
//! serde_json would be a sixth of the player's download. The tests hold this scanner to its verdicts.

use std::borrow::Cow;

/// What is wrong at the place where the scanner has stopped.
type Scanned<T> = Result<T, &'static str>;

pub struct SyntaxError {
    pub detail: &'static str,
    pub line: usize,
    pub column: usize,
}

/// The one value that `text` holds, without the space around it.
pub fn document(text: &str) -> Result<&str, SyntaxError> {
    let mut scanner = Scanner::new(text);
    scanner.value().and_then(|raw| scanner.end().map(|()| raw)).map_err(|detail| {
        let (mut line, mut column) = (1, 0);
        for (_, c) in text.char_indices().take_while(|&(index, _)| index < scanner.at) {
            (line, column) = if c == '\n' { (line + 1, 0) } else { (line, column + 1) };
        }
        // A text that stops short is faulted at its last character.
        SyntaxError { detail, line, column: column + usize::from(scanner.at < text.len()) }
    })
}

/// Visits one level of a list or an object: each child's name, still quoted, and its value.
pub fn children<'a>(raw: &'a str, open: u8, visit: &mut dyn FnMut(&'a str, &'a str)) -> Option<()> {
    let (mut scanner, close) = (Scanner::new(raw), closing(open));
    scanner.eat(open).then_some(())?;
    let mut first = true;
    while let Some(name) = scanner.next_child(close, first).ok()? {
        visit(name, scanner.value().ok()?);
        first = false;
    }
    scanner.end().ok()
}

/// The text of a checked value, unless that is no string or holds half a surrogate pair.
pub fn unquote(raw: &str) -> Option<Cow<'_, str>> {
    let inner = raw.strip_prefix('"')?.strip_suffix('"')?;
    if !inner.as_bytes().contains(&b'\\') {
        return Some(inner.into());
    }
    let (mut text, mut chars) = (String::new(), inner.chars());
    while let Some(c) = chars.next() {
        text.push(if c == '\\' { unescape(&mut chars)? } else { c });
    }
    Some(text.into())
}

fn unescape(chars: &mut std::str::Chars) -> Option<char> {
    let unit = |chars: &mut std::str::Chars| {
        (0..4).try_fold(0, |sum, _| Some(sum * 16 + chars.next()?.to_digit(16)?))
    };
    Some(match chars.next()? {
        'b' => '\u{8}',
        'f' => '\u{c}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'u' => char::from_u32(match unit(chars)? {
            high @ 0xd800..0xdc00 => {
                *chars = chars.as_str().strip_prefix("\\u")?.chars();
                let low = unit(chars).filter(|low| (0xdc00..0xe000).contains(low))?;
                0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00)
            }
            single => single,
        })?,
        plain => plain,
    })
}

/// The double nearest to a checked value, if that is a number. One too large reads as infinity.
pub fn number(raw: &str) -> Option<f64> {
    // Most numbers are integers, which need no general parser. Only that one keeps the sign of -0.
    if let Some(whole) = raw.parse::<i64>().ok().filter(|_| raw != "-0") {
        return Some(whole as f64);
    }
    matches!(raw.bytes().next()?, b'-' | b'0'..=b'9').then_some(())?;
    raw.parse().ok()
}

fn closing(open: u8) -> u8 {
    if open == b'[' { b']' } else { b'}' }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// The brackets that are owed. They are not on the call stack, so no depth can overflow it.
    owed: Vec<u8>,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, at: 0, owed: Vec::new() }
    }

    #[inline(always)]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// Passes over space, and looks at what follows.
    fn token(&mut self) -> Option<u8> {
        while matches!(self.peek(), Some(b' ' | b'\n' | b'\r' | b'\t')) {
            self.at += 1;
        }
        self.peek()
    }

    fn end(&mut self) -> Scanned<()> {
        self.token().map_or(Ok(()), |_| Err("trailing characters"))
    }

    fn value(&mut self) -> Scanned<&'a str> {
        self.token();
        let start = self.at;
        loop {
            let depth = self.owed.len();
            match self.token().ok_or("EOF while parsing a value")? {
                open @ (b'[' | b'{') => {
                    self.at += 1;
                    self.owed.push(closing(open));
                }
                b'"' => self.string()?,
                b'-' | b'0'..=b'9' => self.number().then_some(()).ok_or("invalid number")?,
                b't' => self.word(b"true")?,
                b'f' => self.word(b"false")?,
                b'n' => self.word(b"null")?,
                _ => return Err("expected value"),
            }
            let mut first = self.owed.len() > depth;
            loop {
                let Some(&close) = self.owed.last() else { return Ok(&self.text[start..self.at]) };
                if self.next_child(close, first)?.is_some() {
                    break;
                }
                self.owed.pop();
                first = false;
            }
        }
    }

    /// Goes to the next child's value and returns its name, or goes past the closing bracket.
    fn next_child(&mut self, close: u8, first: bool) -> Scanned<Option<&'a str>> {
        let (cut_short, no_comma) = match close {
            b']' => ("EOF while parsing a list", "expected `,` or `]`"),
            _ => ("EOF while parsing an object", "expected `,` or `}`"),
        };
        match self.token().ok_or(cut_short)? {
            byte if byte == close => {
                self.at += 1;
                return Ok(None);
            }
            _ if first => {}
            b',' => self.at += 1,
            _ => return Err(no_comma),
        }
        if close == b']' {
            return Ok(Some(""));
        }
        if self.token().ok_or(cut_short)? != b'"' {
            return Err("key must be a string");
        }
        let start = self.at;
        self.string()?;
        let name = &self.text[start..self.at];
        if self.token().ok_or(cut_short)? != b':' {
            return Err("expected `:`");
        }
        self.at += 1;
        Ok(Some(name))
    }

    fn word(&mut self, word: &[u8]) -> Scanned<()> {
        word.iter().all(|&byte| self.eat(byte)).then_some(()).ok_or("expected true, false or null")
    }

    fn string(&mut self) -> Scanned<()> {
        loop {
            self.at += 1;
            match self.peek().ok_or("EOF while parsing a string")? {
                b'"' => break,
                b'\\' => self.escape().ok_or("invalid escape")?,
                ..b' ' => return Err("a line break or other control character in a string"),
                _ => {}
            }
        }
        self.at += 1;
        Ok(())
    }

    /// Goes from a backslash to the last byte of its escape.
    fn escape(&mut self) -> Option<()> {
        let mut next = || {
            self.at += 1;
            self.peek()
        };
        match next()? {
            b'u' => (0..4).all(|_| next().is_some_and(|byte| byte.is_ascii_hexdigit())),
            byte => b"\"\\/bfnrt".contains(&byte),
        }
        .then_some(())
    }

    fn number(&mut self) -> bool {
        self.eat(b'-');
        let whole = if self.eat(b'0') { !matches!(self.peek(), Some(b'0'..=b'9')) } else { self.digits() };
        if !whole || self.eat(b'.') && !self.digits() {
            return false;
        }
        if !matches!(self.peek(), Some(b'e' | b'E')) {
            return true;
        }
        self.at += 1;
        self.at += usize::from(matches!(self.peek(), Some(b'+' | b'-')));
        self.digits()
    }

    fn digits(&mut self) -> bool {
        let start = self.at;
        while matches!(self.peek(), Some(b'0'..=b'9')) {
            self.at += 1;
        }
        self.at > start
    }
}
