//! Judge: rate five shard keys, and say how far four queries reach.

use super::question::{Goal, Opening, Question, Test, Trial};
use super::{Challenge, Numbers, setting};
use crate::run::{Kind, Run, Setting};

pub static JUDGE: Challenge = Challenge {
    number: 1,
    title: "Judge",
    goal: "Rate five shard keys, then say which queries find their shard.",
    marks_at_end: true,
    runs_tell: true,
    answers: &ANSWERS,
    pose,
};

const RATING: Kind = Kind::Choice(|| {
    vec![("good", "Good: it has all three"), ("mixed", "Mixed: it has two"), ("bad", "Bad: one or none")]
});
const REACH: Kind = Kind::Choice(|| vec![("one", "One shard"), ("all", "Every shard")]);

const fn rating(name: &'static str) -> Setting {
    setting(name, "This key is", "", RATING)
}

const fn reach(name: &'static str) -> Setting {
    setting(name, "It touches", "", REACH)
}

const RATED: usize = 5;

#[rustfmt::skip]
static ANSWERS: [Setting; 9] = [
    rating("key-1"), rating("key-2"), rating("key-3"), rating("key-4"), rating("key-5"),
    reach("query-1"), reach("query-2"), reach("query-3"), reach("query-4"),
];

const SHOPPERS: &str = "Half of a bookshop's users live in India, and the rest in five other countries. A user's row is read by its id, for the account page.";
const ORDERS: &str = "A bookshop's many users each place a few orders.";
const STATUSES: &str = "A bookshop's orders are new, open, void or done. Most are done.";
const EVENTS: &str = "Hundreds of sensors report at the same steady pace.";
const TICKETS: &str =
    "Hundreds of firms, each on one of three plans, share a help desk. One writes a third of the tickets.";
const TWEETS: &str = "Many authors each post a few tweets.";

/// The schema, table, key, placement and story.
const KEYS: [[&str; 5]; 13] = [
    ["bookshop", "users", "country", "hash", SHOPPERS],
    ["bookshop", "orders", "user-id", "hash", ORDERS],
    ["sensors", "events", "time", "range", EVENTS],
    ["tenants", "tickets", "tenant-id", "hash", TICKETS],
    ["bookshop", "orders", "status", "hash", STATUSES],
    ["bookshop", "users", "user-id", "hash", SHOPPERS],
    ["bookshop", "users", "email", "hash", SHOPPERS],
    ["bookshop", "orders", "order-id", "hash", ORDERS],
    ["bookshop", "orders", "date", "range", ORDERS],
    ["sensors", "events", "sensor-id", "hash", EVENTS],
    ["tenants", "tickets", "plan", "hash", TICKETS],
    ["tweets", "tweets", "tweet-id", "hash", TWEETS],
    ["tweets", "tweets", "author-id", "hash", TWEETS],
];

/// The key of orders, the lab's query, its name and its SQL.
const QUERIES: [[&str; 4]; 9] = [
    ["user-id", "mine", "One user's orders", "WHERE user_id = 42"],
    ["user-id", "write", "One user's checkout", "user 42's row, order and payment"],
    ["user-id", "total", "A site-wide total", "SELECT sum(amount)"],
    ["user-id", "by-id", "An order by its id", "WHERE order_id = 9071"],
    ["user-id", "by-book", "Orders for a book", "WHERE book_id = 7"],
    ["user-id", "join", "A user's account page", "JOIN … WHERE user_id = 42"],
    ["order-id", "mine", "A buyer's history", "WHERE user_id = 42"],
    ["order-id", "by-id", "Tracking one order", "WHERE order_id = 9071"],
    ["book-id", "by-book", "One book's buyers", "WHERE book_id = 7"],
];

fn pose(run: &Run, numbers: &mut Numbers) -> Vec<Question> {
    let shards = numbers.pick(&[8, 7, 9, 10]);
    let lab = format!("lab/shard-key?seed={}&shards={shards}", numbers.seed);
    let mut questions = Vec::new();
    for (ask, key) in ANSWERS.iter().zip(numbers.several(RATED, KEYS.len())) {
        questions.push(rate(ask, run.text(ask), KEYS[key], &lab, shards));
    }
    for (ask, query) in ANSWERS[RATED..].iter().zip(numbers.several(ANSWERS.len() - RATED, QUERIES.len())) {
        questions.push(route(ask, run.text(ask), QUERIES[query], &lab, shards));
    }
    questions
}

fn rate(ask: &Setting, answer: &str, key: [&str; 5], lab: &str, shards: usize) -> Question {
    let [schema, table, key, placement, story] = key;
    // Users are not the main table, and only the account page reads them.
    let watched = if table == "users" { "&orders=user-id&shop-query=join" } else { "" };
    let link = format!("{lab}&schema={schema}&{table}={key}&placement={placement}{watched}");
    let column = key.replace('-', " ");
    let label = format!("{}{} by {column}", table[..1].to_uppercase(), &table[1..]);
    let measured = format!(
        "{label}: {{values:{table}}} values for {shards} shards. The worst shard has {{skew:{table}}} a fair share, \
         and {{fit:{table}}} of reads name it."
    );
    let points = match answer {
        "good" => Test::Between(3.0, 3.0),
        "mixed" => Test::Between(2.0, 2.0),
        _ => Test::Between(0.0, 1.0),
    };
    let said = format!("It has {{score:{table}}} of the 3 properties. You said {answer}.");
    let goal = Goal::new(&format!("score:{table}"), points, &said);
    Question {
        label,
        prompt: format!(
            "{story} A good shard key has many values, spreads the load evenly, and is named by most reads."
        ),
        asks: vec![*ask],
        hints: [
            "Take the three in turn. How many values are there? Where do today's writes land? What do the common reads know?",
            "A key passes with ten values a shard, no shard over 1.5 times a fair share, and over half of the reads naming it.",
        ],
        opening: Opening::QueryMix,
        facts: vec![
            (table.into(), "the table"),
            (column, "its shard key"),
            (placement.into(), "placement"),
            (shards.to_string(), "shards"),
        ],
        solution: format!("{measured} That makes {{score:{table}}} of 3."),
        trials: vec![Trial::new(link.clone(), vec![goal]).noting(&measured)],
        evidence: Some(link),
        ..Question::default()
    }
}

fn route(
    ask: &Setting,
    answer: &str,
    [key, query, label, sql]: [&str; 4],
    lab: &str,
    shards: usize,
) -> Question {
    let (link, column) = (format!("{lab}&orders={key}&shop-query={query}"), key.replace('-', " "));
    let reach = if answer == "one" { 1.0 } else { shards as f64 };
    let touches = format!("It touches {{shards-asked}} of {shards} shards.");
    let goal =
        Goal::new("shards-asked", Test::Between(reach, reach), &format!("{touches} You said {answer}."));
    let rule = format!(
        "The router knows only the key. A query that names one {column} goes to one shard, and any other to all."
    );
    Question {
        label: label.into(),
        prompt: format!(
            "The bookshop hashes orders by {column}, and users and payments by user id. There is no other index, and an id says nothing of where its row is."
        ),
        asks: vec![*ask],
        hints: [
            "Be the router: you see the query, and none of the rows.",
            "You can hash the shard key only if the query gives you its value.",
        ],
        facts: vec![
            (sql.into(), "the query"),
            (column, "the shard key of orders"),
            (shards.to_string(), "shards"),
        ],
        solution: format!("{rule} {touches}"),
        trials: vec![Trial::new(link.clone(), vec![goal]).noting(&rule)],
        evidence: Some(link),
        ..Question::default()
    }
}
