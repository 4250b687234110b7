//! Estimate: sizes, rates and shares on the back of an envelope, then against a run.

use super::question::{Goal, Question, Test, Trial};
use super::{Challenge, Numbers, at_most, setting};
use crate::run::words::{bytes, count};
use crate::run::{Kind, Problem, Run, Setting, Unit};
use crate::study::cards::{Tolerance, read_guess};

pub static ESTIMATE: Challenge = Challenge {
    number: 2,
    title: "Estimate",
    goal: "Size a cluster on the back of an envelope, then watch it run.",
    marks_at_end: false,
    runs_tell: true,
    answers: &[SHARDS, SERVERS, ROOMY_SHARDS, MEAN_RATE, HOT_RATE, MOD_MOVED, BUCKETS_MOVED, SLOW],
    pose,
};

fn readable(text: &str, unit: Unit) -> Result<(), Problem> {
    at_most(text, 30)?;
    if text.is_empty() { Ok(()) } else { read_guess(text, unit).map(drop) }
}

const COUNT: Kind = Kind::Text(|text| readable(text, Unit::Count));
const SHARE: Kind = Kind::Text(|text| readable(text, Unit::Share));

const SHARDS: Setting = setting("shards", "Shards", "", COUNT);
const SERVERS: Setting = setting("servers", "Servers", "", COUNT);
const ROOMY_SHARDS: Setting = setting("roomy-shards", "Shards", "", COUNT);
const MEAN_RATE: Setting = setting("mean-rate", "If spread evenly", "", COUNT);
const HOT_RATE: Setting = setting("hot-rate", "On the hot shard", "", COUNT);
const MOD_MOVED: Setting = setting("mod-moved", "Share that moves", "", SHARE);
const BUCKETS_MOVED: Setting = setting("buckets-moved", "Share that moves", "", SHARE);
const SLOW: Setting = setting("slow", "Share that is slow", "", SHARE);

/// How near an estimate must be, and the unit to say so in.
type Nearness = (Tolerance, Unit);
const EXACT: Nearness = (Tolerance::Absolute(0.0), Unit::Count);
const ROUGH: Nearness = (Tolerance::Relative(5.0), Unit::Count);
const POINTS: Nearness = (Tolerance::Absolute(2.0), Unit::Share);

