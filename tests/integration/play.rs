//! The perfect opponent, against a game tree search that does not use Grundy values.

use crate::common::{analyse_with_limit, generate_subsets};
use nimscope::game::{Game, PassRule, Strip};
use nimscope::theory::play::{Move, Position};
use nimscope::theory::{Analysis, Limit};
use std::collections::HashMap;

/// The heap size, and whether the pass is still available.
type State = (u64, bool);

struct GameTree {
    moves: Vec<u64>,
    rule: PassRule,
    outcome_cache: HashMap<State, bool>,
}

impl GameTree {
    fn list_children(&self, (heap, has_pass): State) -> Vec<(Move, State)> {
        let legal_moves = self.moves.iter().filter(|&&s| s <= heap);
        let mut children: Vec<_> =
            legal_moves.map(|&s| (Move::Take(s), (heap - s, has_pass))).collect();
        let is_pass_legal =
            if self.rule == PassRule::Nonempty { heap > 0 } else { !children.is_empty() };
        children.extend((has_pass && is_pass_legal).then_some((Move::Pass, (heap, false))));
        children
    }

    fn is_n_position(&mut self, state: State) -> bool {
        if !self.outcome_cache.contains_key(&state) {
            let is_winning =
                self.list_children(state).into_iter().any(|(_, child)| !self.is_n_position(child));
            self.outcome_cache.insert(state, is_winning);
        }
        self.outcome_cache[&state]
    }
}

fn create_position((heap, has_pass): State) -> Position {
    Position { heap, strip: if has_pass { Strip::G1 } else { Strip::G0 } }
}

/// By induction, moving from every N-position to a P-position wins every winnable game.
#[test]
fn best_move_is_legal_and_wins_from_every_n_position() {
    for moves in generate_subsets(8).chain([vec![2, 12, 14], vec![5, 11, 15], vec![13, 24, 42]]) {
        for rule in [PassRule::Nonempty, PassRule::Movable] {
            let game = Game::new(moves.clone(), rule).unwrap();
            let analysis = Analysis::new(game.clone());
            let mut tree = GameTree { moves: moves.clone(), rule, outcome_cache: HashMap::new() };
            for state in (0..150).flat_map(|heap| [(heap, false), (heap, true)]) {
                let (position, children) = (create_position(state), tree.list_children(state));
                let expected_options =
                    children.iter().map(|&(played, child)| (played, create_position(child)));
                assert!(position.options(&game).eq(expected_options), "{game} {rule} {state:?}");
                assert_eq!(position.after(Move::Take(9), &game), None);
                let Some(best_move) = position.best_move(&analysis) else {
                    assert!(children.is_empty(), "{game} {rule} {state:?}");
                    continue;
                };
                let (_, child) = *children.iter().find(|(played, _)| *played == best_move).unwrap();
                assert_eq!(position.after(best_move, &game), Some(create_position(child)));
                assert_eq!(
                    tree.is_n_position(state),
                    !tree.is_n_position(child),
                    "{game} {rule} {state:?}"
                );
            }
        }
    }
}

#[test]
fn best_move_is_none_beyond_computed_values() {
    let analysis = analyse_with_limit(&[3, 24, 91, 112, 115], PassRule::Nonempty, Limit(1000));
    assert_eq!(create_position((10u64.pow(12), true)).best_move(&analysis), None);
}
