//! What the start page shows of the program and the context.

use anyhow::Result;
use wasm_bindgen::prelude::*;

use super::Message;
use super::browser::Browser;
use crate::dataset::case::{Case, Cubes, Size};
use crate::dataset::scene::SceneCache;
use crate::gl::WebGl;
use crate::measure::harness::Target;
use crate::measure::plan::Job;
use crate::paths::MODES;
use crate::teaching::lessons;

/// A first frame, and what drew it.
#[wasm_bindgen(getter_with_clone)]
pub struct Preview {
    /// The renderer, in words.
    pub renderer: String,
    /// The picture as RGBA, top row first.
    pub pixels: Vec<u8>,
}

#[wasm_bindgen]
impl Preview {
    /// Draws a small scene with the first mode that the context has.
    #[wasm_bindgen(constructor)]
    pub fn new(browser: &Browser, webgl: WebGl, width: u32, height: u32) -> Result<Self, Message> {
        let mut bench = browser.open(webgl, SceneCache::default())?;
        let mode = MODES.iter().find(|mode| mode.runs_on(bench.capabilities()).is_ok());
        let case = Case { cubes: Cubes(108), ..Case::default() };
        let mut prepared = bench.prepare(&Job::fitted(*mode.unwrap_or(&MODES[0]), &case))?;
        let target = Target::new(&bench.renderer, Size { width, height })?;
        let params = prepared.frame_params(&target, 0);
        let picture = image::DynamicImage::from(prepared.picture(params)?.upright());
        let driver = &bench.renderer.device.driver;
        let kind = if driver.software { ", a software renderer" } else { "" };
        let renderer = format!("{}{kind}", driver.name());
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
pub fn lesson_titles() -> Result<Vec<String>, Message> {
    let lessons = lessons::built_in(&mut SceneCache::default())?;
    Ok(lessons.iter().map(|lesson| lesson.name().into()).collect())
}
