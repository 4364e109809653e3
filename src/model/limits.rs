//! Bounds on what one file may cost. Each is far above what real bundles need.

use std::io;

/// Past any of these, a file is refused as a gap and the rest of the dump is analysed.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Most that compressed data may expand, as a ratio, beyond its first 64 MiB
    #[arg(long, value_name = "RATIO", default_value_t = DEFAULT.max_expansion, hide_short_help = true)]
    pub max_expansion: u64,
    /// Most layers of archives and compression around a file
    #[arg(long, value_name = "N", default_value_t = DEFAULT.max_nesting, hide_short_help = true)]
    pub max_nesting: usize,
    /// Most levels of nesting in a YAML or JSON document, up to 120
    #[arg(long, value_name = "N", default_value_t = DEFAULT.max_depth, hide_short_help = true,
        value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=120))]
    pub max_depth: usize,
    /// Largest document or table, or zip inside another archive, in MiB; logs have no limit
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT.max_document, hide_short_help = true)]
    pub max_document: usize,
    /// Most nodes that the aliases of a YAML document may stand for
    #[arg(long, value_name = "N", default_value_t = DEFAULT.max_aliases, hide_short_help = true)]
    pub max_aliases: u64,
    /// Longest log line, in MiB
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT.max_line, hide_short_help = true)]
    pub max_line: usize,
}

const DEFAULT: Limits = Limits {
    max_expansion: 1000,
    max_nesting: 8,
    max_depth: 100,
    max_document: 4096,
    max_aliases: 100_000,
    max_line: 16,
};

impl Default for Limits {
    fn default() -> Limits {
        DEFAULT
    }
}

impl Limits {
    /// The error for passing a limit. It names the flag that raises it.
    pub(crate) fn passed(what: String, flag: &str) -> io::Error {
        io::Error::new(io::ErrorKind::FileTooLarge, format!("{what}; the limit is set by --{flag}"))
    }

    pub(crate) fn check_document(&self, bytes: usize) -> io::Result<()> {
        if bytes > self.max_document.saturating_mul(1 << 20) {
            return Err(Limits::passed(format!("larger than {} MiB", self.max_document), "max-document"));
        }
        Ok(())
    }

    pub(crate) fn too_deep(&self) -> io::Error {
        Limits::passed(format!("nested more than {} levels deep", self.max_depth), "max-depth")
    }
}
