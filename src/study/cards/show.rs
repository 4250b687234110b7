//! A card's link, and the lists of values that make its numbers vary between reviews.

use crate::labs;
use crate::refuse;
use crate::run::words::{count, quoted};
use crate::run::{Link, Model, Problem, Run};
use crate::study::text::{Field, Source};
use indexmap::IndexMap;
use std::rc::Rc;

pub const MAX_DRAWS: u64 = 1000;

/// The value drawn for each variable.
pub(super) type Draw<'a> = IndexMap<&'a str, &'a str>;

#[derive(Clone, Debug, PartialEq)]
pub struct Show {
    /// Its values may hold `{=name}`.
    template: Link,
    variables: IndexMap<String, Vec<String>>,
    pub(super) line: usize,
}

impl Show {
    pub(super) fn read(link: Field, variables: &[Field], source: &Source) -> Result<Self, Problem> {
        let at_link = |problem| source.at(link.line, problem);
        if !link.value.starts_with("#/") {
            return Err(source.at(link.line, "Give only the part of the address from “#/” on."));
        }
        let template = Link::parse(link.value).map_err(at_link)?;
        let mut show = Self { template, variables: IndexMap::new(), line: link.line };
        for variable in variables {
            show.declare(variable.value).map_err(|problem| source.at(variable.line, problem))?;
        }
        // Settings are checked one by one, so it is enough to try each value once.
        for turn in 0..show.variables.values().map(Vec::len).max().unwrap_or(1) {
            let link = show.link(&show.pick(|values| turn % values));
            if let Some((_, value)) = link.pairs.iter().find(|(_, value)| value.contains("{=")) {
                return Err(
                    source.at(show.line, format!("No “vary” line gives values for {}.", quoted(value)))
                );
            }
            open(&link).map_err(at_link)?;
        }
        Ok(show)
    }

    fn declare(&mut self, text: &str) -> Result<(), Problem> {
        let (name, values) = text.split_once('=').map_or((text, ""), |(name, values)| (name.trim(), values));
        let values: Vec<_> = values.split('|').map(|value| value.trim().to_owned()).collect();
        if values.iter().any(String::is_empty) {
            refuse!("Write it as “vary: servers = 3 | 4 | 5”.");
        }
        if !self.template.pairs.iter().any(|(_, value)| value.contains(&marker(name))) {
            refuse!("The link never uses {}.", quoted(&marker(name)));
        }
        if self.variables.insert(name.into(), values).is_some() {
            refuse!("{} already has values.", quoted(name));
        }
        if self.draws() > MAX_DRAWS {
            refuse!("A card is limited to {} combinations of values.", count(MAX_DRAWS as usize));
        }
        Ok(())
    }

    /// How many different links it gives. Any this many seeds in a row give each of them once.
    pub fn draws(&self) -> u64 {
        self.variables.values().map(|values| values.len() as u64).product()
    }

    /// Where it leads, such as `play`.
    pub fn route(&self) -> &str {
        &self.template.route
    }

    pub(super) fn varies(&self, name: &str) -> bool {
        self.variables.contains_key(name)
    }

    pub(super) fn draw(&self, mut seed: u64) -> Draw<'_> {
        self.pick(|values| {
            let index = seed % values as u64;
            seed /= values as u64;
            index as usize
        })
    }

    fn pick(&self, mut index_among: impl FnMut(usize) -> usize) -> Draw<'_> {
        self.variables.iter().map(|(name, values)| (&**name, &*values[index_among(values.len())])).collect()
    }

    pub(super) fn link(&self, draw: &Draw) -> Link {
        let mut link = self.template.clone();
        for (name, value) in draw {
            link.pairs.iter_mut().for_each(|(_, text)| *text = text.replace(&marker(name), value));
        }
        link
    }
}

fn marker(name: &str) -> String {
    format!("{{={name}}}")
}

/// The model has an engine of its own, so a card never evicts the keys of the reader's scene.
pub(in crate::study) fn open(link: &Link) -> Result<(Rc<dyn Model>, Run), Problem> {
    let model = labs::model(&link.route, &Rc::default())?;
    let run = Run::from_link(&*model, link)?;
    Ok((model, run))
}
