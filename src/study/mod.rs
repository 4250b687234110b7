//! Cards, and the studying of them.

pub mod anki;
pub mod cards;
pub mod challenges;
pub mod class;
pub mod glossary;
pub mod lessons;
pub mod progress;
pub mod schedule;
pub mod session;
pub mod text;
