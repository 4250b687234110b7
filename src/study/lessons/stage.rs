//! Runs a step's scenes, and puts their figures into its words.

use super::Step;
use crate::labs;
use crate::run::{Link, Model, Pace, Problem, Report, Run};
use crate::scene::Engine;
use crate::study::cards::{Prediction, Truth};
use crate::study::text::{Content, Text, no_such_figure};
use std::rc::Rc;

/// A run, worked out.
#[derive(Clone)]
pub struct Moment {
    pub model: Rc<dyn Model>,
    pub run: Run,
    pub report: Rc<dyn Report>,
}

pub struct Staged {
    /// The scene during the question. Without one, `after` stands there with its results hidden.
    pub before: Option<Moment>,
    pub after: Moment,
    pub truth: Option<Truth>,
    /// The caption's figures are those of the first scene shown, and the other passages' those of `after`.
    pub caption: Text,
    pub result: Text,
    pub task: Text,
    pub notes: Text,
    /// One for each `{name}` that is no figure, and so was left as it was typed.
    pub warnings: Vec<String>,
}

impl Moment {
    async fn of(model: Rc<dyn Model>, run: Run, pace: &Pace) -> Result<Self, Problem> {
        Ok(Self { report: model.evaluate(&run, pace).await?, model, run })
    }

    pub async fn open(link: &Link, engine: &Rc<Engine>, pace: &Pace) -> Result<Self, Problem> {
        let model = labs::model(&link.route, engine)?;
        let run = Run::from_link(&*model, link)?;
        Self::of(model, run, pace).await
    }
}

impl Step {
    pub async fn stage(&self, engine: &Rc<Engine>, pace: &Pace) -> Result<Staged, Problem> {
        let after = Moment::open(&self.show, engine, pace).await?;
        let before = match (&self.before, after.run.done().len().checked_sub(1)) {
            (Some(link), _) => Some(Moment::open(link, engine, pace).await?),
            (None, Some(steps)) if self.has_question() => {
                Some(Moment::of(after.model.clone(), after.run.until(steps), pace).await?)
            }
            (None, _) => None,
        };
        let (first, last) = (&*before.as_ref().unwrap_or(&after).report, &*after.report);
        let truth = self.ask.as_ref().map(|ask| Prediction::read(ask, 0)?.truth(first, last)).transpose()?;
        let mut warnings = Vec::new();
        let [caption, result, task, notes] =
            [(&self.caption, first), (&self.result, last), (&self.task, last), (&self.notes, last)]
                .map(|(passage, report)| measured(passage, report, &mut warnings));
        Ok(Staged { before, after, truth, caption, result, task, notes, warnings })
    }
}

/// A passage with its figures filled in. A name that is no figure stays as typed, and adds a warning.
pub fn measured(passage: &str, report: &dyn Report, warnings: &mut Vec<String>) -> Text {
    let mut text = Text::parse(passage);
    text.edit(&mut |content| {
        *content = match &*content {
            Content::Pending(name) => report.figure(name).map(Content::Figure).unwrap_or_else(|| {
                warnings.push(no_such_figure(name, report));
                Content::Words(format!("{{{name}}}"))
            }),
            Content::Variable(name) => Content::Words(format!("{{={name}}}")),
            _ => return,
        }
    });
    text
}
