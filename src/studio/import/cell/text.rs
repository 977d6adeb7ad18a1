//! A cell before anything is known of it.

use std::borrow::Cow;

pub fn is_null(text: &str) -> bool {
    ["", "null", "<null>", "(null)", "\\N", "na", "n/a", "nan", "-"]
        .iter()
        .any(|null| text.eq_ignore_ascii_case(null))
}

/// Full-width forms and special spaces as ASCII. Keys never pass through here.
pub fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.trim().into();
    }
    let ascii = |c: char| match c {
        '−' | '–' => '-',
        '。' => '.',
        '’' => '\'',
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.trim().chars().map(ascii).collect::<String>().into()
}

/// Splits after the leading digits.
pub fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
