//! What actions have said about single keys: which are hot, salted or pinned.

use crate::placement::ServerId;
use crate::refuse;
use crate::run::Problem;
use crate::run::words::percent;
use indexmap::IndexMap;
use std::rc::Rc;

pub const MAX_SALTS: u64 = 1000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Treatment {
    /// Its share of all traffic, while it is hot.
    pub share: Option<f64>,
    /// Making a key hot adds it to the scene for good.
    pub was_hot: bool,
    /// 0 unless salted.
    pub salts: usize,
    pub pin: Option<ServerId>,
}

#[derive(Clone, Debug, Default)]
pub struct Heat(IndexMap<Rc<str>, Treatment>);

impl Heat {
    pub fn keys(&self) -> impl Iterator<Item = (&Rc<str>, &Treatment)> {
        self.0.iter()
    }

    pub fn pin_of(&self, key: &str) -> Option<ServerId> {
        self.0.get(key)?.pin
    }

    pub fn hot_share(&self) -> f64 {
        self.0.values().filter_map(|treatment| treatment.share).sum()
    }

    pub fn treat(&mut self, key: &str) -> &mut Treatment {
        self.0.entry(key.into()).or_default()
    }

    pub fn make_hot(&mut self, key: &str, share: f64) -> Result<(), Problem> {
        let treatment = self.treat(key);
        (treatment.share, treatment.was_hot) = (Some(share), true);
        // The margin catches totals such as 33.3 + 33.3 + 33.4, which fall just short in binary.
        if self.hot_share() > 1.0 - 1e-12 {
            refuse!(
                "Hot keys would take {} of all traffic. Together they must stay under 100%.",
                percent(self.hot_share())
            );
        }
        Ok(())
    }

    pub fn unpin_from(&mut self, server: ServerId) {
        self.0.values_mut().for_each(|treatment| treatment.pin = treatment.pin.filter(|&pin| pin != server));
    }
}
