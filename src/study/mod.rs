//! Cards, and the studying of them.

pub mod cards;
pub mod glossary;
pub mod text;
