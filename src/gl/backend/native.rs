//! A driver in this process, reached through function pointers.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{CStr, CString, c_void};
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::dataset::case::Api;
pub(in crate::gl) use crate::gl::generated::Gl as Functions;
use crate::gl::identify::identify;
use crate::gl::{DEBUG_OUTPUT_SYNCHRONOUS, Device, Feature};

type LookUp = Box<dyn Fn(&CStr) -> *const c_void>;

/// The functions that have been asked for by name.
#[derive(Default)]
pub(in crate::gl) struct Addresses {
    look_up: Option<LookUp>,
    found: RefCell<HashMap<&'static str, *const c_void>>,
}

impl Device {
    /// Loads the functions of a context that was requested as `asked`, and keeps `native` alive.
    ///
    /// # Safety
    /// `native` must own a context that is current on this thread, `address` must look up its
    /// functions, and no other context may be made current here while the device is in use.
    pub unsafe fn new(
        asked: Api,
        address: impl Fn(&CStr) -> *const c_void + 'static,
        native: Box<dyn Any>,
    ) -> Result<Self> {
        let lookup = |name: &str| address(&CString::new(name).unwrap_or_default());
        let for_queries = |name: &str| name.starts_with("glGetStr") || name == "glGetIntegerv";
        let queries = load(&|name| if for_queries(name) { lookup(name) } else { std::ptr::null() });
        ensure!(queries.GetString.is_loaded(), "the driver has no glGetString");
        // SAFETY: the caller vouches for a current context.
        let (capabilities, driver) = unsafe { identify(&queries, asked) }?;
        let functions = load(&|name| lookup(&capabilities.entry_point(name)));
        if driver.api == Api::Es1 && driver.version.contains("Mesa") {
            // Mesa 22's driver thread replays glDrawElements as a call that ES 1 lacks, and fails.
            // This stops that thread; debug output itself stays off.
            // SAFETY: as above.
            unsafe {
                functions.Enable(DEBUG_OUTPUT_SYNCHRONOUS);
                functions.GetError();
            }
        }
        let glow = capabilities.has(Feature::Shaders).then(|| {
            // SAFETY: as above.
            Arc::new(unsafe { glow::Context::from_loader_function_cstr(&address) })
        });
        let mut device = Self::from_parts(functions, capabilities, driver, glow, native);
        device.addresses.look_up = Some(Box::new(address));
        Ok(device)
    }

    /// The address of any GL function, for a user's path. Having one does not mean that the context
    /// has the function.
    pub fn address(&self, name: &'static str) -> *const c_void {
        let Addresses { look_up, found } = &self.addresses;
        *found.borrow_mut().entry(name).or_insert_with(|| {
            let name = CString::new(self.capabilities.entry_point(name)).unwrap_or_default();
            look_up.as_ref().map_or(std::ptr::null(), |look_up| look_up(&name))
        })
    }
}

/// Not generic, so that the long list of names is compiled once.
fn load(address: &dyn Fn(&str) -> *const c_void) -> Functions {
    Functions::load_with(address)
}
