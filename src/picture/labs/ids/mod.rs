//! An id's 64 bits, above whichever experiment is chosen.

mod bits;
mod compare;
mod faults;
mod routing;

use super::View;
use crate::labs::Findings;
use crate::labs::ids::Record;
use crate::picture::Picture;

pub const VIEW: View = View { lab: "ids", narrow_height: 560, poster: 1.0, draw };

fn draw(picture: &mut Picture, findings: &Findings, time: f64) {
    match findings.record() {
        Record::Compare(id, rows) => compare::draw(picture, *id, rows, time),
        Record::Build(id) => bits::assemble(picture, *id, time),
        Record::Break(trial) => faults::draw(picture, trial, time),
        Record::Route(id, routed) => routing::draw(picture, *id, routed, time),
    }
}
