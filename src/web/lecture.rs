//! The lecture on the page's canvas.

use std::path::Path;

use anyhow::{Context as _, Result, anyhow};
use egui::{Context, Event, OutputCommand, Pos2, RawInput, Rect, TextureId, ViewportId, vec2};
use egui_glow::Painter;
use wasm_bindgen::prelude::*;

use super::Message;
use super::address::{Address, Screen};
use super::browser::Browser;
use super::input::{self, DomEvent};
use crate::arguments::LessonChoice;
use crate::clock::Clock;
use crate::gl::WebGl;
use crate::lecture::{App, Argument, Host, Suspended};
use crate::lessons::Lesson;
use crate::measure::Bench;
use crate::results::Machine;
use crate::scene::SceneCache;

/// The lecture, running.
#[wasm_bindgen]
pub struct Lecture {
    app: App,
    egui: Context,
    host: PageHost,
    events: Vec<Event>,
}

/// A lecture whose context was lost.
#[wasm_bindgen]
pub struct LostLecture(Suspended);

#[wasm_bindgen]
impl Lecture {
    /// Opens on what the address asks for.
    #[wasm_bindgen(constructor)]
    pub fn new(browser: &Browser, webgl: WebGl, address: &Address) -> Result<Self, Message> {
        let Screen::Lecture(args) = &address.screen else {
            return Err(anyhow!("the address does not ask for the lecture").into());
        };
        let mut bench = browser.open_for(webgl, &args.scene.0, &args.context)?;
        let mut own_lesson = None;
        if let Some(LessonChoice { path: Some(path), place }) = &args.lesson {
            let lesson = browser.read(path).and_then(|page| Lesson::read(path, &page));
            let lesson =
                lesson.with_context(|| format!("cannot use the lesson {}", path.display()))?;
            lesson.open_models(&mut bench.scenes, |model| browser.read(model))?;
            own_lesson = Some((lesson, place.in_one_page()));
        }
        let mut lecture = Self::on(browser, bench, |b, egui| App::new(args.clone(), b, egui))?;
        if let Some((lesson, place)) = own_lesson {
            lecture.app.open_lessons(vec![lesson], place)?;
        }
        Ok(lecture)
    }

    /// Takes an event for the next frame.
    pub fn take(&mut self, event: &DomEvent) {
        input::translate(event, self.egui.zoom_factor(), &mut self.events);
    }

    /// Draws a frame on a canvas of this many pixels, `scale` to each CSS pixel. It returns the
    /// pointer's shape.
    pub fn frame(&mut self, width: u32, height: u32, scale: f32) -> Result<String, Message> {
        let points = vec2(width as f32, height as f32) / (scale * self.egui.zoom_factor());
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, points)),
            max_texture_side: Some(self.host.painter.max_texture_side()),
            time: Some(self.host.browser.now().as_secs_f64()),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        let mut outcome = Ok(());
        let mut output = self.egui.run_ui(input, |ui| {
            if outcome.is_ok() {
                outcome = self.app.frame(ui, &mut self.host);
            }
        });
        self.app.device().bind_window();
        let primitives = self.egui.tessellate(output.shapes, output.pixels_per_point);
        self.host.painter.paint_and_update_textures(
            [width, height],
            output.pixels_per_point,
            &primitives,
            &mut output.textures_delta,
        );
        outcome?;
        for command in output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.host.browser.copy(&text);
            }
        }
        Ok(css_cursor(output.platform_output.cursor_icon).into())
    }

    /// Forgets the round that "Measure all" has under way, after the tab was hidden for this long.
    #[wasm_bindgen(js_name = discardRound)]
    pub fn discard_round(&mut self, hidden_ms: f64) {
        self.app.discard_round(std::time::Duration::from_secs_f64(hidden_ms / 1e3));
    }

    /// Makes a file that was dropped the mesh.
    #[wasm_bindgen(js_name = openModel)]
    pub fn open_model(&mut self, name: &str) -> Result<(), Message> {
        let path = Path::new(name);
        let added = self.host.browser.read(path).and_then(|bytes| self.app.add_model(path, &bytes));
        Ok(added.with_context(|| format!("cannot use the mesh {name}"))?)
    }

    /// Opens a file that was dropped as a lesson.
    #[wasm_bindgen(js_name = openLesson)]
    pub fn open_lesson(&mut self, name: &str) -> Result<(), Message> {
        let (path, read) = (Path::new(name), |path: &Path| self.host.browser.read(path));
        let added = read(path).and_then(|page| self.app.add_lesson(path, &page, read));
        Ok(added.with_context(|| format!("cannot use the lesson {name}"))?)
    }

    /// Lets go of a context that was lost, and keeps what was chosen and measured.
    pub fn suspend(mut self) -> LostLecture {
        LostLecture(self.app.suspend(&mut self.host))
    }
}

#[wasm_bindgen]
impl LostLecture {
    /// Goes on with a new context.
    pub fn resume(self, browser: &Browser, webgl: WebGl) -> Result<Lecture, Message> {
        let bench = browser.open(webgl, SceneCache::default())?;
        let mut lecture = Lecture::on(browser, bench, |b, egui| Ok(App::resume(self.0, b, egui)))?;
        lecture.app.notify("The browser reset its graphics. The figures so far are kept.".into());
        Ok(lecture)
    }
}

impl Lecture {
    fn on(
        browser: &Browser,
        bench: Bench,
        make_app: impl FnOnce(Bench, &Context) -> Result<App>,
    ) -> Result<Self> {
        let glow = bench.renderer.device.glow.clone().context("the context has no shaders")?;
        let painter = Painter::new(glow, "", None, false)?;
        let (egui, host) = (Context::default(), PageHost { browser: browser.clone(), painter });
        Ok(Self { app: make_app(bench, &egui)?, egui, host, events: Vec::new() })
    }
}

fn css_cursor(icon: egui::CursorIcon) -> &'static str {
    match icon {
        egui::CursorIcon::PointingHand => "pointer",
        egui::CursorIcon::Text => "text",
        egui::CursorIcon::Grab => "grab",
        egui::CursorIcon::Grabbing => "grabbing",
        _ => "default",
    }
}

struct PageHost {
    browser: Browser,
    painter: Painter,
}

impl Drop for PageHost {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}

impl Host for PageHost {
    fn register_texture(&mut self, texture: glow::Texture) -> TextureId {
        self.painter.register_native_texture(texture)
    }

    fn save(&mut self, name: &str, contents: &[u8]) -> Result<String> {
        self.browser.save(name, contents);
        Ok(format!("{name} in your downloads"))
    }

    fn is_full_screen(&self) -> bool {
        self.browser.is_full_screen()
    }

    fn set_full_screen(&mut self, full: bool) {
        self.browser.set_full_screen(full);
    }

    fn set_title(&mut self, title: &str) {
        self.browser.set_title(title);
    }

    fn text_to_copy(&self, arguments: &[Argument]) -> String {
        let (flags, values) = arguments.iter().cloned().map(|it| (it.flag, it.value)).unzip();
        self.browser.link(flags, values)
    }

    fn machine(&self) -> Machine {
        self.browser.machine()
    }

    fn run_benchmark(&mut self) -> bool {
        self.browser.go("bench");
        true
    }

    fn choose_files(&mut self) {
        self.browser.choose_files();
    }

    fn quit(&mut self) {
        self.browser.go("");
    }
}
