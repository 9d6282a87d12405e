//! Cooperative time slicing of long computations.
//!
//! A computation is an `async fn` that records its cost and yields when its time slice is spent.
//! The compiler saves its state between slices, so it is written as ordinary loops. Costs are
//! estimates in nanoseconds, since wasm has no clock and results must be deterministic.

use std::fmt;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

/// The cost of one slice, in nanoseconds: short enough to run several between two frames.
const SLICE_NANOS: u64 = 800_000;

/// The fixed-point representation of 100% progress.
const PROGRESS_COMPLETE: u64 = 1 << 60;

/// A type-erased computation, for trait objects and for [`Task`].
pub(crate) type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + Sync + 'a>>;

/// The cost and progress counters of one computation.
#[derive(Debug, Default)]
pub(crate) struct TaskContext {
    /// The estimated cost of the current slice, and of all slices.
    slice_nanos: u64,
    total_nanos: u64,
    /// The increment of `progress` for one unit of work.
    progress_per_unit: u64,
    progress: Arc<AtomicU64>,
}

impl TaskContext {
    /// Adds `nanos` to the cost, and yields if the slice is spent.
    pub async fn record_cost(&mut self, nanos: u64) {
        self.slice_nanos += nanos;
        self.total_nanos += nanos;
        poll_fn(|_| {
            if self.slice_nanos < SLICE_NANOS {
                return Poll::Ready(());
            }
            self.slice_nanos = 0;
            Poll::Pending
        })
        .await;
    }

    /// The sum of all recorded costs.
    pub fn total_nanos(&self) -> u64 {
        self.total_nanos
    }

    /// Sets how many units passed to [`advance_progress`](Self::advance_progress) make 100%.
    pub fn set_progress_total(&mut self, unit_count: u64) {
        self.progress_per_unit = PROGRESS_COMPLETE / unit_count.max(1);
    }

    /// Ignores all progress until the next [`set_progress_total`](Self::set_progress_total).
    pub fn suspend_progress(&mut self) {
        self.progress_per_unit = 0;
    }

    /// Records `unit_count` completed units, which [`Task::progress`] reports between slices.
    pub fn advance_progress(&self, unit_count: u64) {
        let add_progress = |progress: u64| {
            Some(progress.saturating_add(unit_count.saturating_mul(self.progress_per_unit)))
        };
        _ = self.progress.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add_progress);
    }
}

/// A running computation, which is advanced in slices and can be dropped at any time.
pub(crate) struct Task<T> {
    /// `None` once the result has been returned.
    future: Option<BoxFuture<'static, T>>,
    progress: Arc<AtomicU64>,
}

impl<T> Task<T> {
    /// Wraps the future that `start` creates from a new context. It runs only when stepped.
    pub fn new<F>(start: impl FnOnce(TaskContext) -> F) -> Self
    where
        F: Future<Output = T> + Send + Sync + 'static,
    {
        let context = TaskContext::default();
        let progress = context.progress.clone();
        Self { future: Some(Box::pin(start(context))), progress }
    }

    /// Runs one slice of about a millisecond. Returns the result once, on completion.
    pub fn step(&mut self) -> Option<T> {
        let result = poll_once(self.future.as_mut()?.as_mut())?;
        self.future = None;
        Some(result)
    }

    /// The completed fraction, from 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.progress.load(Ordering::Relaxed) as f64 / PROGRESS_COMPLETE as f64).min(1.0)
    }

    /// Runs all remaining slices.
    ///
    /// # Panics
    ///
    /// If [`step`](Self::step) has already returned the result.
    pub fn run_to_completion(self) -> T {
        block_on(self.future.expect("`step` has not already returned the result"))
    }
}

impl<T> fmt::Debug for Task<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Task").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

/// Runs one slice of `future`, and returns its output if it completed.
fn poll_once<T>(future: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match future.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Runs `future` to completion. Unlike a [`Task`], it may borrow.
pub(crate) fn block_on<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    loop {
        if let Some(result) = poll_once(future.as_mut()) {
            return result;
        }
    }
}
