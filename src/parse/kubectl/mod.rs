//! What kubectl prints for people, and the commands that they type.

pub mod command;
pub mod describe;
pub mod events;
pub mod kubectl_error;
pub mod locate;
mod odd_rows;
pub mod table;
