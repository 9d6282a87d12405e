//! Renders the supplements for an underived n: the theorem about G(x,0) alone, and the guesses.

use super::collapsible::ExpandedParts;
use super::stack::Stack;
use super::statement;
use crate::export::theorem::{
    TheoremFormatter, build_guess_list, format_without_pass_introduction, format_without_pass_title,
};
use crate::figure::Theme;
use maud::{Markup, html};

/// Renders the theorem about G(x,0) alone, if it has a case for the selected n and the main theorem
/// has none.
pub fn render_theorem_without_pass(
    stack @ Stack { theorem, summary, n, .. }: &Stack,
    expanded_parts: ExpandedParts,
    theme: &Theme,
) -> Markup {
    let applicable_theorem = theorem.without_pass.as_deref().filter(|without_pass| {
        theorem.case_beside(*n).is_none() && without_pass.case_beside(*n).is_some()
    });
    let formatter = TheoremFormatter::new(theorem);
    html! { @if let Some(without_pass) = applicable_theorem {
        p.alone { strong { (format_without_pass_title(&formatter)) ". " } span.muted { (format_without_pass_introduction(&formatter)) } }
        (statement::render_theorem(stack, without_pass, &summary.overview_without_pass, expanded_parts, false, theme))
    } }
}

/// Renders the guesses, unless the selected n is in a proved class.
pub fn render_guesses(Stack { theorem, n, .. }: &Stack) -> Markup {
    let guesses = theorem.case_beside(*n).is_none().then(|| build_guess_list(theorem)).flatten();
    html! { @if let Some(list) = guesses { (list) } }
}
