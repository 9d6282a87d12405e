//! Reads a list of integer literals without tokenizing it, for input of millions of sets.

use super::MAX_LENGTH;
use crate::game::{Game, PassRule};

/// Longer numbers are left to the parser, so nothing overflows here.
const MAX_DIGITS: usize = 15;
/// Enough for most sets without reallocation.
const INITIAL_CAPACITY: usize = 32;

/// The game of `text`, if it is a list such as `1 3 4` or `{1, 3, 4}`: two or more decimal numbers
/// with a uniform separator. Returns `None` for all other text, valid or not, which must then be
/// parsed as a [`Family`](crate::game::Family). Both give the same game.
#[inline]
pub fn parse_literal_game(text: &[u8], rule: PassRule) -> Option<Game> {
    let (mut rest, is_bare) = match text {
        [b'{', body @ .., b'}'] | [b'[', body @ .., b']'] | [b'(', body @ .., b')'] => {
            (body, false)
        }
        _ => (text, true),
    };
    // The canonical form, which is also limited, is less than twice as long.
    if 2 * text.len() > MAX_LENGTH {
        return None;
    }
    let mut moves = Vec::with_capacity(INITIAL_CAPACITY);
    moves.push(take_number(&mut rest)?);
    let (delimiter, has_space) = match *rest {
        [b',', b' ', ..] => (b',', true),
        [delimiter @ (b',' | b' ' | b'\t'), ..] => (delimiter, false),
        _ => return None,
    };
    while !rest.is_empty() {
        rest = rest.strip_prefix(&[delimiter])?;
        if has_space {
            rest = rest.strip_prefix(b" ")?;
        }
        moves.push(take_number(&mut rest)?);
    }
    // `1,500` may be one number.
    if is_bare && delimiter == b',' && !has_space && matches!(moves[..], [_, 100..1000]) {
        return None;
    }
    Game::from_vec(moves, rule).ok()
}

/// Removes a number without a leading zero from the start of `text`.
#[inline(always)]
fn take_number(text: &mut &[u8]) -> Option<u64> {
    let &[first @ b'1'..=b'9', ..] = *text else { return None };
    // Most numbers have one or two digits, and a branch on that is unpredictable.
    let (first, second) =
        (first - b'0', text.get(1).map_or(u8::MAX, |byte| byte.wrapping_sub(b'0')));
    let has_second = second < 10;
    let mut number =
        u64::from(first) + u64::from(has_second) * (9 * u64::from(first) + u64::from(second));
    let mut length = 1 + usize::from(has_second);
    while let Some(digit @ b'0'..=b'9') = text.get(length).filter(|_| length < MAX_DIGITS) {
        (number, length) = (10 * number + u64::from(digit - b'0'), length + 1);
    }
    *text = &text[length..];
    Some(number)
}
