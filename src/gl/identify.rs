//! Finds out what a context really is, which need not be what was asked for.

use std::ffi::CStr;

use anyhow::{Context, Result};

use super::backend::Functions;
use super::{self as gl, Capabilities};
use crate::dataset::case::Api;
use crate::results::Driver;

/// # Safety
/// `raw` must belong to the current context, and `name` must have at most 16 values.
pub(super) unsafe fn integer(raw: &Functions, name: u32) -> i32 {
    let mut values = [0; 16];
    // SAFETY: the caller's promise.
    unsafe { raw.GetIntegerv(name, values.as_mut_ptr()) };
    values[0]
}

/// # Safety
/// `raw` must belong to the current context.
pub(super) unsafe fn identify(raw: &Functions, asked: Api) -> Result<(Capabilities, Driver)> {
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

pub(super) fn is_software(renderer: &str) -> bool {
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
