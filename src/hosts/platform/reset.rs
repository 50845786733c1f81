//! Contexts that are told when the GPU is reset.
//!
//! glutin asks for that only together with robust buffer access, which checks the bounds of every
//! vertex fetch and so would change the figures. So glutin's context is made first, and one that
//! asks for the notification alone takes its place.

#![cfg_attr(target_os = "macos", allow(unused))] // CGL has no such thing

use glutin::config::{AsRawConfig, Config, RawConfig};
use glutin::context::Version;
use glutin::display::{AsRawDisplay, Display, DisplayFeatures, GetGlDisplay, RawDisplay};
use glutin::prelude::*;

use crate::dataset::case::Api;

/// A current context. Dropping it leaves none current.
pub struct NotifiedContext {
    destroy: Box<dyn Fn()>,
}

impl Drop for NotifiedContext {
    fn drop(&mut self) {
        (self.destroy)();
    }
}

/// Makes a new context current on the current surface. After `None`, no context need be current.
///
/// # Safety
/// A context of `config` must be current, and its display must outlive the result.
pub unsafe fn replace_current(
    config: &Config,
    api: Api,
    version: Version,
) -> Option<NotifiedContext> {
    let display = config.display();
    if !display.supported_features().contains(DisplayFeatures::CONTEXT_ROBUSTNESS) {
        return None;
    }
    // SAFETY: the raw handles belong to the current context, and each list of attributes is ended.
    unsafe {
        match (&display, display.raw_display(), config.raw_config()) {
            #[cfg(not(target_os = "macos"))]
            (Display::Egl(egl), RawDisplay::Egl(display), RawConfig::Egl(config)) => {
                let (egl, none) = (egl.egl(), std::ptr::null());
                let attributes = egl_attributes(api, version);
                let context = egl.CreateContext(display, config, none, attributes.as_ptr());
                let made = (!context.is_null()).then(|| NotifiedContext {
                    destroy: Box::new(move || {
                        egl.MakeCurrent(display, none, none, none);
                        egl.DestroyContext(display, context);
                    }),
                })?;
                let surface = egl.GetCurrentSurface(EGL_DRAW);
                (egl.MakeCurrent(display, surface, surface, context) != 0).then_some(made)
            }
            #[cfg(all(unix, not(any(target_os = "macos", target_os = "android"))))]
            (Display::Glx(glx), RawDisplay::Glx(connection), RawConfig::Glx(config)) => {
                glx::replace_current(glx, connection, config, &arb_attributes(api, version))
            }
            #[cfg(windows)]
            (Display::Wgl(wgl), ..) => wgl::replace_current(wgl, &arb_attributes(api, version)),
            #[allow(unreachable_patterns)]
            _ => None,
        }
    }
}

const EGL_DRAW: i32 = 0x3059;

/// The same bit in EGL, GLX and WGL.
fn profile_bit(api: Api) -> Option<i32> {
    match api {
        Api::Core => Some(1),
        Api::Compat => Some(2),
        _ => None,
    }
}

fn egl_attributes(api: Api, Version { major, minor }: Version) -> Vec<i32> {
    const MAJOR_VERSION: i32 = 0x3098;
    const MINOR_VERSION: i32 = 0x30FB;
    const PROFILE_MASK: i32 = 0x30FD;
    const RESET_STRATEGY: i32 = 0x31BD;
    const RESET_STRATEGY_FOR_ES: i32 = 0x3138;
    const LOSE_CONTEXT_ON_RESET: i32 = 0x31BF;
    const END: i32 = 0x3038;
    let mut attributes = vec![MAJOR_VERSION, major.into(), MINOR_VERSION, minor.into()];
    match profile_bit(api) {
        Some(bit) => attributes.extend([PROFILE_MASK, bit, RESET_STRATEGY, LOSE_CONTEXT_ON_RESET]),
        None => attributes.extend([RESET_STRATEGY_FOR_ES, LOSE_CONTEXT_ON_RESET]),
    }
    attributes.push(END);
    attributes
}

