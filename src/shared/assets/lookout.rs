//! A thread that waits for something on the disk, so that frames need not look, nor even be drawn.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

/// Dropping it ends its thread.
pub struct Lookout(Arc<AtomicBool>);

impl Lookout {
    /// Asks `is_in_sight` at every `interval`, and wakes the window once it holds.
    pub fn post(
        interval: Duration,
        event_loop: &EventLoopProxyWrapper,
        is_in_sight: impl Fn() -> bool + Send + 'static,
    ) -> Self {
        let lookout = Self(Arc::default());
        let (alarm, event_loop) = (Arc::downgrade(&lookout.0), (*event_loop).clone());
        thread::spawn(move || {
            while let Some(alarm) = alarm.upgrade() {
                if is_in_sight() {
                    alarm.store(true, Ordering::Release);
                    event_loop.send_event(WinitUserEvent::WakeUp).ok();
                    return;
                }
                thread::sleep(interval);
            }
        });
        lookout
    }

    pub fn is_waiting(&self) -> bool {
        !self.0.load(Ordering::Acquire)
    }
}
