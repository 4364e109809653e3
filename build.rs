//! Embeds `rules/` as lines of JSON, with each regex's required literals, so that start-up parses no YAML or regex.

#[path = "src/rules/literals.rs"]
#[allow(dead_code)]
mod literals;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let mut files = fs::read_dir("rules")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.sort();
    let mut embedded = Vec::new();
    for path in files {
        let named = |error: &dyn Error| format!("{}: {error}", path.display());
        let file: Value = serde_yaml::from_str(&fs::read_to_string(&path)?).map_err(|error| named(&error))?;
        for rule in file["rules"].as_array().into_iter().flatten() {
            let steps = rule["sequence"]["steps"].as_array().into_iter().flatten();
            let mut required = Vec::new();
            for regex in steps.chain([&rule["match"]]).filter_map(|pattern| pattern["regex"].as_str()) {
                required.push(literals::required(&literals::parse(regex).map_err(|error| named(&error))?));
            }
            embedded.push(json!([path.file_name().and_then(|name| name.to_str()), rule, required]).to_string());
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("rules.json"), embedded.join("\n"))?)
}