/// For `ARB_create_context`, whose numbers GLX and WGL share.
#[cfg(not(target_os = "android"))]
fn arb_attributes(api: Api, Version { major, minor }: Version) -> Vec<i32> {
    const MAJOR_VERSION: i32 = 0x2091;
    const MINOR_VERSION: i32 = 0x2092;
    const PROFILE_MASK: i32 = 0x9126;
    const ES_PROFILE_BIT: i32 = 4;
    const RESET_STRATEGY: i32 = 0x8256;
    const LOSE_CONTEXT_ON_RESET: i32 = 0x8252;
    let mut attributes = vec![MAJOR_VERSION, major.into(), MINOR_VERSION, minor.into()];
    attributes.extend([PROFILE_MASK, profile_bit(api).unwrap_or(ES_PROFILE_BIT)]);
    attributes.extend([RESET_STRATEGY, LOSE_CONTEXT_ON_RESET, 0]);
    attributes
}

#[cfg(all(unix, not(any(target_os = "macos", target_os = "android"))))]
mod glx {
    use std::cell::Cell;
    use std::ffi::c_void;
    use std::sync::Once;
    use std::{mem, ptr};

    use glutin::prelude::*;

    use super::NotifiedContext;

    type Handle = *const c_void;
    type Create = unsafe extern "C" fn(Handle, Handle, Handle, i32, *const i32) -> Handle;

    thread_local!(static TRYING: Cell<bool> = const { Cell::new(false) });

    /// # Safety
    /// As for [`super::replace_current`].
    pub unsafe fn replace_current(
        display: &glutin::api::glx::display::Display,
        connection: Handle,
        config: Handle,
        attributes: &[i32],
    ) -> Option<NotifiedContext> {
        // A refusal comes as an X error, which winit would later blame on one of its own calls.
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            winit::platform::x11::register_xlib_error_hook(Box::new(|_, _| TRYING.get()));
        });
        let (glx, xlib) = (display.glx(), x11_dl::xlib::Xlib::open().ok()?);
        let address = display.get_proc_address(c"glXCreateContextAttribsARB");
        // SAFETY: that is the function's type, and the caller vouches for the handles.
        unsafe {
            let create = mem::transmute::<Handle, Option<Create>>(address)?;
            let (x11, surface) = (connection as *mut _, glx.GetCurrentDrawable());
            TRYING.set(true);
            let context = create(connection, config, ptr::null(), 1, attributes.as_ptr());
            let current =
                !context.is_null() && glx.MakeContextCurrent(x11, surface, surface, context) != 0;
            (xlib.XSync)(connection as *mut _, 0);
            TRYING.set(false);
            let made = (!context.is_null()).then(|| NotifiedContext {
                destroy: Box::new(move || {
                    glx.MakeContextCurrent(x11, 0, 0, ptr::null());
                    glx.DestroyContext(x11, context);
                }),
            });
            made.filter(|_| current)
        }
    }
}

#[cfg(windows)]
mod wgl {
    use std::ffi::c_void;
    use std::{mem, ptr};

    use glutin::prelude::*;

    use super::NotifiedContext;

    type Handle = *const c_void;
    type Create = unsafe extern "system" fn(Handle, Handle, *const i32) -> Handle;

    #[link(name = "opengl32")]
    unsafe extern "system" {
        fn wglGetCurrentDC() -> Handle;
        fn wglMakeCurrent(surface: Handle, context: Handle) -> i32;
        fn wglDeleteContext(context: Handle) -> i32;
    }

    /// # Safety
    /// As for [`super::replace_current`].
    pub unsafe fn replace_current(
        display: &glutin::api::wgl::display::Display,
        attributes: &[i32],
    ) -> Option<NotifiedContext> {
        let address = display.get_proc_address(c"wglCreateContextAttribsARB");
        // SAFETY: that is the function's type, and the caller vouches for a current context.
        unsafe {
            let create = mem::transmute::<Handle, Option<Create>>(address)?;
            let surface = wglGetCurrentDC();
            let context = create(surface, ptr::null(), attributes.as_ptr());
            let made = (!context.is_null()).then(|| NotifiedContext {
                destroy: Box::new(move || {
                    wglMakeCurrent(ptr::null(), ptr::null());
                    wglDeleteContext(context);
                }),
            })?;
            (wglMakeCurrent(surface, context) != 0).then_some(made)
        }
    }
}
