//! Folds the strips like the paper's tables, so that every digit is readable at any game size.
//!
//! A repeated block keeps its first and last copy. A copy is hidden only if it equals the preceding
//! displayed copy in both strips and has no mark, so folding is lossless.

use super::Quantity;
use super::{Block, Blocks};
use crate::game::{Mark, Strip};
use crate::sequence::Cycle;
use crate::text::Text;
use crate::theory::analysis::Analysis;
use enum_map::EnumMap;
use std::cell::Cell;
use std::ops::Range;

/// A section with more columns than this is truncated to [`EXCERPT_COLUMNS`].
pub(crate) const MAX_COLUMNS: usize = 400;
/// The number of columns kept in a truncated section.
const EXCERPT_COLUMNS: usize = 100;
/// The minimum number of consecutive equal heaps that are merged into one column.
const MIN_MERGED_HEAPS: u64 = 12;
/// The maximum number of copies of a block's word in one repeating unit.
const MAX_COPIES_PER_UNIT: u64 = 12;

/// A part of a strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    /// The heaps before the loop.
    Preperiod,
    /// The first iteration of the loop.
    Loop,
    /// The later iterations of the loop.
    Repeats,
    /// All computed heaps, if no loop was found.
    Computed,
}

impl Region {
    /// Returns the non-empty regions of a strip with their heaps. Without a `cycle`, the only
    /// region is the first `known_len` heaps.
    pub fn all(cycle: Option<Cycle>, known_len: u64) -> Vec<(Self, Range<u64>)> {
        let mut regions = cycle.map_or(vec![(Self::Computed, 0..known_len)], |cycle| {
            let (start, end) = (cycle.preperiod, cycle.end());
            vec![
                (Self::Preperiod, 0..start),
                (Self::Loop, start..end),
                (Self::Repeats, end..u64::MAX),
            ]
        });
        regions.retain(|(_, heaps)| !heaps.is_empty());
        regions
    }
}

/// One column of a folded table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// `count` consecutive heaps from `x`, all with the same values and marks. `count` is usually
    /// 1.
    Heaps {
        /// The first heap.
        x: Quantity,
        /// The number of heaps.
        count: u64,
        /// Which marks they carry.
        marks: EnumMap<Mark, bool>,
    },
    /// Hidden copies of the preceding `unit` heaps.
    Copies {
        /// The hidden heaps.
        hidden: Range<u64>,
        /// The length of one copy.
        unit: u64,
    },
}

impl Column {
    /// Returns the heaps that the column represents.
    pub fn heaps(&self) -> Range<u64> {
        match self {
            Self::Heaps { x, count, .. } => x.value..x.value + count,
            Self::Copies { hidden, .. } => hidden.clone(),
        }
    }
}

/// The columns of one block, or of a whole region that has no blocks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockColumns {
    /// The block's letter and exponent, such as P^(n−2); empty if there is none.
    pub label: Text,
    /// The columns, in ascending order of heaps.
    pub columns: Vec<Column>,
}

/// One folded region of the main strip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// The region.
    pub part: Region,
    /// The region's heaps, including the truncated ones.
    pub heaps: Range<u64>,
    /// Its columns, block by block.
    pub groups: Vec<BlockColumns>,
    /// The number of heaps truncated from the end.
    pub cut: u64,
}

/// Folds the pre-period and the first loop of the main strip, with G(x,0) alongside. If the first
/// loop of G(x,0) ends later, a final section extends to that end.
pub fn fold(analysis: &Analysis, blocks: Option<&Blocks>) -> Vec<Section> {
    let fold_region = |(region, heaps): (Region, Range<u64>)| {
        let mut builder = ColumnBuilder::new(analysis);
        let region_blocks = blocks.and_then(|blocks| match region {
            Region::Preperiod => Some((&*blocks.preperiod, blocks.loop_start)),
            Region::Loop => Some((&*blocks.cycle, heaps.end.into())),
            Region::Repeats | Region::Computed => None,
        });
        let groups = match region_blocks {
            Some((blocks, end)) => {
                let ends = blocks.iter().skip(1).map(|block| block.start).chain([end]);
                let build_group = |(block, end): (&Block, _)| BlockColumns {
                    label: block.label(),
                    columns: builder.build_folded_columns(
                        block.word.len() as u64,
                        block.start,
                        end,
                    ),
                };
                blocks.iter().zip(ends).map(build_group).collect()
            }
            None => vec![builder.build_unfolded_columns(heaps.clone())],
        };
        build_section(region, heaps, groups)
    };
    list_regions(analysis, |strip| analysis.strip(strip).cycle()).map(fold_region).collect()
}

