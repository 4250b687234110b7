//! What a protocol must say about itself.
//!
//! Its words are templates. `{i}` is the event's item, `{w}` its client, `{v}` its value, and `{from}` and
//! `{to}` its nodes.

use super::{CRASH, Event, Item, Node, RESTART, Trace, World};
use crate::labs::{Chance, Readout};
use crate::run::Headline;

/// What a step did: a word or two for the diagram, and a sentence.
pub type Outcome = (&'static str, &'static str);

pub struct Promise {
    pub text: &'static str,
    /// What to say of an item that breaks it.
    pub failure: &'static str,
}

/// A node's part in the protocol.
#[derive(Clone)]
pub struct Role {
    pub name: String,
    /// A node that stores rows has its shard's colour.
    pub colour: Option<usize>,
    pub is_client: bool,
}

impl Role {
    pub fn actor(name: &str) -> Self {
        Self { name: name.into(), colour: None, is_client: false }
    }

    pub fn store(name: &str, colour: usize) -> Self {
        Self { colour: Some(colour), ..Self::actor(name) }
    }
}

/// Adds a node for each client, or with `None` one node for the whole crowd.
pub fn with_clients(mut roles: Vec<Role>, clients: Option<u8>) -> Vec<Role> {
    let name = |number| if clients.is_some() { format!("Client {number}") } else { "Clients".into() };
    roles.extend((1..=clients.unwrap_or(1)).map(|it| Role { is_client: true, ..Role::actor(&name(it)) }));
    roles
}

/// How a node holds an item.
#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    /// It has no business here.
    None,
    /// It could be here, but is not.
    Missing,
    Held,
    /// Waiting, locked or not yet confirmed.
    Pending,
    /// Deleted or undone.
    Gone,
}

/// When an event happens in a watched run.
pub enum Timing {
    /// After this many milliseconds.
    After(f64),
    /// Only if the learner asks for it.
    OnRequest,
}

/// The traffic of a watched run.
pub struct Load {
    /// Arrivals a second.
    pub rate: f64,
    /// The least that the run lasts.
    pub millis: u64,
}

pub trait Protocol: Send + Sync {
    fn roles(&self) -> Vec<Role>;

    /// Sets up the nodes and sends the first events. In the small case, these include all the clients' work.
    fn start(&self, world: &mut World);

    /// Handles an event at the node that it reaches. This is all that ever changes a world.
    fn step(&self, world: &mut World, event: Event) -> Outcome;

    /// What a node does about crashing, besides stopping until it restarts.
    fn crash(&self, _world: &mut World, _node: Node) {}

    /// Whether an event that was sent will now never happen, as a cancelled timer will not.
    fn cancels(&self, _world: &World, _event: Event) -> bool {
        false
    }

    fn promises(&self) -> &'static [Promise];

    /// The first of the promises that an item breaks. It `is_idle` when no event about it is on its way.
    /// A step about one item must not change the answer for another.
    fn breaks(&self, world: &World, item: Item, is_idle: bool) -> Option<usize>;

    fn load(&self) -> Load;

    /// Sends the events with which the `number`th piece of traffic begins.
    fn arrive(&self, world: &mut World, number: u16, chance: &mut Chance);

    fn timing(&self, event: Event, chance: &mut Chance) -> Timing;

    /// Whether a watched run can end here.
    fn is_over(&self, _world: &World, time_is_up: bool) -> bool {
        time_is_up
    }

    /// An event's name in links, and the label of the button that makes it happen.
    fn wording(&self, kind: u8) -> (&'static str, &'static str);

    /// Whether a kind of event is too routine for a watched run's diagram.
    fn is_routine(&self, _kind: u8) -> bool {
        false
    }

    fn phase(&self, _world: &World) -> &'static str {
        ""
    }

    /// A few words on what a node is for, or is doing.
    fn status(&self, world: &World, node: Node) -> String;

    /// How a node holds an item, and the template of its label, with a value for it.
    fn row(&self, world: &World, node: Node, item: Item) -> (Row, &'static str, u16);

    /// What the small case holds, such as "2 clients with a write each".
    fn bounds(&self) -> String;

    /// What these rules leave open, or what they cost.
    fn advice(&self, trace: &Trace) -> &'static str;

    /// A run's figures. Those that need a clock are left out unless it was watched.
    fn readouts(&self, trace: &Trace) -> Vec<Readout>;

    /// A watched run's headline and small print.
    fn verdict(&self, trace: &Trace) -> (Headline, &'static str);
}

/// Makes an event happen.
#[inline]
pub(super) fn apply(protocol: &dyn Protocol, world: &mut World, event: Event) -> Outcome {
    match event.kind {
        CRASH => {
            world.down |= 1 << event.to;
            world.crashes += 1;
            world.send(Event::local(RESTART, event.to));
            protocol.crash(world, event.to);
            ("crash", "A crash stops {to}.")
        }
        RESTART => {
            world.down &= !(1 << event.to);
            ("restart", "A restart brings {to} back.")
        }
        _ => protocol.step(world, event),
    }
}

/// [`Protocol::wording`], for any event.
pub fn names(protocol: &dyn Protocol, event: Event) -> (&'static str, &'static str) {
    match event.kind {
        CRASH => ("crash {to}", "Crash {to}"),
        RESTART => ("restart {to}", "Restart {to}"),
        kind => protocol.wording(kind),
    }
}
