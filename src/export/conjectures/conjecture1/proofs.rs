//! The proof of the theorem, one function per section.

use super::gap_table::build_gap_table;
use super::{build_paragraph, build_proposition, build_section};
use crate::export::document::Node;

#[rustfmt::skip]
pub fn build_rules_section() -> Node<'static> {
    build_section("3. The outcome rule runs backwards", vec![
        build_paragraph(
            "Two facts are used throughout, in the game and on the loop. The options and \
             successors of a P-position are N. A heap that is N has an option that is P; for \
             negative integers this holds only on the loop."),
        build_proposition("Lemma 1 (Ferguson)", &[
            "In the game and on the loop, $G(x) = 1$ exactly when $x−a$ is P.",
        ], &[
            "Use induction on $x$ in the game; the loop inherits the claim from large $x$. Let \
             $x−a$ be P, so that $G(x) ≠ 0$. An option $x−s$ of value 1 would make $x−s−a$ a \
             P-position, although it is an option of $x−a$. So $G(x) = 1$. Conversely let \
             $G(x) = 1$, so that $x ≥ a$. If $x−a$ were N, some $x−a−s$ would be P, and the \
             option $x−s$ would have value 1 too.",
        ]),
        build_paragraph(
            "Call $x$ *high* if $G(x) ≥ 2$. By Lemma 1, a heap $x$ is high exactly when $x$ and \
             $x−a$ are both N."),
        build_proposition("Lemma 2", &[
            "On the loop, every $y$ that is N has a successor that is P.",
        ], &[
            "If $z+a$ and $z+b$ are N, then exactly one of $z+n$ and $z+n−c$ is P, because the \
             options of $z+n$ are $z+b$, $z+a$ and $z+n−c$. For a P-position $z$, call that one \
             $f(z)$. No two P-positions differ by $c$, so $f$ is injective. As $f(z+p) = f(z)+p$, \
             it permutes the finitely many P-positions modulo $p$, so it is a bijection of the \
             P-positions.",
            "Suppose that $y$, $y+a$, $y+b$ and $y+c$ are all N. One of $y+n$ and $y+n−c$ is P, \
             and its preimage under $f$ is $y+c$, $y$ or $y−c$. So $y−c$ is P. The order of the \
             moves played no part, so $y−b$ is P too. Then the options $y$, $y−b+a$ and $y−c+a$ \
             of $y+a$ are all N, and $y+a$ is P, a contradiction.",
        ]),
        build_proposition("Lemma 3", &[
            "On the loop, reverse-mex fails at $x$ exactly when $G(x) = 3$ and no successor of \
             $x$ is high. In that case $x+a$ is P.",
        ], &[
            "No successor has the value $G(x)$, so reverse-mex holds exactly when each \
             $v < G(x)$ is the value of a successor. For $v = 0$ this is Lemma 2. For $v = 1$, \
             $x−a$ is N, so some $x−a+s$ is P and $G(x+s) = 1$. For $v = 2$ we have $G(x) = 3$, \
             so a successor has value 2 exactly when it is high. Finally, if $x$ is N and $x+a$ \
             is not high, then $x+a$ is P.",
        ]),
    ])
}

