//! The lines of a diary.

use serde::{Deserialize, Serialize};

/// A line of an actor's diary.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// When.
    pub tick: u64,
    /// Whose, from 0.
    pub actor: usize,
    /// One of `chose`, `missed`, `interrupted`, `failed`, `talk`, `relation`, `level`, `opened`,
    /// `job`, `goal` and `payment`. Later versions may add kinds.
    pub kind: String,
    /// What happened.
    pub text: String,
    /// Why the actor chose it, as a sentence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The controller's own terms for that reason: its scores, its plan or its rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// What the actor said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub says: Option<String>,
    /// The line of the ledger.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub payment: Option<Payment>,
}

/// Coins that change hands.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Payment {
    /// The other party: the town, a shop or an employer.
    pub account: String,
    /// What the actor gains, and that party loses.
    pub coins: i64,
}

/// What a district writes as it changes, of each kind that is wanted.
#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) journal: Option<Vec<Entry>>,
    /// Each step that was walked: by whom, and to which cell.
    pub(crate) footprints: Option<Vec<(usize, usize)>>,
}
