//! What happens when an X server goes away under the window.
//!
//! Xlib cannot return from the call that finds out, so the program must end inside it.

use std::ffi::c_int;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::event_loop::EventLoop;
use x11_dl::xlib::{Display, False, Xlib};

static END: OnceLock<fn() -> !> = OnceLock::new();

/// From now on `end` is called if the display goes away. Only X11 needs this: on Wayland the
/// event loop returns an error.
pub fn on_lost_display(events: &EventLoop<()>, end: fn() -> !) {
    extern "C" fn handler(_: *mut Display) -> c_int {
        END.get().map_or(0, |end| end())
    }
    let Ok(RawDisplayHandle::Xlib(handle)) = events.display_handle().map(|handle| handle.as_raw())
    else {
        return;
    };
    let (Some(display), Ok(xlib), Ok(())) = (handle.display, Xlib::open(), END.set(end)) else {
        return;
    };
    // SAFETY: `handler` has the type that Xlib expects, and lasts as long as the program.
    unsafe { (xlib.XSetIOErrorHandler)(Some(handler)) };

    // winit makes many of its calls around Xlib, and panics if one of those finds out first.
    // So Xlib is asked before any panic is reported.
    let display = AtomicPtr::new(display.as_ptr().cast::<Display>());
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // SAFETY: winit never closes its display, and has made Xlib safe to call from any thread.
        unsafe { (xlib.XSync)(display.load(Ordering::Relaxed), False) };
        report(panic);
    }));
}
