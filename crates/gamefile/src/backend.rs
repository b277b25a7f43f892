//! The hooks of a game file, and what answers them.

use counterplay_core::HookFailure;

macro_rules! hooks {
    ($($hook:ident $name:literal)*) => {
        /// An export of a game file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Hook {$(
            #[doc = concat!("`", $name, "`")]
            $hook,
        )*}

        impl Hook {
            /// Every hook, in the order of their numbers.
            pub const ALL: &[Hook] = &[$(Hook::$hook),*];

            /// The export's name.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Hook::$hook => $name,)*
                }
            }
        }
    };
}

hooks! {
    Setup "setup"
    Start "start"
    Moves "moves"
    Play "play"
    MoveName "move_name"
    PayoffRange "payoff_range"
    EstimateWeights "estimate_weights"
    MeasureNames "measure_names"
    Bounds "bounds"
    InDanger "in_danger"
    Remaining "remaining"
    IsSealed "is_sealed"
    BoundsFor "bounds_for"
    Payoff "payoff"
    Margin "margin"
    Estimate "estimate"
    ExpectedPayoff "expected_payoff"
    PayoffSoFar "payoff_so_far"
    Measures "measures"
    EstimateWith "estimate_with"
    Odds "odds"
    Priority "priority"
    Prior "prior"
    IsNoisy "is_noisy"
    Slot "slot"
    Irreversible "irreversible"
    PriorityAfter "priority_after"
    Candidates "candidates"
    NoisyMoves "noisy_moves"
    SymmetricKey "symmetric_key"
    RepetitionKey "repetition_key"
    NullMove "null_move"
    RandomMove "random_move"
    PlayoutMove "playout_move"
    ChanceMove "chance_move"
    Redeal "redeal"
    Observe "observe"
    PositionText "position_text"
    ParsePosition "parse_position"
    ParseMove "parse_move"
    View "view"
    Clicks "clicks"
    Playout "playout"
    Priorities "priorities"
    Symbols "symbols"
    ResultReason "result_reason"
}

impl Hook {
    /// Whether it only does the work of many other calls, so that an interpreter lacks it.
    pub const fn is_shortcut(self) -> bool {
        matches!(self, Hook::Playout | Hook::Priorities)
    }

    /// Whether every game file has it.
    pub const fn is_required(self) -> bool {
        self as u8 <= Hook::MoveName as u8
    }
}

/// A hook with its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Call<'a> {
    /// What is asked.
    pub hook: Hook,
    /// The position, or nothing.
    pub position: &'a [u8],
    /// What follows the position in the buffer.
    pub extra: &'a [u8],
    /// The third argument.
    pub number: i64,
}

/// Why a hook gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trap {
    /// The rules said why, in the text of `fault`.
    Fault(String),
    /// The call took too long.
    Time,
    /// It ran out of memory, or reached outside of it.
    Memory,
    /// Anything else, in the host's words.
    Other(String),
}

impl Trap {
    /// The reason, if the rules refuse what they were given to read.
    pub(crate) fn refusal(&self) -> Option<&str> {
        let Trap::Fault(text) = self else { return None };
        text.strip_prefix("ValueError: ")
    }

    pub(crate) fn of(&self, hook: Hook) -> HookFailure {
        let detail = match self {
            Trap::Fault(text) => text.strip_prefix("Limit: ").unwrap_or(text),
            Trap::Other(text) => text,
            Trap::Time => "it ran past the time limit of a call; look for an endless loop",
            Trap::Memory => "it ran out of memory, or reached outside of it",
        };
        HookFailure { hook: hook.name(), detail: counterplay_core::notation::printable(detail) }
    }
}

/// Runs a game's hooks: a WebAssembly engine, or an interpreter. It has the game's parameters, and
/// passes them to `setup` itself.
pub trait Backend: Send + Sync + 'static {
    /// Whether the game has this hook.
    fn has(&self, hook: Hook) -> bool;

    /// Calls a hook that the game has, and shows `read` the answer. `read` makes no other call.
    fn call(&self, call: &Call<'_>, read: &mut dyn FnMut(&[u8])) -> Result<(), Trap>;

    /// Reports a trap or a wrong answer, by unwinding to
    /// [`catch_failure`](counterplay_core::catch_failure). A host that cannot unwind notes it
    /// and returns. The game then gives harmless answers, and draws at the next move.
    fn fail(&self, failure: HookFailure) {
        failure.raise()
    }

    /// Whether a `playout` that traps may be played move by move instead, since other code then
    /// stands in for each hook that traps.
    fn recovers(&self) -> bool {
        false
    }

    /// The same rules for the checker, if they can be run with more suspicion.
    fn for_checker(&self) -> Option<std::sync::Arc<dyn Backend>> {
        None
    }
}
