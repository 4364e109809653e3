//! Plain data that every stage shares.

mod event;
mod evidence;
mod file_row;
mod gap;
mod key;
mod kind;
mod labels;
mod limits;
mod log;
mod object;
pub mod quantity;
pub mod redact;
pub mod secrets;
pub mod selector;
mod severity;
mod sharing;
mod text;
mod time;
mod usage;
mod value;
mod when;

pub use event::Event;
pub use evidence::{Citation, Evidence, File, Source};
pub use file_row::{FileRow, ReadAs};
pub use gap::{Gap, GapKind};
pub use key::Key;
pub use kind::{Kind, Kinds};
pub use labels::LabelIndex;
pub use limits::Limits;
pub use log::{Extent, LogOwner, Run, Voice};
pub use object::{Condition, Form, Listing, Object, Ref, SecretValue, UNKNOWN_KIND, UNNAMED, Unit};
pub use severity::{Confidence, Severity, State};
pub use text::{Masked, Text};
pub use time::{Stamp, Time, format_age, format_age_as_kubectl, parse_age};
pub use usage::{Resource, Usage};
pub use value::Value;
pub use when::When;

/// "1 pod", "2 pods".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
