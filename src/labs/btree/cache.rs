//! A write-back cache of pages that drops the least recently used.

/// A page's neighbours in a circular list. Entry 0 closes the circle, and page `n` is entry `n + 1`.
#[derive(Clone, Copy, Default)]
struct Entry {
    older: usize,
    newer: usize,
    is_held: bool,
}

pub struct Cache {
    entries: Vec<Entry>,
    room: usize,
    /// Every page that enters is changed, so each must be written once: on leaving, or at the end.
    pub writes: usize,
}

impl Cache {
    pub fn new(room: usize) -> Self {
        Self { entries: vec![Entry::default()], room, writes: 0 }
    }

    pub fn holds(&self, page: usize) -> bool {
        self.entries.get(page + 1).is_some_and(|entry| entry.is_held)
    }

    /// Changes a page, and tells whether it was already in memory.
    pub fn change(&mut self, page: usize) -> bool {
        if self.entries[0].older == page + 1 {
            return true;
        }
        let (entry, is_hit) = (page + 1, self.holds(page));
        if is_hit {
            self.unlink(entry);
        } else {
            self.entries.resize(self.entries.len().max(entry + 1), Entry::default());
            self.writes += 1;
            if self.writes > self.room {
                self.unlink(self.entries[0].newer);
            }
        }
        let newest = std::mem::replace(&mut self.entries[0].older, entry);
        self.entries[newest].newer = entry;
        self.entries[entry] = Entry { older: newest, newer: 0, is_held: true };
        is_hit
    }

    fn unlink(&mut self, entry: usize) {
        let Entry { older, newer, .. } = std::mem::take(&mut self.entries[entry]);
        self.entries[older].newer = newer;
        self.entries[newer].older = older;
    }
}
