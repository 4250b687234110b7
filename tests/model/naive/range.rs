//! Key order, and ranges of it.

use super::{Rule, World};

/// Sorts as the key should: a number stands where `0` would, then goes by length and digits.
pub type Order = (Vec<(u8, usize, Vec<u8>)>, String);

pub fn order(key: &str) -> Order {
    let piece = |piece: &[u8]| match piece[0] {
        b'0'..=b'9' => {
            let digits: Vec<u8> = piece.iter().copied().skip_while(|&digit| digit == b'0').collect();
            (b'0', digits.len(), digits)
        }
        byte => (byte, 0, Vec::new()),
    };
    (
        key.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(piece).collect(),
        key.into(),
    )
}

/// The least key of each range, with its server.
pub struct Ranges(Vec<(Order, String)>);

fn sorted(world: &World) -> Vec<Order> {
    let mut keys: Vec<_> = world.keys.iter().map(|key| order(key)).collect();
    keys.sort();
    keys
}

impl Ranges {
    pub fn new(world: &World) -> Self {
        let keys = sorted(world);
        let parts = world.servers.len().min(keys.len()).max(1);
        let bound = |part: usize| if part == 0 { order("") } else { keys[part * keys.len() / parts].clone() };
        Self((0..parts).map(bound).zip(world.names()).collect())
    }

    fn range_of(&self, key: &Order) -> usize {
        self.0.iter().rposition(|range| range.0 <= *key).unwrap()
    }

    fn contents(&self, world: &World) -> Vec<Vec<Order>> {
        let mut contents = vec![Vec::new(); self.0.len()];
        sorted(world).into_iter().for_each(|key| contents[self.range_of(&key)].push(key));
        contents
    }

    fn add(&mut self, world: &World, name: &str) {
        let contents = self.contents(world);
        let (range, keys) = contents.iter().enumerate().max_by_key(|(_, keys)| keys.len()).unwrap();
        if keys.len() > 1 {
            self.0.insert(range + 1, (keys[keys.len() / 2].clone(), name.into()));
        }
    }

    fn remove(&mut self, world: &World, name: &str) {
        while let Some(range) = self.0.iter().position(|range| range.1 == name) {
            let sizes: Vec<_> = self.contents(world).iter().map(Vec::len).collect();
            let idle = world.names().into_iter().find(|name| self.0.iter().all(|range| range.1 != *name));
            if let Some(idle) = idle {
                self.0[range].1 = idle;
            } else if range == 0 || sizes.get(range + 1).is_some_and(|&next| next < sizes[range - 1]) {
                self.0[range].1 = self.0.remove(range + 1).1;
            } else {
                self.0.remove(range);
            }
        }
    }
}

impl Rule for Ranges {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        world.line_from(&self.0[self.range_of(&order(key))].1)
    }

    fn act(&mut self, world: &World, verb: &str, subject: &str, last: &str) {
        let key = order(subject);
        let range = self.range_of(&key);
        let is_bound = self.0[range].0 == key;
        match (verb, last) {
            ("add", _) => self.add(world, subject),
            ("isolate", _) => self.add(world, last),
            ("remove", _) => self.remove(world, subject),
            ("split", _) if is_bound => self.0[range].1 = last.into(),
            ("split", _) => self.0.insert(range + 1, (key, last.into())),
            ("merge", _) if range > 0 => drop(self.0.remove(range)),
            ("slide", "up") if range > 0 => self.0[range].0 = key,
            ("slide", "down") if !is_bound && range + 1 < self.0.len() => self.0[range + 1].0 = key,
            _ => {}
        }
    }
}
