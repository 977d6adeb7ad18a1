//! The boundary with JavaScript. `www/runtime` wraps these exports; they are not a public interface.
//!
//! Values cross as JSON text on the way in, where every field is checked, and as objects on the way out.

mod compare;
#[cfg(feature = "studio")]
mod flink;
#[cfg(feature = "studio")]
mod import;
mod inspect;
#[cfg(feature = "studio")]
mod live;
mod painter;
#[cfg(feature = "studio")]
mod pictures;
mod reader;
mod trace;
#[cfg(feature = "studio")]
mod tune;
mod zone;

use crate::engine::Engine;
use crate::message::Message;
use crate::scenario::{Error, Scenario};
use crate::trace::Trace;
use js_sys::{Array, Function, Reflect};
use serde::Serialize;
use std::cell::OnceCell;
use trace::WebTrace;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    zone::install();
}

fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_throw()
}

/// For values that `www` builds itself, so a failure is a bug.
fn from_js<T: serde::de::DeserializeOwned>(value: JsValue) -> T {
    serde_wasm_bindgen::from_value(value).unwrap_throw()
}

thread_local! {
    static ERROR_CLASS: OnceCell<Function> = const { OnceCell::new() };
}

/// Names the JavaScript class that errors are thrown as.
#[wasm_bindgen(js_name = setErrorClass)]
pub fn set_error_class(constructor: Function) {
    ERROR_CLASS.with(|cell| drop(cell.set(constructor)));
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        #[derive(Serialize)]
        struct Thrown<'a> {
            path: &'a str,
            problem: &'a Message,
            advice: String,
        }
        let fields = to_js(&Thrown { path: error.path(), problem: error.problem(), advice: error.advice() });
        let construct =
            |class: &OnceCell<Function>| Reflect::construct(class.get()?, &Array::of1(&fields)).ok();
        ERROR_CLASS.with(construct).unwrap_or(fields)
    }
}

/// A run that is under way.
#[wasm_bindgen]
pub struct Job(Engine);

#[wasm_bindgen]
impl Job {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str) -> Result<Job, Error> {
        Ok(Self(Engine::new(Scenario::from_json(scenario)?)))
    }

    /// Does a slice of the work, and returns whether that was all.
    pub fn advance(&mut self, budget: usize) -> Result<bool, Error> {
        self.0.advance(budget)
    }

    pub fn progress(&self) -> f64 {
        self.0.progress()
    }

    pub fn finish(self) -> WebTrace {
        WebTrace(Trace::of(self.0), Vec::new())
    }
}
