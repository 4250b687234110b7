//! What a predict card asks, and the answer that a run gives.

use super::guess::{Tolerance, read_guess};
use crate::refuse;
use crate::run::words::quoted;
use crate::run::{Figure, Problem, Report};
use crate::study::text::no_such_figure;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    figure: String,
    ask: Ask,
    pub(super) line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ask {
    Value(Tolerance),
    /// These ask which server's figure ends highest, rises most or falls most.
    Highest,
    Rise,
    Fall,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Truth {
    Number {
        actual: Figure,
        tolerance: Tolerance,
    },
    /// `right` holds more than one of the `options` only in a tie.
    Server {
        options: Vec<Rc<str>>,
        right: Vec<Rc<str>>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Guessed {
    /// A guessed number, in the unit of the actual one so that both can be drawn on one scale.
    pub figure: Option<Figure>,
    pub is_right: bool,
}

impl Prediction {
    pub fn read(text: &str, line: usize) -> Result<Self, Problem> {
        let (figure, ask) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [figure, "within", margin] => (figure, Ask::Value(Tolerance::read(margin)?)),
            [figure, "exactly"] => (figure, Ask::Value(Tolerance::Absolute(0.0))),
            ["whose", figure, "is", "highest"] => (figure, Ask::Highest),
            ["whose", figure, "rises", "most"] => (figure, Ask::Rise),
            ["whose", figure, "falls", "most"] => (figure, Ask::Fall),
            _ => refuse!(
                "Write it as “moved within 10%”, “moved exactly”, or “whose server-keys” and then \
                 “is highest”, “rises most” or “falls most”."
            ),
        };
        Ok(Self { figure: figure.into(), ask, line })
    }

    pub fn truth(&self, before: &dyn Report, after: &dyn Report) -> Result<Truth, Problem> {
        let score: fn(f64, f64) -> f64 = match self.ask {
            Ask::Value(tolerance) => {
                let missing = || Problem::new(no_such_figure(&self.figure, after));
                return Ok(Truth::Number {
                    actual: after.figure(&self.figure).ok_or_else(missing)?,
                    tolerance,
                });
            }
            Ask::Highest => |_, is| is,
            Ask::Rise => |was, is| is - was,
            Ask::Fall => |was, is| was - is,
        };
        let by_server = |report: &dyn Report| -> Vec<(Rc<str>, f64)> {
            let figures = report.figures().into_iter().filter(|figure| figure.name == self.figure);
            figures.filter_map(|figure| Some((figure.of?, figure.value))).collect()
        };
        let earlier = by_server(before);
        let was =
            |server: &str| earlier.iter().find(|(name, _)| **name == *server).map_or(0.0, |found| found.1);
        let (options, scores): (Vec<_>, Vec<_>) = by_server(after)
            .into_iter()
            .map(|(server, is)| (server.clone(), score(was(&server), is)))
            .unzip();
        let Some(best) = scores.iter().copied().reduce(f64::max) else {
            refuse!("The link's run has no figure called {} for each server.", quoted(&self.figure));
        };
        let winners = options.iter().zip(scores).filter(|&(_, score)| best - score < 1e-9);
        Ok(Truth::Server { right: winners.map(|(server, _)| server.clone()).collect(), options })
    }
}

impl Truth {
    /// Marks a typed number or a server's name. A refusal is not a wrong answer: the reader can try again.
    pub fn judge(&self, guess: &str) -> Result<Guessed, Problem> {
        match self {
            Truth::Number { actual, tolerance } => {
                let value = read_guess(guess, actual.unit)?;
                let figure = Some(Figure::new("guess", value, actual.unit));
                Ok(Guessed { figure, is_right: tolerance.accepts(value, actual) })
            }
            Truth::Server { options, right } => match options.iter().find(|name| ***name == *guess.trim()) {
                Some(server) => Ok(Guessed { figure: None, is_right: right.contains(server) }),
                None => refuse!("{} is not one of {}.", quoted(guess), options.join(", ")),
            },
        }
    }
}
