//! Paints shapes on a canvas, and measures text with it.

use super::boundary::to_js;
use crate::scene::Typesetter;
use crate::scene::shape::*;
use js_sys::{Array, Map, Object, Reflect};
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

#[wasm_bindgen]
pub struct Painter {
    context: CanvasRenderingContext2d,
    templates: Object,
    pub(super) family: String,
    pub(super) colours: Vec<String>,
    font: Cell<Option<Font>>,
    /// Measuring is most of a frame's cost, and labels repeat.
    widths: Map,
}

#[wasm_bindgen]
impl Painter {
    /// The names of the inks, in the order in which the constructor takes their colours.
    #[wasm_bindgen(unchecked_return_type = "T.Ink[]")]
    pub fn inks() -> JsValue {
        to_js(&Ink::ALL.as_slice())
    }

    #[wasm_bindgen(constructor)]
    pub fn new(
        context: CanvasRenderingContext2d,
        #[wasm_bindgen(unchecked_param_type = "Record<string, string>")] templates: Object,
        family: String,
        colours: Vec<String>,
    ) -> Self {
        Self { context, templates, family, colours, font: Cell::new(None), widths: Map::new() }
    }
}

impl Typesetter for Painter {
    fn width(&self, text: &str, font: Font) -> f64 {
        const MAX_REMEMBERED: u32 = 4000;
        let key = JsValue::from(format!("{}{}{text}", font.size, if font.bold { 'b' } else { 'r' }));
        self.widths.get(&key).as_f64().unwrap_or_else(|| {
            if self.widths.size() > MAX_REMEMBERED {
                self.widths.clear();
            }
            self.set_font(font);
            let width = self.context.measure_text(text).map_or(0.0, |metrics| metrics.width());
            self.widths.set(&key, &width.into());
            width
        })
    }

    fn template(&self, code: &str) -> Option<String> {
        template(&self.templates, code)
    }
}

pub(super) fn template(templates: &Object, code: &str) -> Option<String> {
    Reflect::get(templates, &code.into()).ok()?.as_string()
}

impl Painter {
    /// Resizing a canvas, or restoring its state, forgets the font.
    pub(super) fn forget_font(&self) {
        self.font.set(None);
    }

    fn set_font(&self, font: Font) {
        if self.font.replace(Some(font)) != Some(font) {
            self.context.set_font(&format!("{} {}px {}", font.weight(), font.size, self.family));
        }
    }

    fn colour(&self, ink: Ink) -> &str {
        self.colours.get(ink as usize).map_or("", String::as_str)
    }

    pub(super) fn paint(&self, shapes: &[Shape]) -> Result<(), JsValue> {
        let context = &self.context;
        for run in shapes.chunk_by(|a, b| a.clip == b.clip) {
            context.save();
            self.forget_font();
            context.set_line_join("round");
            if let Some(Rect { x, y, w, h }) = run[0].clip {
                context.begin_path();
                context.rect(x, y, w, h);
                context.clip();
            }
            for shape in run {
                context.set_global_alpha(shape.opacity);
                self.geometry(&shape.geometry)?;
            }
            context.restore();
        }
        self.forget_font();
        Ok(())
    }

    fn geometry(&self, geometry: &Geometry) -> Result<(), JsValue> {
        let context = &self.context;
        context.begin_path();
        match geometry {
            Geometry::Box { rect, radius, style } => {
                context.round_rect_with_f64(rect.x, rect.y, rect.w, rect.h, *radius)?;
                self.finish_path(*style)
            }
            Geometry::Path { points, style } => {
                points.iter().for_each(|point| context.line_to(point.x, point.y));
                if style.fill.is_some() {
                    context.close_path();
                }
                self.finish_path(*style)
            }
            Geometry::Text { rect, text, font, ink, halo } => {
                self.set_font(*font);
                let baseline = font.baseline(*rect);
                if let Some(halo) = halo {
                    context.set_fill_style_str(self.colour(*halo));
                    context.fill_rect(rect.x - 1.0, rect.y, rect.w + 2.0, rect.h);
                }
                context.set_fill_style_str(self.colour(*ink));
                context.fill_text(text, rect.x, baseline)
            }
        }
    }

    fn finish_path(&self, style: Style) -> Result<(), JsValue> {
        let context = &self.context;
        if let Some(ink) = style.fill {
            context.set_fill_style_str(self.colour(ink));
            context.fill();
        }
        let Some((ink, width)) = style.stroke else { return Ok(()) };
        context.set_stroke_style_str(self.colour(ink));
        context.set_line_width(width);
        if style.dashed {
            context.set_line_dash(&Array::of1(&DASH.into()))?;
        }
        context.stroke();
        if style.dashed { context.set_line_dash(&Array::new()) } else { Ok(()) }
    }
}
