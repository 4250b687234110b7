//! The figures that goals and sentences may name: a run's own, and a few read from its record.

use super::Bar;
use super::question::Opening;
use crate::labs::Findings;
use crate::labs::shard_key::Record;
use crate::run::{Figure, Part, Problem, Report, Sentence, Unit};
use crate::study::text::no_such_figure;
use std::any::Any;

fn shard_key_record(report: &dyn Report) -> Option<&Record> {
    (report as &dyn Any).downcast_ref::<Findings>()?.record.downcast_ref()
}

pub(super) fn measure(report: &dyn Report, name: &str) -> Result<Figure, Problem> {
    let found = match name {
        "bucket-gap" => Some(bucket_gap(report)),
        _ => report.figure(name).or_else(|| of_table(report, name)),
    };
    found.ok_or_else(|| Problem::new(no_such_figure(name, report)))
}

/// How many more buckets the fullest server holds than the emptiest.
fn bucket_gap(report: &dyn Report) -> Figure {
    let (mut least, mut most) = (f64::MAX, 0.0);
    for held in report.figures().iter().filter(|figure| figure.name == "server-buckets") {
        (least, most) = (held.value.min(least), held.value.max(most));
    }
    Figure::new("bucket-gap", most - least, Unit::Count)
}

/// The shard-key lab shows these for its main table alone. Here any table has them, as in `fit:users`.
fn of_table(report: &dyn Report, name: &str) -> Option<Figure> {
    let (name, table) = name.split_once(':')?;
    let score = shard_key_record(report)?.scores.iter().find(|score| score.table == table)?;
    let skew = score.busiest.max(score.fullest) * score.shards.len() as f64;
    [Figure::count("values", score.values), Figure::times("skew", skew), Figure::share("fit", score.fit)]
        .into_iter()
        .find(|figure| figure.name == name)
}

/// Puts a run's figures in place of each `{name}`.
pub(super) fn fill(text: &str, report: Option<&dyn Report>) -> Result<Sentence, Problem> {
    let mut parts = Vec::new();
    for (place, piece) in text.split(['{', '}']).enumerate() {
        parts.push(match report {
            Some(report) if place % 2 == 1 => Part::Figure(measure(report, piece)?),
            _ => piece.into(),
        });
    }
    Ok(Sentence(parts))
}

/// A heading, and the bars under it.
pub(super) fn bars(opening: Opening, report: &dyn Report) -> Option<(&'static str, Vec<Bar>)> {
    let (record, mut bars) = (shard_key_record(report).filter(|_| opening != Opening::Facts)?, Vec::new());
    if opening == Opening::QueryMix {
        for query in record.outcomes.iter().map(|outcome| outcome.query).filter(|query| query.weight > 0) {
            let share = f64::from(query.weight) / 100.0;
            bars.push(Bar { label: query.label.into(), share, colour: None, is_hot: false });
        }
        return Some(("What the application asks for", bars));
    }
    let (score, servers) = (&record.scores[0], record.cluster.servers());
    let total: u32 = score.shards.iter().map(|holding| holding.writes).sum();
    for (holding, server) in score.shards.iter().zip(servers) {
        let share = f64::from(holding.writes) / f64::from(total);
        let (label, colour) = (format!("Shard {}", server.name), Some(server.colour));
        bars.push(Bar { label, share, colour, is_hot: share == score.busiest });
    }
    Some(("Today's new orders", bars))
}
