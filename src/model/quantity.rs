//! Kubernetes resource quantities, such as `250m` and `1.5Gi`.

use super::Value;

pub fn parse(value: &Value) -> Option<f64> {
    let text = value.scalar()?;
    let digits = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let suffix = &text[digits.len()..];
    let (letter, base) = suffix.strip_suffix('i').map_or((suffix, 1000f64), |letter| (letter, 1024.0));
    let power = ["n", "u", "m", "", "K", "M", "G", "T", "P", "E"]
        .iter()
        .position(|known| *known == letter.replace('k', "K"))?;
    Some(digits.parse::<f64>().ok()? * base.powi(power as i32 - 3))
}

#[test]
fn suffixes() {
    let of = |text: &str| parse(&Value::Str(text.into()));
    assert_eq!(
        [of("250m"), of("1.5Ki"), of("2k"), of("1e3"), of("lots")],
        [Some(0.25), Some(1536.0), Some(2e3), Some(1e3), None]
    );
}
