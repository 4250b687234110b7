//! The manual must keep up with the registries, and its links must open.

use crate::scenes::{scenes, verbs};
use crate::support::*;
use proptest::prelude::*;
use shardlab::placement::STRATEGIES;
use shardlab::run::{Model, Part, Report};
use shardlab::scene::{Compare, Playground};

const LINKS: &str = include_str!("../../docs/links.md");
const RULES: &str = concat!(include_str!("../../docs/strategies.md"), include_str!("../../docs/systems.md"));

#[test]
fn every_setting_has_a_row_with_its_default() {
    for setting in Playground::default().settings().into_iter().chain(Compare::default().settings()) {
        let row = LINKS.lines().find(|line| line.starts_with(&format!("| `{}` |", setting.name)));
        let default = row.unwrap_or_else(|| panic!("no row for {}", setting.name)).split('|').nth(2).unwrap();
        assert!(
            setting.default.is_empty() || default.contains(&format!("`{}`", setting.default)),
            "{}",
            setting.name
        );
    }
}

#[test]
fn every_verb_and_strategy_is_described() {
    assert!(refusal("do=dance").ends_with(&format!("Use {}.", verbs().join(", "))));
    for verb in verbs() {
        assert!(["`", " "].iter().any(|end| LINKS.contains(&format!("\n| `{verb}{end}"))), "{verb}");
    }
    for strategy in STRATEGIES {
        assert!(
            LINKS.contains(&format!("`{}`", strategy.id))
                && RULES.contains(&format!("## {}\n", strategy.name))
        );
    }
}

#[test]
fn every_example_scene_opens() {
    let words = LINKS.split(['`', '\n']).chain(RULES.split(['`', '\n']));
    let links = words.filter_map(|word| word.split_once("#/")?.1.split_once('?'));
    let examples: Vec<_> = links.filter(|(route, _)| ["play", "compare"].contains(route)).collect();
    assert!(examples.len() > 3);
    for (route, query) in examples {
        let keys =
            if route == "play" { figure(&play(query), "keys") } else { figure(&compare(query), "keys") };
        assert!(keys > 0.0);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_figure_is_named(scene in scenes(verbs())) {
        for strategy in scene.strategies() {
            let outcome = evaluate(&Playground::default(), &scene.run(strategy.id));
            let headline = outcome.headline();
            let said = headline.title.then(headline.detail).0.into_iter().filter_map(|part| match part {
                Part::Figure(figure) => Some(figure),
                Part::Text(_) => None,
            });
            for figure in said.chain(outcome.figures()) {
                assert!(LINKS.contains(&format!("`{}`", figure.name)), "{}", figure.name);
            }
        }
    }
}
