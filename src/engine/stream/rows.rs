//! Rows of bit planes: their shape, their memory layout, and their SIMD representation.
//!
//! A row has a *lane* for each value in each strip. The plane of a value depends on those of
//! smaller values, and G(x,1) depends on G(x,0). So that all lanes can be computed in parallel,
//! each lags one word behind its dependencies:
//!
//! ```text
//!          value 0          value 1          value 2
//!          G(x,0)  G(x,1)   G(x,0)  G(x,1)   G(x,0)  G(x,1)
//! row 7    word 7  word 6   word 6  word 5   word 5  word 4
//! row 8    word 8  word 7   word 7  word 6   word 6  word 5
//! ```

use fearless_simd::{prelude::*, u64x2, u64x4};
use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

/// The maximum number of rows by which a lane lags behind lane 0.
pub const MAX_LAG: usize = 8;

/// Four consecutive lanes of a row in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Quad(pub [u64; 4]);

/// The two lanes at one end of a row, which propagate a result to the adjacent group of values.
pub type EdgeLanes = [u64; 2];

/// The number of lanes in a row, and their assignment to strips and values.
#[derive(Clone, Copy, Debug)]
pub struct RowShape {
    pub strip_count: usize,
    pub quad_count: usize,
}

impl RowShape {
    /// The narrowest shape that holds `value_count` values per strip, or else the widest shape.
    pub fn new(strip_count: usize, value_count: usize) -> Self {
        Self {
            strip_count,
            quad_count: (strip_count * value_count).div_ceil(4).clamp(2, 2 * strip_count),
        }
    }

    #[inline(always)]
    pub const fn lane_count(self) -> usize {
        4 * self.quad_count
    }

    /// The values per strip in one row. A game with more uses several plane groups.
    #[inline(always)]
    pub const fn value_count(self) -> usize {
        self.lane_count() / self.strip_count
    }

    /// The number of rows by which `lane` lags behind lane 0.
    #[inline(always)]
    pub const fn lag(self, lane: usize) -> usize {
        lane / self.strip_count + lane % self.strip_count
    }

    #[inline(always)]
    pub const fn max_lag(self) -> usize {
        self.lag(self.lane_count() - 1)
    }
}

/// Dispatches to the instance of a kernel for this row shape and SIMD level. The kernel is a method
/// with the generic parameters `<S: Simd, const STRIPS: usize, const QUADS: usize>`.
macro_rules! shaped {
    ($shape:expr, $owner:ident.$kernel:ident($($argument:expr),*)) => {{
        use fearless_simd::{Level, dispatch};
        let level = Level::new();
        match ($shape.strip_count, $shape.quad_count) {
            (1, _) => dispatch!(level, simd => $owner.$kernel::<_, 1, 2>(simd, $($argument),*)),
            (_, 2) => dispatch!(level, simd => $owner.$kernel::<_, 2, 2>(simd, $($argument),*)),
            (_, 3) => dispatch!(level, simd => $owner.$kernel::<_, 2, 3>(simd, $($argument),*)),
            _ => dispatch!(level, simd => $owner.$kernel::<_, 2, 4>(simd, $($argument),*)),
        }
    }};
}
pub(super) use shaped;

/// An unrolled loop: the array of `$body` for the indices 0 to 3, or for the listed indices.
/// Unrolling keeps the words in registers at every optimisation level.
macro_rules! each {
    ($index:ident => $body:expr) => {
        each!($index in [0, 1, 2, 3] => $body)
    };
    ($index:ident in [$($value:literal),*] => $body:expr) => {
        [$({ let $index: usize = $value; $body }),*]
    };
}
pub(super) use each;

/// A row in SIMD registers. Vectors from index `QUADS` are never stored, so they are optimised out.
#[derive(Clone, Copy)]
pub struct Row<S: Simd, const STRIPS: usize, const QUADS: usize>([u64x4<S>; 4]);

