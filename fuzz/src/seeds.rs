//! Starting inputs, taken from the content, the manual and the test data.

use shardlab::labs::LABS;
use shardlab::placement::STRATEGIES;
use shardlab::run::{Link, Run};
use shardlab::study::cards::Deck;
use shardlab::study::lessons::Lesson;
use std::fs;
use std::path::Path;

/// Every verb of the playground, so that each strategy starts out knowing them all.
const ACTIONS: [&str; 4] = [
    "add&do=weight+A+2.5&do=fail+B&do=recover+B&do=add+east&do=remove+C",
    "hot+user:1+30&do=salt+user:1+4&do=pin+user:1:0+A&do=cool+user:1",
    "write+9&do=split+user:2+B&do=slide+user:21+up&do=merge+user:3&do=scan+user:1+5&do=recent",
    "bucket+3+A&do=grow+1,2:B&do=tenant+user+B&do=subkey+user+3&do=isolate+user&at=3",
];

/// The text of each file in a folder of the checkout, in order of name. A missing folder has none.
pub fn files(folder: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).into()).collect()
}

pub fn lessons() -> Vec<String> {
    [files("content/lessons"), files("tests/data/lessons")].concat()
}

pub fn hand_ins() -> Vec<String> {
    files("tests/data/challenges").concat().lines().map(String::from).collect()
}

/// The links that cards and lessons show, to labs or else to scenes.
fn shown(to_labs: bool) -> impl Iterator<Item = String> {
    let mut links: Vec<Link> =
        Deck::built_in().unwrap().cards().iter().filter_map(|card| card.pose(0).link).collect();
    for lesson in Lesson::built_in().unwrap() {
        links.extend(lesson.steps.iter().map(|step| step.show.clone()));
    }
    links.into_iter().filter(move |link| link.route.starts_with("lab/") == to_labs).map(|it| it.to_string())
}

pub fn scene_links() -> Vec<String> {
    let settings =
        "servers=A,B*2,C&vnodes=2&buckets=7&keys=40&workload=users&keytype=text&skew=1&copies=2&seed=1";
    let acted = STRATEGIES.iter().flat_map(|strategy| {
        ACTIONS.map(|actions| format!("#/play?strategy={}&{settings}&do={actions}", strategy.id))
    });
    acted.chain(shown(false)).collect()
}

pub fn lab_links() -> Vec<String> {
    LABS.iter().map(|&lab| Run::new(lab).to_link(lab).to_string()).chain(shown(true)).collect()
}