/// Like [`fold`], but for the pre-period and loop of the outcomes. The `blocks` of the values
/// determine where to fold; their letters and formulas are omitted.
pub(crate) fn fold_outcomes(analysis: &Analysis, blocks: Option<&Blocks>) -> Vec<Section> {
    let fold_region = |(region, heaps): (Region, Range<u64>)| {
        let mut builder = ColumnBuilder::new(analysis);
        let (mut groups, mut x) = (Vec::new(), heaps.start);
        for block in blocks.iter().flat_map(|blocks| blocks.preperiod.iter().chain(&blocks.cycle)) {
            let end = block.end().min(heaps.end);
            if x < end && !builder.is_exhausted() {
                let columns =
                    builder.build_folded_columns(block.word.len() as u64, x.into(), end.into());
                groups.push(BlockColumns { label: Text::default(), columns });
                x = end;
            }
        }
        if x < heaps.end && !builder.is_exhausted() {
            groups.push(builder.build_unfolded_columns(x..heaps.end));
        }
        build_section(region, heaps, groups)
    };
    list_regions(analysis, |strip| analysis.outcome_cycle(strip)).map(fold_region).collect()
}

/// The regions of the main strip that get a section, given each strip's `cycle`.
fn list_regions(
    analysis: &Analysis,
    cycle: impl Fn(Strip) -> Option<Cycle>,
) -> impl Iterator<Item = (Region, Range<u64>)> {
    let main_strip = analysis.game().main_strip();
    let known_len = analysis.strip(main_strip).known();
    Region::all(cycle(main_strip), known_len).into_iter().filter_map(move |(region, mut heaps)| {
        if region == Region::Repeats {
            heaps.end = cycle(Strip::G0)?.end();
        }
        heaps.end = heaps.end.min(known_len);
        (!heaps.is_empty()).then_some((region, heaps))
    })
}

/// Builds a section from `groups`, truncated to an excerpt if they do not reach the end of `heaps`.
fn build_section(part: Region, heaps: Range<u64>, mut groups: Vec<BlockColumns>) -> Section {
    let find_displayed_end = |groups: &[BlockColumns]| {
        let last = groups.iter().flat_map(|group| &group.columns).last();
        last.map_or(heaps.start, |column| column.heaps().end)
    };
    if find_displayed_end(&groups) < heaps.end {
        let mut remaining_columns = EXCERPT_COLUMNS;
        for group in &mut groups {
            group.columns.truncate(remaining_columns);
            remaining_columns -= group.columns.len();
        }
        groups.retain(|group| !group.columns.is_empty());
    }
    Section { part, cut: heaps.end - find_displayed_end(&groups), heaps, groups }
}

/// Builds at most [`MAX_COLUMNS`] columns of heaps.
struct ColumnBuilder<'a> {
    analysis: &'a Analysis,
    remaining_columns: usize,
    /// For each kind of mark, the last query of [`find_next_mark`](Self::find_next_mark) and its
    /// result. The engine recomputes cells for each query, and most columns have the same result.
    next_marks: EnumMap<Mark, Cell<Option<(u64, u64)>>>,
}

