//! The geometric backoff of the cycle detector. All arguments and results are chunk indices.

/// The chunk of the fingerprint sample after the one in `sample_chunk`. A sample costs as much as
/// several chunks, so the first samples grow by a larger factor.
pub fn schedule_next_sample(sample_chunk: u64) -> u64 {
    sample_chunk + (sample_chunk / 3).max(sample_chunk.clamp(3, 16))
}

/// The chunk in which to retry a period that was found in `found_chunk` and last tested in
/// `attempt_chunk`.
pub fn schedule_period_retry(found_chunk: u64, attempt_chunk: u64) -> u64 {
    attempt_chunk + 1 + (attempt_chunk - found_chunk) / 4
}
