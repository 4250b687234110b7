//! What a finished run says about itself: named figures, a headline and the steps of its timeline.

use super::Problem;
use super::words::{bytes, decimal, duration, percent, rounded, times};
use std::any::Any;
use std::fmt;
use std::rc::Rc;

pub trait Report: Any {
    fn figures(&self) -> Vec<Figure>;

    fn headline(&self) -> Headline;

    /// The start, then one step for each action.
    fn steps(&self) -> Vec<Step>;

    /// Things the reader should know that are not errors.
    fn notices(&self) -> Vec<String> {
        Vec::new()
    }

    /// Why the run is shown only up to one of its actions.
    fn problem(&self) -> Option<Problem> {
        None
    }

    /// The times in the last step's motion, from 0 to 1, that are worth stopping at.
    fn stops(&self) -> &[f64] {
        &[]
    }

    /// How long the last step takes to show, at full speed.
    fn seconds(&self) -> f64 {
        1.2
    }

    /// Whether there is something to watch before any action, as in a lab.
    fn starts_in_motion(&self) -> bool {
        false
    }

    /// The figure called `name`, or `name:OWNER` for one server's or one strategy's.
    fn figure(&self, name: &str) -> Option<Figure> {
        let (name, of) = name.split_once(':').map_or((name, None), |(name, of)| (name, Some(of)));
        self.figures().into_iter().find(|figure| figure.name == name && figure.of.as_deref() == of)
    }
}

impl dyn Report {
    pub fn downcast<T: Report>(self: Rc<Self>) -> Option<Rc<T>> {
        (self as Rc<dyn Any>).downcast().ok()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Count,
    /// From 0 to 1, shown as a percentage.
    Share,
    Times,
    /// A number with one decimal place, such as a mean.
    Mean,
    /// Shown in ms, s, min or h, whichever suits.
    Millis,
    /// Shown in decimal units, from B to PB.
    Bytes,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub name: &'static str,
    /// The server or strategy that it describes, if not the whole run.
    pub of: Option<Rc<str>>,
    pub value: f64,
    pub unit: Unit,
}

impl Figure {
    pub fn new(name: &'static str, value: f64, unit: Unit) -> Self {
        // An empty sum is -0, and adding zero drops that sign.
        Self { name, of: None, value: value + 0.0, unit }
    }

    pub fn count(name: &'static str, count: usize) -> Self {
        Self::new(name, count as f64, Unit::Count)
    }

    pub fn share(name: &'static str, share: f64) -> Self {
        Self::new(name, share, Unit::Share)
    }

    pub fn times(name: &'static str, ratio: f64) -> Self {
        Self::new(name, ratio, Unit::Times)
    }

    pub fn of(self, owner: &Rc<str>) -> Self {
        Self { of: Some(owner.clone()), ..self }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self.unit {
            Unit::Count => rounded(self.value),
            Unit::Share => percent(self.value),
            Unit::Times => times(self.value),
            Unit::Mean => decimal(self.value),
            Unit::Millis => duration(self.value),
            Unit::Bytes => bytes(self.value),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Text(String),
    Figure(Figure),
}

impl<T: AsRef<str>> From<T> for Part {
    fn from(text: T) -> Self {
        Part::Text(text.as_ref().into())
    }
}

impl From<Figure> for Part {
    fn from(figure: Figure) -> Self {
        Part::Figure(figure)
    }
}

/// Words and figures, kept apart so that a page can mark or hide the figures.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sentence(pub Vec<Part>);

/// Joins text and [`Figure`]s into a [`Sentence`].
#[macro_export]
macro_rules! sentence {
    ($($part:expr),* $(,)?) => {
        $crate::run::Sentence(vec![$($crate::run::Part::from($part)),*])
    };
}

impl Sentence {
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.0.iter().filter_map(|part| if let Part::Figure(figure) = part { Some(figure) } else { None })
    }

    /// Adds another sentence after a space.
    pub fn then(mut self, next: Sentence) -> Self {
        if !self.0.is_empty() && !next.0.is_empty() {
            self.0.push(" ".into());
        }
        self.0.extend(next.0);
        self
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Text(text) => out.write_str(text),
            Part::Figure(figure) => figure.fmt(out),
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Headline {
    /// What just happened.
    pub title: Sentence,
    /// What to measure it against, and its price.
    pub detail: Sentence,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub label: String,
    pub skipped: bool,
}
