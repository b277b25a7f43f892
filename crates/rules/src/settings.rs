//! The switches that a program sets with functions such as `set-fact-duplication`.

/// When a salience that is an expression is evaluated.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum SalienceEvaluation {
    #[default]
    WhenDefined,
    WhenActivated,
    EveryCycle,
}

#[derive(Default)]
pub(crate) struct Settings {
    /// Whether equal facts may exist side by side.
    pub(crate) duplicates: bool,
    /// Whether a reset leaves the globals as they are.
    pub(crate) keeps_globals: bool,
    /// Whether `$?x` in a call stands for `(expand$ ?x)`.
    pub(crate) expands_sequences: bool,
    /// Whether slots' constraints are checked on values that are computed, too.
    pub(crate) checks_constraints: bool,
    /// Whether classes are abstract, and slots without accessors, unless they say otherwise.
    pub(crate) conserves: bool,
    pub(crate) salience: SalienceEvaluation,
}
