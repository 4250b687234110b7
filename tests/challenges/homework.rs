use super::{ESTIMATED, JUDGED};
use shardlab::run::{Job, Link, Model, Problem};
use shardlab::study::challenges::{
    CHALLENGES, Examiner, MAX_HAND_INS, Marks, draft_name, hand_in, start_homework,
};
use shardlab::study::progress::Progress;
use shardlab::study::schedule::Moment;
use std::cell::Cell;

fn marks(pasted: &str, set: &[u8]) -> Result<Marks, Problem> {
    Job::new(async |pace| Marks::of(pasted, set, &Cell::default(), pace).await).finish()
}

/// Two of Debug's three parts, which are right under any numbers.
fn debugged(student: &str, reason: &str) -> String {
    let mut link = start_homework(CHALLENGES[3], student);
    link.pairs.extend(
        [("fix", "user"), ("reports", "copy"), ("reason", reason)].map(|(a, b)| (a.into(), b.into())),
    );
    hand_in(link).to_string()
}

#[test]
fn stored_hand_ins_keep_their_numbers_and_marks() {
    let marks = marks(include_str!("../data/challenges/hand-ins.txt"), &[]).unwrap();
    assert_eq!(marks.unread, []);
    let [row] = &marks.rows[..] else { panic!("one student") };
    assert_eq!((row.total(), marks.out_of(), &row.flags[..]), (30, 30, &[][..]));
}

#[test]
fn a_students_numbers_follow_from_the_id_alone() {
    let seed = |student| start_homework(CHALLENGES[0], student).get("seed").unwrap().to_string();
    assert_eq!(seed("AB123"), seed(" ab123 "));
    assert_ne!(seed("ab123"), seed("ab124"));
}

#[test]
fn links_are_found_among_other_words() {
    let (first, second) = (debugged("s1", "Dates (only) grow; so."), debugged("S2", "Why"));
    let pasted =
        format!("Here: https://example.org/a.html{first}.\n\n[{second}](file:///b.html{second}),next cell");
    let marks = marks(&pasted, &[2, 4]).unwrap();
    let rows: Vec<_> = marks.rows.iter().map(|row| (&*row.student, row.total(), row.flags.len())).collect();
    assert_eq!((rows, marks.out_of()), (vec![("s1", 2, 0), ("S2", 2, 0)], 9));
    assert_eq!(marks.rows[0].entry(CHALLENGES[3]).unwrap().reason, "Dates (only) grow; so.");
}

#[test]
fn work_is_found_again_however_the_id_is_typed() {
    let mut progress = Progress::new(0);
    let name = draft_name(&progress, CHALLENGES[1], "AB123");
    progress.set_value(&name, "#/challenge/2?shards=8", Moment::new(0, 0));
    assert_eq!(draft_name(&progress, CHALLENGES[1], "ab123"), "homework:2:AB123");
    assert_eq!(draft_name(&progress, CHALLENGES[1], "ab12"), "homework:2:ab12");
    assert_eq!(draft_name(&progress, CHALLENGES[2], "ab123"), "homework:3:ab123");
}

#[test]
fn an_answer_sent_from_share_or_the_address_bar_is_marked() {
    let address = debugged("s1", "Why").replace("&handed=1", "&theme=dark&present=1");
    for pasted in [Link::parse(&address).unwrap().code(), address] {
        let marks = marks(&format!("Mine is {pasted}"), &[]).unwrap();
        assert_eq!((marks.rows[0].total(), marks.unread), (2, vec![]));
    }
}

#[test]
fn a_link_pasted_twice_counts_once() {
    for link in [debugged("s1", "Why"), debugged("s1", "Why").replace("&student=s1", "")] {
        assert_eq!(marks(&format!("{link} <{link}>"), &[]).unwrap().rows.len(), 1);
    }
}

#[test]
fn doubtful_hand_ins_are_flagged() {
    let own = debugged("s1", "Why");
    for (pasted, set, flag) in [
        (own.replace("student=s1", "student=s2"), 4, "the numbers are not this student's"),
        (own.replace("&student=s1", ""), 4, "no student id"),
        (own.replace("&handed=1", ""), 4, "the link may be cut short"),
        (debugged("s1", ""), 4, "no reason given"),
        (format!("{own} {}", debugged("S1", "Again")), 4, "handed in again, and the later one counts"),
        (own.clone(), 1, "not part of the homework"),
    ] {
        assert_eq!(marks(&pasted, &[set]).unwrap().rows[0].flags, [format!("Debug: {flag}.")]);
    }
}

#[test]
fn a_faulty_link_names_its_line_and_spoils_no_other() {
    let marks =
        marks(&format!("#/challenge/9\n{}\n#/challenge/3?hand=x", debugged("s1", "Why")), &[]).unwrap();
    let unread: Vec<_> = marks.unread.iter().map(Problem::to_string).collect();
    let expected = [
        "Line 1: There is no page called “challenge/9”.",
        "Line 3: hand: “x” is not a whole number from 0 to 99.",
    ];
    assert_eq!((unread, marks.rows.len()), (expected.map(String::from).to_vec(), 1));
}

#[test]
fn nothing_and_too_much_are_refused() {
    assert!(marks("Dear teacher", &[]).err().unwrap().to_string().starts_with("There is no hand-in here."));
    let flood = "#/challenge/1 ".repeat(MAX_HAND_INS + 1);
    assert_eq!(marks(&flood, &[]).err().unwrap().to_string(), "That is over the limit of 2,000 hand-ins.");
}

#[test]
fn the_csv_keeps_students_words_as_text() {
    let handed = debugged("=1+1", "@SUM(A1), \"so\"\nthen");
    let csv = marks(&handed, &[2, 4]).unwrap().csv();
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    assert_eq!(
        reader.headers().unwrap().iter().take(4).collect::<Vec<_>>(),
        ["student", "total of 9", "flags", "Estimate of 6"]
    );
    let row = reader.records().next().unwrap().unwrap();
    assert_eq!(row, vec!["'=1+1", "2", "", "", "", "", "2", "'@SUM(A1), \"so\"\nthen", &handed]);
}

#[test]
fn without_solutions_runs_that_tell_the_answer_wait_for_the_hand_in() {
    for (number, answers, before, after) in
        [(1, JUDGED, 0.0, 9.0), (2, ESTIMATED, 0.0, 6.0), (4, "fix=user", 1.0, 1.0)]
    {
        let examiner = Examiner::new(CHALLENGES[number - 1], true);
        let link = Link::parse(&format!("#/challenge/{number}?{answers}")).unwrap();
        let passed = |link: Link| examiner.open(&link.to_string()).unwrap().figure("passed").unwrap().value;
        assert_eq!((passed(link.clone()), passed(hand_in(link))), (before, after));
    }
}
