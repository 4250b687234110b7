//! A column for each shard: its rows of each table above, and the queries that call on it below.

use super::View;
use crate::labs::Findings;
use crate::labs::shard_key::{Holding, Outcome, Record, Score};
use crate::picture::geometry::{Point, Rect, arc, at, line, rect, text_width};
use crate::picture::kit::phase;
use crate::picture::{Align, Picture, Table, ease};
use crate::placement::COLOURS;
use crate::run::words::{counted, decimal, percent, rounded};
use std::f32::consts::TAU;

pub const VIEW: View = View { lab: "shard-key", narrow_height: 770, poster: 1.0, draw, table };

const PROPERTIES: [&str; 3] = ["Values", "Load", "Fit"];
const MARKS_WIDTH: f32 = 156.0;
const ROOM_FOR_WORDS: f32 = 34.0;

/// Shapes of one kind, merged into a path for each colour.
#[derive(Default)]
struct Layer([String; COLOURS]);

impl Layer {
    fn add(&mut self, shard: usize, path: &str) {
        self.0[shard % COLOURS] += path;
    }

    fn draw(self, picture: &mut Picture, class: &'static str) {
        self.0.into_iter().enumerate().for_each(|(colour, path)| picture.path(class, Some(colour), path));
    }
}

struct Board<'a> {
    record: &'a Record,
    time: f64,
    is_narrow: bool,
    /// The room that the shards' columns share.
    shards: Rect,
}

fn draw(picture: &mut Picture, findings: &Findings, time: f64) {
    let (record, frame): (&Record, _) = (findings.record(), picture.frame.grown(-2.0));
    let is_narrow = frame.is_narrow();
    let (rare, main): (Vec<_>, Vec<_>) =
        (0..record.outcomes.len()).partition(|&query| record.outcomes[query].query.weight == 0);
    let (body, foot) = frame.cut_top(frame.height - if is_narrow { 160.0 } else { 54.0 }, 6.0);
    let sides = if is_narrow { [0.0; 2] } else { [222.0, MARKS_WIDTH + 10.0] };
    let board = Board { record, time, is_narrow, shards: body.inset(sides[0], 0.0, sides[1], 0.0) };

    // A rare query that is chosen joins the mix's rows, in place of the last.
    let mut listed = main;
    if rare.contains(&record.chosen) {
        *listed.last_mut().expect("a mix") = record.chosen;
    }
    let pitch = if is_narrow { 46.0 } else { (body.height * 0.078).max(23.0) };
    let (tables, queries) = body.cut_top(body.height - pitch * listed.len() as f32 - 6.0, 8.0);
    let rows: Vec<_> = listed.iter().copied().zip(queries.rows(listed.len(), 2.0)).collect();
    for &(query, place) in &rows {
        board.button(picture, query, place);
    }
    let (keys, choices) = foot.cut_top(if is_narrow { 40.0 } else { 18.0 }, 4.0);
    board.what_breaks(picture, &rare, choices);
    board.tables(picture, tables);
    for (turn, &(query, place)) in rows.iter().enumerate() {
        board.query(picture, query, place, turn, tables.y + 60.0);
    }
    legend(picture, keys);
}

fn disc(centre: Point, radius: f32) -> String {
    arc(centre, radius, 0.0, TAU) + "z"
}

fn legend(picture: &mut Picture, place: Rect) {
    let y = place.y + 8.0;
    picture.swatches(at(place.x, y), &[("wash", None, "stored rows"), ("solid", None, "today's writes")]);
    let mut from = if place.height > 30.0 { at(place.x, y + 21.0) } else { at(place.right() - 322.0, y) };
    for (class, text) in [("solid", "had rows"), ("stroke", "had none"), ("solid faint", "gets a copy")] {
        picture.path(class, None, disc(at(from.x + 6.0, from.y), 5.0));
        picture.text("legend", at(from.x + 17.0, from.y), Align::Start, text);
        from.x += text_width(text) + 32.0;
    }
}

