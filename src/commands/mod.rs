//! What the program does besides analysing one dump. Each is built on the same snapshot.

pub mod browse;
pub mod diff;
pub mod examples;
pub mod explain;
pub mod fleet;
pub mod get;
pub mod logs;
pub mod mcp;
mod miniature;
mod resource;
mod selection;
pub mod show;
mod shown;
pub mod top;
