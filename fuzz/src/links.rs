//! A link, read, run and drawn.

use crate::briefly;
use shardlab::labs::{self, Findings};
use shardlab::picture::labs::View;
use shardlab::picture::{self, Focus, Picture};
use shardlab::run::{Link, Report, Run};
use shardlab::scene::{Comparison, Outcome, export_placement};
use std::rc::Rc;

pub fn check(text: &str) {
    let Ok(link) = Link::parse(text) else { return };
    let Ok(model) = labs::model(&link.route, &Rc::default()) else { return };
    let Ok(run) = Run::from_link(&*model, &link) else { return };
    let written = Link::parse(&run.to_link(&*model).to_string()).unwrap();
    assert_eq!(Run::from_link(&*model, &written).as_ref(), Ok(&run), "the address restores the run");

    let Some(Ok(report)) = briefly(async |pace| model.evaluate(&run, pace).await) else { return };
    let headline = report.headline();
    let sentence = headline.title.then(headline.detail);
    for figure in report.figures().iter().chain(sentence.figures()) {
        assert!(figure.value.is_finite(), "{figure:?} is shown as {figure}");
    }
    assert!(!report.steps().is_empty() || run.actions().is_empty());
    report.notices();
    for picture in pictures(&link.route, report) {
        // A link may well call a server NaN.
        assert!(text.contains("NaN") || !picture.svg().contains("NaN"), "{}", picture.svg());
    }
}

fn pictures(route: &str, report: Rc<dyn Report>) -> Vec<Picture> {
    if let Some(lab) = labs::lab(route) {
        let findings: Rc<Findings> = report.downcast().unwrap();
        let frames = [(920.0, 0.0), (352.0, 0.6), (920.0, 1.0)];
        return frames.map(|(width, time)| View::of(lab).frame(&findings, width, 380.0, time)).into();
    }
    if let Some(outcome) = report.clone().downcast::<Outcome>() {
        briefly(async |pace| export_placement(&outcome.after, pace, |_| ()).await);
        let traced = Focus { key: Some("user:1".into()), lens: Some(0.99), ..Focus::default() };
        return vec![picture::stage(&outcome, &traced, 500.0, 480.0)];
    }
    let comparison: Rc<Comparison> = report.downcast().unwrap();
    let compact = Focus { compact: true, ..Focus::default() };
    comparison.panels.iter().map(|panel| picture::stage(&panel.outcome, &compact, 160.0, 124.0)).collect()
}
