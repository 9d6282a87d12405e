//! The input that G(x,1) has in addition to its moves.

use crate::sequence::RunLengthStrip;

/// The pass of G(x,1).
#[derive(Clone, Copy, Debug)]
pub struct PassInput<'a> {
    /// G(x,0), the strip that the pass leads to.
    pub target_strip: &'a RunLengthStrip,
    /// The least heap at which the pass is legal.
    pub first_heap: u64,
}
