//! One fuzz target for each reader of outside text. A target panics if the reader does, or breaks a promise.

mod links;
mod readers;
mod seeds;

use shardlab::run::{Job, Pace};

pub struct Target {
    pub name: &'static str,
    pub check: fn(&str),
    /// Inputs to start from.
    pub seeds: fn() -> Vec<String>,
}

pub static TARGETS: &[Target] = &[
    Target { name: "scenes", check: links::check, seeds: seeds::scene_links },
    Target { name: "labs", check: links::check, seeds: seeds::lab_links },
    Target { name: "keys", check: readers::keys, seeds: || seeds::files("tests/data/keys") },
    Target { name: "cards", check: readers::card, seeds: || seeds::files("content/cards") },
    Target { name: "anki", check: readers::anki, seeds: || seeds::files("tests/data/anki") },
    Target { name: "lessons", check: readers::lesson, seeds: seeds::lessons },
    Target { name: "progress", check: readers::progress, seeds: || seeds::files("tests/data/progress") },
    Target { name: "class", check: readers::class, seeds: || seeds::files("tests/data/class") },
    Target { name: "hand-ins", check: readers::hand_ins, seeds: seeds::hand_ins },
];

/// Gives up on a long job, so that the time goes on many inputs. `scripts/stress` tries the long ones.
fn briefly<T>(work: impl AsyncFnOnce(&Pace) -> T) -> Option<T> {
    let mut job = Job::new(work);
    (0..200).find_map(|_| job.step())
}

fn finish<T>(work: impl AsyncFnOnce(&Pace) -> T) -> T {
    Job::new(work).finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_target_passes_its_first_and_last_seeds() {
        for target in TARGETS {
            let seeds = (target.seeds)();
            [&seeds[0], &seeds[seeds.len() - 1]].into_iter().for_each(|seed| (target.check)(seed));
        }
    }

    #[test]
    fn inputs_that_once_failed_now_pass() {
        for target in TARGETS {
            seeds::files(&format!("fuzz/found/{}", target.name)).iter().for_each(|text| (target.check)(text));
        }
    }
}
