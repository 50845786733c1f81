//! What the scripts do for the program; `page/browser.js` is the other side.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use wasm_bindgen::prelude::*;

use super::screen_reader::ScreenItem;
use crate::dataset::scene::SceneCache;
use crate::gl::{Device, WebGl};
use crate::measure::Bench;
use crate::measure::arguments::ContextArgs;
use crate::measure::clock::Clock;
use crate::results::Machine;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Browser;
    #[wasm_bindgen(method, js_name = now)]
    fn now_ms(this: &Browser) -> f64;
    #[wasm_bindgen(method, js_name = tick)]
    fn tick_ms(this: &Browser) -> f64;
    #[wasm_bindgen(method, js_name = machine)]
    fn machine_names(this: &Browser) -> Vec<String>;
    #[wasm_bindgen(method, js_name = memoryLimit)]
    pub fn memory_limit(this: &Browser) -> String;
    #[wasm_bindgen(method)]
    pub fn save(this: &Browser, name: &str, contents: &[u8]);
    #[wasm_bindgen(method)]
    pub fn copy(this: &Browser, text: &str);
    #[wasm_bindgen(method)]
    pub fn link(this: &Browser, flags: Vec<String>, values: Vec<String>) -> String;
    #[wasm_bindgen(method)]
    pub fn follow(this: &Browser, flags: Vec<String>, values: Vec<String>);
    #[wasm_bindgen(method)]
    pub fn describe(this: &Browser, lesson: &str, items: Vec<ScreenItem>);
    #[wasm_bindgen(method, js_name = isFullScreen)]
    pub fn is_full_screen(this: &Browser) -> bool;
    #[wasm_bindgen(method, js_name = setFullScreen)]
    pub fn set_full_screen(this: &Browser, full: bool);
    #[wasm_bindgen(method, js_name = setTitle)]
    pub fn set_title(this: &Browser, title: &str);
    #[wasm_bindgen(method, js_name = chooseFiles)]
    pub fn choose_files(this: &Browser);
    #[wasm_bindgen(method)]
    pub fn go(this: &Browser, flags: &str);
}

impl Clock for Browser {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(self.now_ms() / 1e3)
    }

    fn tick(&self) -> Duration {
        Duration::from_secs_f64(self.tick_ms() / 1e3)
    }
}

impl Browser {
    pub fn machine(&self) -> Machine {
        let [os, cpu, browser] = self.machine_names().try_into().unwrap_or_default();
        Machine { os, cpu, browser: Some(browser) }
    }

    /// Takes over a context.
    pub fn open(&self, webgl: WebGl, scenes: SceneCache) -> Result<Bench> {
        let mut device = Device::of_webgl(webgl)?;
        device.software_reason = device.driver.software.then(|| {
            "If this device has a GPU, switch on graphics acceleration in the browser's settings."
                .into()
        });
        Bench::new(device, scenes, Rc::new(self.clone()))
    }

    /// The same for an address, whose size the context must be able to draw.
    pub fn open_for(&self, webgl: WebGl, scenes: SceneCache, args: &ContextArgs) -> Result<Bench> {
        let bench = self.open(webgl, scenes)?;
        args.check_size(&bench.renderer)?;
        Ok(bench)
    }
}
