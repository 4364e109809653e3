//! Finds the name that someone meant.

/// More names than this are not listed.
const LISTED: usize = 40;

/// "`x` is unknown", with the nearest name or all of them.
pub fn unknown<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.collect();
    match known.iter().map(|other| (distance(name, other), other)).min() {
        Some((distance, _)) if distance > name.len() / 2 && known.len() > LISTED => format!("`{name}` is unknown"),
        Some((distance, nearest)) if distance <= 2 || known.len() > LISTED => {
            format!("`{name}` is unknown; did you mean `{nearest}`?")
        }
        _ => format!("`{name}` is unknown; use one of: {}", known.join(", ")),
    }
}

/// The name of which this one looks like a slip, where it could as well be a right name that is not among these.
/// Short names are too often one letter apart by chance, as `Role` and `Rule` are.
pub fn slip_of<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = match name.len() {
        0..5 => 0,
        5..9 => 1,
        _ => 2,
    };
    let (distance, nearest) = known.map(|other| (distance(name, other), other)).min()?;
    (distance <= allowed).then_some(nearest)
}

fn distance(one: &str, other: &str) -> usize {
    strsim::damerau_levenshtein(&one.to_lowercase(), &other.to_lowercase())
}

#[test]
fn only_a_long_name_may_slip_far() {
    assert_eq!(slip_of("contianers", ["containers", "volumes"].into_iter()), Some("containers"));
    assert_eq!(slip_of("Rule", ["Role"].into_iter()), None);
    assert_eq!(slip_of("hostIPC", ["hostPID"].into_iter()), None);
}