fn mark(picture: &mut Picture, holds: bool, centre: Point) {
    match holds {
        true => picture.text("label", centre, Align::Middle, "✓"),
        false => picture.tag("note hot", None, Rect::around(centre, 30.0, 22.0), "✕"),
    }
}

impl Board<'_> {
    /// Each shard's part of a row.
    fn cells(&self, row: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let count = self.record.cluster.servers().len();
        let gap = (self.shards.width / count as f32 * 0.08).min(6.0);
        Rect { y: row.y, height: row.height, ..self.shards }.columns(count, gap).enumerate()
    }

    fn chosen(&self) -> &Outcome {
        &self.record.outcomes[self.record.chosen]
    }

    /// Whether the chosen query has reached a shard yet.
    fn is_lit(&self, shard: usize) -> bool {
        self.time >= 0.7 && self.chosen().watched >> shard & 1 == 1
    }

    fn button(&self, picture: &mut Picture, query: usize, place: Rect) {
        let pick = format!("{}={}", self.record.picker, self.record.outcomes[query].query.id);
        picture.button(query == self.record.chosen, place, &pick);
    }

    fn tables(&self, picture: &mut Picture, place: Rect) {
        let marks =
            |row: Rect| Rect { x: row.right() - MARKS_WIDTH, width: MARKS_WIDTH, ..row }.columns(3, 0.0);
        let place = if self.is_narrow { place.inset(0.0, 20.0, 0.0, 0.0) } else { place };
        let (head, body) = place.cut_top(26.0, 0.0);
        let titles = Rect { y: if self.is_narrow { head.y - 26.0 } else { head.y }, ..head };
        for (title, cell) in PROPERTIES.into_iter().zip(marks(titles)) {
            picture.text("heading", cell.centre(), Align::Middle, title);
        }
        picture.text(
            "legend invitation",
            at(titles.x, titles.centre().y),
            Align::Start,
            if self.is_narrow { "Tap to re-key" } else { "Pick a table to re-key it" },
        );
        let servers = self.record.cluster.servers();
        for (shard, column) in self.cells(place) {
            let colour = Some(servers[shard].colour);
            let class = if self.is_lit(shard) { "lane lit" } else { "lane" };
            picture.panel(if column.width < 8.0 { "zone" } else { class }, colour, column);
            if column.width >= 22.0 {
                let badge = Rect::around(at(column.centre().x, head.y + 14.0), 22.0, 19.0);
                picture.tag("badge", colour, badge, &*servers[shard].name);
            } else if self.is_lit(shard) {
                picture.panel("solid", colour, Rect { height: 16.0, ..column });
            }
        }
        // The main table has twice the room of the others.
        let scores = &self.record.scores;
        let label = if self.is_narrow { 26.0 } else { 0.0 };
        let (mut rest, unit) =
            (body, (body.height - label * scores.len() as f32) / (scores.len() as f32 + 0.7));
        for (table, score) in scores.iter().enumerate() {
            let band;
            (band, rest) = rest.cut_top(label + if table == 0 { unit * 1.7 } else { unit }, 0.0);
            let heading = if self.is_narrow { Rect { height: label, ..band } } else { band };
            if self.is_narrow {
                picture.tag("note plain", None, heading.inset(-2.0, 1.0, -2.0, 1.0), "");
            }
            picture.path("rule", None, line(at(band.x, band.y), at(band.right(), band.y)));
            let class = if table == 0 { "heading" } else { "label" };
            let name = Rect::around(heading.centre(), heading.width, heading.height.min(32.0) - 4.0);
            let name = Rect { width: if self.is_narrow { name.width - MARKS_WIDTH } else { 214.0 }, ..name };
            picture.button(false, name, &format!("{}={}", score.table, score.next_key));
            picture.text(class, at(band.x + 6.0, heading.centre().y), Align::Start, &score.title);
            for (holds, cell) in score.properties().into_iter().zip(marks(heading)) {
                mark(picture, holds, cell.centre());
            }
            self.rows(picture, table, score, band.inset(0.0, label, 0.0, 0.0));
        }
    }

    /// A pile of rows on each shard, with today's writes landing on top.
    fn rows(&self, picture: &mut Picture, table: usize, score: &Score, band: Rect) {
        let [mut stored, mut written] = <[Layer; 2]>::default();
        let mut hot = String::new();
        let load = |holding: &Holding| (holding.rows - holding.new_rows + holding.writes) as f32;
        let tallest = score.shards.iter().map(load).fold(1.0, f32::max);
        let all_writes: u32 = score.shards.iter().map(|holding| holding.writes).sum();
        for (shard, cell) in self.cells(band) {
            let holding = &score.shards[shard];
            let has_words = cell.width >= ROOM_FOR_WORDS;
            let margin = (cell.width * 0.07).min(5.0);
            let pile = cell.inset(margin, if has_words && table == 0 { 21.0 } else { 3.0 }, margin, 3.0);
            let size = (pile.height / 3.0).clamp(4.0, 7.0);
            let (across, up) =
                ((pile.width / size).max(1.0) as usize, (pile.height / size).max(1.0) as usize);
            let dots = |count: u32| (count as f32 / tallest * (across * up - 1) as f32).ceil() as usize;
            let (old, new) = (dots(holding.rows - holding.new_rows), dots(holding.writes));
            let is_hot = !score.properties()[1]
                && f64::from(holding.writes) >= score.busiest * f64::from(all_writes) - 0.5;
            let width = pile.width / across as f32;
            for dot in 0..old + new {
                let start = if dot < old {
                    0.12 * dot as f64 / old as f64 - 0.06
                } else {
                    0.12 + 0.25 * (dot - old) as f64 / new as f64
                };
                let fallen = phase(self.time, start, start + 0.08) as f32;
                let rest = pile.bottom() - size * (dot / across + 1) as f32;
                let y = cell.y + (rest - cell.y) * fallen * fallen;
                let square = rect(pile.x + width * (dot % across) as f32, y, width - 1.0, size - 1.0).path();
                match (fallen > 0.0, dot < old, is_hot) {
                    (false, ..) => {}
                    (_, true, _) => stored.add(shard, &square),
                    (.., true) => hot += &square,
                    _ => written.add(shard, &square),
                }
            }
        }
        stored.draw(picture, "wash");
        written.draw(picture, "solid");
        picture.path("solid hot", None, hot);
        for (shard, cell) in self.cells(band).filter(|(_, cell)| cell.width >= ROOM_FOR_WORDS) {
            // One key of the main table is enough to show what the keys are.
            let example = score.shards[shard].examples.first().filter(|_| table == 0);
            self.caption(picture, example, self.chosen().found[table][shard], shard, cell);
        }
    }

    /// What the chosen query found here, or else one of the shard's keys.
    fn caption(&self, picture: &mut Picture, example: Option<&String>, found: u32, shard: usize, cell: Rect) {
        let centre = at(cell.centre().x, cell.y + 11.0);
        if found > 0 && self.is_lit(shard) && !self.chosen().reads_copy {
            let text = [counted(found as usize, "row"), rounded(found.into())]
                .into_iter()
                .find(|text| text_width(text) * 1.12 <= cell.width - 6.0);
            let place = Rect::around(centre, (cell.width - 6.0).min(96.0), 18.0);
            return picture.tag("span key", Some(shard % COLOURS), place, text.unwrap_or_default());
        }
        if let Some(text) = example.filter(|text| text_width(text) <= cell.width - 5.0) {
            picture.text("legend", centre, Align::Middle, text);
        }
    }

    fn query(&self, picture: &mut Picture, query: usize, place: Rect, turn: usize, rows_at: f32) {
        let (outcome, is_chosen) = (&self.record.outcomes[query], query == self.record.chosen);
        let (words, calls) = if self.is_narrow { place.cut_top(24.0, -3.0) } else { (place, place) };
        let y = words.centre().y;
        let weight = Some(outcome.query.weight).filter(|&weight| weight > 0);
        picture.text(
            "legend",
            at(place.x + 40.0, y),
            Align::End,
            weight.map_or("rare".into(), |weight| format!("{weight}%")),
        );
        picture.text(
            if is_chosen { "heading" } else { "label" },
            at(place.x + 48.0, y),
            Align::Start,
            outcome.query.label,
        );
        let reach = match outcome.asked {
            0.0 => "no live shard".into(),
            1.0 => "1 shard".into(),
            asked if asked == self.record.cluster.servers().len() as f64 => format!("all {asked} shards"),
            asked => format!("{} shards", decimal(asked)),
        };
        picture.text(
            if outcome.is_sound { "label" } else { "hot" },
            at(place.right() - 10.0, y),
            Align::End,
            reach,
        );

        let start = if is_chosen { 0.3 } else { 0.1 + 0.05 * turn as f64 };
        let front = self.shards.x + self.shards.width * phase(self.time, start, start + 0.25) as f32;
        let [mut useful, mut wasted, mut copies, mut packets] = <[Layer; 4]>::default();
        let (mut wire, mut last) = (String::new(), self.shards.x);
        for (shard, cell) in
            self.cells(calls).filter(|(shard, _)| (outcome.watched | outcome.copied) >> shard & 1 == 1)
        {
            let (centre, radius) =
                (cell.centre(), (cell.width * 0.4).clamp(2.0, 11.0).min(cell.height * 0.3));
            if front > last {
                wire += &line(at(last, centre.y), at(front.min(centre.x - radius), centre.y));
            }
            last = centre.x + radius;
            if front < centre.x {
                break;
            }
            let is_asked = outcome.watched >> shard & 1 == 1;
            let asks_substitute = outcome.substitute.is_some() && outcome.asked <= 2.0;
            let has_rows = asks_substitute || outcome.found.iter().any(|table| table[shard] > 0);
            let layer = if !is_asked {
                &mut copies
            } else if has_rows {
                &mut useful
            } else {
                &mut wasted
            };
            layer.add(shard, &disc(centre, radius));
            let risen = phase(self.time, 0.55, 0.7) as f32;
            if is_chosen && is_asked && risen > 0.0 && risen < 1.0 {
                packets.add(shard, &disc(centre.towards(at(centre.x, rows_at), ease(risen)), radius));
            }
        }
        picture.path(if is_chosen { "ink" } else { "thread" }, None, wire);
        packets.draw(picture, "solid");
        useful.draw(picture, "solid");
        wasted.draw(picture, "stroke");
        copies.draw(picture, "solid faint");
    }

    fn what_breaks(&self, picture: &mut Picture, rare: &[usize], place: Rect) {
        let has_heading = self.is_narrow || place.width > 820.0;
        let mut cells: Vec<_> = match self.is_narrow {
            true => place.rows(3, 4.0).flat_map(|row| row.columns(2, 4.0)).collect(),
            false => place.columns(rare.len() + usize::from(has_heading), 6.0).collect(),
        };
        if has_heading {
            let first = cells.remove(0);
            picture.text("heading", at(first.x, first.centre().y), Align::Start, "What breaks?");
        }
        for (&query, cell) in rare.iter().zip(cells) {
            let outcome = &self.record.outcomes[query];
            self.button(picture, query, cell);
            let class = if query == self.record.chosen && !outcome.is_sound { "hot" } else { "label" };
            let sign = if outcome.is_sound { '✓' } else { '✕' };
            picture.text(class, cell.centre(), Align::Middle, format!("{sign} {}", outcome.query.label));
        }
    }
}

fn table(findings: &Findings) -> Table {
    let record: &Record = findings.record();
    let mut table = Table::new(&["Table or query", "Finding", "Verdict"]);
    for score in &record.scores {
        let (values, fullest, busiest) =
            (counted(score.values, "value"), percent(score.fullest), percent(score.busiest));
        let finding = format!("{values}; at most {fullest} of rows and {busiest} of writes on one shard");
        table.row(&[&score.title, &finding, &score.verdict()]);
    }
    for outcome in &record.outcomes {
        let finding =
            format!("{}% of the mix; shards asked: {}", outcome.query.weight, decimal(outcome.asked));
        table.row(&[&outcome.query.label, &finding, &if outcome.is_sound { "works" } else { "suffers" }]);
    }
    table
}
