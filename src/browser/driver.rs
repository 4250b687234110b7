//! Runs jobs in slices, so that the page never freezes.

use super::now;
use futures_channel::oneshot;
use gloo::events::EventListener;
use shardlab::run::Job;
use shardlab::run::job::Progress;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use web_sys::MessageChannel;

const SLICE_MILLIS: f64 = 10.0;
/// Most clicks finish within the first slice, and so are painted once rather than twice.
const FIRST_SLICE_MILLIS: f64 = 16.0;
/// Shorter jobs show no progress.
const REPORT_EVERY_MILLIS: f64 = 150.0;

/// A job in progress. Dropping it cancels the job.
pub struct Running(Rc<Cell<bool>>);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.set(true);
    }
}

/// Neither callback is called before this returns.
pub fn drive<T: 'static>(
    mut job: Job<'static, T>,
    report: impl Fn(Progress) + 'static,
    done: impl FnOnce(T) + 'static,
) -> Running {
    let cancelled = Rc::new(Cell::new(false));
    let running = Running(cancelled.clone());
    wasm_bindgen_futures::spawn_local(async move {
        let (mut slice, mut reported) = (FIRST_SLICE_MILLIS, now());
        while !cancelled.get() {
            let deadline = now() + std::mem::replace(&mut slice, SLICE_MILLIS);
            while now() < deadline {
                if let Some(result) = job.step() {
                    drop(job);
                    return done(result);
                } else if job.is_waiting() {
                    break;
                }
            }
            if now() - reported > REPORT_EVERY_MILLIS {
                reported = now();
                report(job.progress());
            }
            next_task().await;
        }
    });
    running
}

/// Lets the browser paint and take input. A timer would cost 4 ms, and far more in a hidden tab.
async fn next_task() {
    let channel = MessageChannel::new().expect("every browser has message channels");
    let (sender, receiver) = oneshot::channel();
    let _listener = EventListener::once(&channel.port1(), "message", move |_| sender.send(()).unwrap_or(()));
    channel.port1().start();
    channel.port2().post_message(&JsValue::NULL).expect("null can always be sent");
    receiver.await.unwrap_or(());
    channel.port1().close();
}
