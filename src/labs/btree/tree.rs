//! A B+ tree of distinct keys, which only grows.

/// PostgreSQL's default: splitting the last leaf leaves this share of a page behind.
const KEPT_PERCENT: usize = 90;

#[derive(Default)]
struct Page {
    /// In an inner page, key `i` is the least key under child `i + 1`.
    keys: Vec<u128>,
    /// Empty in a leaf.
    children: Vec<usize>,
    /// The leaf to the right.
    next: Option<usize>,
}

pub struct Tree {
    /// Page 0 is always the leftmost leaf.
    pages: Vec<Page>,
    root: usize,
    capacity: usize,
    packs_last_leaf: bool,
}

/// The leaves that an insert changed, by page number.
pub struct Touched {
    /// Where the key belonged, before any split.
    pub leaf: usize,
    pub split_off: Option<usize>,
}

/// How many of some sorted keys are no greater than `key`. Ordered keys are spared the search.
fn place_among(keys: &[u128], key: u128) -> usize {
    match keys {
        [.., last] if key < *last => keys.partition_point(|&other| other <= key),
        _ => keys.len(),
    }
}

impl Tree {
    /// A page holds `capacity` keys, at least 2. Without `packs_last_leaf`, every split is into halves.
    pub fn new(capacity: usize, packs_last_leaf: bool) -> Self {
        Self { pages: vec![Page::default()], root: 0, capacity, packs_last_leaf }
    }

    pub fn insert(&mut self, key: u128) -> Touched {
        let mut touched = Touched { leaf: 0, split_off: None };
        if let Some((least, right)) = self.insert_under(self.root, key, &mut touched) {
            self.pages.push(Page { keys: vec![least], children: vec![self.root, right], next: None });
            self.root = self.pages.len() - 1;
        }
        touched
    }

    /// If the page splits, gives the new page and the least key under it.
    fn insert_under(&mut self, number: usize, key: u128, touched: &mut Touched) -> Option<(u128, usize)> {
        let place = place_among(&self.pages[number].keys, key);
        if let Some(&child) = self.pages[number].children.get(place) {
            let (least, right) = self.insert_under(child, key, touched)?;
            self.pages[number].keys.insert(place, least);
            self.pages[number].children.insert(place + 1, right);
            return self.split_if_over(number);
        }
        let keys = &mut self.pages[number].keys;
        if keys[..place].last() != Some(&key) {
            keys.insert(place, key);
        }
        let split = self.split_if_over(number);
        *touched = Touched { leaf: number, split_off: split.map(|(_, right)| right) };
        split
    }

    fn split_if_over(&mut self, number: usize) -> Option<(u128, usize)> {
        let new_number = self.pages.len();
        let page = &mut self.pages[number];
        if page.keys.len() <= self.capacity {
            return None;
        }
        let is_leaf = page.children.is_empty();
        let is_packed = self.packs_last_leaf && is_leaf && page.next.is_none();
        let kept = if is_packed { (self.capacity * KEPT_PERCENT + 50) / 100 } else { page.keys.len() / 2 };
        let mut right = Page { keys: page.keys.split_off(kept), ..Page::default() };
        let least = right.keys[0];
        if is_leaf {
            right.next = page.next.replace(new_number);
        } else {
            right.keys.remove(0);
            right.children = page.children.split_off(kept + 1);
        }
        self.pages.push(right);
        Some((least, new_number))
    }

    /// Each leaf's page number and keys, from left to right.
    pub fn leaves(&self) -> impl Iterator<Item = (usize, &[u128])> {
        let numbers = std::iter::successors(Some(0), |&number: &usize| self.pages[number].next);
        numbers.map(|number| (number, &*self.pages[number].keys))
    }
}