#[rustfmt::skip]
pub fn build_gaps_section() -> Node<'static> {
    build_section("4. Gaps, and the proof of (1)", vec![
        build_paragraph(
            "This section is about the loop. Let $w$ be P and $m$ = dist$(w)$. The *gap* of \
             *length* $m$ that ends at $w$ consists of the heaps $x_k = w−(m−k)a$ for \
             $0 ≤ k ≤ m$. Its ends $x_0$ and $x_m$ are P and the rest are N, so $x_k$ is high for \
             $2 ≤ k ≤ m−1$. By Lemma 3, reverse-mex can fail only at the heap $x_{m−1}$ of a gap \
             with $m ≥ 3$."),
        build_paragraph(
            "For $2 ≤ k ≤ m−1$, $x_k−s$ is P for $s = b$ or $s = c$; call such an $s$ a \
             *down-move* of $x_k$. For $1 ≤ k ≤ m−2$, $x_k+s$ is P for $s = b$ or $s = c$, by \
             Lemma 2; call such an $s$ an *up-move* of $x_k$. No two P-positions differ by $a$, \
             so $x_k$ and $x_{k+1}$ share no down-move and no up-move. So for $m ≥ 4$ both are \
             unique, and alternate between $b$ and $c$ along the gap. The gap is *straight* if \
             $m ≥ 4$ and the down-move equals the up-move at one, hence at each, of \
             $x_2, …, x_{m−2}$. Call this the *common move* of $x_k$. Tables 1 and 2 show both \
             kinds of gap."),
        build_gap_table("*Table 1.* A straight gap, with its down-moves and up-moves.", [1, 4, 5]),
        build_gap_table("*Table 2.* A gap that is not straight: reverse-mex fails at $x_{m−1}$.", [3, 8, 10]),
        build_proposition("Lemma 4", &[
            "Let a gap have length $m ≥ 3$, and let ${s, t} = {b, c}$.",
            "(i) $x_2−t$ is high exactly when the gap is straight with common move $s$ at $x_2$.",
            "(ii) $x_{m−1}+t$ is high exactly when the gap is straight with common move $s$ at \
             $x_{m−2}$.",
        ], &[
            "(i) Write $x = x_2$. Let $x−t$ and $x−t−a$ be N. Then $x$ has the down-move $s$. \
             The successors $x−t$ and $x−a$ of $x−t−a$ are N, so the third, $x−t−a+s$, is P. \
             Hence $x−t+s$ and $x−a+s$ are N. Now the successors $x$ and $x−t+s$ of $x−t$ are N, \
             so $x−t+a$ is P. Hence $x+a$ is N, and $m ≥ 4$. As $x_1+s$ is N, $x_1$ has the \
             up-move $t$, so $x$ has the up-move $s$.",
            "Conversely let $s$ be the common move of $x$. Then $x+s$ is P, so $x+s−a$ is N. Its \
             options $x_1$ and $x_0+s$ are N, so $x+s−a−t$ is P, and $x−a−t$ is N. And $x−t$ is \
             N, because the down-move $s$ is unique. So $x−t$ is high.",
            "(ii) The proof of (i) uses only that a heap is P exactly when no option is, and \
             exactly when no successor is. So it applies to the outcomes with $x$ replaced by \
             $−x$. This reflection reverses the gap and exchanges down-moves with up-moves, and \
             (i) becomes a statement on when $x_{m−2}+t$ and $x_{m−1}+t$ are both N, which is \
             (ii).",
        ]),
        build_proposition("Lemma 5", &[
            "Reverse-mex holds on the loop exactly when every gap of even length $m ≥ 4$ is \
             straight. Condition (a) holds exactly when every such gap is straight with common \
             move $b$ at $x_2$.",
        ], &[
            "In a straight gap, $x_{m−1}$ has a high successor by Lemma 4(ii), so reverse-mex \
             holds there. Take any other gap with $m ≥ 3$. By Lemma 4, $x_2$ has no high option, \
             so $G(x_2) = 2$, and $x_{m−1}$ has no high successor. For $3 ≤ k ≤ m−1$, let $s$ be \
             the down-move of $x_k$ and $t$ that of $x_{k−1}$. Then $G(x_k−s) = 0$, and \
             $G(x_k−t) = 1$ by Lemma 1. The third option is $x_{k−1}$, so the values from $x_2$ \
             on are $2, 3, 2, 3, …$. By Lemma 3, reverse-mex fails at $x_{m−1}$ exactly when $m$ \
             is even.",
            "Let $m ≥ 4$ be even. Condition (a) at $w = x_m$ says that $x_{m−1}+c$ is N and \
             $x_{m−3}+c$ is P. Then $x_{m−2}+c$ is N, so $x_{m−1}+c$ is high. By Lemma 4(ii) the \
             gap is straight with common move $b$ at $x_{m−2}$, hence at $x_2$. Conversely, in \
             such a gap $x_{m−1}+c$ is high and $x_{m−3}$ has the up-move $c$.",
        ]),
        build_paragraph(
            "This proves (1). Call a gap *bad* if it has even length and is straight with common \
             move $c$ at $x_2$. To prove (2) it is enough to show that there is no bad gap."),
    ])
}

