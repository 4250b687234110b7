//! Tables drawn with rules and bars, as psql, mysql and sqlite3 print them, and as Markdown has them.

use csv::StringRecord;

use crate::refuse;
use crate::run::Problem;

const BARS: [char; 2] = ['|', '│'];
const DASHES: [char; 2] = ['-', '─'];
const JOINTS: &str = "+|┌┬┐├┼┤└┴┘";

#[derive(Clone, PartialEq)]
pub struct Grid {
    /// Whether rows start and end with a bar.
    framed: bool,
    /// The characters of a row at which the bars between columns stand.
    bars: Vec<usize>,
    /// Rules met so far. The first is under the header, and the next ends the table.
    rules: usize,
}

pub fn is_rule(line: &str) -> bool {
    line.chars().all(|c| DASHES.contains(&c) || JOINTS.contains(c) || c == ':' || c == ' ')
        && (line.contains("---") || line.contains('─'))
}

/// `(5 rows)`, which psql prints under a table.
pub fn is_footer(line: &str) -> bool {
    let inner =
        line.strip_prefix('(').and_then(|line| line.strip_suffix(" rows)").or(line.strip_suffix(" row)")));
    inner.is_some_and(|number| number.parse::<u64>().is_ok())
}

impl Grid {
    /// The grid of a table, if these are its header, the rule under that and the line below.
    pub fn of(header: &str, rule: &str, below: &str) -> Option<Self> {
        let rule = Some(rule.trim_ascii_end()).filter(|rule| is_rule(rule) && !is_rule(header))?;
        let framed = header.trim_ascii_start().starts_with(BARS);
        let mut bars: Vec<_> =
            (0..).zip(rule.chars()).filter(|(_, c)| JOINTS.contains(*c)).map(|(at, _)| at).collect();
        if framed {
            bars = bars.get(1..bars.len().checked_sub(1)?)?.to_vec();
        }
        // An underlined title is no table.
        let drawn =
            header.contains(BARS) || (bars.is_empty() && (below.starts_with(' ') || is_footer(below)));
        drawn.then_some(Self { framed, bars, rules: 0 })
    }

    /// The same grid for a reader that starts below the header's rule.
    pub fn below_header(self) -> Self {
        Self { rules: 1, ..self }
    }

    pub fn split(&mut self, line: &str, cells: &mut StringRecord) -> Result<(), Problem> {
        let one_bare_column = self.bars.is_empty() && !self.framed;
        let is_row = if one_bare_column { line.starts_with(' ') } else { line.contains(BARS) };
        if !is_row || (self.rules == 0 && is_rule(line)) {
            if is_rule(line) || is_footer(line.trim_ascii()) {
                self.rules += 1;
                return Ok(());
            }
            // Under the table come timings and prompts.
            if self.rules > 1 {
                return Ok(());
            }
        } else if self.rules > 1 {
            refuse!("A second table starts here. Load one table at a time.");
        }

        let mut inner = line.trim_ascii();
        if self.framed {
            inner = inner.strip_prefix(BARS).unwrap_or(inner);
            inner = inner.strip_suffix(BARS).unwrap_or(inner);
        }
        if self.bars.is_empty() {
            cells.push_field(inner.trim_ascii());
        } else if inner.matches(BARS).count() == self.bars.len() {
            cells.extend(inner.split(BARS).map(str::trim_ascii));
        } else {
            self.split_in_place(line, cells)?;
        }
        Ok(())
    }

    /// Where a value holds a bar of its own, only those in line with the rule divide columns.
    fn split_in_place(&self, line: &str, cells: &mut StringRecord) -> Result<(), Problem> {
        let mut place = 0;
        let mut line = line.trim_ascii_end();
        if self.framed {
            let (margin, inner) = line.split_once(BARS).unwrap_or(("", line));
            place = margin.chars().count() + 1;
            line = inner.strip_suffix(BARS).unwrap_or(inner);
        }
        let mut from = 0;
        for (place, (at, c)) in (place..).zip(line.char_indices()) {
            if BARS.contains(&c) && self.bars.get(cells.len()) == Some(&place) {
                cells.push_field(line[from..at].trim_ascii());
                from = at + c.len_utf8();
            }
        }
        if cells.len() != self.bars.len() {
            refuse!(
                "This row does not line up with the columns of the table. Save the table as CSV instead."
            );
        }
        cells.push_field(line[from..].trim_ascii());
        Ok(())
    }
}
