//! The rules that all games share: the mex rule, the pass rules and the definitions of the marks.
//!
//! The engine, formula synthesis, the checker and the page all use these definitions.

use crate::text::{Text, ToText, math};
use std::{fmt, str::FromStr};

/// A Grundy value. It is at most the number of options, so [`MAX_MOVES`](super::MAX_MOVES)
/// guarantees that it fits in a byte.
pub type Value = u8;

/// The minimum excluded value: the least non-negative integer that is not in `values`.
///
/// ```
/// assert_eq!(nimscope::game::mex([0, 1, 3]), 2);
/// ```
pub fn mex(values: impl IntoIterator<Item = Value>) -> Value {
    let mut seen = [0u64; 4];
    for value in values {
        seen[usize::from(value / 64)] |= 1 << (value % 64);
    }
    let full_word_count = seen.iter().take(3).take_while(|&&word| word == u64::MAX).count();
    (64 * full_word_count as u32 + seen[full_word_count].trailing_ones()) as Value
}

/// The heaps from which the one-time pass is legal. The winner can depend on the rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PassRule {
    /// From any heap x ≥ 1, as in the paper's tables.
    #[default]
    Nonempty,
    /// Only where a move exists, x ≥ min S.
    Movable,
    /// No pass: the ordinary subtraction game, whose only strip is G(x,0).
    None,
}

impl PassRule {
    /// Every rule, the default first.
    pub const ALL: [Self; 3] = [Self::Nonempty, Self::Movable, Self::None];

    /// The rule's identifier in links, command-line options and exports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Nonempty => "nonempty",
            Self::Movable => "movable",
            Self::None => "none",
        }
    }

    /// A phrase that describes the rule after the words "one pass", or `None` without a pass.
    pub const fn wording(self) -> Option<&'static str> {
        match self {
            Self::Nonempty => Some("from any non-empty heap"),
            Self::Movable => Some("only where a move exists"),
            Self::None => None,
        }
    }

    /// Whether the rule allows a pass from any heap at all.
    pub fn has_pass(self) -> bool {
        self != Self::None
    }

    /// The minimum heap from which the pass is legal, or `None` without a pass. `Heap` may be a
    /// number or a formula.
    pub fn first_pass<Heap: From<u64>>(self, min_move: Heap) -> Option<Heap> {
        match self {
            Self::Nonempty => Some(Heap::from(1)),
            Self::Movable => Some(min_move),
            Self::None => None,
        }
    }

    /// The strips of a game with this rule, G(x,0) first.
    pub fn strips(self) -> &'static [Strip] {
        if self.has_pass() { &Strip::BOTH } else { &[Strip::G0] }
    }

    /// The strip of the starting position, which the block word describes.
    pub fn main_strip(self) -> Strip {
        self.strips()[self.strips().len() - 1]
    }

    /// `requested` if a game with this rule has that strip, otherwise the main strip.
    pub fn strip_for(self, requested: Strip) -> Strip {
        if self.strips().contains(&requested) { requested } else { self.main_strip() }
    }

    /// The kinds of mark that a game with this rule has.
    pub fn marks(self) -> impl Iterator<Item = Mark> + Clone {
        Mark::ALL.into_iter().filter(move |mark| self.strips().contains(&mark.strip()))
    }
}

impl fmt::Display for PassRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The error for a string that is not the name of a [`PassRule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pass rule is one of {}", PassRule::ALL.map(PassRule::name).join(", "))]
pub struct UnknownPassRule;

impl FromStr for PassRule {
    type Err = UnknownPassRule;

    fn from_str(name: &str) -> Result<Self, UnknownPassRule> {
        let is_named = |rule: &Self| rule.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(is_named).ok_or(UnknownPassRule)
    }
}

/// One of a game's sequences of Grundy values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, enum_map::Enum)]
pub enum Strip {
    /// G(x,0): the pass has been used, or there is none.
    G0,
    /// G(x,1): the pass is available.
    G1,
}

impl Strip {
    /// Both strips, G(x,0) first. [`PassRule::strips`] returns the strips of a particular rule.
    pub const BOTH: [Self; 2] = [Self::G0, Self::G1];

    /// The strip after the pass, or `None` if the pass is unavailable in this strip.
    pub fn after_pass(self) -> Option<Self> {
        (self == Self::G1).then_some(Self::G0)
    }

    /// Formats the Grundy value at `heap`, such as G(12n+8,1).
    pub(crate) fn format_at(self, heap: impl ToText) -> Text {
        math!["G(", heap, ",", self as u8, ")"]
    }
}

impl ToText for Strip {
    fn to_text(&self) -> Text {
        self.format_at('x')
    }
}

impl fmt::Display for Strip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_text().fmt(f)
    }
}

/// A predicate on heaps: the value at x differs from the mex of its *neighbours*, which are the
/// values at x + s, or at x − s, over all moves s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum)]
pub enum Mark {
    /// G(x) differs from the mex of the successors G(x + s) in this strip.
    Mismatch(Strip),
    /// G(x,1) differs from the mex of its options without the pass.
    PassMatters,
}

impl Mark {
    /// Every kind of mark. [`PassRule::marks`] returns the marks of a particular rule.
    pub const ALL: [Self; 3] =
        [Self::Mismatch(Strip::G0), Self::Mismatch(Strip::G1), Self::PassMatters];

    /// The strip whose values the mark compares.
    pub fn strip(self) -> Strip {
        match self {
            Self::Mismatch(strip) => strip,
            Self::PassMatters => Strip::G1,
        }
    }

    /// The sign of the neighbours' offset: 1 for x + s, and −1 for x − s.
    pub fn direction(self) -> i64 {
        match self {
            Self::Mismatch(_) => 1,
            Self::PassMatters => -1,
        }
    }

    /// Whether a heap with this `value` and these `neighbours` is marked.
    pub fn applies(value: Value, neighbours: impl IntoIterator<Item = Value>) -> bool {
        value != mex(neighbours)
    }
}
