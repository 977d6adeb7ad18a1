//! What is written on a window: its bounds, its state and its results, as far as there is room.

use super::lanes::{HEADER, Lane};
use super::window_shape::{Shown, copy_y};
use crate::explain::names;
use crate::message::Message;
use crate::query::{Subject, Trace, WindowState};
use crate::record::{Action, FiringId, StepId, WindowId};
use crate::scenario::Aggregate;
use crate::scenario::notation::{self, duration};
use crate::scene::context::Context;
use crate::scene::mark::window_inks;
use crate::scene::shape::*;
use crate::scene::sheet::{Sheet, pen};

/// A window with more events than this is not added up again for its label.
const MAX_SUMMED: usize = 2000;

pub fn write_labels(cx: &Context, sheet: &mut Sheet, lane: &Lane, window: &Shown) {
    let (trace, look) = (cx.trace, window.look());
    let step = if cx.now.action == Action::Fire && cx.phase < 0.3 { cx.previous() } else { cx.settled() };
    let (ink, background) = window_inks(look);
    let (span, state) = (names::bounds(trace, window.id, step), names::window_state(look));
    let whole = window.rect.between(lane.area.x, lane.area.right());
    let header = if lane.rows.is_some() { whole } else { Rect { h: HEADER, ..whole } };
    let (results, results_ink) = results(trace, sheet, window.id, step);
    let described = Message::new("picture.window").phrase("window", names::window(trace, window.id, step));
    sheet.hit(
        Subject::Window(window.id),
        header,
        described.phrase("state", state.clone()).with("results", &results[0]),
    );
    if whole.h < 20.0 {
        return;
    }

    let (font, y) = if lane.rows.is_some() {
        (Font::SMALL_BOLD, copy_y(whole) - 10.0)
    } else {
        (Font::BOLD, whole.y + 12.5)
    };
    let margin = if whole.w < 90.0 { 4.0 } else { 8.0 };
    let inside = whole.grown(-margin + 0.5, 0.0);
    // Results take what the bounds leave; the state's name takes what the results leave.
    let room = inside.w - sheet.width(&span, font) - 5.0;
    let area = if room >= sheet.width(&results[1], font) {
        inside.between(inside.right() - room, f64::MAX)
    } else {
        inside
    };
    let results_pen = pen(font, results_ink.unwrap_or(ink)).right().on(background);
    sheet.label_within(area, &[&results[0], &results[1]], point(whole.right() - margin, y), results_pen);
    let named = format!("{span} {}", sheet.say(&state));
    let start = span.split_once(',').map_or(String::new(), |(start, _)| format!("{start}, …"));
    sheet.label_within(
        inside,
        &[&named, &span, &start],
        point(whole.x + margin, y),
        pen(font, ink).on(background),
    );

    if let Some(gap) = trace.settings().window.gap() {
        let full = sheet.say(&Message::new("picture.gap").with("gap", duration(gap)));
        let tail = inside.between(window.rect.right() - cx.scale.pixels(gap as f64), f64::MAX);
        let at = point(inside.right() - 2.0, lane.mark_strip(trace, Some(window.id)).centre().y);
        sheet.label_within(tail, &[&full, &duration(gap)], at, pen(Font::SMALL, ink).right().on(background));
    }
    if look == WindowState::Kept && lane.rows.is_none() {
        let until = trace.cleanup_time(trace.bounds(window.id, step));
        let note = sheet.say(&Message::new("picture.clears-at").with("time", trace.axis.time(until)));
        let at = point(cx.scale.at(until) + 8.0, whole.bottom() + 7.5);
        sheet.label(&note, at, pen(Font::TINY, Ink::Update));
    }
}

/// What a window has emitted and what it holds beyond that, in a long and a short wording.
fn results(trace: &Trace, sheet: &Sheet, window: WindowId, step: StepId) -> ([String; 2], Option<Ink>) {
    let firings = trace.firings_of(window, step);
    let value = |&firing: &FiringId| names::value(trace, trace.firing(firing));
    let Some(last) = firings.last() else {
        return (std::array::from_fn(|_| contents(trace, window, step)), None);
    };
    let said = Message::new("")
        .with("first", value(&firings[0]))
        .with("last", value(last))
        .with("count", firings.len());
    let held = Some(contents(trace, window, step)).filter(|held| {
        let newest = |step| trace.members(window, step).last().map(|&element| trace.arrival(element).step);
        !held.is_empty()
            && trace.window(window).closed > step
            && newest(step) > Some(trace.firing(*last).step)
    });
    let code = match (firings.len(), &held) {
        (_, Some(_)) => "picture.fired-now",
        (1, _) => "picture.fired",
        (2, _) => "picture.fired-twice",
        _ => "picture.fired-often",
    };
    let short = sheet.say(&said.clone().coded("picture.fired"));
    ([sheet.say(&said.with("now", held.unwrap_or_default()).coded(code)), short], Some(Ink::Fired))
}

/// The value that a window would fire with now; for a count window, how full it is.
fn contents(trace: &Trace, window: WindowId, step: StepId) -> String {
    let bounds = trace.bounds(window, step);
    if trace.elements_in(trace.window(window).key, bounds).len() > MAX_SUMMED {
        return String::new();
    }
    match trace.members(window, step) {
        members if trace.settings().is_count() => format!("{} / {}", members.len(), bounds.length()),
        members if members.is_empty() && trace.settings().aggregate != Aggregate::Count => String::new(),
        members => notation::value(trace.aggregate(&members)),
    }
}
