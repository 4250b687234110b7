//! The sentences over a stage: what just happened, what to measure it against, and its price.

use super::settings::workload;
use super::{Event, Outcome, Placed, Scan, Single};
use crate::placement::{Change, ServerId};
use crate::run::words::{count, counted, listed, percent, quoted, shortened};
use crate::run::{Figure, Headline, Sentence};
use crate::sentence;
use crate::workload::{EventKey, Workload};

pub(super) fn headline(outcome: &Outcome) -> Headline {
    let Outcome { after, deeds, .. } = outcome;
    let (title, detail) = match (&outcome.event, &outcome.scan, outcome.skipped()) {
        (_, _, Some(why)) => {
            (sentence!["Skipped ", quoted(&deeds[outcome.step()].label), "."], sentence![why])
        }
        _ if after.total_keys() == 0 => (
            sentence!["There are no keys to place."],
            sentence!["Make some, or load your own, from the keys menu."],
        ),
        (_, Some(scan), _) => scanned(outcome, scan),
        (Event::Start, ..) => start(outcome),
        (&Event::Failed(server), ..) => failed(outcome, server),
        (&Event::Wrote(keys), ..) => wrote(outcome, keys),
        (Event::Heated(key) | Event::Salted(key) | Event::Cooled(key), ..) => match after.single(key) {
            None => {
                (sentence!["There is no key called ", quoted(key), " here."], sentence!["Nothing changed."])
            }
            Some(single) if !single.salts.is_empty() => salted(outcome, single),
            Some(single) => heated(outcome, single),
        },
        _ => (moved(outcome), yardsticks(outcome).then(verdict(outcome)).then(strain(outcome))),
    };
    Headline { title, detail }
}

fn names(placed: &Placed, servers: impl Iterator<Item = ServerId>) -> String {
    listed(servers.map(|server| placed.cluster().name(server)))
}

fn noun(number: usize, one: &'static str, many: &'static str) -> &'static str {
    if number == 1 { one } else { many }
}

fn start(outcome: &Outcome) -> (Sentence, Sentence) {
    let after = &outcome.after;
    let title = sentence![
        outcome.total("keys"),
        noun(after.total_keys(), " key lives on ", " keys live on "),
        outcome.total("servers"),
        noun(after.loads.len(), " server.", " servers."),
        " How many move if you add another?"
    ];
    (title, sentence![after.strategy().summary].then(strain(outcome)))
}

fn moved(outcome: &Outcome) -> Sentence {
    let Outcome { after, moves, .. } = outcome;
    let opening = sentence![&outcome.deeds[outcome.step()].doing, " moved"];
    let of_keys = sentence![
        outcome.total("moved"),
        " of ",
        outcome.total("keys"),
        " keys (",
        outcome.total("moved-share"),
        ")"
    ];
    let mut title = match outcome.buckets_moved() {
        Some(buckets) => {
            let whole = format!(" of {}, holding ", counted(after.map().homes().len(), "bucket"));
            let keys = noun(moves.keys, " key (", " keys (");
            let moved = sentence![
                Figure::count("buckets-moved", buckets),
                whole,
                outcome.total("moved"),
                keys,
                outcome.total("moved-share"),
                ")"
            ];
            opening.then(moved)
        }
        None => opening.then(of_keys),
    };
    let ending = match (&outcome.event, moves.takers().count()) {
        (Event::Changed(Change::Added(_) | Change::Removed(_)), 1) if outcome.buckets_moved().is_none() => {
            format!(", {}to {}.", noun(moves.keys, "", "all "), names(after, moves.takers()))
        }
        _ => ".".into(),
    };
    title.0.push(ending.into());
    title
}

fn yardsticks(outcome: &Outcome) -> Sentence {
    if outcome.moves.needed < 1e-12 {
        let (fullest, _) = outcome.after.fullest();
        return sentence![
            "The fullest server, ",
            &fullest.server.name,
            ", holds ",
            outcome.total("imbalance"),
            " a fair share."
        ];
    }
    let even = sentence!["An even split needs ", outcome.total("needed-share"), "."];
    match outcome.modulo {
        Some(_) => even.then(sentence!["Mod N would have moved ", outcome.total("mod-share"), "."]),
        None => even,
    }
}

