//! Keeps `www/runtime/generated.ts` equal to the Rust types that cross into JavaScript.

use crate::export::flink::{Caveat, Snippet};
use crate::import;
use crate::message::{Arg, Message};
use crate::scenario::typed::Command;
use crate::scenario::*;
use crate::scene::shape::{Ink, Rect};
use crate::scene::{Frame, Hit, Request, Target, TargetKind};
use crate::trace::caption::{Caption, Tone};
use crate::trace::comparison::{Difference, Differences};
use crate::trace::listing::{Entry, Listing};
use crate::trace::moment::Moment;
use crate::trace::output::{Mark, Row};
use crate::trace::trim::{Tally, Trim};
use crate::trace::what_if::{Probe, Suggestion, Wish};
use crate::tune::{Answer, Bin, Disorder, LateEvent, Loser, Losses, Point, Tuning};
use crate::why::traps::Trap;
use crate::why::{
    Explanation, Question,
    fix::{Action, Fix, Sent},
};
use ts_rs::TS;

macro_rules! declarations {
    ($($name:ty),* $(,)?) => { [$(<$name>::decl()),*] };
}

#[test]
fn typescript_types_are_current() {
    let declarations = declarations![
        Message,
        Arg,
        Settings,
        TimeDomain,
        Assigner,
        WatermarkStrategy,
        Generator,
        Emit,
        LateData,
        Trigger,
        Aggregate,
        Axis,
        View,
        Command,
        Caption,
        Tone,
        Tuning,
        Disorder,
        Bin,
        Point,
        Answer,
        Losses,
        Loser,
        LateEvent,
        Moment,
        Mark,
        Row,
        Probe,
        Suggestion,
        Wish,
        Tally,
        Trim,
        Snippet,
        Caveat,
        Request,
        Frame,
        Hit,
        Target,
        TargetKind,
        Rect,
        Ink,
        Difference,
        Differences,
        Entry,
        Listing,
        Trap,
        Action,
        Explanation,
        Fix,
        Question,
        Sent,
        import::report::Options,
        import::report::Problem,
        import::report::Report,
        import::report::Row,
        import::Roles,
        import::Unit,
        import::DateOrder,
    ];
    let header = "// Generated from the Rust types. To refresh: UPDATE=1 cargo test typescript_types\n";
    // Every i64 that crosses is within 2^53, and arrives as a number.
    let body: String =
        declarations.iter().map(|text| format!("\nexport {}\n", text.replace("bigint", "number"))).collect();
    super::keep_current("www/runtime/generated.ts", &format!("{header}{body}"));
}
