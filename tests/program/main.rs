//! The program, as its users run it.

mod browsing;
mod change;
mod collectors;
mod diagnosis;
mod docs;
mod fleet;
mod language;
mod limits;
mod logs;
mod nights;
mod past;
mod pastes;
mod reading;
mod released;
mod reports;
mod rules;
mod secrets;
mod story;
mod stretches;
mod support;
mod tickets;
