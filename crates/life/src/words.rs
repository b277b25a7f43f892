//! Putting phrases together.

/// With a capital and a full stop.
pub(crate) fn sentence(phrase: &str) -> String {
    let mut letters = phrase.trim().chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let stop = (!phrase.trim_end().ends_with(['.', '!', '?'])).then_some('.');
    first.chain(letters).chain(stop).collect()
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn series(parts: &[String]) -> String {
    match parts {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => parts.concat(),
    }
}
