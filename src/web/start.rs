//! What the start page shows of the program and the context.

use anyhow::Result;
use wasm_bindgen::prelude::*;

use super::Message;
use super::browser::Browser;
use crate::case::{Case, Cubes, Size};
use crate::gl::WebGl;
use crate::harness::Target;
use crate::paths::MODES;
use crate::plan::Job;
use crate::scene::SceneCache;

/// A first frame, and what drew it.
#[wasm_bindgen(getter_with_clone)]
pub struct Preview {
    /// The renderer, in words.
    pub renderer: String,
    /// A square picture as RGBA, top row first.
    pub pixels: Vec<u8>,
}

#[wasm_bindgen]
impl Preview {
    /// Draws a small scene with the first mode that the context has.
    #[wasm_bindgen(constructor)]
    pub fn new(browser: &Browser, webgl: WebGl, side: u32) -> Result<Self, Message> {
        let mut bench = browser.open(webgl, SceneCache::default())?;
        let mode = MODES.iter().find(|mode| mode.runs_on(bench.capabilities()).is_ok());
        let case = Case { cubes: Cubes(64), ..Case::default() };
        let mut prepared = bench.prepare(&Job::fitted(*mode.unwrap_or(&MODES[0]), &case))?;
        let target = Target::new(&bench.renderer, Size { width: side, height: side })?;
        let params = prepared.frame_params(&target, 0);
        let picture = image::DynamicImage::from(prepared.picture(params)?.upright());
        let driver = &bench.renderer.device.driver;
        let kind = if driver.software { ", a software renderer" } else { "" };
        let renderer = format!("{}{kind}", driver.renderer);
        Ok(Self { renderer, pixels: picture.into_rgba8().into_raw() })
    }
}

/// The program's version.
#[wasm_bindgen]
pub fn version() -> String {
    env!("CARGO_PKG_VERSION").into()
}

/// The titles of the built-in lessons, in order.
#[wasm_bindgen(js_name = lessonTitles)]
pub fn lesson_titles() -> Vec<String> {
    let title = |page: &&str| Some(page.lines().next()?.split_once(". ")?.1.to_string());
    crate::lessons::PAGES.iter().filter_map(title).collect()
}