/// The setting that takes an estimate, the figure that it is of, and what to say of that figure.
type Wanted = (&'static Setting, &'static str, &'static str);

/// Completes a question whose estimates are all of one run. `note` is what to learn from it.
fn of_run(link: String, wanted: &[Wanted], (near, unit): Nearness, note: &str, words: Question) -> Question {
    let goals = wanted.iter().map(|&(ask, figure, said)| Goal::new(figure, Test::Estimated(ask, near), said));
    Question {
        prompt: format!("{} {}", words.prompt, near.describe(unit)),
        asks: wanted.iter().map(|wanted| *wanted.0).collect(),
        trials: vec![Trial::new(link.clone(), goals.collect()).noting(note)],
        evidence: Some(link),
        ..words
    }
}

fn pose(_: &Run, numbers: &mut Numbers) -> Vec<Question> {
    let ([full, roomy], [modulo, buckets]) = (sizes(numbers), growth(numbers));
    vec![full, roomy, hot_shard(numbers), modulo, buckets, slow_pages(numbers)]
}

fn sizes(numbers: &mut Numbers) -> [Question; 2] {
    let (billions, row) = (numbers.pick(&[2, 3, 4, 5, 6]), numbers.pick(&[1000, 800, 1200, 1500]));
    let (disk, copies) = (numbers.pick(&[250, 300, 400, 500]), numbers.pick(&[3, 2, 4]));
    let (fill, gigabytes) = (numbers.pick(&[70, 50, 60]), billions * row);
    let link =
        format!("lab/capacity?rows={billions}000000000&row-bytes={row}&shard-gb={disk}&copies={copies}");
    let full = Question {
        label: "Shards and servers".into(),
        prompt:
            "Fill each shard to the brim. How many shards does the table need, and how many servers is that?"
                .into(),
        hints: [
            "Find the size of the whole table first. A billion bytes is 1 GB.",
            "Round up to whole shards. Every copy of a shard needs a server of its own.",
        ],
        facts: vec![
            (format!("{billions} billion"), "rows"),
            (bytes(row as f64), "a row"),
            (format!("{disk} GB"), "a shard"),
            (copies.to_string(), "copies of each"),
        ],
        solution: format!(
            "The table is {} GB. At {disk} GB each, that rounds up to {{shards}} shards. With {copies} copies, it takes {{servers}} servers.",
            count(gigabytes)
        ),
        ..Question::default()
    };
    let roomy = Question {
        label: "Room to grow".into(),
        prompt: format!(
            "A full disk has no room for tomorrow. How many shards if none may be over {fill}% full?"
        ),
        hints: ["How much of one shard may you use now?", "Divide the table by that, and round up."],
        facts: vec![
            (format!("{} GB", count(gigabytes)), "of data"),
            (format!("{disk} GB"), "a shard"),
            (format!("{fill}%"), "full at most"),
        ],
        solution: format!("A shard may hold {} GB, so the table needs {{shards}} shards.", disk * fill / 100),
        ..Question::default()
    };
    let shards = "It takes {shards} shards.";
    [
        of_run(
            format!("{link}&fill=1"),
            &[(&SHARDS, "shards", shards), (&SERVERS, "servers", "It takes {servers} servers.")],
            EXACT,
            "There is {data} to store, and the disks start out {disk-used} full.",
            full,
        ),
        of_run(
            format!("{link}&fill=0.{fill}"),
            &[(&ROOMY_SHARDS, "shards", shards)],
            EXACT,
            "Now the disks are {disk-used} full. The price: {servers} servers.",
            roomy,
        ),
    ]
}

fn hot_shard(numbers: &mut Numbers) -> Question {
    let (writes, shards) = (1000 * numbers.pick(&[20, 12, 18, 24, 30, 36]), numbers.pick(&[8, 6, 10, 12]));
    let hot = numbers.pick(&[40, 25, 30, 35, 45]);
    let words = Question {
        label: "The hot shard".into(),
        prompt: "How many writes a second would each shard take if they were spread evenly? And how many does the hot one take?".into(),
        hints: ["An even spread divides by the number of shards.", "The hot shard's share is of all writes, however many shards there are."],
        facts: vec![(count(writes), "writes a second"), (shards.to_string(), "shards"), (format!("{hot}%"), "go to one of them")],
        solution: format!("{0} ÷ {shards} is {{mean-writes}}, but {hot}% of {0} is {{busiest-writes}}.", count(writes)),
        ..Question::default()
    };
    of_run(
        format!(
            "lab/capacity?seed={}&rows={}000000&fill=1&writes={writes}&hot=0.{hot}",
            numbers.seed,
            shards * 250
        ),
        &[
            (&MEAN_RATE, "mean-writes", "An even spread is {mean-writes} a second."),
            (&HOT_RATE, "busiest-writes", "The hot shard takes {busiest-writes} a second."),
        ],
        ROUGH,
        "The mean hides it. Size for the busiest shard, which more shards would not cool.",
        words,
    )
}

fn growth(numbers: &mut Numbers) -> [Question; 2] {
    let before = numbers.pick(&[4, 2, 3, 5, 7, 9]);
    let (after, seed) = (before + 1, numbers.seed);
    let link = |strategy| format!("play?strategy={strategy}&servers={before}&keys=20000&seed={seed}&do=add");
    let facts =
        |rule: &str| vec![(format!("{before} → {after}"), "servers"), (rule.into(), "places the keys")];
    let modulo = Question {
        label: "Growing under mod N".into(),
        prompt: "A key lives on server number hash mod N. You add one server. What share of the keys moves?"
            .into(),
        hints: [
            "A key stays only if its old and new remainders agree.",
            "Try it on the hashes 0, 1, 2 and on. The pattern repeats after old × new of them.",
        ],
        facts: facts("hash mod N"),
        solution: format!(
            "Of every {} hashes, the two remainders agree for the first {before}. So one key in {after} stays, and {{moved-share}} move.",
            before * after
        ),
        ..Question::default()
    };
    let buckets = Question {
        label: "Growing with buckets".into(),
        prompt: "Now keys hash to buckets, and the new server is handed just its fair share. What share of the keys moves?".into(),
        hints: ["No key changes its bucket.", "All that moves is what the new server ends up with."],
        facts: facts("a bucket table"),
        solution: format!("The new server is one of {after}, so it takes {{buckets-moved}} buckets, which hold {{moved-share}} of the keys."),
        ..Question::default()
    };
    let moved = "{moved-share} of the keys moved.";
    [
        of_run(
            link("mod"),
            &[(&MOD_MOVED, "moved-share", moved)],
            POINTS,
            "A key stays only where its two remainders agree.",
            modulo,
        ),
        of_run(
            link("buckets"),
            &[(&BUCKETS_MOVED, "moved-share", moved)],
            POINTS,
            "Mod N moved {mod-share} of the same keys.",
            buckets,
        ),
    ]
}

fn slow_pages(numbers: &mut Numbers) -> Question {
    let (shards, slow) = (numbers.pick(&[16, 24, 32, 50, 64, 100]), numbers.pick(&[1, 2, 3]));
    let words = Question {
        label: "Slow pages".into(),
        prompt: "A page asks every shard and waits for them all. Shards are slow independently. What share of page loads is slow?".into(),
        hints: ["A page is quick only if every shard is quick.", "Multiply the chances that each is quick, and take that from 1."],
        facts: vec![(shards.to_string(), "shards asked"), (format!("{slow}%"), "of answers are slow")],
        solution: format!("1 − 0.{} to the power of {shards} is {{slow-formula}}. The run measured {{slow-share}}.", 100 - slow),
        ..Question::default()
    };
    of_run(
        format!("lab/fanout?seed={}&shards={shards}&slow=0.0{slow}", numbers.seed),
        &[(&SLOW, "slow-share", "{slow-share} of page loads were slow.")],
        POINTS,
        "One slow shard is enough, so a rare delay becomes a common one.",
        words,
    )
}
