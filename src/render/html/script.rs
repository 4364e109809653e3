//! The report's script. Its modules become one, because the page may load nothing.

/// Each comes after those that it imports.
const MODULES: [&str; 8] = [
    include_str!("../../../reports/templates/page.js"),
    include_str!("../../../reports/templates/script/data.js"),
    include_str!("../../../reports/templates/script/listing.js"),
    include_str!("../../../reports/templates/script/columns.js"),
    include_str!("../../../reports/templates/script/lookup.js"),
    include_str!("../../../reports/templates/script/object.js"),
    include_str!("../../../reports/templates/script/stretch.js"),
    include_str!("../../../reports/templates/script/main.js"),
];

/// The modules then share one scope. So an import must fit on one line, and no two may declare the same name.
pub fn joined() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ") && !line.starts_with("/** @import ")).collect()
}
