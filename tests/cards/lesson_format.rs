//! Reading and writing a lesson's Markdown.

use crate::seeded;
use proptest::prelude::*;
use shardlab::run::{Job, Link, Problem};
use shardlab::study::lessons::{Lesson, MAX_STEPS, Place, Staged, Step};
use shardlab::study::text::Source;
use std::rc::Rc;

const FIXTURE: &str = include_str!("../data/lessons/format-1.md");

fn import(text: &str) -> Result<Lesson, Problem> {
    let (source, library) = (Source::new("week.md", text), Lesson::built_in()?);
    Job::new(async |pace| Lesson::read_and_run(&source, &library, pace).await).finish()
}

pub fn staged(step: &Step) -> Staged {
    let staged = Job::new(async |pace| step.stage(&Rc::default(), pace).await).finish();
    staged.unwrap_or_else(|problem| panic!("{}: {problem}", step.title))
}

#[test]
fn format_1_is_read_and_written_back() {
    let lesson = import(FIXTURE).unwrap();
    assert_eq!((lesson.title.as_str(), lesson.steps.len(), lesson.cards.len()), ("Week 3: growing", 2, 2));
    assert!(lesson.steps[0].caption.ends_with("\n## So does this"));
    assert_eq!(lesson.steps[1].notes, "Take a vote first.");
    assert_eq!(lesson.to_string(), FIXTURE);
    assert_eq!(import(&format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"))).unwrap(), lesson);
    assert_eq!(import(&FIXTURE.replace('\n', "\r")).unwrap(), lesson);
}

#[test]
fn each_passage_takes_the_figures_of_its_own_scene() {
    let lesson = import(FIXTURE).unwrap();
    let (first, second) = (staged(&lesson.steps[0]), staged(&lesson.steps[1]));
    assert!(first.caption.to_string().starts_with("There are 4,000 keys. <b>Markup</b> and {braces} stay"));
    assert!(first.warnings[0].contains("“braces”"));
    assert!(second.caption.to_string().contains("from 4 servers"));
    assert!(second.result.to_string().ends_with("with 5 servers."));
    let truth = second.truth.unwrap();
    assert!(truth.judge("4/5").unwrap().is_right && !truth.judge("20%").unwrap().is_right);
}

#[test]
fn a_fault_is_reported_with_its_line() {
    for (right, wrong, line, cause) in [
        ("format: 1\n", "", 1, "format: 1"),
        ("format: 1", "format: 2\nnew: 1", 2, "newer Shardlab"),
        ("week-3", "Week 3", 3, "not an id"),
        ("summary", "title", 5, "twice"),
        ("minutes: 5", "minutes: soon", 6, "“soon”"),
        ("\n## Four", "Stray\n## Four", 9, "under a heading"),
        ("part: Warm-up", "Warm-up", 12, "show: #/"),
        ("part:", "prat:", 12, "“prat”"),
        ("part: Warm-up", "from: nowhere", 12, "no lesson"),
        ("part: Warm-up", "from: mod-to-ring", 12, "no step"),
        ("keys=4000", "keys=lots", 14, "keys"),
        ("show: #/play", "show: #/deck", 14, "“deck”"),
        ("### Try", "### Attempt", 20, "“Attempt”"),
        ("do=add", "do=remove+Z", 24, "Z"),
        ("within 5", "roughly", 28, "Write it as"),
        ("### Notes", "### Result", 36, "only one"),
    ] {
        let said = import(&FIXTURE.replacen(right, wrong, 1)).unwrap_err().to_string();
        assert!(said.starts_with(&format!("week.md, line {line}: ")) && said.contains(cause), "{said}");
    }
    let long = format!("{FIXTURE}{}", "## More\nshow: #/play\n".repeat(MAX_STEPS));
    assert!(import(&long).unwrap_err().to_string().contains("limited to 200 steps"));
}

#[test]
fn a_borrowed_step_keeps_its_words_and_takes_new_notes() {
    let text = "---\nformat: 1\nid: mine\n---\n## A fifth server\nfrom: mod-to-ring\n\n### Notes\nMine.";
    let library = Lesson::built_in().unwrap();
    let original =
        library.iter().flat_map(|lesson| &lesson.steps).find(|step| step.title == "A fifth server");
    assert_eq!(import(text).unwrap().steps, [Step { notes: "Mine.".into(), ..original.unwrap().clone() }]);
}

#[test]
fn going_back_retraces_every_press_and_links_keep_the_place() {
    let lesson = import(FIXTURE).unwrap();
    let places: Vec<_> = std::iter::successors(Some(Place::default()), |&place| lesson.next(place)).collect();
    // One plain step, one question, two cards and the end.
    assert_eq!(places.len(), 1 + 2 + 2 * 2 + 1);
    assert!(places.windows(2).all(|pair| lesson.previous(pair[1]) == Some(pair[0])));
    assert!(places.iter().all(|&place| lesson.place(&lesson.link(place)) == Ok(place)));
    let refusal = lesson.place(&Link::parse("#/lesson/week-3?step=6").unwrap()).unwrap_err();
    assert!(refusal.to_string().starts_with("step: "));
}

fn passage() -> impl Strategy<Value = String> {
    let piece = r"\n|\n\n|## |### Notes|#|\\|```|<!--|<script>|---|show: #/play|\{moved\}| |\PC";
    prop::collection::vec(prop::string::string_regex(piece).unwrap(), 0..12)
        .prop_map(|pieces| pieces.concat().trim().into())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_words_survive_a_round_trip(title in passage(), passages in prop::array::uniform4(passage())) {
        let mut lesson = Lesson::read(&Source::new("week.md", FIXTURE), &[]).unwrap();
        let [caption, result, task, notes] = passages;
        lesson.title = title.replace('\n', " ");
        lesson.steps[0] = Step { title: lesson.title.clone(), caption, result, task, notes, ..lesson.steps[0].clone() };
        prop_assert_eq!(Lesson::read(&Source::new("week.md", &lesson.to_string()), &[]), Ok(lesson));
    }
}
