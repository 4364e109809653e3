//! Where something was read, and what it said.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Text, Time};

/// One file of a dump, perhaps inside an archive.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct File {
    /// The path as the user would write it; `a.tar.gz!b/c.log` for a member of an archive.
    pub path: String,
    /// How much of `path` the user gave: the folders above the dump.
    pub root: usize,
    /// Which of the user's inputs holds it.
    pub input: usize,
}

impl File {
    /// A file with nothing above it.
    #[cfg(any(test, fuzzing))]
    pub fn alone(path: &str) -> File {
        File { path: path.to_owned(), root: 0, input: 0 }
    }

    pub fn is_named_as_objects(&self) -> bool {
        let suffix = self.name().rsplit('.').next().unwrap_or_default();
        ["yaml", "yml", "json"].iter().any(|known| known.eq_ignore_ascii_case(suffix))
    }

    /// All of the path but the name, with the separator.
    pub fn folder(&self) -> &str {
        &self.path[..self.path.len() - self.name().len()]
    }

    pub fn name(&self) -> &str {
        &self.path[memchr::memrchr2(b'/', b'!', self.path.as_bytes()).map_or(0, |separator| separator + 1)..]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    pub file: Arc<File>,
    pub line: usize,
}

impl Source {
    /// The dump's own words, which stand at this line.
    pub fn quote(&self, time: Option<Time>, text: impl Into<Text>) -> Evidence {
        self.citation().quote(time, text)
    }

    pub fn citation(&self) -> Citation {
        Citation { file: Text::name(&self.file.path), line: self.line }
    }

    /// What the fields at this line amount to, in our words.
    pub fn paraphrase(&self, time: Option<Time>, text: impl Into<Text>) -> Evidence {
        self.citation().paraphrase(time, text)
    }
}

/// A file and a line, as evidence gives them.
#[derive(Clone, Debug)]
pub struct Citation {
    pub file: Text,
    pub line: usize,
}

impl Citation {
    fn quote(&self, time: Option<Time>, text: impl Into<Text>) -> Evidence {
        Evidence {
            file: self.file.clone(),
            line: self.line,
            time,
            text: text.into(),
            quoted: true,
            matched: None,
            note: None,
            before: Vec::new(),
            after: Vec::new(),
        }
    }

    /// What the fields at this line amount to, in our words.
    pub fn paraphrase(&self, time: Option<Time>, text: impl Into<Text>) -> Evidence {
        Evidence { quoted: false, ..self.quote(time, text) }
    }
}

/// What a line of the dump says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Evidence {
    /// The file; a member of an archive is written `a.tar.gz!b/c.log`.
    pub file: Text,
    /// From 1: the line that says it, in a log or within an object.
    pub line: usize,
    /// When it was written, if the dump tells.
    pub time: Option<Time>,
    /// What it says.
    pub text: Text,
    /// Whether `text` is the dump's own words. If not, it sums up the fields at that line.
    #[serde(default)]
    pub quoted: bool,
    /// The part of `text` that a rule matched.
    #[serde(rename = "match", default, skip_serializing_if = "Option::is_none")]
    pub matched: Option<Text>,
    /// A remark of ours on it, such as its age where the dump gives no time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<Text>,
    /// The log lines just before it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub before: Vec<Text>,
    /// The log lines just after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<Text>,
}

impl Evidence {
    pub(crate) fn citation(&self) -> Citation {
        Citation { file: self.file.clone(), line: self.line }
    }
}
