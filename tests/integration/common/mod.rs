//! Shared test helpers. The `compute_plain_*` functions are the reference implementation: a naive
//! mex loop that shares no code with the library.

pub mod cli;
pub mod families;
pub mod page;

use nimscope::game::{Game, PassRule};
use nimscope::theory::{Analysis, Limit, Search};
use proptest::test_runner::{Config, RngSeed};

/// Creates a proptest configuration that generates the same `case_count` cases in every run.
pub fn create_seeded_config(seed: u64, case_count: u32) -> Config {
    Config {
        cases: case_count,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Generates every nonempty subset of `1..=max_move`, each in ascending order.
pub fn generate_subsets(max_move: u64) -> impl Iterator<Item = Vec<u64>> {
    (1..1u32 << max_move)
        .map(move |mask| (1..=max_move).filter(|s| mask >> (s - 1) & 1 == 1).collect())
}

/// Formats `moves` as `{1, 3, 4}`.
pub fn format_set(moves: &[u64]) -> String {
    format!("{moves:?}").replace('[', "{").replace(']', "}")
}

/// Analyses the game with the library, under the default limit.
pub fn analyse_moves(moves: &[u64], rule: PassRule) -> Analysis {
    Analysis::new(Game::new(moves.to_vec(), rule).unwrap())
}

/// Analyses the game with the library, stepping a search with `limit` until it ends.
pub fn analyse_with_limit(moves: &[u64], rule: PassRule, limit: Limit) -> Analysis {
    let mut search = Search::new(Game::new(moves.to_vec(), rule).unwrap(), limit);
    std::iter::repeat_with(|| search.step()).flatten().next().unwrap()
}

pub fn mex(values: &[u8]) -> u8 {
    (0..).find(|value| !values.contains(value)).unwrap()
}

/// Computes G(x,0) and G(x,1) for x below `heap_count`. Without a pass the two are equal.
pub fn compute_plain_strips(moves: &[u64], rule: PassRule, heap_count: usize) -> [Vec<u8>; 2] {
    let first_pass = match rule {
        PassRule::Nonempty => 1,
        PassRule::Movable => *moves.iter().min().unwrap() as usize,
        PassRule::None => usize::MAX,
    };
    let (mut g0, mut g1) = (Vec::new(), Vec::new());
    for x in 0..heap_count {
        g0.push(mex(&collect_option_values(&g0, moves, x)));
        let mut option_values = collect_option_values(&g1, moves, x);
        option_values.extend((x >= first_pass).then_some(g0[x]));
        g1.push(mex(&option_values));
    }
    [g0, g1]
}

fn collect_option_values(strip: &[u8], moves: &[u64], x: usize) -> Vec<u8> {
    let legal_moves = moves.iter().filter(|&&s| s <= x as u64);
    legal_moves.map(|&s| strip[x - s as usize]).collect()
}

/// Returns the least `(preperiod, period)`, assuming that the second half of `strip` is periodic.
pub fn compute_plain_cycle<T: PartialEq>(strip: &[T]) -> (u64, u64) {
    let tail = &strip[strip.len() / 2..];
    let period = (1..tail.len() / 2).find(|&p| tail[p..] == tail[..tail.len() - p]);
    let period = period.expect("the strip is too short: its second half contains no period twice");
    let last_difference = (0..strip.len() - period).rfind(|&x| strip[x] != strip[x + period]);
    (last_difference.map_or(0, |x| x as u64 + 1), period as u64)
}

/// Returns the reverse-mex mismatches among the heaps whose successors are all in `strip`.
pub fn compute_plain_mismatches(strip: &[u8], moves: &[u64]) -> Vec<u64> {
    let end = (strip.len() as u64).saturating_sub(*moves.iter().max().unwrap());
    let collect_successor_values =
        |x: u64| moves.iter().map(|s| strip[(x + s) as usize]).collect::<Vec<_>>();
    (0..end).filter(|&x| strip[x as usize] != mex(&collect_successor_values(x))).collect()
}

/// Returns the heaps at which G(x,1) differs from the mex of its options without the pass.
pub fn compute_plain_pass_matters(g1: &[u8], moves: &[u64]) -> Vec<u64> {
    let is_pass_needed = |&x: &usize| g1[x] != mex(&collect_option_values(g1, moves, x));
    (0..g1.len()).filter(is_pass_needed).map(|x| x as u64).collect()
}
