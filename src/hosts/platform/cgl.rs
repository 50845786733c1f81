//! Contexts on macOS that glutin does not give: without a window, and with the legacy 2.1 profile,
//! which has `glBegin`, display lists and client arrays.

#![allow(deprecated)] // as all of OpenGL is there

use std::ffi::{CStr, c_void};
use std::ptr::{self, NonNull};
use std::rc::Rc;

use objc2::rc::{Retained, autoreleasepool};
use objc2::{AnyThread, MainThreadMarker};
use objc2_app_kit::{NSOpenGLContext, NSOpenGLContextParameter, NSOpenGLPixelFormat, NSView};
use objc2_core_foundation::{CFBundle, CFString};
use objc2_open_gl::{
    CGLChoosePixelFormat, CGLContextObj, CGLCreateContext, CGLError, CGLOpenGLProfile as Profile,
    CGLPixelFormatAttribute as Attribute, CGLPixelFormatObj, CGLReleaseContext,
    CGLReleasePixelFormat, CGLSetCurrentContext,
};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::ContextError;
use super::context::ThreadClaim;
use crate::dataset::case::Api;
use crate::gl::Device;

/// The attributes of the pixel formats to try, the best first. CGL and AppKit share the numbers.
fn formats(profiles: &[Profile], extra: &[u32]) -> Vec<Vec<u32>> {
    let accelerated: [&[u32]; 2] = [&[Attribute::CGLPFAAccelerated.0], &[]];
    let format = |(accelerated, profile): (&[u32], &Profile)| {
        let common = [Attribute::CGLPFAOpenGLProfile.0, profile.0];
        [&common, accelerated, extra, &[Attribute::CGLPFAAllowOfflineRenderers.0, 0]].concat()
    };
    itertools::iproduct!(accelerated, profiles).map(format).collect()
}

/// # Safety
/// `native` must own the current context and the thread's claim.
unsafe fn device(api: Api, native: impl std::any::Any) -> Result<Device, ContextError> {
    let framework = CFBundle::bundle_with_identifier(Some(&CFString::from_str("com.apple.opengl")))
        .ok_or(ContextError::NoDriver)?;
    let address = move |name: &CStr| -> *const c_void {
        framework.function_pointer_for_name(Some(&CFString::from_str(&name.to_string_lossy())))
    };
    // SAFETY: the caller vouches for the context.
    let device = unsafe { Device::new(api, address, Box::new(native)) };
    device.map_err(|error| ContextError::Driver(format!("{error:#}")))
}

struct Offscreen {
    context: CGLContextObj,
    _claim: ThreadClaim,
}

/// Opens a context that has no window. Without the legacy profile, `compat` gives core.
pub fn open(api: Api) -> Result<Device, ContextError> {
    let not_offered = ContextError::NotOffered { api, renderer: None };
    let claim = ThreadClaim::take()?;
    let all = [
        Profile::CGLOGLPVersion_Legacy,
        Profile::CGLOGLPVersion_GL4_Core,
        Profile::CGLOGLPVersion_3_2_Core,
    ];
    let profiles = match api {
        Api::Compat => &all[..],
        Api::Core => &all[1..],
        _ => return Err(not_offered),
    };
    // SAFETY: the list ends in 0, the other pointers are to locals, and the context keeps the format.
    let create = |mut attributes: Vec<u32>| unsafe {
        let mut format: CGLPixelFormatObj = ptr::null_mut();
        let mut context: CGLContextObj = ptr::null_mut();
        let mut screens = 0;
        let list = NonNull::from(&mut attributes[..]).cast();
        let error = CGLChoosePixelFormat(list, (&mut format).into(), (&mut screens).into());
        // When no format matches there is no error, and no format.
        if error != CGLError::NoError || format.is_null() {
            return None;
        }
        let error = CGLCreateContext(format, ptr::null_mut(), (&mut context).into());
        CGLReleasePixelFormat(format);
        (error == CGLError::NoError).then_some(context)
    };
    let context = formats(profiles, &[]).into_iter().find_map(create).ok_or(not_offered)?;
    let offscreen = Offscreen { context, _claim: claim };
    // SAFETY: `offscreen` owns the context and the claim.
    unsafe {
        match CGLSetCurrentContext(context) {
            CGLError::NoError => device(api, offscreen),
            CGLError(code) => Err(ContextError::Driver(format!("CGL error {code}"))),
        }
    }
}

impl Drop for Offscreen {
    fn drop(&mut self) {
        // SAFETY: this holds the one reference to the context.
        unsafe {
            CGLSetCurrentContext(ptr::null_mut());
            CGLReleaseContext(self.context);
        }
    }
}

/// A legacy context that draws into a window.
pub struct Legacy {
    context: Retained<NSOpenGLContext>,
    main_thread: MainThreadMarker,
    _window: Rc<Window>,
    _claim: ThreadClaim,
}

impl Legacy {
    /// `None` if there is no such context to be had.
    pub fn open(window: &Rc<Window>) -> Option<(Device, Rc<Self>)> {
        let (claim, main_thread) = (ThreadClaim::take().ok()?, MainThreadMarker::new()?);
        let RawWindowHandle::AppKit(handle) = window.window_handle().ok()?.as_raw() else {
            return None;
        };
        // SAFETY: the handle is the window's view, and this is the main thread.
        let view: &NSView = unsafe { handle.ns_view.cast().as_ref() };
        let shown = [Attribute::CGLPFADoubleBuffer.0, Attribute::CGLPFAColorSize.0, 24];
        let create = |mut attributes: Vec<u32>| {
            let list = NonNull::from(&mut attributes[..]).cast();
            // SAFETY: the list ends in 0.
            let format = unsafe {
                NSOpenGLPixelFormat::initWithAttributes(NSOpenGLPixelFormat::alloc(), list)
            }?;
            NSOpenGLContext::initWithFormat_shareContext(NSOpenGLContext::alloc(), &format, None)
        };
        let formats = formats(&[Profile::CGLOGLPVersion_Legacy], &shown);
        let context = formats.into_iter().find_map(create)?;
        // winit counts the screen's real pixels. AppKit would add a layer later, and that would part
        // the view from its context.
        view.setWantsBestResolutionOpenGLSurface(true);
        view.setWantsLayer(true);
        context.setView(Some(view), main_thread);
        context.update(main_thread);
        context.makeCurrentContext();
        let legacy = Rc::new(Self { context, main_thread, _window: window.clone(), _claim: claim });
        // SAFETY: `legacy` owns the context and the claim.
        Some((unsafe { device(Api::Compat, legacy.clone()) }.ok()?, legacy))
    }

    pub fn set_vsync(&self, wait: bool) {
        let (interval, name) = (i32::from(wait), NSOpenGLContextParameter::SwapInterval);
        // SAFETY: this parameter is one integer, which is only read.
        unsafe { self.context.setValues_forParameter((&interval).into(), name) };
    }

    pub fn resize(&self) {
        self.context.update(self.main_thread);
    }

    pub fn swap(&self) {
        autoreleasepool(|_| self.context.flushBuffer());
    }
}

impl Drop for Legacy {
    fn drop(&mut self) {
        NSOpenGLContext::clearCurrentContext();
        self.context.clearDrawable();
    }
}
