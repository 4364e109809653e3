//! `kubopsy show`.

use std::path::PathBuf;

use anyhow::Result;

use super::args::Show;
use super::console::{print_styled, with_progress};
use super::settings::dump_inputs;
use crate::analysis;
use crate::commands::show;
use crate::read::Focus;
use crate::render::terminal::Screen;
use crate::report::Anonymizer;
use crate::snapshot::Snapshot;

pub fn run(args: &Show) -> Result<()> {
    let (object, paths) = object_and_paths(args);
    let inputs = dump_inputs(&[paths, &args.dump].concat())?;
    let (rules, mut options) = args.common.resolve(&inputs)?;
    // Here -n only says which object is meant. Its causes may lie anywhere.
    let namespaces = std::mem::take(&mut options.namespaces);
    options.makes_no_page = true;
    let fields = show::fields();
    let focus = Focus { fields: &fields, ..Focus::default() };
    let cluster =
        Box::leak(Box::new(with_progress(&options.progress, || analysis::load(&inputs, &rules, &options, focus))?));
    let snapshot = Snapshot::new(cluster);
    let report = analysis::conclude(&snapshot, &inputs, &rules, &options)?;
    let id = show::find_typed(&object, &namespaces, &snapshot)?;
    print_styled(|screen, out| {
        if !args.common.anonymize {
            return out.write_all(show::page(&id, &snapshot, &report, options.window(), screen).as_bytes());
        }
        // Lines are left whole, since a name that is cut or wrapped would not be recognised.
        let page = show::page(&id, &snapshot, &report, options.window(), Screen { width: 1 << 16, ..screen });
        let plain = anstream::adapter::strip_str(&page).to_string();
        out.write_all(Anonymizer::new(&report.identifiers).text(&plain).as_bytes())
    })
}

/// kubectl's users write `describe pod web-0`, where the second word is no path.
fn object_and_paths(args: &Show) -> (String, &[PathBuf]) {
    match args.paths.split_first() {
        Some((name, rest))
            if !args.object.contains('/') && name.as_os_str() != "-" && name.components().count() == 1 =>
        {
            let has_a_dump = !rest.is_empty() || !args.dump.is_empty();
            let is_a_kind = crate::Kind::by_word(&args.object).is_some();
            if is_a_kind && has_a_dump
                || !name.exists() && (has_a_dump || std::env::var_os(super::settings::DUMP_VARIABLE).is_some())
            {
                return (format!("{}/{}", args.object, name.display()), rest);
            }
        }
        _ => {}
    }
    (args.object.clone(), &args.paths)
}
