//! Kubernetes resource quantities, such as `250m` and `1.5Gi`.

use super::Value;

pub fn parse(value: &Value) -> Option<f64> {
    let text = value.scalar()?;
    let digits = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let suffix = &text[digits.len()..];
    let (letter, base) = match suffix.strip_suffix('i') {
        Some(letter) => (letter, 1024f64),
        None => (suffix, 1000f64),
    };
    let power = match letter {
        "n" => -3,
        "u" => -2,
        "m" => -1,
        "" => 0,
        "k" | "K" => 1,
        "M" => 2,
        "G" => 3,
        "T" => 4,
        "P" => 5,
        "E" => 6,
        _ => return None,
    };
    Some(digits.parse::<f64>().ok()? * base.powi(power))
}

/// An amount of a resource as people write it. The API stores `1.1Gi` as `1181116006400m`, which nobody recognises.
pub fn show(resource: &str, amount: f64) -> String {
    let is_bytes = resource == "memory" || resource.ends_with("storage") || resource.starts_with("hugepages-");
    if !is_bytes {
        let thousandths = (amount * 1000.0).round();
        return if thousandths % 1000.0 == 0.0 {
            format!("{}", thousandths / 1000.0)
        } else {
            format!("{thousandths}m")
        };
    }
    let (mut scaled, mut unit) = (amount, "");
    for larger in ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"] {
        if scaled >= 1024.0 {
            (scaled, unit) = (scaled / 1024.0, larger);
        }
    }
    format!("{}{unit}", (scaled * 100.0).round() / 100.0)
}

#[test]
fn suffixes() {
    let of = |text: &str| parse(&Value::Str(text.into()));
    assert_eq!(
        [of("250m"), of("1.5Ki"), of("2k"), of("1e3"), of("lots")],
        [Some(0.25), Some(1536.0), Some(2e3), Some(1e3), None]
    );
}

#[test]
fn amounts_are_shown_in_the_unit_that_suits_them() {
    assert_eq!([show("memory", 1181116006.4), show("memory", 524288000.0)], ["1.1Gi", "500Mi"]);
    assert_eq!([show("cpu", 0.1 + 0.2), show("cpu", 8.0), show("acme.io/fpga", 0.0)], ["300m", "8", "0"]);
}
