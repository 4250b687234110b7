//! Seeded random draws that are the same on every machine.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

#[derive(Clone)]
pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From 0 up to but never reaching 1.
    #[inline]
    pub fn share(&mut self) -> f64 {
        crate::placement::positions::turn(self.bits())
    }

    /// True with the given probability.
    #[inline]
    pub fn happens(&mut self, probability: f64) -> bool {
        self.share() < probability
    }

    /// From 0 to `count` − 1.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        (self.share() * count as f64) as usize
    }

    /// The wait for the next of events that arrive independently, `mean` apart on average.
    pub fn wait(&mut self, mean: f64) -> f64 {
        -mean * libm::log(1.0 - self.share())
    }
}