#[rustfmt::skip]
pub fn build_descent_section() -> Node<'static> {
    build_section("5. A bad gap needs a near-additive set", vec![
        build_paragraph(
            "Let $r$, $s$, $t$ be the three moves in any order. The *pattern* $K_r(e)$ says that \
             $e+r$, $e+s−t$ and $e+t−s$ are all P. Then $e$, $e−t$ and $e−s$ are N, each being \
             one move below one of these, and in the game $e ≥ 0$. So $e−r$ is P. A bad gap has \
             $K_c(x_2)$, because $x_2$ has the up-move $c$, $x_3$ the down-move $b$, and $x_1$ \
             the up-move $b$."),
        build_proposition("Lemma 6", &[
            "Let $K_r(e)$ hold on the loop, or in the game with $e ≥ c$. Put $z = e−s−t$.",
            "(i) If $z$ is N, then $K_r(z)$ holds.",
            "(ii) If $z$ is P, then $e+r−2s$ and $e+r−2t$ are P, and $K_s(e−t)$ and $K_t(e−s)$ \
             hold.",
        ], &[
            "The heaps $e−t$ and $e+r−t$ are N, so each has an option that is P.",
            "(i) The options $z$ and $e−r−t$ of $e−t$ are N, so $e−2t$ is P. Likewise $e−2s$ is \
             P. The options $e−t$ and $e−2t+r$ of $e+r−t$ are N, so $z+r$ is P. These three say \
             $K_r(z)$.",
            "(ii) The options $e−t$ and $z+r$ of $e+r−t$ are N, so $e+r−2t$ is P. With $e−t+s$ \
             and $e−r$, this says $K_s(e−t)$. Exchange $s$ and $t$ for the rest.",
        ]),
        build_proposition("Lemma 7", &[
            "In the game, a heap $0 ≤ x < c$ is P exactly when its remainder $ρ$ modulo $n$ has \
             $ρ < b$ and $⌊ρ/a⌋$ even.",
        ], &[
            "Use induction on $x$. Only $a$ and $b$ can be played. If $ρ ≥ b$, then $x−b$ is P. \
             If $ρ < b$ and $⌊ρ/a⌋$ is odd, then $x−a$ is P. Otherwise each option has the \
             remainder $ρ−a$, $ρ+a$ or $ρ+b$, which is at least $b$ or has an odd quotient by \
             $a$, so it is N.",
        ]),
        build_proposition("Lemma 8", &[
            "If the loop has a bad gap, then the set is near-additive.",
        ], &[
            "First, $d ≠ 0$: in a bad gap $x_2−c$ is P, while $x_2−b$ is high by Lemma 4(i), so \
             that $x_2−n$ is N.",
            "The pattern $K_c$ recurs with the loop, so it occurs in the game, where we now \
             work. Take the least $e$ with $K_c(e)$. Then $e ≥ c$, as $e−c$ is P. Case (i) of \
             Lemma 6 would give $K_c$ at a smaller heap, so $K_a(e−b)$ and $K_b(e−a)$ hold. Apply \
             Lemma 6 to each of these repeatedly. Now it is case (ii) that would give $K_c$ below \
             $e$, so we descend in case (i) to $g < c$ with $K_b(g)$ and $h < c$ with $K_a(h)$.",
            "The heaps $g+a−c$ and $g−b$ are P, so $c−a ≤ g < c$ and $g > a$. Both $g$ and $g−a$ \
             are N, so by Lemma 7 the remainder of $g$ modulo $n$ is at least $b$. Thus \
             $ℓn−a ≤ g < ℓn$ for some $ℓ ≥ 1$, and $|c−ℓn| < a$.",
            "The heap $h−a$ is P, so $h ≥ a$. Suppose that $h+a−b ≥ 0$. This heap is N, it is \
             less than $c$, and its option $h−b$ is N, so $h+a−2b$ is P. Then $h−b$ lies between \
             0 and $c$ and is N, although $h−a−b$ and $h−2b$ are N, a contradiction. So \
             $a ≤ h < b−a$, and $b > 2a$. As $h+b−c$ is P, we get $c ≤ h+b < 2n−a$. So $ℓ = 1$ \
             and $|d| < a$.",
            "As $h < b$ is N, Lemma 7 gives $h = (2j+1)a+ρ$ with $0 ≤ ρ < a$. The P-positions \
             $h+b−c = 2ja+ρ−d$ and $h+c−b = (2j+2)a+ρ+d$ are less than both $c$ and $n$, so their \
             quotients by $a$ are even. As $|d| < a$, both $ρ−d$ and $ρ+d$ then lie in $[0, a)$. \
             Hence $2|d| < a$.",
        ]),
    ])
}

