//! The program, as its users run it.

mod change;
mod collectors;
mod diagnosis;
mod docs;
mod fleet;
mod limits;
mod pastes;
mod reports;
mod rules;
mod secrets;
mod support;
