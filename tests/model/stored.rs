//! Links are kept for years, so the rules and defaults behind these must never change.

use serde_json::Value;
use shardlab::run::{Link, Model, Run};
use shardlab::scene::{Compare, Playground};

fn check(model: &impl Model, case: &Value) {
    let [typed, written] = ["typed", "written"].map(|field| case[field].as_str().unwrap());
    let run = Run::from_link(model, &Link::parse(typed).unwrap()).unwrap();
    assert_eq!(run.to_link(model).to_string(), written);
    let report = model.open(written).unwrap();
    for (name, stored) in case["figures"].as_object().unwrap() {
        let value = report.figure(name).unwrap_or_else(|| panic!("{typed} has lost {name}")).value;
        assert!((value - stored.as_f64().unwrap()).abs() < 1e-6, "{typed}: {name} is {value}, not {stored}");
    }
}

#[test]
fn stored_links_give_their_stored_figures() {
    let fixture: Value = serde_json::from_str(include_str!("stored-links.json")).unwrap();
    assert_eq!(fixture["version"], 1);
    for case in fixture["links"].as_array().unwrap() {
        match case["typed"].as_str().unwrap().starts_with("#/compare") {
            true => check(&Compare::default(), case),
            false => check(&Playground::default(), case),
        }
    }
}
