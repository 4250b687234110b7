//! With few keys, each is a large dot that carries its name.

use super::dots::{Dot, Track};
use super::geometry::{Point, Rect, line, text_width};
use super::{Ink, Item, Picture, Subject};
use crate::run::words::shortened;

const MAX_NAMED: usize = 60;
const HEIGHT: f32 = 22.0;
/// How far a dot may slide along its lane to clear its neighbours.
const MAX_SLIDE: f32 = 90.0;

pub(super) struct Named {
    places: Vec<(String, Rect)>,
    /// Explains the names, if they had to be cut.
    pub legend: Option<String>,
}

impl Named {
    pub fn place_of(&self, key: &str) -> Option<Rect> {
        self.places.iter().find(|(other, _)| other == key).map(|&(_, place)| place)
    }
}

/// Draws whole names if they fit, else names without their shared prefix, else nothing.
pub(super) fn draw(picture: &mut Picture, subject: &Subject, track: &impl Track) -> Option<Named> {
    let after = &subject.outcome.after;
    let too_thin = (0..subject.lanes.all.len()).any(|lane| track.thickness(lane) < HEIGHT - 5.0);
    if subject.focus.compact || after.owners.len() > MAX_NAMED || too_thin {
        return None;
    }
    let dots: Vec<Dot> = subject.dots().collect();
    let keys: Vec<&str> = dots.iter().map(|dot| after.keys().get(dot.index)).collect();
    let prefix = shared_prefix(&keys);
    let cuts = if keys.len() <= 16 || prefix.is_empty() { &[0, prefix.len()][..] } else { &[prefix.len()] };
    let (cut, names, places) = cuts.iter().find_map(|&cut| {
        let names: Vec<String> = keys.iter().map(|key| shortened(&key[cut..], 14)).collect();
        arrange(&dots, &names, subject, track, picture.frame).map(|places| (cut, names, places))
    })?;

    // A dot may have slid aside, so a thread leads to its true position.
    let threads = dots
        .iter()
        .zip(&places)
        .map(|(dot, (_, place))| line(place.centre(), track.anchor(dot.along, subject.lanes.place(dot.is))));
    picture.path("thread", None, threads.collect());
    for (dot, (from, _)) in dots.iter().zip(&places) {
        if dot.was.is_some_and(|was| was != dot.is) {
            picture.tag("key ghost", None, *from, "");
        }
    }
    let mut order: Vec<usize> = (0..dots.len()).collect();
    order.sort_by_key(|&number| places[number].0 != places[number].1);
    for number in order {
        let (dot, (from, place)) = (dots[number], places[number]);
        let class = match (after.single(keys[number]).is_some_and(|single| single.is_hot), subject.ink(dot)) {
            (true, _) => "key hot",
            (false, Ink::Pale(_)) => "key pale",
            (false, _) if from != place => "key moved",
            (false, _) => "key",
        };
        let (colour, text, key) =
            (subject.lanes.colour(dot.is), names[number].clone(), Some(keys[number].into()));
        picture.items.push(Item::Tag { class, colour, place, from: from.centre(), text, key });
    }
    let example = keys.get(7).or(keys.last()).filter(|_| cut > 0);
    Some(Named {
        legend: example.map(|key| format!("{} = {}", shortened(&key[cut..], 5), shortened(key, 10))),
        places: keys.iter().zip(places).map(|(key, (_, place))| (key.to_string(), place)).collect(),
    })
}

/// The longest prefix that all keys share and that ends in punctuation, such as `user:`.
fn shared_prefix<'a>(keys: &[&'a str]) -> &'a str {
    let first = keys.first().copied().unwrap_or("");
    let prefixes =
        first.rmatch_indices(|letter: char| letter.is_ascii_punctuation()).map(|(end, _)| &first[..=end]);
    let is_shared =
        |prefix: &&str| keys.iter().all(|key| key.len() > prefix.len() && key.starts_with(prefix));
    prefixes.into_iter().find(is_shared).unwrap_or("")
}

/// Each dot's place before and after, none overlapping, or `None` if they cannot all fit.
fn arrange(
    dots: &[Dot],
    names: &[String],
    subject: &Subject,
    track: &impl Track,
    frame: Rect,
) -> Option<Vec<(Rect, Rect)>> {
    let mut taken: Vec<Rect> = Vec::new();
    let mut settle = |dot: Dot, name: &str, server, must_fit: bool| {
        let lane = subject.lanes.place(server);
        let width = if name.chars().count() <= 2 { HEIGHT } else { text_width(name) + 12.0 };
        let slack = ((track.thickness(lane) - HEIGHT) / 2.0 + 1.0).max(0.0) / track.thickness(lane);
        let place = |(slide, shift): (f32, f32)| {
            let along = (dot.along + f64::from(slide / track.length(lane))).clamp(0.0, 1.0);
            Rect::around(track.point(along, lane, 0.5 + shift * slack), width, HEIGHT).kept_in(frame)
        };
        let slides = (0..=MAX_SLIDE as u32 / 3).flat_map(|step| [step as f32 * 3.0, step as f32 * -3.0]);
        let tries = slides.flat_map(|slide| [0.0, 0.5, -0.5, 1.0, -1.0].map(|shift| (slide, shift)));
        let free = tries.map(place).find(|&place| !taken.iter().any(|&other| touch(place, other)));
        taken.extend(free);
        free.or((!must_fit).then(|| place((0.0, 0.0))))
    };
    let pairs = || dots.iter().zip(names);
    let places: Vec<Rect> =
        pairs().map(|(&dot, name)| settle(dot, name, dot.is, true)).collect::<Option<_>>()?;
    let both = pairs().zip(places).map(|((&dot, name), place)| match dot.was {
        Some(was) if was == dot.is => Some((place, place)),
        Some(was) => Some((settle(dot, name, was, false)?, place)),
        None => Some((Rect::around(Point { x: frame.width / 2.0, y: -HEIGHT }, 0.0, 0.0), place)),
    });
    both.collect()
}

/// Whether two boxes with fully rounded ends meet.
fn touch(a: Rect, b: Rect) -> bool {
    let straight = (a.width + b.width) / 2.0 - HEIGHT;
    let across = ((a.centre().x - b.centre().x).abs() - straight).max(0.0);
    across.hypot(a.centre().y - b.centre().y) < HEIGHT + 0.5
}