impl<'a> ColumnBuilder<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        Self { analysis, remaining_columns: MAX_COLUMNS, next_marks: EnumMap::default() }
    }

    /// Builds unlabelled columns for all of `heaps`.
    fn build_unfolded_columns(&mut self, heaps: Range<u64>) -> BlockColumns {
        let mut columns = Vec::new();
        self.push_columns(heaps, Quantity::from, &mut columns);
        BlockColumns { label: Text::default(), columns }
    }

    fn is_exhausted(&self) -> bool {
        self.remaining_columns == 0
    }

    /// Folds the heaps `start..block_end`, in which the main strip repeats a word of length
    /// `word_len`. It alternates between displaying one unit and hiding the copies that follow it.
    fn build_folded_columns(
        &mut self,
        word_len: u64,
        start: Quantity,
        block_end: Quantity,
    ) -> Vec<Column> {
        let end = block_end.value;
        let mut columns = Vec::new();
        let mut x = start.value;
        let mut is_after_fold = false;
        while x < end && !self.is_exhausted() {
            // G(x,0) may need several copies of the word to repeat.
            let units = (1..=MAX_COPIES_PER_UNIT)
                .map(|copies| copies * word_len)
                .take_while(|unit| x + 2 * unit < end);
            let fold = (units
                .map(|unit| (unit, self.find_following_copies(x..x + unit, end - word_len))))
            .find(|(unit, hidden)| hidden.end - hidden.start >= (*unit).max(2));
            // Marked copies are not hidden, but a range of equal heaps is still merged into one
            // column.
            let compute_unfolded_len =
                || (self.count_merged_heaps(x..end) / word_len).max(1) * word_len;
            let unit = fold.as_ref().map_or_else(compute_unfolded_len, |fold| fold.0);
            // As in the paper, the heaps after a fold are counted back from the block's end.
            let origin = if is_after_fold { block_end } else { start };
            let to_quantity = |heap: u64| origin.offset(heap as i64 - origin.value as i64);
            self.push_columns(x..end.min(x + unit), to_quantity, &mut columns);
            x += unit;
            if let Some((unit, hidden)) = fold.filter(|_| !self.is_exhausted()) {
                (x, is_after_fold) = (hidden.end, true);
                columns.push(Column::Copies { hidden, unit });
            }
        }
        columns
    }

    /// Returns the heaps of the unmarked whole copies of `unit` that follow it, up to `limit`.
    fn find_following_copies(&self, unit: Range<u64>, limit: u64) -> Range<u64> {
        let len = unit.end - unit.start;
        let rule = self.analysis.game().pass_rule();
        let marks = rule.marks().map(|mark| self.find_next_mark(mark, unit.end));
        let end = rule.strips().iter().fold(marks.fold(limit, u64::min), |end, &strip| {
            let sequence = self.analysis.strip(strip);
            let word: Vec<_> = sequence.values_from(unit.start).take(len as usize).collect();
            sequence.follows(&word, unit.end, end)
        });
        unit.end..end - (end - unit.end) % len
    }

    /// Returns the number of leading `heaps` that share one column.
    fn count_merged_heaps(&self, heaps: Range<u64>) -> u64 {
        let (x, rule) = (heaps.start, self.analysis.game().pass_rule());
        let end = rule.strips().iter().fold(heaps.end, |end, &strip| {
            let sequence = self.analysis.strip(strip);
            sequence.get(x).map_or(x, |value| sequence.follows(&[value], x, end))
        });
        if end - x < MIN_MERGED_HEAPS {
            return 1;
        }
        let end = rule.marks().fold(end, |end, mark| match self.find_next_mark(mark, x) {
            next if next == x => self.analysis.marks(mark).next_gap(x, end),
            next => next.min(end),
        });
        if end - x < MIN_MERGED_HEAPS { 1 } else { end - x }
    }

    /// Returns a number of leading `heaps` at which no merged column can start, since a value changes
    /// too soon. One read of each strip replaces a query for each heap.
    fn count_unmerged_heaps(&self, heaps: Range<u64>) -> u64 {
        const READ_LEN: u64 = 64;
        if heaps.end - heaps.start < MIN_MERGED_HEAPS {
            return heaps.end - heaps.start;
        }
        let end = heaps.end.min(heaps.start.saturating_add(READ_LEN));
        // Bit i is set if a strip differs at the offsets i and i + 1.
        let mut changes = 0u64;
        for &strip in self.analysis.game().strips() {
            let values = self.analysis.strip(strip).read(heaps.start..end);
            for index in 1..values.len() {
                changes |= u64::from(values[index - 1] != values[index]) << (index - 1);
            }
        }
        let too_short = (0..MIN_MERGED_HEAPS - 1).fold(0, |mask, shift| mask | changes >> shift);
        too_short.trailing_ones().into()
    }

    /// Returns the least heap from `x` on that has `mark`, or `u64::MAX` if none is known.
    fn find_next_mark(&self, mark: Mark, x: u64) -> u64 {
        let cached = self.next_marks[mark].get().filter(|&(from, next)| (from..=next).contains(&x));
        let (from, next) =
            cached.unwrap_or_else(|| (x, self.analysis.marks(mark).next(x).unwrap_or(u64::MAX)));
        self.next_marks[mark].set(Some((from, next)));
        next
    }

    fn marks_at(&self, x: u64) -> EnumMap<Mark, bool> {
        let mut marked = EnumMap::default();
        for mark in self.analysis.game().pass_rule().marks() {
            marked[mark] = self.find_next_mark(mark, x) == x;
        }
        marked
    }

    fn push_columns(
        &mut self,
        heaps: Range<u64>,
        to_quantity: impl Fn(u64) -> Quantity,
        columns: &mut Vec<Column>,
    ) {
        let (mut x, mut unmerged_end) = (heaps.start, heaps.start);
        while x < heaps.end && !self.is_exhausted() {
            if x >= unmerged_end {
                unmerged_end = x + self.count_unmerged_heaps(x..heaps.end);
            }
            let count = if x < unmerged_end { 1 } else { self.count_merged_heaps(x..heaps.end) };
            columns.push(Column::Heaps { x: to_quantity(x), count, marks: self.marks_at(x) });
            self.remaining_columns -= 1;
            x += count;
        }
    }
}