/// Moving few keys is no win if the wrong ones moved.
pub(super) fn verdict(outcome: &Outcome) -> Sentence {
    let Outcome { before, after, moves, .. } = outcome;
    let wasted = match outcome.event {
        Event::Changed(Change::Added(new)) => moves.keys - moves.taken[new as usize],
        Event::Changed(Change::Removed(old)) => moves.keys - moves.given[old as usize],
        _ => return Sentence::default(),
    };
    if wasted > 0 {
        return sentence![Figure::count("reshuffled", wasted), " only swapped between the other servers."];
    }
    let working = before.cluster().working().map(|server| server.id);
    let unrelieved: Vec<_> = working.filter(|&id| moves.given[id as usize] == 0).collect();
    match outcome.event {
        Event::Changed(Change::Added(_)) if !unrelieved.is_empty() => {
            sentence![names(after, unrelieved.into_iter()), " got no relief."]
        }
        _ => Sentence::default(),
    }
}

/// Says so if a server is over capacity, and whether one key is to blame.
fn strain(outcome: &Outcome) -> Sentence {
    let after = &outcome.after;
    if outcome.lookups.is_some_and(|lookups| lookups.outage) {
        return sentence!["With the directory down, ", outcome.total("failed-share"), " of requests fail."];
    }
    let (busiest, _) = after.busiest();
    let unsalted = after.singles.iter().filter(|single| single.is_hot && single.salts.is_empty());
    match unsalted
        .filter(|single| single.spot.owner == busiest.server.id)
        .max_by(|a, b| a.share.total_cmp(&b.share))
    {
        Some(hot) => sentence![
            &busiest.server.name,
            " still takes ",
            outcome.total("busiest-share"),
            " of the traffic, because ",
            shortened(&hot.key, 24),
            " cannot be shared out."
        ],
        None if busiest.is_overloaded() => over_capacity(outcome),
        None => Sentence::default(),
    }
}

fn over_capacity(outcome: &Outcome) -> Sentence {
    sentence![
        &outcome.after.busiest().0.server.name,
        " is at ",
        outcome.total("busiest-load"),
        " of its capacity."
    ]
}

fn failed(outcome: &Outcome, server: ServerId) -> (Sentence, Sentence) {
    let Outcome { after, moves, .. } = outcome;
    let heirs = match moves.takers().count() {
        0 => ".".into(),
        1..=3 => format!(" to {}.", names(after, moves.takers())),
        heirs => format!(" to {} servers.", count(heirs)),
    };
    let name = after.cluster().name(server);
    let title = sentence![
        name,
        " failed, leaving ",
        outcome.total("moved"),
        noun(moves.keys, " key", " keys"),
        heirs
    ];
    let outlook = match (after.next_to_fail(), after.busiest().0.is_overloaded()) {
        (Some(_), _) => over_capacity(outcome).then(sentence!["It could fall next."]),
        (None, true) => over_capacity(outcome).then(sentence!["It is the last one standing."]),
        (None, false) => sentence![
            "The survivors cope: the busiest is at ",
            outcome.total("busiest-load"),
            " of capacity."
        ],
    };
    let data = match after.unreachable {
        0 => sentence!["Every key still has a working copy."],
        keys => sentence![
            "Nothing was copied first, so the data of ",
            outcome.total("unreachable"),
            noun(keys, " key", " keys"),
            " is out of reach."
        ],
    };
    (title, outlook.then(data))
}

fn heated(outcome: &Outcome, single: &Single) -> (Sentence, Sentence) {
    let after = &outcome.after;
    let load = after.load(single.spot.owner).expect("owners are in the cluster");
    let (key, name) = (shortened(&single.key, 24), &load.server.name);
    if !single.is_hot {
        return (
            sentence![key, " is an ordinary key again."],
            sentence![name, " takes ", load.traffic_figure(), " of the traffic."],
        );
    }
    let title = sentence![key, " is hot, so ", name, " takes ", load.traffic_figure(), " of all traffic."];
    let stored = percent(load.keys as f64 / after.total_keys() as f64);
    let overload = if load.is_overloaded() { ", and is over capacity." } else { "." };
    let detail =
        sentence![name, " stores only ", stored, " of the keys", overload, " Would more servers help?"];
    (title, if after.loads.len() > 1 { detail } else { sentence!["Would more servers help?"] })
}

