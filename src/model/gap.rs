//! What could not be read. Every report lists these, so that nothing unread looks healthy.

use std::io;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Text;

/// Why evidence is lacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum GapKind {
    /// The file is cut short, malformed or unreadable.
    Damaged,
    /// The file is past a limit, or is of a kind that is not followed.
    Refused,
    /// The collector did not capture it.
    Missing,
}

/// Evidence that the analysis lacks.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Gap {
    /// Why it is lacking.
    pub kind: GapKind,
    /// The file, unless the gap concerns the whole dump.
    pub file: Option<Text>,
    /// What was lost, in words.
    pub reason: Text,
}

impl Gap {
    pub(crate) fn new(kind: GapKind, file: &str, reason: impl Into<Text>) -> Gap {
        Gap { kind, file: Some(Text::name(file)), reason: reason.into() }
    }

    pub(crate) fn lacking(reason: impl Into<Text>) -> Gap {
        Gap { kind: GapKind::Missing, file: None, reason: reason.into() }
    }

    /// Limits surface as I/O errors, since they are met deep inside readers that we do not own.
    pub(crate) fn from_io(file: &str, error: &io::Error) -> Gap {
        match error.kind() {
            io::ErrorKind::FileTooLarge => Gap::new(GapKind::Refused, file, error.to_string()),
            _ => Gap::new(GapKind::Damaged, file, format!("could not be read to its end: {error}")),
        }
    }
}