#[rustfmt::skip]
pub fn build_periodic_section() -> Node<'static> {
    build_section("6. The proofs of (2) and (3)", vec![
        build_proposition("Lemma 9", &[
            "If the period of the outcomes divides $a+c$ or $b+c$, there is no bad gap.",
        ], &[
            "A bad gap has $K_c(e)$ for $e = x_2$. Then $e+c$ is P, but $e−a$ and $e−b$ are N.",
        ]),
        build_proposition("Lemma 10", &[
            "If the outcomes have no pre-period, there is no bad gap.",
        ], &[
            "Suppose there is one. By Lemma 8, $0 < |d| < a$. We work on the loop, whose \
             outcomes at $x ≥ 0$ are now those of the game. In particular every heap in $[0, a)$ \
             is P. Let $φ$ be the inverse of the bijection $f$ in the proof of Lemma 2: for a \
             P-position $x$, $φ(x)$ is whichever of $x−n$ and $x+d$ is P. These differ by $c$, so \
             only one is. The *orbit* of $x$ is the sequence $x$, $φ(x)$, $φ(φ(x))$, and so on.",
            "*Step 1: if* $K_c(e)$ *holds, so does* $K_c(φ(e−c)+c)$*.* If $e−n$ is N, Lemma 6 \
             gives $K_c(e−n)$. If $e−n$ is P, Lemma 6 shows that $e+c−2a$ and $e+c−2b$ are P. \
             Also $e+d = e−n+c$ is N, as are its successors $e+c−b$ and $e+c−a$, so $e+d+c$ is P \
             by Lemma 2. These three say $K_c(e+d)$. In both cases we have $K_c(e')$, so $e'−c$ \
             is P, and it is $e−c−n$ or $e−c+d$. Hence $e'−c = φ(e−c)$.",
            "*Step 2: some orbit is bounded below.* Let $K_c(e)$ hold with $e ≥ 0$. The heaps \
             $e$, $e−a$ and $e−b$ are N, so the rule of the game gives $e ≥ c$. Then $e−b$ is \
             positive and N, so $e ≥ n$. Hence $e−n$ and $e+d$ are nonnegative too. By Step 1 and \
             induction, the orbit of $y = e−c$ is bounded below. If $d < 0$, every orbit \
             decreases, a contradiction. So $d > 0$.",
            "*Step 3: so is the orbit of some* $z$ *in* $[a−d, a)$*.* Modulo $c$, $φ$ adds $d$, \
             so some $y'$ in the orbit of $y$ is congruent modulo $c$ to such a $z$. Choose a \
             multiple $M$ of $pc$ with $z+M ≥ y'$. If two P-positions differ by $jc$ with \
             $j ≥ 1$, their images differ by $(j−1)c$, $jc$ or $(j+1)c$, so $φ$ keeps their \
             order. The orbit of $z+M$ therefore stays at or above that of $y'$, and it is the \
             orbit of $z$ shifted by $M$.",
            "*Step 4: after* $z$*, that orbit is negative.* The heap $z+d−a$ lies in $[0, a)$, \
             so $z+d$ is N and $φ(z) = z−n < 0$. Suppose that a P-position $x < 0$ has \
             $φ(x) ≥ 0$. Then $φ(x) = x+d$, and its successors $x+c−b$ and $x+c−a$ are N. As \
             $0 ≤ x+c < c$, they are the only options of $x+c$ in the game. So $x+c$ is P as well \
             as $x$, which is impossible.",
            "By Steps 3 and 4 the orbit of $z$ takes finitely many values. As $φ$ is injective, \
             it returns to $z > 0$, which contradicts Step 4.",
        ]),
        build_paragraph(
            "Lemmas 5, 8, 9 and 10 prove (2). For (3), let reverse-mex hold at every $x ≥ 0$. \
             Then each value is determined by the $c$ values after it, so $G(x+p) = G(x)$ extends \
             from $x ≥ q$ down to $x = 0$. Thus $G$ has no pre-period, nor have the outcomes, and \
             (2) gives (a)."),
    ])
}

