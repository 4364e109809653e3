//! Rebuilds YAML that lost all its indentation.
//!
//! Each line could belong to any open map or list whose type allows its key. Every consistent reading is followed, at a
//! cost for what is unusual: a key out of kubectl's order, a missing required field, an unknown one. Where the cheapest
//! readings disagree about a line, it is left out rather than guessed.

use std::collections::HashMap;

use crate::parse::command::is_break;
use crate::parse::lines::filled_lines;
use crate::parse::schema::{self, Holds, TypeId};
use crate::parse::{fragment, yaml};

const UNKNOWN: u32 = 10;
const MISSING: u32 = 3;
/// For a key out of order, and for one that a free map takes from a type that knows it.
const UNUSUAL: u32 = 1;
/// Readings followed at once.
const BEAM: usize = 48;

/// The length of the document that starts here, if it lost its indentation.
pub fn flattened(text: &str) -> Option<usize> {
    let mut opening = filled_lines(text).take(6).map(|line| line.text).take_while(|line| !line.starts_with(' '));
    let nests = |line: &str| {
        ["metadata:", "spec:", "status:", "containerStatuses:", "conditions:", "containers:"].contains(&line)
    };
    opening.find(|line| nests(line))?;
    // Beneath a list's key, the second line of its first item tells.
    opening
        .find(|line| !line.starts_with("- "))
        .and_then(yaml::top_key)
        .filter(|key| !fragment::is_object_key(key) || fragment::is_inner_key(key))?;
    if filled_lines(text).take(30).take_while(|line| !is_break(line.text)).any(|line| line.text.starts_with("  ")) {
        return None;
    }
    let (mut length, mut after_status) = (0, false);
    for line in filled_lines(text) {
        let token = Token::new(line.text);
        let prose = line.start > length
            && token.key.is_none()
            && !token.dash
            && line.text.starts_with(char::is_uppercase)
            && !text[..length].ends_with("\n\n");
        if is_break(line.text)
            || line.text == "---"
            || fragment::snapshot_title(line.text).is_some()
            || after_status && (line.text.starts_with("apiVersion:") || prose)
        {
            break;
        }
        after_status |= line.text == "status:";
        length = line.end;
    }
    Some(length)
}

struct Token<'a> {
    dash: bool,
    key: Option<&'a str>,
    value: &'a str,
}

impl<'a> Token<'a> {
    fn new(line: &'a str) -> Token<'a> {
        let (dash, rest) = line.strip_prefix("- ").map_or((false, line), |rest| (true, rest));
        let (key, value) = rest.split_once(": ").or(rest.strip_suffix(':').map(|key| (key, ""))).unzip();
        let whole_quotes = |key: &str| ['"', '\''].iter().all(|quote| key.matches(*quote).count().is_multiple_of(2));
        let key = key.filter(|key| !key.contains(' ') && whole_quotes(key) && !key.starts_with(['{', '[']));
        Token {
            dash,
            key: key.map(|key| key.trim_matches(['"', '\''])),
            value: value.filter(|_| key.is_some()).unwrap_or(rest).trim(),
        }
    }
}

/// The quote that is still open after this text, given the one that was open before it.
fn open_quote(text: &str, before: Option<char>) -> Option<char> {
    let quote = before.or(text.chars().next().filter(|first| matches!(first, '"' | '\'')))?;
    let unescaped = text.replace("\\\\", "").replace("\\\"", "");
    (unescaped.matches(quote).count() % 2 == usize::from(before.is_none())).then_some(quote)
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Frame<'a> {
    /// The type of the map, or of the list's items; `None` for a list of scalars.
    of: Option<TypeId>,
    list: bool,
    /// The fields seen, as bits.
    seen: u128,
    last: &'a str,
}

impl<'a> Frame<'a> {
    fn new(of: Option<TypeId>, list: bool) -> Frame<'a> {
        Frame { of, list, seen: 0, last: "" }
    }

