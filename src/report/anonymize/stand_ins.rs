//! Hands out stand-ins, and remembers them.

use std::net::Ipv4Addr;

use foldhash::HashMap;

/// The first address of a block that is reserved and never routed.
const RESERVED_V4: u32 = 0xf000_0000;

/// What sort of thing is replaced. A stand-in looks like its sort, so that a message still reads as it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Node,
    /// The start that several nodes' names share.
    Pool,
    Cluster,
    Domain,
    Host,
    /// An address written with dashes, within a name.
    DashedAddress,
    V4,
    V6,
    Uuid,
    Account,
    Project,
    /// An instance, a volume or a network at a cloud provider.
    Resource,
}

#[derive(Default)]
pub struct StandIns {
    given: HashMap<String, String>,
    counts: HashMap<Sort, u32>,
}

impl StandIns {
    /// The stand-in for this, whatever its case.
    pub fn of(&mut self, sort: Sort, original: &str) -> String {
        let count = self.counts.entry(sort).or_default();
        let stand_in = self.given.entry(original.to_ascii_lowercase()).or_insert_with(|| {
            *count += 1;
            match sort {
                Sort::Node => format!("node-{count}"),
                Sort::Pool => format!("pool-{count}"),
                Sort::Cluster => format!("cluster-{count}"),
                Sort::Domain => format!("domain-{count}.invalid"),
                Sort::Host => format!("host-{count}.invalid"),
                Sort::DashedAddress => format!("address-{count}"),
                Sort::V4 => Ipv4Addr::from(RESERVED_V4 + *count).to_string(),
                Sort::V6 => format!("2001:db8::{count:x}"),
                Sort::Uuid => format!("00000000-0000-0000-0000-{count:012}"),
                Sort::Account => format!("{count:012}"),
                Sort::Project => format!("project-{count}"),
                Sort::Resource => format!("resource-{count}"),
            }
        });
        stand_in.clone()
    }

    /// The stand-in that this has already been given.
    pub fn known(&self, original: &str) -> Option<&str> {
        self.given.get(&original.to_ascii_lowercase()).map(String::as_str)
    }
}
