//! The definitions, the theorem, and its limits.

use super::{build_paragraph, build_proposition, build_section};
use crate::export::document::{Node, TitledParagraph};
use crate::export::lean::TESTED_WITH;
use crate::text::{Text, text};

pub const SUMMARY: &str = "Conjecture 1 of Larsson, Manabe and Miyadera [1] says that the Grundy \
    values of a subtraction game with three moves obey the mex rule backwards exactly when its \
    P-positions meet a certain condition. Read on the periodic part of the game, one direction is \
    proved here for every set of moves, and the other for every set outside an explicit region. Part of that region stays open. The proofs \
    are checked by Lean and have not been refereed.";

pub fn build_definitions() -> Node<'static> {
    let paragraphs = [
        "Fix three *moves*, integers $0 < a < b < c$, and put $n = a+b$ and $d = c−n$. Two \
         players in turn subtract a move from a heap $x ≥ 0$, and whoever cannot loses. The \
         *options* of $x$ are the heaps $x−s ≥ 0$ and its *successors* are the heaps $x+s$, where \
         $s$ is a move. The *mex* of a set is the least nonnegative integer outside it. The \
         *value* $G(x)$ is the mex of the values of the options of $x$, so it is at most 3. We \
         call $x$ a *P-position*, or say that $x$ is P, if $G(x) = 0$. Every other integer, \
         negative ones included, is N. Whether $x$ is P or N is its *outcome*.",
        "From $x = c$ on, each value is determined by the $c$ values before it, so there are $q$ \
         and $p ≥ 1$ with $G(x+p) = G(x)$ for all $x ≥ q$. The least such $p$ is the *period*, \
         and the least such $q$ the *pre-period*; those of the outcomes are defined likewise. The \
         *loop* is the function of period $p$ on all integers that agrees with $G$ from $q$ on. \
         On the loop we use the same words and the same letter $G$. There every integer $x$, even \
         a negative one, is a heap with all three options $x−s$, and its value is the mex of \
         theirs.",
        "*Reverse-mex* holds at $x$ if $G(x)$ is the mex of $G(x+a)$, $G(x+b)$ and $G(x+c)$. It \
         holds *on the loop* if the loop has it at every integer.",
        "For a P-position $w$ of the loop, dist$(w)$ is the least $k ≥ 1$ for which $w−ka$ is P \
         on the loop. *Condition (a)* says that, for every such $w$ with dist$(w)$ even and at \
         least 4, $w+c−a$ is N and $w+c−3a$ is P on the loop. Conjecture 1 says that reverse-mex \
         and (a) are equivalent. It does not say whether reverse-mex is meant on the loop or at \
         every $x ≥ 0$.",
        "The set of moves is *near-additive* if $b > 2a$ and $0 < 2|d| < a$.",
    ];
    build_section("1. Definitions", paragraphs.map(build_paragraph).into())
}

pub fn build_results() -> Node<'static> {
    let theorem = build_proposition(
        "Theorem",
        &[
            "For all moves $a < b < c$:",
            "(1) Condition (a) implies reverse-mex on the loop.",
            "(2) Reverse-mex on the loop implies (a) if the set is not near-additive, or the \
             outcomes have no pre-period, or the period of the outcomes divides $a+c$ or $b+c$.",
            "(3) Reverse-mex at every $x ≥ 0$ implies (a).",
            "(4) If $c = a+b$, then reverse-mex holds at every $x ≥ 0$, and $G$ has no pre-period.",
        ],
        &[],
    );
    let remarks = [
        (
            "What is open",
            "Whether reverse-mex on the loop implies (a) is open for the near-additive \
         sets whose outcomes have a pre-period, and a period that divides neither $a+c$ nor $b+c$. \
         We know no counterexample.",
        ),
        (
            "The converse of (3) is false",
            "The set ${2, 4, 7}$ meets (a), but reverse-mex fails at \
         $x = 3, 5, 7$, before its loop starts at 8. This reading of the conjecture was refuted \
         earlier, with the set ${3, 6, 10}$, in [2].",
        ),
        (
            "Why (a) is asked only of the loop",
            "The set ${10, 19, 30}$ is not near-additive and has \
         reverse-mex on its loop. The heap $w = 4$ is a P-position before the loop. Counted on the \
         loop, dist$(w) = 4$, and the requirement of (a) fails at $w$. So (2) would be false if \
         (a) were asked of such heaps too.",
        ),
    ];
    let verification = text![
        "The command “nimscope conjecture1 --lean” prints the theorem and these two examples, with \
         formal proofs along the lines of those below, as one file that Lean ",
        TESTED_WITH,
        " checks. No person has refereed the proofs, and the literature has not been searched for \
         them."
    ];
    let remarks = remarks.into_iter().map(|(title, body)| (title, Text::from_markup(body)));
    let remarks = remarks
        .chain([("Verification", verification)])
        .map(|(title, body)| Node::TitledParagraph(TitledParagraph { title: title.into(), body }));
    build_section("2. Results", [theorem].into_iter().chain(remarks).collect())
}

pub fn build_references() -> Node<'static> {
    let references = "[1] Larsson, Manabe and Miyadera, A Subtraction Nim with a Pass, \
        arXiv:2605.14321. [2] MathDB, problem 374728.";
    build_section("References", vec![build_paragraph(references)])
}
