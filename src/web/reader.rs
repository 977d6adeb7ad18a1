//! A scenario on its way in.

use super::boundary::from_js;
use super::trace::Simulation;
use crate::scenario::field::check_size;
use crate::scenario::{Error, Reader};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = Reader)]
pub struct WebReader(Reader);

#[wasm_bindgen(js_class = Reader)]
impl WebReader {
    /// Refuses a text by its length, before any of it is copied.
    pub fn admit(length: usize) -> Result<(), Error> {
        check_size(length, 0)
    }

    /// Takes UTF-8, because a string that is not all ASCII would be copied in at three times its size.
    #[wasm_bindgen(constructor)]
    pub fn new(
        text: Vec<u8>,
        #[wasm_bindgen(unchecked_param_type = "[string, string][]")] attributes: JsValue,
    ) -> Result<WebReader, Error> {
        Reader::new(String::from_utf8(text).unwrap_throw(), &from_js::<Vec<_>>(attributes)).map(Self)
    }

    pub fn settings(&self) -> String {
        self.0.settings()
    }

    pub fn append(&mut self, list: String, total: usize) -> Result<(), Error> {
        self.0.append(list, total)
    }

    pub fn advance(&mut self, budget: usize) -> Result<bool, Error> {
        self.0.advance(budget)
    }

    #[wasm_bindgen(js_name = lastPart)]
    pub fn last_part(&self) -> String {
        self.0.last_part()
    }

    pub fn progress(&self) -> f64 {
        self.0.progress()
    }

    pub fn start(self) -> Result<Simulation, Error> {
        self.0.finish().map(Simulation::of)
    }
}