    fn is(&self, name: &str) -> bool {
        self.of.is_some_and(|of| schema::name(of) == name)
    }

    fn unseen(&self, key: &str) -> Option<usize> {
        let fields = schema::fields(self.of.filter(|_| !self.list)?);
        fields.iter().position(|field| field.name == key).filter(|index| self.seen >> index & 1 == 0)
    }

    fn closing_cost(&self) -> u32 {
        let fields = self.of.filter(|_| !self.list).map_or(&[][..], schema::fields);
        fields.iter().enumerate().filter(|(index, field)| field.required && self.seen >> index & 1 == 0).count() as u32
            * MISSING
    }
}

type Stack<'a> = Vec<Frame<'a>>;

/// Every way to read a token: the stack after it, the cost, and the depth of the line, unless it is left out.
fn moves<'a>(stack: &Stack<'a>, token: &Token<'a>) -> Vec<(Stack<'a>, u32, Option<usize>)> {
    let mut found = vec![(stack.clone(), UNKNOWN, None)];
    for (depth, frame) in stack.iter().enumerate() {
        let closing: u32 = stack[depth + 1..].iter().map(Frame::closing_cost).sum();
        let mut next = stack[..=depth].to_vec();
        let known_above = |key| stack[..depth].iter().any(|above| above.unseen(key).is_some());
        if frame.is("Any") {
            found.push((next, token.key.is_some_and(known_above).into(), None));
            continue;
        }
        if token.dash != frame.list || frame.of.is_none() != token.key.is_none() && frame.of.is_some() {
            continue;
        }
        let Some(key) = token.key.filter(|_| frame.of.is_some()) else {
            found.push((next, closing + u32::from(token.key.is_some()) * MISSING, Some(depth)));
            continue;
        };
        next.extend(token.dash.then(|| Frame::new(frame.of, false)));
        let Some(map) = next.last_mut() else { continue };
        let mut cost = closing + u32::from(key < map.last) * UNUSUAL;
        let holds = match map.unseen(key) {
            Some(index) => {
                map.seen |= 1 << index;
                map.of.map_or(Holds::Scalar, |of| schema::fields(of)[index].holds)
            }
            None if map.is("Free") && !token.value.is_empty() && key != map.last => {
                cost += u32::from(known_above(key)) * UNUSUAL;
                Holds::Scalar
            }
            None => continue,
        };
        map.last = key;
        next.extend(match holds {
            _ if !token.value.is_empty() => None,
            Holds::Scalar => None,
            Holds::Scalars => Some(Frame::new(None, true)),
            Holds::Map(of) => Some(Frame::new(Some(of), false)),
            Holds::List(of) => Some(Frame::new(Some(of), true)),
        });
        found.push((next, cost, Some(depth)));
    }
    if token.value.is_empty() {
        found.push(([&stack[..], &[Frame::new(Some(schema::id("Any")), false)]].concat(), UNKNOWN - 1, None));
    }
    found
}

struct Reading<'a> {
    stack: Stack<'a>,
    cost: u32,
    /// The readings of the line before from which this one follows at its cost, each with the depth that it gives the line.
    from: Vec<(usize, Option<usize>)>,
}