fn salted(outcome: &Outcome, single: &Single) -> (Sentence, Sentence) {
    let mut servers: Vec<_> = single.salts.iter().map(|row| row.owner).collect();
    servers.sort_unstable();
    servers.dedup();
    let (was, is) = (outcome.before.busiest().0.traffic, outcome.after.busiest().0.traffic);
    let change = match is - was {
        gain if gain.abs() < 5e-4 => " left the busiest server at ".into(),
        _ => format!(" took the busiest server from {} to ", percent(was)),
    };
    let title = sentence![
        &outcome.deeds[outcome.step()].doing,
        change,
        outcome.total("busiest-share"),
        " of the traffic."
    ];
    let rows = single.salts.len();
    let price = sentence![
        "The price: each read must gather ",
        Figure::count("read-cost", rows),
        noun(rows, " row from ", " rows from "),
        counted(servers.len(), "server"),
        "."
    ];
    let together = servers.len() == 1 && rows > 1 && outcome.after.strategy().guides_scans;
    let why = "The salt is at the end of the key, so this strategy keeps the rows together.";
    (title, if together { price.then(sentence![why]) } else { price })
}

fn wrote(outcome: &Outcome, keys: usize) -> (Sentence, Sentence) {
    let Outcome { before, after, .. } = outcome;
    let arrived =
        |load: &&super::Load| load.keys - before.load(load.server.id).map_or(0, |earlier| earlier.keys);
    let most = after.loads.iter().max_by_key(arrived).expect("a server always remains");
    let takers = after.loads.iter().filter(|load| arrived(load) > 0).count();
    let writes = counted(keys, "new write");
    if takers == 1 && after.loads.len() > 1 && keys > 1 {
        let why = match after.strategy().id {
            "range" => "Each new key sorts after all the old ones, so it falls in the last range.",
            _ => "The other servers got none.",
        };
        return (
            sentence!["All ", writes, " landed on ", &most.server.name, "."],
            sentence![why].then(strain(outcome)),
        );
    }
    let share = Figure::share("write-share", arrived(&most) as f64 / keys as f64);
    let detail = sentence!["The busiest, ", &most.server.name, ", took ", share, " of them."];
    let price = match workload(&after.run) {
        Some(Workload::Events(_)) => sentence!["The price: the last minute's events are scattered too."],
        _ => Sentence::default(),
    };
    (sentence![writes, " spread over ", counted(takers, "server"), "."], detail.then(price))
}

fn scanned(outcome: &Outcome, scan: &Scan) -> (Sentence, Sentence) {
    let after = &outcome.after;
    let events = match (&outcome.event, workload(&after.run)) {
        (Event::ReadRecent, Some(Workload::Events(key))) => Some(key),
        _ => None,
    };
    let doing =
        if events.is_some() { "Reading the last minute" } else { &outcome.deeds[outcome.step()].doing };
    let working = counted(after.cluster().working().count(), "server");
    let title = sentence![doing, " touches ", outcome.total("scan-servers"), " of ", working, "."];
    let holders = (0..).zip(&scan.held).filter(|&(_, &keys)| keys > 0).map(|(id, _)| id);
    let found = match scan.keys {
        0 => sentence!["No key sorts that late."],
        keys => sentence![
            "It finds ",
            outcome.total("scan-keys"),
            noun(keys, " key, on ", " keys, on "),
            names(after, holders),
            "."
        ],
    };
    let why = match (after.strategy().guides_scans, events) {
        (false, _) => "Hashing scatters neighbouring keys, so every server must be asked.",
        (true, Some(EventKey::Source | EventKey::Bucket)) => "That is the price of spreading the writes.",
        (true, _) if scan.touched.len() < after.cluster().working().count() => "The others are never asked.",
        (true, _) => return (title, found),
    };
    (title, found.then(sentence![why]))
}
