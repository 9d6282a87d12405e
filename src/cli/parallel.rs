//! An order-preserving parallel map over a stream of jobs.

use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex};
use std::{thread, time::Duration};

/// The maximum number of unwritten results. It bounds memory use when a job or the reader is slow.
const MAX_PENDING_RESULTS: usize = 1024;
/// How long the writer sleeps on an empty channel, so that fast jobs do not each wake it.
const BATCH_DELAY: Duration = Duration::from_millis(1);

/// An item of the input of [`run_steps_in_order`].
pub enum Step<Job, Output> {
    /// Work for a thread.
    Pending(Job),
    /// A result that was cheaper to compute than to hand to a thread.
    Done(Output),
}

/// Calls `process` on each pending job in parallel, and `write` on each result in the order of `jobs`,
/// which may block or be infinite. `out` is flushed before every wait.
///
/// The threads are not scoped, so a failure of `write` returns without waiting for a running job or
/// a blocked read.
pub fn run_steps_in_order<Job, Output: Send + 'static>(
    jobs: impl Iterator<Item = Step<Job, Output>> + Send + 'static,
    process: impl Fn(Job) -> Output + Send + Sync + 'static,
    out: &mut dyn Write,
    mut write: impl FnMut(&mut dyn Write, Output) -> Result<()>,
) -> Result<()> {
    const WORKER_FAILED_MESSAGE: &str = "a worker thread panicked, so the results are incomplete";
    // A worker dequeues a job and enqueues its result channel under one lock, which preserves
    // order.
    let (queue, queue_receiver) = sync_channel(MAX_PENDING_RESULTS);
    let (jobs, process) = (Arc::new(Mutex::new((jobs.fuse(), queue))), Arc::new(process));
    let spawn_worker = |_| {
        let (jobs, process) = (jobs.clone(), process.clone());
        let take_job = move || {
            let (jobs, queue) = &mut *jobs.lock().ok()?;
            loop {
                let (step, (result_sender, result_receiver)) = (jobs.next()?, sync_channel(1));
                match step {
                    Step::Pending(job) => {
                        return queue.send(result_receiver).ok().map(|()| (job, result_sender));
                    }
                    Step::Done(output) => {
                        result_sender.send(output).ok()?;
                        queue.send(result_receiver).ok()?;
                    }
                }
            }
        };
        thread::spawn(move || {
            while let Some((job, result_sender)) = take_job() {
                _ = result_sender.send(process(job));
            }
        })
    };
    let thread_count = thread::available_parallelism().map_or(1, usize::from);
    let workers = Vec::from_iter((0..thread_count).map(spawn_worker));
    // The queue closes when the last worker ends.
    drop(jobs);
    while let Some(result_receiver) = flush_and_receive(&queue_receiver, out)? {
        let result = flush_and_receive(&result_receiver, out)?.context(WORKER_FAILED_MESSAGE)?;
        write(out, result)?;
    }
    ensure!(workers.into_iter().all(|worker| worker.join().is_ok()), WORKER_FAILED_MESSAGE);
    Ok(())
}

/// Receives the next message, flushing `out` first if that would block. Returns `None` once
/// `channel` is disconnected.
fn flush_and_receive<T>(channel: &Receiver<T>, out: &mut dyn Write) -> Result<Option<T>> {
    if let Ok(message) = channel.try_recv() {
        return Ok(Some(message));
    }
    out.flush()?;
    thread::sleep(BATCH_DELAY);
    Ok(channel.recv().ok())
}
