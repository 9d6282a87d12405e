//! Chooses the initial zoom and row width, so that a game's first figure shows its structure.

use crate::figure::Colouring;
use crate::figure::strips::StripsRenderer;
use crate::game::Game;
use crate::sequence::Sequence;
use std::cell::{OnceCell, Ref, RefCell};
use std::ops::Range;

/// At this heap count, each heap is about one pixel wide.
const MAX_DISTINGUISHABLE_HEAPS: u64 = 1500;
/// At this heap count, each heap is a distinct bar.
const ZOOMED_IN_HEAP_COUNT: u64 = 160;
/// A figure without blocks is illegible if it spans more than this many windows of max S heaps.
const MAX_WINDOWS: u64 = 60;

/// The initial view of the displayed game, computed lazily and cached between frames.
#[derive(Default)]
pub struct InitialView(RefCell<InitialViewCache>);

#[derive(Default)]
struct InitialViewCache {
    /// The game, its full heap range, whether it has blocks, and the colouring.
    key: Option<(Game, Range<u64>, bool, Colouring)>,
    heap_count: OnceCell<u64>,
    row_width: OnceCell<u64>,
}

impl InitialView {
    /// Returns the initial number of heaps drawn to scale: the full range, unless that would be one
    /// flat colour or illegible.
    pub fn get_heap_count(&self, strips: &StripsRenderer) -> u64 {
        *self.refresh_cache(strips).heap_count.get_or_init(|| {
            let (game, full_len) = (strips.analysis.game(), strips.full_heap_range().end);
            let is_too_dense =
                |count| strips.blocks.is_none() && count / game.max_move() > MAX_WINDOWS;
            let has_variation = |count| {
                game.strips().iter().any(|&strip| {
                    has_visible_variation(strips.analysis.strip(strip), count, strips.colouring)
                })
            };
            let is_legible = |&count: &u64| {
                count <= MAX_DISTINGUISHABLE_HEAPS || !is_too_dense(count) && has_variation(count)
            };
            let five_windows_len =
                game.max_move().saturating_mul(5).max(ZOOMED_IN_HEAP_COUNT).min(full_len);
            [full_len, five_windows_len]
                .into_iter()
                .find(is_legible)
                .unwrap_or(ZOOMED_IN_HEAP_COUNT)
        })
    }

    pub fn get_row_width(&self, strips: &StripsRenderer) -> u64 {
        *self.refresh_cache(strips).row_width.get_or_init(|| strips.analysis.row_width())
    }

    fn refresh_cache(&self, strips: &StripsRenderer) -> Ref<'_, InitialViewCache> {
        let key = Some((
            strips.analysis.game().clone(),
            strips.full_heap_range(),
            strips.blocks.is_some(),
            strips.colouring,
        ));
        if self.0.borrow().key != key {
            self.0.replace(InitialViewCache { key, ..InitialViewCache::default() });
        }
        self.0.borrow()
    }
}

/// Whether the distribution of colours varies visibly over the first `count` heaps of `strip`.
fn has_visible_variation(strip: &Sequence, count: u64, colouring: Colouring) -> bool {
    const BIN_COUNT: u64 = 37;
    let bin_len = count.min(strip.known()) / BIN_COUNT;
    let tally = strip.tally(&(0..=BIN_COUNT).map(|i| i * bin_len).collect::<Vec<_>>());
    let bins: Vec<_> = tally.chunks(usize::from(strip.max_value()) + 1).collect();
    let compute_distance = |a: &[u64], b: &[u64]| match colouring {
        Colouring::Value => a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).sum::<u64>(),
        // The count of N-positions changes by as much as the count of P-positions.
        Colouring::Outcome => 2 * a[0].abs_diff(b[0]),
    };
    bins.iter().any(|other| compute_distance(bins[0], other) > bin_len / 4)
}
