//! What any match of a regex must contain. The build script uses this file too.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{
    Class, ClassBytes, ClassBytesRange, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Repetition,
};

/// The shortest literal that the prefilter can find.
pub const SHORTEST: usize = 7;
/// The most strings into which one stretch of a regex is multiplied out.
const MOST: usize = 16;
/// Errors that healthy clusters log by the thousand. Any other literal of a regex is a better one to look for.
const COMMON: &str = " dial tcp version connect to : connect: connection refused: i/o timeout: no such file or directory: failed to list * not found: \
    context deadline exceeded: failed to watch *: the server could not find the requested resource\" not found in \
    failed to connect to\" is not ready\" is not available unexpected ': no such file feature gate: unauthorized lookup ";

/// Classes and word boundaries are ASCII unless the pattern asks for more: the Unicode ones are hundreds of times slower.
pub fn is_unicode(pattern: &str) -> bool {
    !pattern.is_ascii() || ["\\p", "\\P", "\\u", "\\U", "\\x{"].iter().any(|escape| pattern.contains(escape))
}

pub fn parse(pattern: &str) -> Result<Hir, Box<regex_syntax::Error>> {
    ParserBuilder::new().unicode(is_unicode(pattern)).utf8(false).build().parse(pattern).map_err(Box::new)
}

/// Strings in ASCII lower case, one of which is in every match; `None` if there are none long enough.
pub fn required(regex: &Hir) -> Option<Vec<String>> {
    required_of_any_length(regex).filter(|set| set.iter().all(|literal| literal.len() >= SHORTEST))
}

pub fn required_of_any_length(regex: &Hir) -> Option<Vec<String>> {
    literals(regex).best()
}

type Set = Vec<String>;

enum Literals {
    /// Every match is one of these.
    Exact(Set),
    /// Every match contains one of these.
    Inside(Option<Set>),
}

impl Literals {
    fn best(self) -> Option<Set> {
        match self {
            Literals::Exact(set) => Some(set),
            Literals::Inside(set) => set,
        }
    }
}

fn exact(strings: impl IntoIterator<Item = String>) -> Literals {
    let mut set: Set = strings.into_iter().map(|string| string.to_ascii_lowercase()).collect();
    set.sort();
    set.dedup();
    if set.len() <= MOST { Literals::Exact(set) } else { Literals::Inside(Some(set)) }
}

fn literals(regex: &Hir) -> Literals {
    let few = |letters: Vec<char>| {
        if (1..=4).contains(&letters.len()) {
            exact(letters.into_iter().map(String::from))
        } else {
            Literals::Inside(None)
        }
    };
    match regex.kind() {
        HirKind::Empty | HirKind::Look(_) => exact([String::new()]),
        HirKind::Literal(literal) => {
            String::from_utf8(literal.0.to_vec()).map_or(Literals::Inside(None), |text| exact([text]))
        }
        HirKind::Class(Class::Unicode(class)) => {
            few(class.iter().flat_map(|range| range.start()..=range.end()).take(5).collect())
        }
        HirKind::Class(Class::Bytes(class)) if class.is_ascii() => {
            few(class.iter().flat_map(|range| range.start()..=range.end()).take(5).map(char::from).collect())
        }
        HirKind::Class(_) => Literals::Inside(None),
        HirKind::Capture(capture) => literals(&capture.sub),
        HirKind::Repetition(repetition) => match (repetition.min, repetition.max, literals(&repetition.sub)) {
            (0, Some(1), Literals::Exact(set)) => exact(set.into_iter().chain([String::new()])),
            (0, ..) => Literals::Inside(None),
            (.., inner) => Literals::Inside(inner.best()),
        },
        HirKind::Alternation(branches) => {
            let branches: Vec<Literals> = branches.iter().map(literals).collect();
            let all_exact = branches.iter().all(|branch| matches!(branch, Literals::Exact(_)));
            let union =
                branches.into_iter().map(Literals::best).collect::<Option<Vec<Set>>>().map(|sets| exact(sets.concat()));
            union.map_or(Literals::Inside(None), |union| if all_exact { union } else { Literals::Inside(union.best()) })
        }
        HirKind::Concat(parts) => concatenation(parts),
    }
}

fn concatenation(parts: &[Hir]) -> Literals {
    // The parser moves what alternatives share in front of them, which would cut their literals in two.
    if let [shared @ .., last] = parts
        && let HirKind::Alternation(branches) = last.kind()
        && shared.iter().all(|part| matches!(part.kind(), HirKind::Literal(_) | HirKind::Class(_)))
        && !matches!(literals(last), Literals::Exact(_))
    {
        let whole = branches
            .iter()
            .map(|branch| literals(&Hir::concat([shared, std::slice::from_ref(branch)].concat())).best());
        return Literals::Inside(whole.collect::<Option<Vec<Set>>>().and_then(|sets| exact(sets.concat()).best()));
    }
    let (mut run, mut finished) = (vec![String::new()], Vec::new());
    for part in parts {
        match literals(part) {
            Literals::Exact(set) if set.len() == 1 => run.iter_mut().for_each(|start| start.push_str(&set[0])),
            Literals::Exact(set) if run.len() * set.len() <= MOST => {
                run = run.iter().flat_map(|start| set.iter().map(move |end| format!("{start}{end}"))).collect();
            }
            Literals::Exact(set) => finished.push(std::mem::replace(&mut run, set)),
            Literals::Inside(set) => {
                finished.extend([std::mem::replace(&mut run, vec![String::new()])].into_iter().chain(set))
            }
        }
    }
    if finished.is_empty() {
        return exact(run);
    }
    let worth = |literal: &String| {
        literal.len().min(32) + if literal.len() < SHORTEST || COMMON.contains(literal.as_str()) { 0 } else { 32 }
    };
    let shortest = |set: &Set| set.iter().map(worth).min().unwrap_or(0);
    Literals::Inside(finished.into_iter().chain([run]).max_by_key(|set| (shortest(set), usize::MAX - set.len())))
}

/// A regex that matches at least wherever this one does, has no anchors or word boundaries, and stays within a line.
/// It can be run over a whole block of a log.
pub fn relaxed(regex: &Hir) -> Hir {
    match regex.kind() {
        HirKind::Look(_) => Hir::empty(),
        HirKind::Class(Class::Unicode(class)) => {
            let mut class = class.clone();
            class.difference(&ClassUnicode::new([ClassUnicodeRange::new('\n', '\n')]));
            Hir::class(Class::Unicode(class))
        }
        HirKind::Class(Class::Bytes(class)) => {
            let mut class = class.clone();
            class.difference(&ClassBytes::new([ClassBytesRange::new(b'\n', b'\n')]));
            Hir::class(Class::Bytes(class))
        }
        HirKind::Capture(capture) => relaxed(&capture.sub),
        HirKind::Repetition(repetition) => {
            Hir::repetition(Repetition { sub: Box::new(relaxed(&repetition.sub)), ..*repetition })
        }
        HirKind::Concat(parts) => Hir::concat(parts.iter().map(relaxed).collect()),
        HirKind::Alternation(branches) => Hir::alternation(branches.iter().map(relaxed).collect()),
        HirKind::Empty | HirKind::Literal(_) => regex.clone(),
    }
}
