//! A computed example of a gap.

use super::parse_paragraphs;
use crate::engine::{self, Limit};
use crate::export::document::{Node, Table};
use crate::game::{Game, PassRule, Strip};
use crate::text::{Text, math, text};

/// Tabulates the first gap of maximum length in the loop of `moves`, under `caption`.
pub fn build_gap_table(caption: &'static str, moves: [u64; 3]) -> Node<'static> {
    let [a, b, c] = moves;
    let game = Game::new(moves, PassRule::None).expect("the example's moves are valid");
    let values = &engine::strips(&game, Limit::DEFAULT)[Strip::G0];
    let cycle = values.cycle().expect("the example's loop is within the default limit");
    let get_value = |x: u64| values.get(x).expect("a sequence with a loop has every value");
    let measure_gap = |start: u64| (1..).take_while(|k| get_value(start + k * a) != 0).count() + 1;
    // Starting c heaps into the loop keeps every option within it.
    let heaps = (0..cycle.period).map(|offset| cycle.preperiod + c + offset);
    let p_positions = heaps.filter(|&x| get_value(x) == 0);
    let start = p_positions.rev().max_by_key(|&x| measure_gap(x)).expect("a loop has a P-position");
    let length = measure_gap(start) as u64;
    let build_row = |k: u64| {
        let x = start + k * a;
        let format_move = |is_defined: bool, heaps: [u64; 2]| {
            let names = ["b", "c"].into_iter().zip(heaps);
            let names = names.filter(|&(_, heap)| is_defined && get_value(heap) == 0);
            math![Text::join(names.map(|(name, _)| name), ", ")]
        };
        let values = [x, x - b, x - c, x + b, x + c].map(|heap| math![get_value(heap)]);
        let moves = [
            format_move((2..length).contains(&k), [x - b, x - c]),
            format_move((1..length - 1).contains(&k), [x + b, x + c]),
        ];
        [math![k], math![x]].into_iter().chain(values).chain(moves).collect()
    };
    Node::CompactTable(Table {
        caption: text![
            Text::from_markup(caption),
            " The moves are ",
            math!["a = ", a, ", b = ", b, ", c = ", c],
            "."
        ],
        has_index_column: true,
        headers: parse_paragraphs(&[
            "$k$",
            "$x_k$",
            "$G(x_k)$",
            "$G(x_k−b)$",
            "$G(x_k−c)$",
            "$G(x_k+b)$",
            "$G(x_k+c)$",
            "down",
            "up",
        ]),
        rows: (0..=length).map(build_row).collect(),
        omitted_row_count: 0,
    })
}
