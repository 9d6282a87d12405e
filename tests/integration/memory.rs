//! The README's memory bounds, measured with a counting allocator.

#[path = "../../benches/engine/memory.rs"]
mod allocator;

use nimscope::game::{Game, PassRule};
use nimscope::theory::Analysis;

#[global_allocator]
static ALLOCATOR: allocator::CountingAllocator = allocator::CountingAllocator;

/// 64 MB, minus the memory that the process uses outside the allocator.
const MAX_HEAP_BYTES: usize = 58_000_000;

#[test]
fn default_search_stays_under_64_mb() {
    let sets: [&[u64]; 2] = [
        // The common factor 3 makes two streams.
        &[9, 72, 273, 336, 345, 699_048],
        // The stored runs fill their budget.
        &[3, 200_003, 500_009, 700_012],
    ];
    for moves in sets {
        let game = Game::new(moves.iter().copied(), PassRule::Nonempty).unwrap();
        let (analysis, peak_bytes) = allocator::measure_peak_bytes(|| Analysis::new(game));
        assert!(peak_bytes < MAX_HEAP_BYTES, "{moves:?} takes {peak_bytes} bytes");
        let known_len = analysis.strip(analysis.game().main_strip()).known();
        assert!(known_len >= 1 << 29, "{moves:?} stops at heap {known_len}");
    }
}
