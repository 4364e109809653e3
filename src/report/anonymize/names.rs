//! The names and ids that the dump itself gives for its cluster and its nodes, whole or clipped.

use std::collections::{BTreeMap, BTreeSet};

use aho_corasick::{AhoCorasick, MatchKind};

use super::stand_ins::{Sort, StandIns};
use super::{Identifiers, cloud};
use crate::mask::words::{self, is_among};

/// Words for a machine's part in any cluster. A name made of nothing else identifies nobody.
const ROLES: &str = "cluster master worker node control plane controlplane controller server agent infra compute \
    bootstrap primary secondary main default local localhost localdomain host kubernetes kube openshift prod \
    production staging test dev unnamed";
/// A shorter start of a node's name is shared with too many other words.
const SHORTEST_CLIP: usize = 10;
/// Shorter ids and project names are words, or placeholders.
const SHORTEST_ID: usize = 6;

pub struct Names {
    whole: AhoCorasick,
    /// The stand-in for each pattern of `whole`.
    stand_ins: Vec<String>,
    /// The patterns from this one on are names that have lost their start.
    whole_count: usize,
    /// The first bytes of each node's name.
    starts: AhoCorasick,
    /// Each node's name without its domain, and its stand-in.
    nodes: BTreeMap<String, String>,
    namespaces: Vec<String>,
}

impl Names {
    pub fn new(identifiers: &Identifiers, stand_ins: &mut StandIns) -> Names {
        let namespaces: Vec<String> = identifiers.namespaces.iter().map(|name| name.to_string()).collect();
        let vocabulary: BTreeSet<&str> = namespaces.iter().flat_map(|name| name.split('-')).collect();
        let is_ordinary = |name: &str| {
            let is_word = name.bytes().all(|byte| byte.is_ascii_alphabetic());
            name.split(['-', '.']).all(|word| is_among(word, ROLES)) || is_word && vocabulary.contains(name)
        };
        let (mut whole, mut nodes) = (BTreeMap::new(), BTreeMap::new());
        for name in identifiers.nodes.iter().filter(|name| !is_ordinary(name)) {
            let stand_in = stand_ins.of(Sort::Node, name);
            let short = name.split('.').next().unwrap_or_default();
            // The first part of an address is no name.
            if !is_ordinary(short) && short.parse::<u8>().is_err() {
                whole.entry(short.to_owned()).or_insert(stand_in.clone());
                nodes.insert(short.to_owned(), stand_in.clone());
            }
            whole.insert(name.to_string(), stand_in);
        }
        let mut others: Vec<(Sort, &str)> = Vec::new();
        for (sort, names) in [
            (Sort::Cluster, &identifiers.clusters),
            (Sort::Domain, &identifiers.domains),
            (Sort::Uuid, &identifiers.ids),
            (Sort::Project, &identifiers.projects),
        ] {
            others.extend(names.iter().map(|name| (sort, name.as_str())));
        }
        for provider in &identifiers.providers {
            others.extend(cloud::find(provider));
            // Most providers end it with the machine's own id, which has no shape to be known by.
            let machine = provider.rsplit('/').next().unwrap_or_default();
            if !machine.starts_with("i-") && machine.contains(|digit: char| digit.is_ascii_digit()) {
                others.push((Sort::Resource, machine));
            }
        }
        for (sort, name) in others {
            if (name.len() >= SHORTEST_ID || sort == Sort::Cluster) && !is_ordinary(name) && !whole.contains_key(name) {
                whole.insert(name.to_owned(), stand_ins.of(sort, name));
            }
        }
        whole.remove("");
        let tails = tails_of(&whole);
        let whole_count = whole.len();
        let starts: BTreeSet<&str> = nodes.keys().filter_map(|name| name.get(..SHORTEST_CLIP)).collect();
        let mut builder = AhoCorasick::builder();
        builder.match_kind(MatchKind::LeftmostLongest);
        Names {
            starts: builder.build(starts).expect("names are short"),
            whole: builder
                .ascii_case_insensitive(true)
                .build(whole.keys().chain(tails.keys()))
                .expect("names are short"),
            stand_ins: whole.into_values().chain(tails.into_values()).collect(),
            whole_count,
            nodes,
            namespaces,
        }
    }

    pub fn replace_whole(&self, text: &str) -> String {
        let (mut replaced, mut from, mut at) = (String::with_capacity(text.len()), 0, 0);
        while let Some(found) = self.whole.find(aho_corasick::Input::new(text).range(at..)) {
            // A node called `zeus` must not rewrite `zeusdb`, nor `worker-1` rewrite `worker-10`.
            let is_tail = found.pattern().as_usize() >= self.whole_count;
            let is_joined = is_tail && text[..found.start()].ends_with(['-', '.', '/', '_']);
            if starts_word(text, found.start()) && !is_joined && !text[found.end()..].starts_with(char::is_alphanumeric)
            {
                replaced.push_str(&text[from..found.start()]);
                replaced.push_str(&self.stand_ins[found.pattern()]);
                (from, at) = (found.end(), found.end());
            } else {
                at = found.start() + 1;
            }
        }
        replaced + &text[from..]
    }

