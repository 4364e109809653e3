//! `kubopsy show`.

use std::path::PathBuf;

use anyhow::Result;

use super::args::Common;
use super::console::{print_styled, with_progress};
use super::settings::inputs;
use crate::analysis;
use crate::commands::show;
use crate::parse::Side;
use crate::snapshot::Snapshot;

pub fn run(object: &str, paths: &[PathBuf], common: &Common) -> Result<()> {
    let inputs = inputs(paths);
    let (rules, options) = common.resolve(&inputs)?;
    // A pod is read whole enough as it is. Other kinds may be among those that the analysis skips.
    let whole = (!object.to_ascii_lowercase().starts_with("po") && object.contains('/')).then_some(Side::New);
    let cluster = with_progress(&options.progress, || analysis::load(&inputs, &rules, &options, whole))?;
    let snapshot = Snapshot::new(&cluster);
    let report = analysis::conclude(&snapshot, &inputs, &rules, &options)?;
    let id = show::find(object, &options.namespaces, &snapshot)?;
    print_styled(|screen, out| {
        if !common.anonymize {
            return show::write(&id, &snapshot, &report, options.window(), screen, out);
        }
        // Lines are left whole, since a name that is cut or wrapped would not be recognised.
        let mut text = anstream::StripStream::new(Vec::new());
        show::write(
            &id,
            &snapshot,
            &report,
            options.window(),
            crate::render::terminal::Screen { width: 1 << 16, ..screen },
            &mut text,
        )?;
        out.write_all(
            crate::report::Anonymizer::new(&report.identifiers)
                .text(&String::from_utf8_lossy(&text.into_inner()))
                .as_bytes(),
        )
    })
}