#[rustfmt::skip]
pub fn build_additive_section() -> Node<'static> {
    build_section("7. The proof of (4)", vec![
        build_paragraph("Let $c = a+b$. This section is about the game."),
        build_proposition("Lemma 11", &[
            "There is no $x$ with $G(x) = 3$ for which $x−c$ and $x+b$ are both P.",
        ], &[
            "Take the least such $x$. Its options have the values 0, 1 and 2, and $G(x−b) = 1$ \
             by Lemma 1, so $G(x−a) = 2$. Hence $x−a ≥ b$, and $y = x−2a$ is nonnegative and N. \
             The heap $x+b−a$ is N, as are its options $x−a$ and $y$, so the third, $y+b$, is P. \
             Then $y−a = y+b−c$ is N, so $y$ is high. It is an option of $x−a$, so $G(y) = 3$. \
             Finally $x−a$ has an option of value 1, which is neither $y$ nor $x−c$. So \
             $G(x−a−c) = 1$, and $y−c$ is P. Thus $y$ is a smaller example.",
        ]),
        build_paragraph(
            "Let $x ≥ 0$. As in Lemma 3, we need a successor of each value $v < G(x)$."),
        build_paragraph(
            "For $v = 0$: the options of $x+c$ are $x$, $x+a$ and $x+b$, and $x$ is N. So one of \
             $x+a$, $x+b$ and $x+c$ is P."),
        build_paragraph(
            "For $v = 1$: $x$ is high, so $x−a$ is nonnegative and N. By the case $v = 0$ at \
             $x−a$, one of $x+b−a$ and $x+b$ is P. By Lemma 1, $x+b$ or $x+c$ has value 1."),
        build_paragraph(
            "For $v = 2$: $G(x) = 3$, and we need a high successor. If $x+b−a$ is P, then $x+b$ \
             is N, so neither $x+a$ nor $x+c$ has value 1. They differ by $b$, so they are not \
             both P, and one is high. Otherwise $x+b$ is P. The option of $x$ that is P is not \
             $x−a$, and by Lemma 11 not $x−c$, so it is $x−b$. Then its successor $x−b+c = x+a$ \
             is N, and so high."),
        build_paragraph(
            "So reverse-mex holds at every $x ≥ 0$. As in the proof of (3), $G$ has no \
             pre-period. This completes the proof of the theorem."),
    ])
}
