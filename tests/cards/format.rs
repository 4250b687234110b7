use crate::{deck, try_play};
use proptest::prelude::*;
use shardlab::study::cards::{MAX_CARD_CHARACTERS, Truth};
use std::collections::BTreeSet;

const PREDICT: &str = "---
id: mine
topic: basics
kind: predict
show: #/play?strategy=range&keys=1200&servers={=n}&do=add
vary: n = 2 | 3
ask: moved within 10%
fits: range add
---

## Question

Add one to {=n} servers.

## Answer

It moves {moved} keys.
";

const CHOICE: &str = "---
id: mine
topic: basics
kind: choice
---
## Question
Which?
## Right
This.
## Wrong
That.

Because.
## Answer
So.
";

/// Why `text` is refused, whether on reading or on running.
fn fault(text: &str) -> String {
    let played = deck().add("mine.md", text).and_then(|card| try_play(&card, 0));
    played.err().unwrap_or_else(|| panic!("this was accepted:\n{text}")).to_string()
}

#[test]
fn a_teachers_card_joins_its_topic_and_runs() {
    for text in [PREDICT.into(), format!("\u{feff}{}", PREDICT.replace('\n', "\r\n"))] {
        let mut deck = deck();
        let card = deck.add("mine.md", &text).unwrap();
        assert_eq!(deck.search(Some("basics"), "").last(), Some(&&card));
        let posed = try_play(&card, 1).unwrap().posed;
        assert_eq!(posed.question.to_string(), "Add one to 3 servers.");
        assert_eq!(posed.answer.to_string(), "It moves 200 keys.");
    }
}

#[test]
fn the_examples_in_the_manual_are_cards() {
    let examples: Vec<_> = include_str!("../../docs/cards.md").split("```markdown\n").skip(1).collect();
    assert_eq!(examples.len(), 3);
    for example in examples {
        let card = deck().add("docs/cards.md", example.split("```").next().unwrap()).unwrap();
        assert!(crate::showings(&card).all(|played| played.posed.link.is_some() == card.show.is_some()));
    }
}

#[test]
fn a_tie_between_servers_accepts_either() {
    let text = PREDICT.replace("moved within 10%", "whose server-keys is highest");
    let truth = try_play(&deck().add("mine.md", &text).unwrap(), 1).unwrap().truth;
    let names = |names: &str| names.split(' ').map(Into::into).collect();
    assert_eq!(truth, Some(Truth::Server { options: names("A B C D"), right: names("A B") }));
    let text = PREDICT.replace("moved within 10%", "whose server-keys falls most");
    let truth = try_play(&deck().add("mine.md", &text).unwrap(), 1).unwrap().truth;
    assert_eq!(truth, Some(Truth::Server { options: names("A B C D"), right: names("C") }));
}

