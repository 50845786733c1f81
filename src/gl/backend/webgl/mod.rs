//! A browser's WebGL. `functions.js` gives it GL's C signatures, and `build.rs` binds that file.

#![allow(non_snake_case)]

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glow::HasContext;
use wasm_bindgen::prelude::*;

use crate::dataset::case::Api;
use crate::gl::identify::is_software;
use crate::gl::{Capabilities, Device, Fault, TEXTURE_2D, WebGl};
use crate::results::Driver;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, getter)]
    fn gl(this: &WebGl) -> JsValue;
    #[wasm_bindgen(method, js_name = isLost)]
    fn is_lost(this: &WebGl) -> bool;
    #[wasm_bindgen(method)]
    fn strings(this: &WebGl) -> Vec<String>;
    #[wasm_bindgen(method)]
    fn extensions(this: &WebGl) -> String;
    #[wasm_bindgen(method, js_name = addBoundTexture)]
    fn add_bound_texture(this: &WebGl) -> u32;
    #[wasm_bindgen(method)]
    fn remove(this: &WebGl, number: u32);
}

/// The functions of [`WebGl`], and those that make and delete textures: egui can only show one
/// that glow has made.
pub(in crate::gl) struct Functions {
    webgl: WebGl,
    glow: Arc<glow::Context>,
    textures: RefCell<HashMap<u32, glow::Texture>>,
}

impl Deref for Functions {
    type Target = WebGl;

    fn deref(&self) -> &WebGl {
        &self.webgl
    }
}

// SAFETY, for all of these: WebGL checks every call, and the pointers are the caller's promise.
#[allow(unsafe_op_in_unsafe_fn)]
impl Functions {
    /// It leaves the last one bound, because only so does glow let [`WebGl`] see a texture.
    pub unsafe fn GenTextures(&self, count: i32, names: *mut u32) {
        for name in std::slice::from_raw_parts_mut(names, count as usize) {
            // A lost context may make none.
            let texture = self.glow.create_texture().ok();
            self.glow.bind_texture(TEXTURE_2D, texture);
            *name = self.webgl.add_bound_texture();
            self.textures.borrow_mut().extend(texture.map(|texture| (*name, texture)));
        }
    }

    pub unsafe fn DeleteTextures(&self, count: i32, names: *const u32) {
        for &name in std::slice::from_raw_parts(names, count as usize) {
            if let Some(texture) = self.textures.borrow_mut().remove(&name) {
                self.webgl.remove(name);
                self.glow.delete_texture(texture);
            }
        }
    }

    pub fn texture(&self, name: u32) -> Option<glow::Texture> {
        self.textures.borrow().get(&name).copied()
    }
}

impl Device {
    /// Takes over a browser's context.
    pub fn of_webgl(webgl: WebGl) -> Result<Self> {
        ensure!(!webgl.is_lost(), Fault::ContextLost);
        let (api, number, glow) = match webgl.gl().dyn_into::<web_sys::WebGl2RenderingContext>() {
            Ok(gl) => (Api::Webgl2, 2, glow::Context::from_webgl2_context(gl)),
            Err(gl) => (Api::Webgl1, 1, glow::Context::from_webgl1_context(gl.unchecked_into())),
        };
        let [vendor, renderer, version] = webgl.strings().try_into().unwrap_or_default();
        let driver = Driver { software: is_software(&renderer), vendor, renderer, version, api };
        let capabilities = Capabilities::new(api, (number, 0), &webgl.extensions());
        #[allow(clippy::arc_with_non_send_sync, reason = "egui asks for an Arc")]
        let glow = Arc::new(glow);
        let functions = Functions { webgl, glow: glow.clone(), textures: RefCell::default() };
        Ok(Self::from_parts(functions, capabilities, driver, Some(glow), Box::new(())))
    }
}
