//! Generates families in n and derives their theorems.

use nimscope::export::json::TheoremJson;
use nimscope::game::{Bindings, PassRule};
use nimscope::theory::derive::{Question, Theorem, derive};
use proptest::prelude::*;

pub const RULES_WITH_PASS: [PassRule; 2] = [PassRule::Nonempty, PassRule::Movable];

/// Creates the question for `family`, whose only parameter must be n.
pub fn create_question(family: &str, rule: PassRule) -> Question {
    Question::new(family.parse().unwrap(), 'n', &Bindings::new(), rule)
}

pub fn derive_theorem(family: &str, rule: PassRule) -> Theorem {
    derive(create_question(family, rule))
}

/// Derives the theorem of `family` under the default rule, [`PassRule::Nonempty`].
pub fn derive_nonempty(family: &str) -> Theorem {
    derive_theorem(family, PassRule::Nonempty)
}

pub fn serialize_theorem(theorem: &Theorem) -> serde_json::Value {
    serde_json::to_value(TheoremJson::new(theorem)).unwrap()
}

/// Generates a family of up to two constant moves and one or two linear moves, and a pass rule.
pub fn generate_family() -> impl Strategy<Value = (String, PassRule)> {
    let constant_moves = prop::collection::vec((1..8u8).prop_map(|size| size.to_string()), 0..3);
    let linear_move =
        (1..5u8, -6..9i8).prop_map(|(slope, intercept)| format!("{slope}n{intercept:+}"));
    let moves = (constant_moves, prop::collection::vec(linear_move, 1..3))
        .prop_map(|(constant, linear)| [constant, linear].concat().join(","));
    (moves, prop::sample::select(&RULES_WITH_PASS[..]))
}