#[test]
fn a_malformed_card_names_its_file_line_and_cause() {
    let many = format!("n = {}", ["2"; 1001].join("|"));
    let long = "x".repeat(MAX_CARD_CHARACTERS);
    let cases = [
        (PREDICT, "id: mine\n", "", 1, "needs “id: …”"),
        (PREDICT, "id: mine", "id: My Card", 2, "is not an id"),
        (PREDICT, "id: mine", "id:", 2, "needs a value"),
        (PREDICT, "id: mine", "id: doubling", 2, "-doubling.md already has the id"),
        (PREDICT, "id: mine", "id mine", 2, "is neither"),
        (PREDICT, "basics", "cooking", 3, "is not a topic. Use basics"),
        (PREDICT, "predict", "essay", 4, "is not recall, choice or predict"),
        (PREDICT, "predict", "recall", 7, "belongs on a predict card"),
        (PREDICT, "#/play", "https://example.com/#/play", 5, "from “#/” on"),
        (PREDICT, "#/play", "#/nowhere", 5, "is not a page that can be run"),
        (PREDICT, "keys=1200", "kyes=1200", 5, "“kyes” is not a setting"),
        (PREDICT, "keys=1200", "keys={=k}", 5, "No “vary” line"),
        (PREDICT, "do=add", "do=remove+Z", 5, "do=remove Z"),
        (PREDICT, "&do=add", "", 5, "needs an action"),
        (PREDICT, "2 | 3", "2 | 0", 5, "servers"),
        (PREDICT, "2 | 3", "2 |", 6, "Write it as"),
        (PREDICT, "n = 2 | 3", "m = 2", 6, "never uses “{=m}”"),
        (PREDICT, "n = 2 | 3", &many, 6, "limited to 1,000 combinations"),
        (PREDICT, "within 10%", "roughly", 7, "Write it as"),
        (PREDICT, "10%", "lots", 7, "is not a number"),
        (PREDICT, "ask: moved", "ask: mvoed", 7, "no figure called “mvoed”"),
        (PREDICT, "moved within 10%", "whose moved is highest", 7, "for each server"),
        (PREDICT, "range add", "range sideways", 8, "does not describe a scene"),
        (PREDICT, "fits: range add", "colour: red", 8, "is not a field"),
        (PREDICT, "fits: range add", "kind: recall", 8, "given twice"),
        (PREDICT, "fits: range add", "core: first", 8, "is not a whole number"),
        (PREDICT, "fits: range add", "crib: {moved}", 8, "cannot hold a figure"),
        (PREDICT, "add\n---\n", "add\n", 10, "the closing “---”"),
        (PREDICT, "## Question\n", "", 12, "under a heading"),
        (PREDICT, "to {=n}", "to {=m}", 13, "{=m} has no “vary” line"),
        (PREDICT, "to {=n}", "to {keys}", 13, "belongs in the answer"),
        (PREDICT, "## Answer", "## Reply", 15, "is not a heading of a card"),
        (PREDICT, "## Answer", "## Question", 15, "only one"),
        (PREDICT, "It moves {moved} keys.", "", 15, "has nothing under it"),
        (PREDICT, "## Answer", "More.", 17, "“## Answer” is missing"),
        (PREDICT, "{moved}", "{moved:Z}", 17, "no figure called “moved:Z”. It has keys"),
        (PREDICT, "It moves", &long, 1, "limited to 20,000 characters"),
        (CHOICE, "choice", "recall", 8, "belongs on a choice card"),
        (CHOICE, "## Wrong", "## Right", 10, "only one"),
        (CHOICE, "\nBecause.\n", "", 10, "why it is wrong"),
        (CHOICE, "## Wrong\nThat.\n\nBecause.\n", "", 4, "at least one"),
        (CHOICE, "This.", "- This.", 8, "one plain paragraph"),
        (CHOICE, "Because.", "{moved}", 13, "needs a “show” link"),
        (CHOICE, CHOICE, "---\nid: mine", 1, "need a closing"),
        (CHOICE, CHOICE, "", 1, "needs “id: …”"),
    ];
    for (card, from, to, line, cause) in cases {
        let message = fault(&card.replace(from, to));
        assert!(
            message.starts_with(&format!("mine.md, line {line}: ")) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn the_right_option_turns_up_in_every_place() {
    for card in deck().cards() {
        let places = |seed| card.pose(seed).choices.iter().position(|choice| choice.is_right());
        let places: BTreeSet<_> = (0..40).filter_map(places).collect();
        assert_eq!(places.len(), card.pose(0).choices.len(), "{}", card.id);
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_damaged_card_is_read_or_refused_by_line(at in 0..PREDICT.len(), cut in 0usize..30, typed in "[-{}=|:#é\n a]{0,6}") {
        let text = format!("{}{typed}{}", &PREDICT[..at], PREDICT.get(at + cut..).unwrap_or(""));
        let mut deck = deck();
        let cards = deck.cards().len();
        match deck.add("mine.md", &text) {
            Ok(_) => prop_assert_eq!(deck.cards().len(), cards + 1),
            Err(problem) => {
                prop_assert!(problem.to_string().starts_with("mine.md, line "));
                prop_assert_eq!(deck.cards().len(), cards);
            }
        }
    }
}
