//! The grammar that all actions share: a verb, then a subject, then perhaps one last word.

use super::Problem;

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub verb: &'a str,
    /// Everything after the first space, untrimmed.
    pub rest: Option<&'a str>,
}

impl<'a> Words<'a> {
    pub fn of(action: &'a str) -> Self {
        match action.split_once(' ') {
            Some((verb, rest)) => Self { verb, rest: Some(rest) },
            None => Self { verb: action, rest: None },
        }
    }

    /// The subject of `VERB SUBJECT`. `usage` names the missing part in the message.
    pub fn subject(&self, usage: &str) -> Result<&'a str, Problem> {
        self.rest.filter(|rest| !rest.is_empty()).ok_or_else(|| self.misused(usage))
    }

    /// The subject and last word of `VERB SUBJECT WORD`. The subject may hold spaces.
    pub fn pair(&self, usage: &str) -> Result<(&'a str, &'a str), Problem> {
        let pair = self.rest.and_then(|rest| rest.rsplit_once(' '));
        pair.filter(|(subject, _)| !subject.is_empty()).ok_or_else(|| self.misused(usage))
    }

    pub fn misused(&self, usage: &str) -> Problem {
        Problem::new(format!("Write it as “{}”.", format!("{} {usage}", self.verb).trim_end()))
    }
}
