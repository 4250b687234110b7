//! The servers of a scene: their names, weights, colours and order.

use crate::refuse;
use crate::run::words::{count, quoted};
use crate::run::{Problem, Sort, read_number, read_whole};
use indexmap::IndexSet;
use std::rc::Rc;

pub const MAX_SERVERS: usize = 1000;
const MAX_NAME_CHARACTERS: usize = 64;
const MAX_WEIGHT: f64 = 1_000_000.0;
/// How many server colours the theme has.
pub const COLOURS: usize = 12;

/// Stands for one name for the life of a scene, even if that server leaves and returns.
pub type ServerId = u16;

#[derive(Clone, Debug, PartialEq)]
pub struct Server {
    pub id: ServerId,
    pub name: Rc<str>,
    pub weight: f64,
    pub colour: usize,
    /// A failed server stays in the map, but answers nothing.
    pub failed: bool,
}

/// A planned change that a map must follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Added(ServerId),
    Removed(ServerId),
    Reweighted(ServerId),
}

#[derive(Clone, Debug, Default)]
pub struct Cluster {
    servers: Vec<Server>,
    /// Every name ever used; a name's index is its id.
    names: IndexSet<Rc<str>>,
    letters_tried: usize,
}

impl Cluster {
    /// Reads a count, or names with optional weights such as `east,west*2`.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let mut cluster = Self::default();
        if text.strip_prefix('-').unwrap_or(text).bytes().all(|byte| byte.is_ascii_digit()) {
            for _ in 0..read_whole(text, 1, MAX_SERVERS as u64)? {
                cluster.add(None)?;
            }
            return Ok(cluster);
        }
        for entry in text.split(',') {
            let (name, weight) = entry.split_once('*').unwrap_or((entry, "1"));
            cluster.add(Some(name.trim()))?;
            cluster.set_weight(name.trim(), read_weight(weight.trim())?)?;
        }
        Ok(cluster)
    }

    /// In the order they were added.
    pub fn servers(&self) -> &[Server] {
        &self.servers
    }

    pub fn order(&self) -> Vec<ServerId> {
        self.servers.iter().map(|server| server.id).collect()
    }

    pub fn by_name(&self) -> Vec<&Server> {
        let mut servers: Vec<&Server> = self.servers.iter().collect();
        servers.order_by(|a, b| a.name.cmp(&b.name));
        servers
    }

    /// One more than the largest id, for tables indexed by id.
    pub fn ids(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, id: ServerId) -> &Rc<str> {
        &self.names[id as usize]
    }

    pub fn get(&self, id: ServerId) -> Option<&Server> {
        self.servers.iter().find(|server| server.id == id)
    }

    pub fn working(&self) -> impl Iterator<Item = &Server> {
        self.servers.iter().filter(|server| !server.failed)
    }

    pub fn id_of(&self, name: &str) -> Result<ServerId, Problem> {
        Ok(self.servers[self.index_of(name)?].id)
    }

    fn index_of(&self, name: &str) -> Result<usize, Problem> {
        let index = self.servers.iter().position(|server| &*server.name == name);
        index.ok_or_else(|| Problem::new(format!("There is no server called {}.", quoted(name))))
    }

    /// Without a name, takes the first of A, B and on that has never been used.
    pub fn add(&mut self, name: Option<&str>) -> Result<ServerId, Problem> {
        if self.servers.len() == MAX_SERVERS {
            refuse!("A scene is limited to {} servers.", count(MAX_SERVERS));
        }
        let name = match name {
            Some(name) if self.index_of(name).is_ok() => refuse!("There is already a server called {name}."),
            Some(name) => check_name(name)?.into(),
            None => self.unused_letters(),
        };
        let id = self.names.insert_full(name.clone()).0;
        let is_free = |colour: &usize| self.servers.iter().all(|server| server.colour != *colour);
        let colour = (id..id + COLOURS).map(|turn| turn % COLOURS).find(is_free).unwrap_or(id % COLOURS);
        self.servers.push(Server { id: id as ServerId, name, weight: 1.0, colour, failed: false });
        Ok(id as ServerId)
    }

    fn unused_letters(&mut self) -> Rc<str> {
        while self.names.contains(letters(self.letters_tried).as_str()) {
            self.letters_tried += 1;
        }
        letters(self.letters_tried).into()
    }

    pub fn remove(&mut self, name: &str) -> Result<ServerId, Problem> {
        let index = self.dispensable(name)?;
        Ok(self.servers.remove(index).id)
    }

    pub fn set_failed(&mut self, name: &str, failed: bool) -> Result<ServerId, Problem> {
        let index = if failed { self.dispensable(name)? } else { self.index_of(name)? };
        if std::mem::replace(&mut self.servers[index].failed, failed) == failed {
            refuse!("{name} is already {}.", if failed { "down" } else { "working" });
        }
        Ok(self.servers[index].id)
    }

    pub fn set_weight(&mut self, name: &str, weight: f64) -> Result<ServerId, Problem> {
        let index = self.index_of(name)?;
        self.servers[index].weight = weight;
        Ok(self.servers[index].id)
    }

    fn dispensable(&self, name: &str) -> Result<usize, Problem> {
        let index = self.index_of(name)?;
        if self.working().all(|server| &*server.name == name) {
            refuse!("{name} is the last working server, and at least one must remain.");
        }
        Ok(index)
    }
}

pub fn read_weight(text: &str) -> Result<f64, Problem> {
    match read_number(text, 0.0, MAX_WEIGHT) {
        Ok(weight) if weight > 0.0 => Ok(weight),
        _ => refuse!(
            "A weight is a number above 0, up to {}, not {}.",
            count(MAX_WEIGHT as usize),
            quoted(text)
        ),
    }
}

/// A weight or ratio as a whole number, so that sums which tie on paper tie here too.
pub(super) fn billionths(number: f64) -> u128 {
    ((number * 1e9).round() as u128).max(1)
}

fn check_name(name: &str) -> Result<&str, Problem> {
    // Identifier characters include the vowel signs and accents that many scripts write as separate marks.
    let allowed = |letter| unicode_ident::is_xid_continue(letter) || ".:-".contains(letter);
    if !(1..=MAX_NAME_CHARACTERS).contains(&name.chars().count()) || !name.chars().all(allowed) {
        refuse!(
            "{} is not a server name. Use 1 to {MAX_NAME_CHARACTERS} letters, digits or . _ : -",
            quoted(name)
        );
    }
    Ok(name)
}

/// A to Z, then AA, AB and on.
fn letters(number: usize) -> String {
    let last = char::from(b'A' + (number % 26) as u8);
    if number < 26 { last.into() } else { format!("{}{last}", letters(number / 26 - 1)) }
}
