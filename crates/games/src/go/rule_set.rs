//! The rule sets in use, and what each decides.

/// A rule set of Go. It decides ko, suicide, scoring, and what White gets for handicap stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleSet {
    /// Area scoring and positional superko.
    Chinese,
    /// Territory scoring and simple ko, as in Korea too.
    Japanese,
    /// The American Go Association's: area scoring and situational superko.
    Aga,
    /// Area scoring, situational superko and suicide.
    NewZealand,
    /// Area scoring and suicide. Simple ko stands in for its kinds of ko.
    Ing,
    /// Area scoring, positional superko and suicide.
    TrompTaylor,
}

/// Which repetitions are illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ko {
    /// A move may not bring back an earlier arrangement of stones.
    Positional,
    /// It may not bring back one that a move of the same player made.
    Situational,
    /// It may not retake a ko at once.
    Simple,
}

impl Ko {
    pub(super) const NAMES: [(&str, Option<Ko>); 4] = [
        ("rules", None),
        ("positional", Some(Ko::Positional)),
        ("situational", Some(Ko::Situational)),
        ("simple", Some(Ko::Simple)),
    ];

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[1 + self as usize].0
    }

    /// The rule that a text such as `Chinese, simple ko` or KataGo's `koSIMPLE…` names.
    pub(super) fn named_in(text: &str) -> Option<Ko> {
        let text = text.to_lowercase();
        Self::NAMES[1..].iter().find(|(name, _)| text.contains(name))?.1
    }
}

impl RuleSet {
    pub(super) const NAMES: [(&str, RuleSet); 6] = [
        ("chinese", RuleSet::Chinese),
        ("japanese", RuleSet::Japanese),
        ("aga", RuleSet::Aga),
        ("nz", RuleSet::NewZealand),
        ("ing", RuleSet::Ing),
        ("tromp-taylor", RuleSet::TrompTaylor),
    ];

    /// The rule set that a record or a controller names, such as `Japanese`, `NZ` or `中国`.
    pub fn named(text: &str) -> Option<RuleSet> {
        let text = text.to_lowercase();
        let has_word = |name: &str| text.split(|c: char| !c.is_alphabetic()).any(|it| it == name);
        // A short name in Latin letters may be part of another word.
        let is_named = |name: &&str| match name.len() {
            ..=3 => has_word(name),
            _ => text.contains(name),
        };
        let names: [(&[&str], RuleSet); 7] = [
            (
                &["japan", "jp", "jpn", "korea", "kr", "territory", "日本", "韩国", "韓国", "한국"],
                RuleSet::Japanese,
            ),
            (&["chin", "cn", "中国", "中國"], RuleSet::Chinese),
            (&["aga", "bga", "french"], RuleSet::Aga),
            (&["nz", "zealand"], RuleSet::NewZealand),
            (&["goe", "ing", "应氏", "應氏"], RuleSet::Ing),
            // KataGo spells its rules out, as in `koSIMPLEscoreAREAtaxNONEsui1`.
            (&["tromp", "tt", "sui1"], RuleSet::TrompTaylor),
            (&["area"], RuleSet::Chinese),
        ];
        names.iter().find(|(names, _)| names.iter().any(is_named)).map(|&(_, rules)| rules)
    }

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Its value of SGF's `RU`.
    pub(super) fn sgf_name(self) -> &'static str {
        ["Chinese", "Japanese", "AGA", "NZ", "GOE", "Tromp-Taylor"][self as usize]
    }

    pub(super) fn ko(self) -> Ko {
        match self {
            RuleSet::Chinese | RuleSet::TrompTaylor => Ko::Positional,
            RuleSet::Aga | RuleSet::NewZealand => Ko::Situational,
            RuleSet::Japanese | RuleSet::Ing => Ko::Simple,
        }
    }

    /// Whether a move may take the last liberty of its own chain, of two stones or more.
    #[inline(always)]
    pub(super) fn allows_suicide(self) -> bool {
        matches!(self, RuleSet::NewZealand | RuleSet::Ing | RuleSet::TrompTaylor)
    }

    /// Whether prisoners count in place of the stones on the board.
    #[inline(always)]
    pub(super) fn counts_territory(self) -> bool {
        self == RuleSet::Japanese
    }

    /// The points that White gets for Black's handicap `stones`.
    pub fn compensation(self, stones: usize) -> usize {
        match self {
            RuleSet::Chinese | RuleSet::Ing => stones,
            RuleSet::Aga => stones.saturating_sub(1),
            _ => 0,
        }
    }
}
