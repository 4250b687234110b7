//! A class's hand-ins, marked afresh, as a table and as CSV.

use super::homework::{hand_in, has_own_numbers, plain};
use super::{CHALLENGES, Challenge, Examiner, HANDED, REASON, STUDENT};
use crate::refuse;
use crate::run::words::{count, quoted};
use crate::run::{CODE_PREFIX, Link, Pace, Problem, Run};
use crate::workload::list::guarded;
use std::cell::Cell;

pub const MAX_HAND_INS: usize = 2000;
const START: &str = "#/challenge/";

pub struct Marks {
    /// Those that were set or handed in, each with its number of parts.
    pub columns: Vec<(&'static Challenge, usize)>,
    /// One for each student, in the order that they were pasted.
    pub rows: Vec<Row>,
    /// Links that could not be marked, each with its line.
    pub unread: Vec<Problem>,
}

#[derive(Default)]
pub struct Row {
    pub student: String,
    /// By challenge.
    entries: [Option<Entry>; CHALLENGES.len()],
    /// What the teacher should look into.
    pub flags: Vec<String>,
}

pub struct Entry {
    pub passed: usize,
    pub reason: String,
    pub link: Link,
}

impl Row {
    pub fn entry(&self, challenge: &Challenge) -> Option<&Entry> {
        self.entries[usize::from(challenge.number) - 1].as_ref()
    }

    pub fn total(&self) -> usize {
        self.entries.iter().flatten().map(|entry| entry.passed).sum()
    }
}

/// Every challenge link in the text with its line, whatever stands around it.
fn links(pasted: &str) -> Vec<(usize, &str)> {
    let mut links = Vec::new();
    for (index, line) in pasted.lines().enumerate() {
        for (start, _) in line.match_indices(START) {
            let is_end = |c: char| c.is_whitespace() || "\"<>()[];#".contains(c);
            let end = line[start + 1..].find(is_end).map_or(line.len(), |length| start + 1 + length);
            let link = &line[start..end];
            // A spreadsheet's next cell, or a full stop, may follow with no space.
            let last = "&handed=1";
            links.push((index + 1, link.find(last).map_or(link, |at| &link[..at + last.len()])));
        }
    }
    links
}

impl Marks {
    /// `set` holds the numbers of the homework's challenges, if there is homework. `done` follows the share that
    /// has been marked, since the job's own progress is that of whichever lab is running.
    pub async fn of(pasted: &str, set: &[u8], done: &Cell<f64>, pace: &Pace) -> Result<Self, Problem> {
        // In a file with no published address, Share gives a student a code rather than a link.
        let pasted = pasted.replace(&format!("{CODE_PREFIX}challenge/"), START);
        let links = links(&pasted);
        match links.len() {
            0 => refuse!("There is no hand-in here. Each is a link that holds {}.", quoted(START)),
            found if found > MAX_HAND_INS => {
                refuse!("That is over the limit of {} hand-ins.", count(MAX_HAND_INS))
            }
            _ => {}
        }
        let mut marks = Self { columns: Vec::new(), rows: Vec::new(), unread: Vec::new() };
        for (marked, &(line, link)) in links.iter().enumerate() {
            done.set(marked as f64 / links.len() as f64);
            pace.pause("Marking", marked, links.len()).await;
            if let Err(problem) = marks.enter(link, set, pace).await {
                marks.unread.push(problem.within(format!("Line {line}")));
            }
        }
        for challenge in CHALLENGES {
            if set.contains(&challenge.number) || marks.rows.iter().any(|row| row.entry(challenge).is_some())
            {
                marks.columns.push((challenge, challenge.questions(&Run::default()).len()));
            }
        }
        Ok(marks)
    }

    async fn enter(&mut self, link: &str, set: &[u8], pace: &Pace) -> Result<(), Problem> {
        let link = Link::parse(link)?;
        let challenge = Challenge::at(&link.route).ok_or_else(|| link.no_such_page())?;
        let (is_whole, examiner) = (link.get(HANDED.name) == Some("1"), Examiner::new(challenge, false));
        let link = hand_in(link);
        let run = Run::from_link(&examiner, &link)?;
        let passed = examiner.paper(&run, pace).await?.passed();
        let (student, reason) = (run.text(&STUDENT), run.text(&REASON).to_string());
        let known = self.rows.iter().position(|row| match student {
            "" => row.entry(challenge).is_some_and(|entry| entry.link == link),
            _ => plain(&row.student) == plain(student),
        });
        let place = known.unwrap_or(self.rows.len());
        if known.is_none() {
            self.rows.push(Row { student: student.into(), ..Row::default() });
        }
        let row = &mut self.rows[place];
        let slot = &mut row.entries[usize::from(challenge.number) - 1];
        // Pasted mail often has a link twice: as its text, and as its address.
        if slot.as_ref().is_some_and(|earlier| earlier.link == link) {
            return Ok(());
        }
        let doubts = [
            (student.is_empty(), "no student id"),
            (!has_own_numbers(&run), "the numbers are not this student's"),
            (!is_whole, "the link may be cut short"),
            (reason.is_empty(), "no reason given"),
            (slot.is_some(), "handed in again, and the later one counts"),
            (!set.is_empty() && !set.contains(&challenge.number), "not part of the homework"),
        ];
        for (_, doubt) in doubts.into_iter().filter(|doubt| doubt.0) {
            row.flags.push(format!("{}: {doubt}.", challenge.title));
        }
        *slot = Some(Entry { passed, reason, link });
        Ok(())
    }

    pub fn out_of(&self) -> usize {
        self.columns.iter().map(|column| column.1).sum()
    }

    /// A missing hand-in leaves its cells empty. Nothing that a student typed can run as a formula.
    pub fn csv(&self) -> String {
        // Without this mark, Excel misreads names in other scripts.
        let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        let mut write = |cells: Vec<String>| {
            table
                .write_record(cells.iter().map(|cell| guarded(cell).into_owned()))
                .expect("memory takes any write")
        };
        let mut header = vec!["student".into(), format!("total of {}", self.out_of()), "flags".into()];
        for (Challenge { title, .. }, parts) in &self.columns {
            header.extend([
                format!("{title} of {parts}"),
                format!("{title} reason"),
                format!("{title} link"),
            ]);
        }
        write(header);
        for row in &self.rows {
            let mut cells = vec![row.student.clone(), row.total().to_string(), row.flags.join(" ")];
            for (challenge, _) in &self.columns {
                let said =
                    |entry: &Entry| [entry.passed.to_string(), entry.reason.clone(), entry.link.to_string()];
                cells.extend(row.entry(challenge).map(said).unwrap_or_default());
            }
            write(cells);
        }
        String::from_utf8(table.into_inner().expect("memory takes any write")).expect("every cell is text")
    }
}