impl<S: Simd, const STRIPS: usize, const QUADS: usize> Row<S, STRIPS, QUADS> {
    pub const SHAPE: RowShape = RowShape { strip_count: STRIPS, quad_count: QUADS };

    #[inline(always)]
    pub fn splat(simd: S, word: u64) -> Self {
        let vector = u64x4::splat(simd, word);
        Self([vector, vector, vector, vector])
    }

    #[inline(always)]
    pub fn load(simd: S, quads: &[Quad; QUADS]) -> Self {
        Self(each!(i => u64x4::from_slice(simd, &quads[i % QUADS].0)))
    }

    #[inline(always)]
    pub fn store(self, quads: &mut [Quad; QUADS]) {
        each!(i => if i < QUADS { self.0[i].store_slice(&mut quads[i].0) });
    }

    /// Moves each word to the lane of the next value. The least value receives the top of `lower`.
    #[inline(always)]
    pub fn shift_values_up(self, lower: &EdgeLanes) -> Self {
        let lower = self.broadcast_edge(lower);
        Self(each!(i => {
            let below = if i == 0 { lower } else { self.0[i - 1] };
            if STRIPS == 1 { below.slide::<3>(self.0[i]) } else { combine_inner_halves(below, self.0[i]) }
        }))
    }

    /// Moves each word to the lane of the previous value. The greatest receives the bottom of
    /// `upper`.
    #[inline(always)]
    pub fn shift_values_down(self, upper: &EdgeLanes) -> Self {
        let upper = self.broadcast_edge(upper);
        Self(each!(i => {
            let above = if i + 1 < QUADS { self.0[(i + 1) % 4] } else { upper };
            if STRIPS == 1 { self.0[i].slide::<1>(above) } else { combine_inner_halves(self.0[i], above) }
        }))
    }

    /// Moves the words of G(x,0) to the lanes of G(x,1), and zeroes the other lanes.
    #[inline(always)]
    pub fn shift_to_pass_lanes(self) -> Self {
        let zero = u64x4::splat(self.simd(), 0);
        Self(each!(i => if STRIPS == 1 { zero } else { zero.slide_within_blocks::<1>(self.0[i]) }))
    }

    #[inline(always)]
    pub fn store_top(self, edge: &mut EdgeLanes) {
        self.0[QUADS - 1].split().1.store_slice(edge);
    }

    #[inline(always)]
    pub fn store_bottom(self, edge: &mut EdgeLanes) {
        self.0[0].split().0.store_slice(edge);
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0[0].simd
    }

    #[inline(always)]
    fn broadcast_edge(self, edge: &EdgeLanes) -> u64x4<S> {
        let edge = u64x2::from_slice(self.simd(), edge);
        edge.combine(edge)
    }
}

/// The upper half of `low`, then the lower half of `high`.
#[inline(always)]
fn combine_inner_halves<S: Simd>(low: u64x4<S>, high: u64x4<S>) -> u64x4<S> {
    low.split().1.combine(high.split().0)
}

/// Implements a binary operator per vector. `$part` is the right operand for vector `$i`.
macro_rules! operator {
    ($name:ident<$other:ty>, $method:ident, |$right:ident, $i:ident| $part:expr) => {
        impl<S: Simd, const STRIPS: usize, const QUADS: usize> $name<$other>
            for Row<S, STRIPS, QUADS>
        {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $right: $other) -> Self {
                Self(each!($i => self.0[$i].$method($part)))
            }
        }
    };
}
operator!(BitAnd<Self>, bitand, |other, i| other.0[i]);
operator!(BitOr<Self>, bitor, |other, i| other.0[i]);
operator!(Shl<u32>, shl, |bits, i| bits);
operator!(Shr<u32>, shr, |bits, i| bits);

impl<S: Simd, const STRIPS: usize, const QUADS: usize> Not for Row<S, STRIPS, QUADS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(each!(i => !self.0[i]))
    }
}
