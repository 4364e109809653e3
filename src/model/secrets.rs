//! What the rest of the program needs to know of secrets. The work is done in [`crate::mask`].

pub use crate::mask::{MASK, is_secret_name};
