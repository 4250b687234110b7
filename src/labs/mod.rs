//! Every model that a link can lead to.

use crate::run::words::quoted;
use crate::run::{Model, Problem};
use crate::scene::{Compare, Engine, Playground};
use std::rc::Rc;

/// The model behind a link's route, such as `play`. Scenes keep their keys in `engine`.
pub fn model(route: &str, engine: &Rc<Engine>) -> Result<Rc<dyn Model>, Problem> {
    let models: [Rc<dyn Model>; 2] = [Rc::new(Playground(engine.clone())), Rc::new(Compare(engine.clone()))];
    models.iter().find(|model| model.route() == route).cloned().ok_or_else(|| {
        let routes: Vec<_> = models.iter().map(|model| model.route()).collect();
        Problem::new(format!("{} is not a page that can be run. Use {}.", quoted(route), routes.join(", ")))
    })
}
