//! The Examples menu.

use crate::game::PassRule::{self, Nonempty};

/// A family, the values of its parameters, a pass rule, and a description.
pub type Example = (&'static str, &'static [(char, u64)], PassRule, &'static str);

/// Links refer to an example by its index, so new examples must be appended.
pub const EXAMPLES: &[Example] = &[
    ("{2, 4n, 4n+2}", &[('n', 6)], Nonempty, "The paper’s game."),
    ("{2, 4n, 4n+2}", &[('n', 2)], Nonempty, "Too small for the paper’s blocks to fit."),
    (
        "{a, 2an, 2an+a}",
        &[('a', 3), ('n', 4)],
        Nonempty,
        "Conjecture 3(a): the paper’s game, scaled by a.",
    ),
    (
        "{a, (2n+1)a, (2n+3)a}",
        &[('a', 2), ('n', 4)],
        Nonempty,
        "Conjecture 3(b): soon the pass is never needed.",
    ),
    (
        "{a, (2n+1)a, (2n+5)a}",
        &[('a', 2), ('n', 4)],
        Nonempty,
        "Conjecture 3(c), which fails at n = 2.",
    ),
    ("{2, 4, 7}", &[], Nonempty, "Reverse-mex fails before the loop, and never in it."),
    ("{3, 4, 8}", &[], Nonempty, "Reverse-mex fails for ever, but only with no pass."),
    ("{2, 3, 10, 13}", &[], Nonempty, "The pass halves the period."),
    ("{n, 2n+1, 3n+1}", &[('n', 5)], Nonempty, "The period grows with the square of n."),
    ("{40, 81, 121}", &[], Nonempty, "Wrapped into rows, its values make triangles."),
    ("{13, 24, 42, 53, 66}", &[], Nonempty, "Five small moves, and a period of over 8 million."),
    ("{24, 31, 59, 66, 90}", &[], Nonempty, "A period of over 300 million."),
    (
        "{3, 24, 91, 112, 115}",
        &[],
        Nonempty,
        "Its values run for billions of heaps without a loop.",
    ),
    ("{1, 2, 3}", &[], PassRule::None, "A first lesson, with no pass: leave a multiple of 4."),
];
