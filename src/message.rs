//! Text leaves Rust as a code with arguments. The locale files in `www/locales` word it.

use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Message {
    pub code: &'static str,
    pub args: Vec<(&'static str, Arg)>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Arg {
    Text(String),
    Phrase(Message),
}

/// Finds the template for a code.
pub type Templates<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Message {
    pub fn new(code: &'static str) -> Self {
        Self { code, args: Vec::new() }
    }

    pub fn with(self, name: &'static str, value: impl ToString) -> Self {
        self.arg(name, Arg::Text(value.to_string()))
    }

    pub fn phrase(self, name: &'static str, phrase: Message) -> Self {
        self.arg(name, Arg::Phrase(phrase))
    }

    fn arg(mut self, name: &'static str, arg: Arg) -> Self {
        self.args.push((name, arg));
        self
    }

    /// The same arguments under another code.
    pub fn coded(self, code: &'static str) -> Self {
        Self { code, ..self }
    }

    /// Fills the `{name}` slots in one pass, so braces in a user's text stay text.
    pub fn word(&self, templates: Templates) -> String {
        let template = templates(self.code).unwrap_or_else(|| self.code.to_owned());
        let mut text = String::new();
        let mut rest = template.as_str();
        while let Some((before, after)) = rest.split_once('{') {
            text += before;
            let (name, tail) = after.split_once('}').unwrap_or_default();
            let arg = self.args.iter().find(|arg| arg.0 == name).map(|arg| &arg.1);
            match arg {
                Some(Arg::Text(value)) => text += value,
                Some(Arg::Phrase(phrase)) => text += &phrase.word(templates),
                None => text.push('{'),
            }
            rest = if arg.is_some() { tail } else { after };
        }
        text + rest
    }
}

/// At most `limit` characters of a user's text, for quoting in a sentence.
pub fn excerpt(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}
