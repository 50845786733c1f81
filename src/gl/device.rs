//! A current context with its functions loaded.

use std::any::Any;
use std::cell::Cell;
use std::ffi::{CStr, CString, c_void};
use std::fmt;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::{self as gl, Capabilities, Feature, Gl, Observer, Raw, Silent};
use crate::case::Api;
use crate::results::Driver;

/// A context that is current on this thread. It is not `Send`, and a thread uses one at a time.
pub struct Device {
    /// The unwatched functions, for everything around the paths.
    pub raw: Raw,
    /// What the context can do.
    pub capabilities: Capabilities,
    /// What the driver says of itself.
    pub driver: Driver,
    /// For shaders and the overlay. Absent without shaders: glow cannot start on such a context.
    pub glow: Option<Arc<glow::Context>>,
    lost: Cell<bool>,
    _native: Box<dyn Any>,
}

/// Something that the driver reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A `glGetError` code.
    Error(u32),
    /// The GPU was reset or removed; nothing more can be drawn.
    ContextLost,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Error(code) => write!(f, "the driver reported {}", gl::Arg::Enum(code)),
            Self::ContextLost => write!(f, "the OpenGL context was lost"),
        }
    }
}

impl std::error::Error for Fault {}

impl Device {
    /// Loads the functions of a context that was requested as `asked`, and keeps `native` alive.
    ///
    /// # Safety
    /// `native` must own a context that is current on this thread, `address` must look up its
    /// functions, and no other context may be made current here while the device is in use.
    pub unsafe fn new(
        asked: Api,
        address: impl Fn(&CStr) -> *const c_void,
        native: Box<dyn Any>,
    ) -> Result<Self> {
        let lookup = |name: &str| address(&CString::new(name).unwrap_or_default());
        let for_queries = |name: &str| name.starts_with("glGetStr") || name == "glGetIntegerv";
        let queries =
            Raw::load_with(|name| if for_queries(name) { lookup(name) } else { std::ptr::null() });
        anyhow::ensure!(queries.GetString.is_loaded(), "the driver has no glGetString");
        // SAFETY: the caller vouches for a current context.
        let (capabilities, driver) = unsafe { identify(&queries, asked) }?;
        let raw = Raw::load_with(|name| lookup(&capabilities.entry_point(name)));
        let glow = capabilities.has(Feature::Shaders).then(|| {
            // SAFETY: as above.
            Arc::new(unsafe { glow::Context::from_loader_function_cstr(&address) })
        });
        Ok(Self { raw, capabilities, driver, glow, lost: Cell::new(false), _native: native })
    }

    /// The calls with nothing watching: the only form that is timed.
    pub fn silent(&self) -> Gl<'_, Silent> {
        Gl::new(self, Silent)
    }

    /// The calls with `observer` counting them.
    pub fn observed<'a>(&'a self, observer: &'a Observer) -> Gl<'a, &'a Observer> {
        Gl::new(self, observer)
    }

    /// Takes the driver's pending errors and returns the first.
    pub fn check(&self) -> Result<(), Fault> {
        let mut first = None;
        // Each kind of error has its own flag, and a lost context may never stop reporting.
        for _ in 0..8 {
            // SAFETY: the context is current, and every version has this call.
            match unsafe { self.raw.GetError() } {
                gl::NO_ERROR => break,
                gl::CONTEXT_LOST => self.lost.set(true),
                code => first = first.or(Some(Fault::Error(code))),
            }
        }
        if self.lost.get() { Err(Fault::ContextLost) } else { first.map_or(Ok(()), Err) }
    }

    /// An integer of the context's state; the first, if `name` has several.
    pub fn integer(&self, name: u32) -> i32 {
        // SAFETY: the context is current.
        unsafe { integer(&self.raw, name) }
    }
}

/// # Safety
/// `raw` must belong to the current context.
unsafe fn integer(raw: &Raw, name: u32) -> i32 {
    let mut values = [0; 16];
    // SAFETY: no state has more values than a matrix.
    unsafe { raw.GetIntegerv(name, values.as_mut_ptr()) };
    values[0]
}

/// Finds out what the context really is, which need not be what was asked for.
///
/// # Safety
/// `raw` must belong to the current context.
unsafe fn identify(raw: &Raw, asked: Api) -> Result<(Capabilities, Driver)> {
    // SAFETY: each query is made only on versions that have it, and GL returns null or a
    // terminated string.
    unsafe {
        let text = |pointer: *const u8| match pointer.is_null() {
            true => String::new(),
            false => CStr::from_ptr(pointer.cast()).to_string_lossy().into_owned(),
        };
        let [vendor, renderer, version] =
            [gl::VENDOR, gl::RENDERER, gl::VERSION].map(|name| text(raw.GetString(name)));
        let mut number = parse_version(&version)
            .with_context(|| format!("the driver gives its version as {version:?}"))?;
        let extensions = if number >= (3, 0) {
            let count = integer(raw, gl::NUM_EXTENSIONS) as u32;
            (0..count).map(|at| text(raw.GetStringi(gl::EXTENSIONS, at)) + " ").collect()
        } else {
            text(raw.GetString(gl::EXTENSIONS))
        };
        let has_bit = |name, bit: u32| integer(raw, name) as u32 & bit != 0;
        let api = if version.starts_with("OpenGL ES") {
            match number.0 {
                1 => Api::Es1,
                // Most drivers answer a request for ES 2 with ES 3; keep to what was asked for.
                major if major == 2 || asked == Api::Es2 => {
                    number = (2, 0);
                    Api::Es2
                }
                _ => Api::Es3,
            }
        } else if number >= (3, 2)
            && has_bit(gl::CONTEXT_PROFILE_MASK, gl::CONTEXT_CORE_PROFILE_BIT)
            || number >= (3, 0)
                && has_bit(gl::CONTEXT_FLAGS, gl::CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT)
            || number == (3, 1) && !extensions.contains("GL_ARB_compatibility ")
        {
            Api::Core
        } else {
            Api::Compat
        };
        let software = is_software(&renderer);
        let driver = Driver { vendor, renderer, version, api, software };
        Ok((Capabilities::new(api, number, &extensions), driver))
    }
}

fn parse_version(text: &str) -> Option<(u32, u32)> {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

fn is_software(renderer: &str) -> bool {
    let renderer = renderer.to_lowercase();
    ["llvmpipe", "softpipe", "lavapipe", "swrast", "swiftshader", "software", "noop"]
        .into_iter()
        .chain(["gdi generic", "basic render"])
        .any(|name| renderer.contains(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_and_software_renderers_are_recognised() {
        assert_eq!(parse_version("OpenGL ES-CM 1.1 Mesa 22.3.6"), Some((1, 1)));
        assert_eq!(parse_version("4.6.0 NVIDIA 550.54"), Some((4, 6)));
        assert_eq!(parse_version(""), None);
        assert!(is_software("zink (llvmpipe (LLVM 15.0.6, 256 bits))"));
        assert!(is_software("D3D12 (Microsoft Basic Render Driver)"));
        assert!(!is_software("AMD Radeon RX 6600 (navi23, LLVM 15.0.6)"));
    }
}
