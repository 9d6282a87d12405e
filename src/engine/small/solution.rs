//! Solves a small game, in buffers that each thread reuses.

use super::cycle::{Outcomes, minimize_cycle};
use super::planes::{MAX_HEAP_COUNT, MAX_MOVE, PlaneBuffer, Planes};
use super::rule::Rule;
use super::search::PassTarget;
use crate::engine::Limit;
use crate::game::{Mark, Strip, Value};
use crate::sequence::{Cycle, MarkBits};
use enum_map::EnumMap;
use fearless_simd::{Level, dispatch};
use std::cell::RefCell;

/// The results of a game, in which each strip has a proved cycle.
#[derive(Default)]
pub struct SmallSolution {
    /// The least cycles of the values and of the outcomes. `None` for a strip that the game lacks.
    pub cycles: EnumMap<Strip, Option<Cycle>>,
    pub outcome_cycles: EnumMap<Strip, Option<Cycle>>,
    /// Their cycles need not be the least. Arbitrary for a mark that the game lacks.
    pub marks: EnumMap<Mark, MarkBits>,
    buffers: [PlaneBuffer; 2],
    /// The moves and the first pass of the last failed search. A caller that gets no summary asks
    /// for the analysis next, which would repeat that search.
    declined: (Vec<u64>, Option<u64>),
}

impl SmallSolution {
    /// Solves the game with the ascending `moves`, whose pass is legal from `first_pass`, and calls
    /// `read` on the solution. Returns `None` if the game is not small, or if `limit` or `end_heap`
    /// could end the search.
    #[inline]
    pub fn solve<T>(
        moves: &[u64],
        first_pass: Option<u64>,
        limit: Limit,
        end_heap: u64,
        read: impl FnOnce(&Self) -> T,
    ) -> Option<T> {
        thread_local!(static SOLUTION: RefCell<SmallSolution> = RefCell::default());
        // Only the other engines stop exactly at a limit.
        if moves[moves.len() - 1] > MAX_MOVE as u64 || limit.0.min(end_heap) < MAX_HEAP_COUNT as u64
        {
            return None;
        }
        SOLUTION.with_borrow_mut(|solution| {
            if solution.declined.0 == moves && solution.declined.1 == first_pass {
                return None;
            }
            if solution.search_any_width(moves, first_pass).is_none() {
                solution.declined = (moves.into(), first_pass);
                return None;
            }
            Some(read(solution))
        })
    }

    /// The values of `strip` in its pre-period and first loop.
    ///
    /// # Panics
    /// If the game does not have `strip`.
    pub fn read_values(&self, strip: Strip) -> Vec<Value> {
        let cycle = self.cycles[strip].expect("the game must have `strip`");
        self.buffers[strip as usize].read_values(cycle.end() as usize)
    }

    #[inline]
    fn search_any_width(&mut self, moves: &[u64], first_pass: Option<u64>) -> Option<()> {
        // No value exceeds the number of options, and with many options few games reach it.
        match moves.len() + usize::from(first_pass.is_some()) {
            ..4 => self.search::<4>(moves, first_pass),
            4..8 => self.search::<8>(moves, first_pass),
            8..16 => self.search::<16>(moves, first_pass),
            16..32 => self.search::<32>(moves, first_pass),
            32.. => self
                .search::<32>(moves, first_pass)
                .or_else(|| self.search::<256>(moves, first_pass)),
        }
    }

    /// Overwrites the results, using `N` planes for each strip.
    fn search<const N: usize>(&mut self, moves: &[u64], first_pass: Option<u64>) -> Option<()> {
        let Self { cycles, outcome_cycles, marks, buffers: [g0_buffer, g1_buffer], .. } = self;
        (cycles[Strip::G1], outcome_cycles[Strip::G1]) = (None, None);
        dispatch!(Level::new(), _ => {
            let rule = &Rule::new(moves);
            let planes = &mut Planes::<N>::new(g0_buffer, rule.max_move());
            let cycle = planes.search_cycle(rule, None)?;
            cycles[Strip::G0] = Some(cycle);
            outcome_cycles[Strip::G0] = Some(minimize_cycle(cycle, &Outcomes(planes)));
            planes.fill_marks(rule, 1, cycle, &mut marks[Mark::Mismatch(Strip::G0)]);

            let Some(first_pass) = first_pass else { return Some(()) };
            let target = PassTarget { planes, cycle, first_pass };
            let planes = &mut Planes::<N>::new(g1_buffer, rule.max_move());
            let cycle = planes.search_cycle(rule, Some(target))?;
            cycles[Strip::G1] = Some(cycle);
            outcome_cycles[Strip::G1] = Some(minimize_cycle(cycle, &Outcomes(planes)));
            for mark in [Mark::Mismatch(Strip::G1), Mark::PassMatters] {
                planes.fill_marks(rule, mark.direction() as isize, cycle, &mut marks[mark]);
            }
            Some(())
        })
    }
}