    /// Replaces the start of a node's name. Kubernetes clips a name to fit a pod's or a label's, and the machine sets
    /// and the nodes that have gone share their start with those that are left.
    pub fn replace_clipped(&self, text: &str, stand_ins: &mut StandIns) -> String {
        let (mut replaced, mut from) = (String::with_capacity(text.len()), 0);
        for found in self.starts.find_iter(text) {
            if found.start() < from || !starts_word(text, found.start()) {
                continue;
            }
            let Some(clip) = self.clip(&text[found.start()..]) else { continue };
            let mut sharers = self.nodes.range(clip.to_owned()..).take_while(|(name, _)| name.starts_with(clip));
            let is_cut_in_word = !text[found.start() + clip.len()..].starts_with('-');
            replaced.push_str(&text[from..found.start()]);
            match (sharers.next(), sharers.next()) {
                (Some((_, only)), None) if is_cut_in_word => replaced.push_str(only),
                _ => replaced.push_str(&stand_ins.of(Sort::Pool, clip)),
            }
            from = found.start() + clip.len();
        }
        replaced + &text[from..]
    }

    /// The longest start of this text that starts a node's name too, in whole words of the text.
    fn clip<'t>(&self, text: &'t str) -> Option<&'t str> {
        let length = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'-').count();
        let word = text[..length].to_owned();
        // The names that share most with it are its neighbours in order.
        let neighbours = [self.nodes.range(..word.clone()).next_back(), self.nodes.range(word.clone()..).next()];
        let shared_with = |name: &str| name.bytes().zip(word.bytes()).take_while(|(a, b)| a == b).count();
        let shared = neighbours.into_iter().flatten().map(|(name, _)| shared_with(name)).max()?;
        let mut clip = &text[..shared];
        if text[shared..].starts_with(char::is_alphanumeric) {
            clip = clip.rsplit_once('-')?.0;
        }
        let clip = clip.trim_end_matches('-');
        let is_ordinary = clip.split('-').all(|word| is_among(word, ROLES))
            || clip.bytes().all(|byte| byte.is_ascii_alphabetic())
            || self.namespaces.iter().any(|namespace| namespace.contains(clip));
        (clip.len() >= SHORTEST_CLIP && !is_ordinary).then_some(clip)
    }
}

/// The names without their first letters. The kubelet keeps the end of a container's last words, and cuts anywhere.
fn tails_of(names: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let mut tails = BTreeMap::new();
    for (name, stand_in) in names {
        // Less than half of a name, or only its words, no longer tells which it was.
        for start in 1..name.len() / 2 {
            let Some(tail) = name.get(start..) else { continue };
            if tail.len() >= SHORTEST_CLIP && !words::is_plain(tail) && !names.contains_key(tail) {
                tails.entry(tail.to_owned()).or_insert_with(|| stand_in.clone());
            }
        }
    }
    tails
}

/// Whether a word starts here. In escaped text one starts after `\n` or `%2F` too.
fn starts_word(text: &str, at: usize) -> bool {
    match &text.as_bytes()[..at] {
        [.., b'\\', b'n' | b't'] | [.., b'%', _, _] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    }
}

#[cfg(test)]
mod tests {
    use super::super::Anonymizer;
    use super::*;

    fn anonymized(nodes: &[&str], text: &str) -> String {
        let identifiers = Identifiers {
            nodes: nodes.iter().map(|name| (*name).into()).collect(),
            namespaces: ["storage-system".into()].into(),
            ..Identifiers::default()
        };
        Anonymizer::new(&identifiers).text(text)
    }

    #[test]
    fn ordinary_words_stay_even_if_a_node_is_so_named() {
        let nodes = ["cluster", "master.acme.com", "storage", "zeus"];
        assert_eq!(
            anonymized(&nodes, "the cluster's master master.acme.com lost storage on zeus"),
            "the cluster's master node-1 lost storage on node-2"
        );
    }

    #[test]
    fn a_clipped_name_is_replaced() {
        let nodes = ["acme-live-blue-k2x9q", "acme-live-green-7hh4t"];
        assert_eq!(anonymized(&nodes, "guard-acme-live-green-7h"), "guard-node-2");
        assert_eq!(anonymized(&nodes, "log: me-live-blue-k2x9q: EOF"), "log: node-1: EOF");
        assert_eq!(anonymized(&nodes, "acme-live-blue-zzzzz left"), "pool-1-zzzzz left");
    }
}
