//! The lines of logs and journals.

pub mod log_line;
pub mod record;
pub mod systemctl;
