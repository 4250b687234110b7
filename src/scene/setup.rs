//! Reading actions. A setup is all that they decide before any key or map is looked at.

use super::heat::{Heat, MAX_SALTS};
use super::settings::{self, KEYS, SERVERS};
use crate::placement::{Change, Cluster, Deed, STRATEGIES, ServerId, Verb, read_weight};
use crate::refuse;
use crate::run::words::{count, counted, quoted, shortened};
use crate::run::{Problem, Run, Words, read_number, read_whole};
use crate::workload::{MAX_KEYS, check_key};
use std::rc::Rc;

const COMMON_VERBS: [&str; 12] =
    ["add", "remove", "fail", "recover", "weight", "hot", "cool", "salt", "pin", "write", "scan", "recent"];

#[derive(Clone)]
pub enum Event {
    Start,
    Changed(Change),
    Failed(ServerId),
    Recovered(ServerId),
    Heated(Rc<str>),
    Cooled(Rc<str>),
    Salted(Rc<str>),
    Pinned(Rc<str>),
    Wrote(usize),
    /// A read of so many keys in order, starting at a key.
    Scanned(Rc<str>, usize),
    /// A read of the newest keys.
    ReadRecent,
    /// A verb that only some strategies have, and the server that came with it.
    Edited(&'static Verb, Option<ServerId>),
}

#[derive(Clone)]
pub struct Setup {
    pub cluster: Cluster,
    pub heat: Heat,
    /// Keys added by `write` actions: all of them, and those of the latest.
    pub written: usize,
    pub latest_write: usize,
    /// The key that was salted last.
    pub salted: Option<Rc<str>>,
}

impl Setup {
    pub fn start(run: &Run) -> Result<Self, Problem> {
        let cluster = Cluster::parse(run.text(&SERVERS))?;
        (settings::strategy(run).check)(run, &cluster)?;
        Ok(Self { cluster, heat: Heat::default(), written: 0, latest_write: 0, salted: None })
    }

    /// After a refusal the setup is half changed, and must be thrown away.
    pub fn apply(&mut self, action: &str, run: &Run) -> Result<(Event, Deed), Problem> {
        let applied = self.read(Words::of(action), run).and_then(|applied| {
            (settings::strategy(run).check)(run, &self.cluster)?;
            Ok(applied)
        });
        applied.map_err(|problem| problem.within(format!("do={}", shortened(action, 40))))
    }

    fn read(&mut self, words: Words, run: &Run) -> Result<(Event, Deed), Problem> {
        let (event, label, doing) = match words.verb {
            "add" => {
                let id = self.cluster.add(words.rest)?;
                let name = self.cluster.name(id);
                (Event::Changed(Change::Added(id)), format!("add {name}"), format!("Adding {name}"))
            }
            "remove" => {
                let name = words.subject("NAME")?;
                let id = self.cluster.remove(name)?;
                self.heat.unpin_from(id);
                (Event::Changed(Change::Removed(id)), format!("remove {name}"), format!("Removing {name}"))
            }
            "fail" => {
                let name = words.subject("NAME")?;
                (
                    Event::Failed(self.cluster.set_failed(name, true)?),
                    format!("{name} fails"),
                    format!("Losing {name}"),
                )
            }
            "recover" => {
                let name = words.subject("NAME")?;
                let id = self.cluster.set_failed(name, false)?;
                (Event::Recovered(id), format!("{name} is back"), format!("Bringing {name} back"))
            }
            "weight" => {
                let (name, weight) = words.pair("NAME WEIGHT")?;
                let event =
                    Event::Changed(Change::Reweighted(self.cluster.set_weight(name, read_weight(weight)?)?));
                let weight = shortened(weight, 12);
                (event, format!("{name} × {weight}"), format!("Giving {name} a weight of {weight}"))
            }
            "write" => {
                let keys = read_whole(words.subject("N")?, 1, MAX_KEYS as u64)? as usize;
                self.write(keys, run)?;
                (Event::Wrote(keys), counted(keys, "write"), format!("Writing {}", counted(keys, "new key")))
            }
            "recent" if words.rest.is_some() => return Err(words.misused("")),
            "recent" => (Event::ReadRecent, "read the newest".into(), "Reading the newest keys".into()),
            "hot" | "cool" | "salt" | "pin" | "scan" => return self.read_about_key(words, run),
            _ => return self.read_strategy_verb(words, run),
        };
        Ok((event, Deed { label, doing }))
    }

    /// A file has no further keys to give, so there `write` changes nothing.
    fn write(&mut self, keys: usize, run: &Run) -> Result<(), Problem> {
        if settings::workload(run).is_some() {
            (self.written, self.latest_write) = (self.written + keys, keys);
            if run.whole(&KEYS) as usize + self.written > MAX_KEYS {
                refuse!("A scene is limited to {} keys.", count(MAX_KEYS));
            }
        }
        Ok(())
    }

    fn read_about_key(&mut self, words: Words, run: &Run) -> Result<(Event, Deed), Problem> {
        let (key, last) = match words.verb {
            "cool" => (words.subject("KEY")?, ""),
            "hot" => words.pair("KEY PERCENT")?,
            "pin" => words.pair("KEY NAME")?,
            _ => words.pair("KEY N")?,
        };
        let name = shortened(check_key(key)?, 24);
        let (event, label, doing) = match words.verb {
            "hot" => {
                let percent = read_number(last.trim_end_matches('%'), 0.0, 100.0)?;
                settings::strategy(run).admit(key, run)?;
                self.heat.make_hot(key, percent / 100.0)?;
                let label = format!("{name} hot, {}%", shortened(&percent.to_string(), 6));
                (Event::Heated(key.into()), label, format!("Heating {name}"))
            }
            "cool" => {
                let treatment = self.heat.treat(key);
                (treatment.share, treatment.salts) = (None, 0);
                (Event::Cooled(key.into()), format!("cool {name}"), format!("Cooling {name}"))
            }
            "salt" => {
                let salts = read_whole(last, 1, MAX_SALTS)? as usize;
                self.heat.treat(key).salts = salts;
                self.salted = Some(key.into());
                (Event::Salted(key.into()), format!("salt {name} × {salts}"), format!("Salting {name}"))
            }
            "pin" => {
                self.heat.treat(key).pin = Some(self.cluster.id_of(last)?);
                (
                    Event::Pinned(key.into()),
                    format!("pin {name} to {last}"),
                    format!("Pinning {name} to {last}"),
                )
            }
            _ => {
                let keys = read_whole(last, 1, MAX_KEYS as u64)? as usize;
                (
                    Event::Scanned(key.into(), keys),
                    format!("scan from {name}"),
                    format!("Scanning from {name}"),
                )
            }
        };
        Ok((event, Deed { label, doing }))
    }

    fn read_strategy_verb(&mut self, words: Words, run: &Run) -> Result<(Event, Deed), Problem> {
        let any = || STRATEGIES.iter().find_map(|strategy| strategy.verb(words.verb));
        let Some(verb) = settings::strategy(run).verb(words.verb).or_else(any) else {
            let own = STRATEGIES.iter().flat_map(|strategy| strategy.verbs).map(|verb| verb.name);
            let mut known = COMMON_VERBS.to_vec();
            own.for_each(|verb| known.extend((!known.contains(&verb)).then_some(verb)));
            refuse!("{} is not an action. Use {}.", quoted(words.verb), known.join(", "));
        };
        let deed = (verb.describe)(words, &self.cluster)?;
        let added = verb.adds_server.then(|| self.cluster.add(None)).transpose()?;
        Ok((Event::Edited(verb, added), deed))
    }
}
