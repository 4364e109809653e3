//! What the program does besides analysing one dump. Each is built on the same snapshot.

pub mod diff;
pub mod examples;
pub mod fleet;
pub mod show;
