//! A protocol's own step function, as a model for the `stateright` checker.

use shardlab::labs::protocol::{
    CRASHES, Event, Protocol, Showing, World, advance, broken_promises, choices, first_world,
};
use shardlab::labs::{Findings, lab};
use shardlab::run::{Link, Model as _, Run};
use stateright::{Model, Property};
use std::sync::Arc;

pub struct Peer {
    pub protocol: Arc<dyn Protocol>,
    pub crashes: u16,
    nodes: usize,
}

impl Peer {
    /// The small case of a link such as `cutover?fence=1`.
    pub fn of(link: &str) -> Self {
        let link = format!("#/lab/{link}&way=hand");
        let parsed = Link::parse(&link).unwrap();
        let lab = lab(&parsed.route).unwrap();
        let findings = lab.open(&link).unwrap().downcast::<Findings>().unwrap();
        let protocol = findings.record::<Showing>().trace.protocol.clone();
        let crashes = Run::from_link(lab, &parsed).unwrap().whole(&CRASHES) as u16;
        Self { nodes: protocol.roles().len(), protocol, crashes }
    }
}

impl Model for Peer {
    type State = World;
    type Action = Event;

    fn init_states(&self) -> Vec<World> {
        vec![first_world(&*self.protocol)]
    }

    fn actions(&self, world: &World, events: &mut Vec<Event>) {
        choices(world, self.nodes, self.crashes, events);
    }

    fn next_state(&self, world: &World, event: Event) -> Option<World> {
        let mut world = world.clone();
        advance(&*self.protocol, &mut world, event);
        Some(world)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("promises", |peer, world| broken_promises(&*peer.protocol, world) == 0)]
    }
}
