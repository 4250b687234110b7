use proptest::prelude::*;
use shardlab::run::Problem;
use shardlab::study::anki::{self, Change, Preview};
use shardlab::study::progress::Note;
use shardlab::study::schedule::Grade;

use crate::support::*;

const CARDS: &str = include_str!("../data/anki/anki-cards.txt");
const NOTES: &str = include_str!("../data/anki/anki-notes-all-columns.txt");
const PLAIN: &str = include_str!("../data/anki/anki-notes-no-html.txt");

fn built_in() -> Vec<(String, Note)> {
    vec![card("ring", "What moves?", "One arc.\n\nAbout 1/N.")]
}

fn read_into(tab: &Tab, text: &str) -> Result<Preview, Problem> {
    finish(async |pace| anki::read(text, "Mine", &built_in(), tab, pace).await)
}

fn sides(text: &str) -> Vec<[String; 2]> {
    read_into(&tab(1), text)
        .unwrap()
        .cards
        .into_iter()
        .map(|card| [card.note.front, card.note.back])
        .collect()
}

fn refusal(text: &str) -> String {
    read_into(&tab(1), text).unwrap_err().to_string()
}

/// Imports `text`, and gives how many cards were new, updated and unchanged.
fn take(tab: &Tab, text: &str) -> [usize; 3] {
    let preview = read_into(tab, text).unwrap();
    let counts = [Change::New, Change::Updated, Change::Unchanged].map(|change| preview.count(change));
    add(tab, preview.into_cards(), after(0)).unwrap();
    counts
}

fn written(cards: &[(String, Note)]) -> String {
    finish(async |pace| anki::export(cards, pace).await)
}

#[test]
fn ankis_three_exports_give_the_same_readable_cards() {
    let mut expected = vec![
        ["Why is mod N costly?", "Most keys move\nwhen N changes & a < b"],
        ["# of keys moved?", "About \"1/N\" of them"],
        ["A [term] evens out load", "A virtual node evens out load"],
        ["A virtual node evens out [...]", "A virtual node evens out load"],
        ["Hot key", "Schlüssel 热"],
    ];
    assert_eq!(sides(NOTES), expected);
    assert_eq!(sides(CARDS), [&expected[..], &[["Schlüssel 热", "Hot key"]]].concat());
    expected[0][1] = "Most keys move when N changes & a < b";
    assert_eq!(sides(PLAIN), expected);

    let tab = tab(1);
    assert_eq!(
        [NOTES, CARDS, PLAIN, NOTES].map(|text| take(&tab, text)),
        [[5, 0, 0], [1, 0, 5], [0, 1, 4], [0, 1, 4]]
    );
    assert_eq!(tab.borrow().imported()[0].1.topic, "Sharding::Basics");
}

#[test]
fn spreadsheets_are_read_as_people_save_them() {
    for text in [
        "Vec<T>?\tA, b\n# two\t007\n",
        "\u{feff}Vec<T>?,\"A, b\"\r\n\r\n,\r\n# two, 007",
        "Vec<T>?;A, b\r# two;007\r",
        "sep=;\nFront;Back\nVec<T>?;A, b\nFront;Back\n# two;007\n",
        "My cards,,\n,,\nNo,Answer,Question\n1,\"A, b\",Vec<T>?\n2,007,# two\n",
        "My cards\nSaved on Monday, by me\n\nFront,Back\nVec<T>?,\"A, b\"\n# two,007\n",
        "```\n# note: mine\n#guid column:1\nx\tVec<T>?\tA, b\ny\t# two\t007\0\n```\n",
        ",Vec<T>?,\"A, b\",\n,# two,007,\n",
        "\u{feff}#separator:tab,,\n#html:false,,\n#guid column:1,,\n#x,Vec<T>?,\"A, b\"\ny,# two,007\n",
    ] {
        assert_eq!(sides(text), [["Vec<T>?", "A, b"], ["# two", "007"]], "{text:?}");
    }
}

#[test]
fn html_becomes_text_and_scripts_are_dropped() {
    for (html, text) in [
        (
            "<script>alert('<b>')</script><style>p{}</style><img src=x onerror=alert(1)>safe[sound:a.mp3]",
            "safe",
        ),
        ("<div>a</div><div><br></div><ul><li>b<li>2<sup>10</sup></ul>", "a\n\n• b\n• 2^10"),
        ("<pre><code>if a &lt; b:<br>  go</code></pre>", "if a < b:\n  go"),
        ("<table><tr><td>a<td>b<tr><td>c<td>d</table>", "a\nb\nc\nd"),
        ("Q<hr id=answer>&lt;script&gt; &eacute; 1 < 2", "<script> é 1 < 2"),
    ] {
        assert_eq!(sides(&format!("#html:true\nQ\t{html}")), [["Q", text]]);
    }
    assert_eq!(sides("<b>Old</b> export\tno<br>header"), [["Old export", "no\nheader"]]);
}

#[test]
fn clozes_may_nest_repeat_and_carry_extra_text() {
    let cards = sides("{{c1::a {{c2::b::hint}}}} {{c1,2::c}} {{c3::open\textra");
    let back = "a b c {{c3::open\n\nextra";
    assert_eq!(cards, [["[...] [...] {{c3::open", back], ["a [hint] [...] {{c3::open", back]]);
}

