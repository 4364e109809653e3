//! The scales on which findings and incidents are judged.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How much an incident matters.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing; nothing is broken.
    #[serde(alias = "Info", alias = "INFO")]
    Info,
    /// Something is at risk, or partly broken.
    #[serde(alias = "Warning", alias = "WARNING")]
    Warning,
    /// A workload is broken.
    #[serde(alias = "Error", alias = "ERROR")]
    Error,
    /// A node or the control plane is broken.
    #[serde(alias = "Critical", alias = "CRITICAL")]
    Critical,
}

impl Severity {
    /// The name used in rules and reports.
    pub fn name(self) -> &'static str {
        ["info", "warning", "error", "critical"][self as usize]
    }
}

/// Whether a fault held at the capture time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// It was over.
    Recovered,
    /// It still held.
    Active,
}

/// How firmly the evidence supports a cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    /// A guess, and worded as one.
    Low,
    /// Inferred from facts that agree.
    Medium,
    /// The dump says so.
    #[default]
    High,
}