/// For each token, its depth, `Ok(None)` to leave it out, or `Err` where the best readings disagree.
fn depths(tokens: &[Token], root: TypeId) -> Vec<Result<Option<usize>, ()>> {
    let mut layer = vec![Reading { stack: vec![Frame::new(Some(root), false)], cost: 0, from: Vec::new() }];
    let mut history = Vec::new();
    for token in tokens {
        let (mut next, mut positions) = (Vec::<Reading>::new(), HashMap::new());
        for (index, reading) in layer.iter().enumerate() {
            for (stack, cost, depth) in moves(&reading.stack, token).into_iter().filter(|(stack, ..)| stack.len() < 24)
            {
                let cost = reading.cost + cost;
                let position = *positions.entry(stack.clone()).or_insert(next.len());
                match next.get_mut(position) {
                    None => next.push(Reading { stack, cost, from: vec![(index, depth)] }),
                    Some(known) if cost < known.cost => (known.cost, known.from) = (cost, vec![(index, depth)]),
                    Some(known) if cost == known.cost => known.from.push((index, depth)),
                    Some(_) => {}
                }
            }
        }
        next.sort_by_key(|reading| reading.cost);
        let cheapest = next.first().map_or(0, |reading| reading.cost);
        next.truncate(next.partition_point(|reading| reading.cost < cheapest + UNKNOWN).min(BEAM));
        history.push(next.iter_mut().map(|reading| std::mem::take(&mut reading.from)).collect::<Vec<_>>());
        layer = next;
    }
    let total = |reading: &Reading| reading.cost + reading.stack.iter().map(Frame::closing_cost).sum::<u32>();
    let cheapest = layer.iter().map(total).min();
    let mut best: Vec<usize> = (0..layer.len()).filter(|index| Some(total(&layer[*index])) == cheapest).collect();
    let mut depths = Vec::new();
    for readings in history.iter().rev() {
        let (mut earlier, choices): (Vec<usize>, Vec<Option<usize>>) =
            best.iter().flat_map(|index| readings[*index].iter().copied()).unzip();
        depths.push(choices.first().copied().filter(|first| choices.iter().all(|other| other == first)).ok_or(()));
        earlier.sort_unstable();
        earlier.dedup();
        best = earlier;
    }
    depths.reverse();
    depths
}

pub struct Rebuilt {
    /// With as many lines as before.
    pub text: String,
    ambiguous: usize,
}

impl Rebuilt {
    pub fn note(&self) -> String {
        let left = format!(
            "; {} could belong in more than one place and stayed unknown",
            crate::model::plural(self.ambiguous, "field")
        );
        format!(
            "the indentation was lost, and was rebuilt from the Kubernetes schema{}",
            if self.ambiguous > 0 { &left } else { "" }
        )
    }
}

pub fn rebuild(text: &str) -> Rebuilt {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    // Each token, with the lines on which its value goes on.
    let (mut tokens, mut owners, mut quote) = (Vec::new(), Vec::new(), None);
    for line in &lines {
        let token = Token::new(line);
        let managed = quote.is_none()
            && ["f:", "k:{", "v:", ".:", "'f:", "'k:", "#"].iter().any(|prefix| line.starts_with(prefix));
        let starts = quote.is_none() && (token.dash || token.key.is_some());
        quote =
            if starts || quote.is_some() { open_quote(if starts { token.value } else { line }, quote) } else { None };
        tokens.extend((starts && !managed).then_some(token));
        owners.push(tokens.len().checked_sub(1).filter(|_| !line.is_empty() && !managed).map(|owner| (owner, starts)));
    }
    let whole = tokens.first().and_then(|token| token.key).is_some_and(|key| schema::has_field("Object", key));
    let depths = depths(&tokens, schema::id(if whole { "Object" } else { "Fragment" }));
    let mut rebuilt = Rebuilt { text: String::new(), ambiguous: depths.iter().filter(|depth| depth.is_err()).count() };
    // What lies beneath a line that was left out has no parent.
    let (mut deepest, mut kept) = (0, None);
    for (line, owner) in lines.iter().zip(owners) {
        if let Some((owner, true)) = owner {
            kept = depths[owner].ok().flatten().filter(|depth| *depth <= deepest);
            let token = &tokens[owner];
            deepest =
                kept.map_or(deepest, |depth| depth + usize::from(token.dash) + usize::from(token.value.is_empty()));
        }
        if let Some((depth, (_, starts))) = kept.zip(owner) {
            rebuilt.text.extend(std::iter::repeat_n("  ", depth + if starts { 0 } else { 3 }));
            rebuilt.text.push_str(line);
        }
        rebuilt.text.push('\n');
    }
    rebuilt
}
