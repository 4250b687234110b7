//! Moving along a session's timeline.

use super::Session;
use crate::browser::playhead::Playhead;
use crate::ui::Shared;
use std::rc::Rc;

/// How a newly evaluated run takes the stage.
#[derive(Clone, Copy)]
pub enum Motion {
    Play,
    /// Paused at a time from 0 to 1.
    Hold(f64),
}

impl Motion {
    pub const STILL: Motion = Motion::Hold(1.0);
}

pub(super) type Next = Rc<dyn Fn(&Session)>;

const SPEEDS: [f64; 3] = [1.0, 0.5, 0.25];

impl Session {
    pub fn playhead(&self) -> Shared<Playhead> {
        Shared(self.inner.playhead.clone())
    }

    pub(super) fn begin_motion(&self, motion: Motion, seconds: f64) {
        let playhead = &self.inner.playhead;
        playhead.millis.set(seconds * 1000.0);
        match motion {
            Motion::Play if seconds > 0.0 => {
                playhead.cue(0.0);
                playhead.play();
            }
            Motion::Hold(time) if seconds > 0.0 => playhead.cue(time),
            _ => playhead.cue(1.0),
        }
    }

    pub(super) fn motion_ended(&self) {
        // While a run is being worked out, `next` waits for that run's motion, not this earlier one.
        if let Some(next) = self.change(|state| state.next.take_if(|_| state.evaluating.is_none())) {
            next(self);
        }
    }

    /// Does `next` once the motion of the change just made has ended, unless the reader does something first.
    pub fn then(&self, next: impl Fn(&Session) + 'static) {
        self.change(|state| state.next = Some(Rc::new(next)));
    }

    /// Shows the run after `step` actions. This is not an edit, so there is nothing to undo.
    pub fn seek(&self, step: usize, motion: Motion) {
        let mut run = self.run();
        run.seek(step);
        self.begin();
        match motion {
            Motion::Hold(time) if run == self.run() && !self.is_busy() => self.inner.playhead.hold(time),
            _ => {
                self.change(|state| state.history.amend(run));
                self.evaluate(motion);
            }
        }
    }

    /// Pauses, or plays on to the last step. From the very end, replays the last step.
    pub fn play_or_pause(&self) {
        let (playhead, run) = (self.playhead(), self.run());
        if playhead.is_playing() {
            return self.change(|_| playhead.cue(playhead.time()));
        }
        let step = run.done().len();
        if playhead.time() < 1.0 {
            playhead.0.play();
        } else {
            self.seek(step + 1, Motion::Play);
        }
        // A paused cascade carries on.
        self.change(|state| _ = state.next.get_or_insert(Rc::new(Self::play_on)));
    }

    /// Goes to the motion's next stop. Past the last, goes to the next step or to the end.
    pub fn step_on(&self) {
        let (time, run) = (self.playhead().time(), self.run());
        let step = run.done().len();
        match self.report().and_then(|report| report.stops().iter().copied().find(|&stop| stop > time + 1e-6))
        {
            Some(stop) => self.seek(step, Motion::Hold(stop)),
            None if step < run.actions().len() => self.seek(step + 1, Motion::Hold(0.0)),
            None => self.seek(step, Motion::STILL),
        }
    }

    fn play_on(&self) {
        let run = self.run();
        if run.done().len() < run.actions().len() {
            self.seek(run.done().len() + 1, Motion::Play);
            self.then(Self::play_on);
        }
    }

    pub fn next_speed(&self) {
        let speed = &self.inner.playhead.speed;
        self.change(|_| {
            speed.set(SPEEDS.into_iter().find(|&slower| slower < speed.get()).unwrap_or(SPEEDS[0]))
        });
    }
}
