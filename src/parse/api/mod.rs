//! The API's own formats: YAML and JSON, whole, in fragments or as a diff.

pub mod certificate;
pub mod fragment;
pub mod health_files;
pub mod json;
pub mod long_list;
pub mod patch;
pub mod reindent;
pub mod schema;
pub mod shape;
pub mod yaml;
