//! The model behind `#/play`.

use super::checked::Checked;
use super::settings::{self, STRATEGY};
use super::{Engine, Outcome};
use crate::run::{Model, Pace, Problem, Report, Run, Setting, Task};
use std::rc::Rc;

/// One workload under one strategy. Its report is an [`Outcome`].
///
/// ```
/// use shardlab::{run::Model, scene::Playground};
///
/// let link = "#/play?strategy=ring&servers=4&vnodes=12&keys=4000&do=add";
/// let report = Playground::default().open(link)?;
/// assert_eq!(report.figure("moved").unwrap().value, 805.0);
/// # Ok::<(), shardlab::run::Problem>(())
/// ```
#[derive(Default)]
pub struct Playground(pub Rc<Engine>);

impl Model for Playground {
    fn route(&self) -> String {
        "play".into()
    }

    fn settings(&self) -> Vec<Setting> {
        [STRATEGY].into_iter().chain(settings::shared()).collect()
    }

    fn uses(&self, run: &Run, setting: &Setting) -> bool {
        settings::applies(setting, run, settings::strategy(run))
    }

    fn own_defaults(&self, run: &Run) -> &'static [Setting] {
        settings::strategy(run).settings
    }

    fn evaluate<'a>(&'a self, run: &'a Run, pace: &'a Pace) -> Task<'a, Result<Rc<dyn Report>, Problem>> {
        Box::pin(async {
            let outcome = Outcome::of(Checked::new(run.clone(), pace).await?, &self.0, pace).await?;
            Ok(Rc::new(outcome.beside_modulo(pace).await) as _)
        })
    }
}
