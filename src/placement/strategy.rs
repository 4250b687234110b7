//! What a strategy must provide.

use super::directory::Directory;
use super::positions::{Columns, Positions, Ranks};
use super::range::Bound;
use super::{Change, Cluster, Server, ServerId};
use crate::run::{Pace, Problem, Run, Setting, Task, Words};
use std::ops::Range;

/// A strategy's entry in the registry.
pub struct Strategy {
    /// Its name in links.
    pub id: &'static str,
    pub name: &'static str,
    /// The rule, in one sentence.
    pub summary: &'static str,
    /// Its name with its main setting, for a comparison.
    pub title: fn(&Run) -> String,
    /// `ring:150` in a comparison sets the first of these.
    pub settings: &'static [Setting],
    pub verbs: &'static [Verb],
    /// Why it has no weights, if it has none.
    pub weightless: Option<&'static str>,
    /// Whether the map says which servers hold a run of neighbouring keys. If not, a scan asks them all.
    pub guides_scans: bool,
    /// Refuses a cluster that is past one of the strategy's own limits.
    pub check: fn(&Run, &Cluster) -> Result<(), Problem>,
    pub start: for<'a> fn(Start<'a>) -> Task<'a, Box<dyn Map>>,
}

impl Strategy {
    /// A server's weight as this strategy sees it.
    pub fn weight_of(&self, server: &Server) -> f64 {
        if self.weightless.is_some() { 1.0 } else { server.weight }
    }
}

/// An action that only one strategy understands.
pub struct Verb {
    pub name: &'static str,
    /// Under other strategies, such an action is a plain `add`, so that all keep the same servers.
    pub adds_server: bool,
    /// Checks the action's form and names it.
    pub describe: fn(Words, &Cluster) -> Result<Deed, Problem>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Deed {
    /// For the timeline: "add E".
    pub label: String,
    /// To open a headline: "Adding E".
    pub doing: String,
}

/// Why an action changed nothing here, as a sentence.
pub type Skipped = String;

#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub run: &'a Run,
    pub cluster: &'a Cluster,
    pub columns: &'a Columns,
    pub pace: &'a Pace,
}

/// The scene just after an action.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub cluster: &'a Cluster,
    /// How many keys exist. The rest belong to writes that are still to come, and must not sway the map.
    pub stored: usize,
}

/// A map from positions to servers, by way of *slots*: ring points, buckets, ranges or table rows.
///
/// Replaying actions only edits the map. It is prepared, and keys are placed, for the states on show.
pub trait Map: dyn_clone::DynClone {
    fn positions(&self) -> &dyn Positions;

    /// Takes note of newly stored keys, by index: the starting ones, then those of each write.
    fn admit<'a>(&'a mut self, _keys: Range<usize>, _cluster: &'a Cluster, _pace: &'a Pace) -> Task<'a, ()> {
        Box::pin(async {})
    }

    fn follow(&mut self, _change: Change, _now: Moment) {}

    /// Carries out one of the strategy's own verbs.
    fn perform(&mut self, _action: Words, _now: Moment) -> Result<(), Skipped> {
        Ok(())
    }

    /// Builds whatever the methods below need.
    fn prepare<'a>(&'a mut self, _cluster: &'a Cluster, _pace: &'a Pace) -> Task<'a, ()> {
        Box::pin(async {})
    }

    /// The server that each slot belongs to.
    fn homes(&self) -> &[ServerId];

    /// Finds the slot of each position. `key` gives the text behind a position, by its index.
    fn place<'k>(&self, positions: &[u64], key: &dyn Fn(usize) -> &'k str, slots: &mut [u32]);

    /// Whether copies go to the servers of the following slots, rather than the following servers.
    fn copies_follow_slots(&self) -> bool {
        false
    }

    /// How many entries a router must hold.
    fn entries(&self) -> usize {
        self.homes().len()
    }

    fn shape(&self) -> Shape<'_>;

    /// The steps of the rule, from a key's position to its slot's server.
    fn trace(&self, position: u64, slot: usize, cluster: &Cluster) -> Vec<TraceStep>;
}

dyn_clone::clone_trait_object!(Map);

/// All that a stage knows of a map. Lists are indexed by slot.
#[derive(Clone, Copy)]
pub enum Shape<'a> {
    Lanes,
    Ring(&'a [u64]),
    Ranges(&'a [Bound], &'a Ranks),
    Grid,
    Directory(&'a Directory),
}

#[derive(Clone, Debug, PartialEq)]
pub struct TraceStep {
    pub label: &'static str,
    pub text: String,
}

impl TraceStep {
    pub fn new(label: &'static str, text: impl Into<String>) -> Self {
        Self { label, text: text.into() }
    }
}
