//! Putting phrases together.

/// With a capital and a full stop.
pub(crate) fn sentence(phrase: &str) -> String {
    let mut letters = phrase.trim().chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let stop = (!phrase.trim_end().ends_with(['.', '!', '?'])).then_some('.');
    first.chain(letters).chain(stop).collect()
}

/// With so many decimal places, and no minus before a zero.
pub(crate) fn rounded(number: f64, places: usize) -> String {
    let text = format!("{number:.places$}");
    if text.parse() == Ok(0.0) { text.replace('-', "") } else { text }
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn series(parts: &[String]) -> String {
    match parts {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => parts.concat(),
    }
}

#[test]
fn a_zero_has_no_sign() {
    assert_eq!([-0.03, -0.06, 0.0].map(|it| rounded(it, 1)), ["0.0", "-0.1", "0.0"]);
}
