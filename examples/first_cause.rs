//! Prints the first cause in a dump: `cargo run --example first_cause -- examples/shop`.

use kubopsy::{Input, Options, RuleSet};

fn main() -> Result<(), kubopsy::Error> {
    let inputs: Vec<Input> = std::env::args_os().skip(1).map(|path| Input::Path(path.into())).collect();
    let report = kubopsy::analyze(&inputs, &RuleSet::builtin(), &Options::default())?;
    match report.incidents.first() {
        Some(incident) => println!("{}: {}", incident.subject, incident.title),
        None => println!("no incidents in {} pods", report.summary.pods),
    }
    Ok(())
}