#[test]
fn the_preview_says_what_was_skipped_and_why() {
    let long = "x".repeat(10_001);
    let text = format!("a,\"1\n2\"\nlonely\n,b\na,1 2\nc,d, e\nf,{long}\na,other\n");
    let preview = read_into(&tab(1), &text).unwrap();
    let skipped: Vec<_> = preview.skipped.iter().map(|row| format!("{} {}", row.line, row.why)).collect();
    let starts = [
        "3 Its back has no",
        "4 Its front has no",
        "5 It repeats line 1",
        "6 It has more",
        "7 Its back is over",
    ];
    assert!(
        skipped.len() == 5 && skipped.iter().zip(starts).all(|(row, start)| row.starts_with(start)),
        "{skipped:?}"
    );
    assert_eq!(preview.cards.iter().map(|card| card.line).collect::<Vec<_>>(), [1, 8]);
    assert_ne!(preview.cards[0].id, preview.cards[1].id);
}

#[test]
fn wrong_files_are_refused_with_their_cause() {
    let rows = |count| (0..count).map(|number| format!("Q{number}\tA\n")).collect::<String>();
    assert_eq!(sides(&rows(20_000)).len(), 20_000);
    for (text, cause) in [
        (rows(20_001).as_str(), "Line 20,001: This file passes the limit of 20,000"),
        ("a,b\ncaf\u{fffd},c", "Line 2: This file is not UTF-8"),
        ("a,b\nc,\"d\ne,f\n", "Line 2: A quote opens"),
        ("#guid column:0\na\tb", "needs a column number"),
        ("PK\u{3}\u{4}\u{fffd}", "Notes in Plain Text"),
        (&export(&tab(1)), "progress file"),
        ("one\ntwo\n", "no cards"),
        ("", "no cards"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn a_corrected_and_reordered_deck_keeps_its_cards_and_history() {
    for (before, corrected) in [
        (
            "#guid column:1\nx\tWhy shard?\tSize\ny\tB\t2\n",
            "#guid column:1\ny\tB\t2\nx\tWhen to shard?\tLate\n",
        ),
        ("Why shard?,Size\nB,2\n", "B,2\nWhy shard?,Size or writes\n"),
        ("What is a virtaul node?,A point\nB,2\n", "B,2\nWhat is a virtual node?,A point\n"),
    ] {
        let tab = tab(1);
        take(&tab, before);
        let id = tab.borrow().imported()[0].0.to_string();
        tab.borrow_mut().grade(&id, Grade::Good, after(0));
        assert_eq!([take(&tab, corrected), take(&tab, corrected)], [[0, 1, 1], [0, 0, 2]]);
        assert_eq!(tab.borrow().note(&id).unwrap().front, sides(corrected)[1][0]);
        remove(&tab, &id, after(0));
        assert_eq!(take(&tab, before), [1, 0, 1]);
        assert!(tab.borrow().note(&id).is_some() && tab.borrow().standing(&id).reviews == 1);
    }
}

#[test]
fn different_cards_that_look_alike_stay_apart() {
    let tab = tab(1);
    for text in ["Is 1,024 a power of 2?\tYes", "Is 1,024 a power of 4?\tYes", "Is sharding costly?\tYes"] {
        assert_eq!(take(&tab, text), [1, 0, 0]);
    }
    assert_eq!(take(&tab, "Same\tone\nSame\ttwo"), [2, 0, 0]);
    assert_eq!(take(&tab, "Same\ttwo\nSame\tone"), [0, 0, 2]);
}

#[test]
fn our_own_export_adds_no_duplicates() {
    let tab = tab(1);
    take(&tab, NOTES);
    let mut cards = vec![card("ring", "An older wording", "One arc.")];
    cards.extend(tab.borrow().imported().into_iter().map(|(id, note)| (id.to_string(), note.clone())));
    assert_eq!(take(&tab, &written(&cards)), [0, 0, 5]);
    let without_guid = read_into(&tab, "#html:false\nWhat moves?\tOne arc. About 1/N.").unwrap();
    assert_eq!(
        (without_guid.cards.len(), without_guid.skipped[0].why.as_str()),
        (0, "It is one of Shardlab's own cards.")
    );
}

#[test]
fn the_export_is_the_one_that_anki_accepted() {
    let cards = [
        card("plain", "# of keys?", "About \"1/N\"\n\n  Schlüssel\t热"),
        card("formula", "=1+1", "-2 @x"),
        card("markup", "<script>a & b</script>", "[sound:a.mp3] {{c1::x}}"),
    ];
    assert_eq!(written(&cards), include_str!("../data/anki/exported.txt"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn exported_text_comes_back_the_same_and_starts_no_formula(
        pieces in prop::collection::vec("[=+@#'\",;<>&é-]|<br>|&lt;|a\n\n b|a  b|\\[sound:a\\]|\\{\\{c1::a\\}\\}", 1..8),
    ) {
        let text = pieces.concat();
        let file = written(&[card("other", &text, &text)]);
        prop_assert_eq!(sides(&file), [[text.clone(), text]]);
        prop_assert!(file.split(['\t', '\n']).all(|cell| !cell.strip_prefix('"').unwrap_or(cell).starts_with(['=', '+', '-', '@'])));
    }

    #[test]
    fn any_text_gives_whole_cards_or_a_message(text in "([\t\n\r,;\"é#<&]|a|\\{\\{c1::|\\}\\}|#html:true\n|#guid column:2\n|\u{feff}){0,30}") {
        match read_into(&tab(1), &text) {
            Ok(preview) => prop_assert!(preview.cards.iter().all(|card| !card.note.front.is_empty())),
            Err(problem) => prop_assert!(problem.to_string().ends_with('.')),
        }
    }
}
