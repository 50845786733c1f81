//! The lecture on the page's canvas.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow};
use egui::accesskit::TreeUpdate;
use egui::{Context, Event, OutputCommand, Pos2, RawInput, Rect, TextureId, ViewportId, vec2};
use egui_glow::Painter;
use itertools::Itertools;
use wasm_bindgen::prelude::*;

use super::Message;
use super::address::{Address, Screen};
use super::browser::Browser;
use super::input::{self, DomEvent};
use super::opened::{LessonMenu, OpenedFiles};
use super::screen_reader::{self, ScreenItem};
use super::text_field::{self, TextField};
use crate::dataset::scene::SceneCache;
use crate::gl::WebGl;
use crate::measure::Bench;
use crate::measure::clock::Clock;
use crate::results::Machine;
use crate::teaching::arguments::{LessonChoice, Place};
use crate::teaching::lecture::{App, Argument, BenchmarkKind, Host, Suspended, is_urgent};

/// How often a screen reader gets new figures.
const DESCRIBE_EVERY: Duration = Duration::from_secs(2);

/// The lecture, running.
#[wasm_bindgen]
pub struct Lecture {
    app: App,
    egui: Context,
    host: PageHost,
    events: Vec<Event>,
    /// The flags of what was on show after the last frame.
    link: Vec<Argument>,
    /// When the screen reader next gets the screen's words.
    describe_at: Duration,
    text_field: Option<TextField>,
}

/// A lecture whose context was lost.
#[wasm_bindgen]
pub struct LostLecture(Suspended);

#[wasm_bindgen]
impl Lecture {
    /// Opens on what the address asks for.
    #[wasm_bindgen(constructor)]
    pub fn new(
        browser: &Browser,
        webgl: WebGl,
        address: &Address,
        opened: &OpenedFiles,
    ) -> Result<Self, Message> {
        let Screen::Lecture(args) = &address.screen else {
            return Err(anyhow!("the address does not ask for the lecture").into());
        };
        let mut args = args.clone();
        let LessonMenu { lessons, paths, start } = opened.menu(args.lesson.take().as_ref())?;
        let mut scenes = opened.scenes_for(&mut args.scene.0)?;
        for path in opened.model_paths() {
            if !scenes.files().contains(path) {
                scenes.add_model(path, &opened.model(path)?)?;
            }
        }
        let bench = browser.open_for(webgl, scenes, &args.context)?;
        let open = |bench, egui: &Context| {
            let mut app = App::new(args.clone(), bench, egui)?;
            app.set_lessons(lessons, paths, start);
            app.follow_lesson_flags(&args);
            Ok(app)
        };
        Ok(Self::on(browser, bench, open)?)
    }

    /// Takes an event for the next frame.
    pub fn take(&mut self, event: &DomEvent) {
        input::translate(event, self.egui.zoom_factor(), &mut self.events);
    }

    /// Whether a lesson is on show.
    #[wasm_bindgen(js_name = showsLesson)]
    pub fn shows_lesson(&self) -> bool {
        self.app.lesson_text().is_some()
    }

    /// Presses a button that the screen reader was given.
    pub fn press(&mut self, button: u64) {
        self.events.push(screen_reader::press(button));
    }

    /// Whether a field is being edited, or will be in the next frame.
    #[wasm_bindgen(js_name = hasFocusedWidget)]
    pub fn has_focused_widget(&self) -> bool {
        self.egui.memory(|memory| memory.focused().is_some())
    }

    /// The field that is being edited.
    #[wasm_bindgen(js_name = textField)]
    pub fn text_field(&self) -> Option<TextField> {
        self.text_field.clone()
    }

    /// Gives that field another text.
    #[wasm_bindgen(js_name = setFieldText)]
    pub fn set_field_text(&mut self, text: String) {
        self.events.extend(text_field::replace_text(text));
    }

    /// Ends the editing, and takes or drops what was typed.
    #[wasm_bindgen(js_name = closeField)]
    pub fn close_field(&mut self, accept: bool) {
        self.events.extend(text_field::close(accept));
    }

    /// Measures a little, and says whether to do so again in place of the next frame.
    pub fn measure(&mut self) -> Result<bool, Message> {
        Ok(!self.events.iter().any(is_urgent) && self.app.measure()?)
    }

    /// Draws a frame on a canvas of this many pixels, `scale` to each CSS pixel. It returns the
    /// pointer's shape.
    pub fn frame(&mut self, width: u32, height: u32, scale: f32) -> Result<String, Message> {
        let points = vec2(width as f32, height as f32) / (scale * self.egui.zoom_factor());
        let now = self.host.browser.now();
        // egui's list of widgets takes time to make, so it is made only when it is read.
        if now >= self.describe_at || self.has_focused_widget() {
            self.egui.enable_accesskit();
        } else {
            self.egui.disable_accesskit();
        }
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, points)),
            max_texture_side: Some(self.host.painter.max_texture_side()),
            time: Some(now.as_secs_f64()),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        let was_pressed = input.events.iter().any(is_press);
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
        self.text_field = TextField::of(&output.platform_output, self.egui.zoom_factor());
        if let Some(tree) = &output.platform_output.accesskit_update
            && now >= self.describe_at
        {
            self.describe(tree);
            self.describe_at = now + DESCRIBE_EVERY;
        }
        if self.follow_link() || was_pressed {
            self.describe_at = now;
        }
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
        self.app.discard_round(Duration::from_secs_f64(hidden_ms / 1e3));
    }

    /// Reads opened models, which may be new versions. The first becomes the mesh, unless one of
    /// them is in use.
    #[wasm_bindgen(js_name = openModels)]
    pub fn open_models(&mut self, opened: &OpenedFiles, paths: Vec<String>) -> Result<(), Message> {
        let paths = paths.iter().map(Path::new).collect_vec();
        for path in &paths {
            self.app.add_model(path, &opened.model(path)?)?;
        }
        if let Some(first) = paths.first()
            && !paths.iter().any(|path| self.app.uses_model(path))
        {
            self.app.show_model(first);
        }
        Ok(())
    }

    /// Puts the opened lessons in the menu, and shows this one.
    #[wasm_bindgen(js_name = openLesson)]
    pub fn open_lesson(&mut self, opened: &OpenedFiles, path: String) -> Result<(), Message> {
        let choice = LessonChoice { path: Some(path.into()), place: Place::default() };
        let LessonMenu { lessons, paths, start } = opened.menu(Some(&choice))?;
        self.app.set_lessons(lessons, paths, start);
        Ok(())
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
        let host = PageHost { browser: browser.clone(), painter, title: String::new() };
        let egui = Context::default();
        let app = make_app(bench, &egui)?;
        let (link, describe_at) = (app.link(), Duration::ZERO);
        Ok(Self { app, egui, host, events: Vec::new(), link, describe_at, text_field: None })
    }

    /// Tells the address what is on show, and returns true, if that has changed.
    fn follow_link(&mut self) -> bool {
        let before = std::mem::replace(&mut self.link, self.app.link());
        let is_new = self.link != before;
        if is_new {
            let (flags, values) = flags_and_values(&self.link);
            self.host.browser.follow(flags, values);
        }
        is_new
    }

    fn describe(&self, tree: &TreeUpdate) {
        let lesson = self.app.lesson_text().unwrap_or_default();
        let mut items = screen_reader::items(tree);
        items.retain(|item| item.button.is_some() || !lesson.lines().contains(item.text.as_str()));
        let summary = ScreenItem { text: self.host.title.clone(), button: None, pressed: false };
        items.insert(0, summary);
        self.host.browser.describe(&lesson, items);
    }
}

/// Whether an event may open or close a part of the screen.
fn is_press(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { .. } | Event::PointerButton { .. } | Event::AccessKitActionRequest(_)
    )
}

fn flags_and_values(arguments: &[Argument]) -> (Vec<String>, Vec<String>) {
    arguments.iter().cloned().map(|argument| (argument.flag, argument.value)).unzip()
}

fn css_cursor(icon: egui::CursorIcon) -> &'static str {
    match icon {
        egui::CursorIcon::PointingHand => "pointer",
        egui::CursorIcon::Text => "text",
        egui::CursorIcon::Grab => "grab",
        egui::CursorIcon::Grabbing => "grabbing",
        egui::CursorIcon::None => "none",
        _ => "default",
    }
}

struct PageHost {
    browser: Browser,
    painter: Painter,
    /// The line that says what is on show, with its main figures.
    title: String,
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
        Ok(format!("{name} in your downloads, if this site allows them"))
    }

    fn is_full_screen(&self) -> bool {
        self.browser.is_full_screen()
    }

    fn set_full_screen(&mut self, full: bool) {
        self.browser.set_full_screen(full);
    }

    fn set_title(&mut self, title: &str) {
        self.browser.set_title(title);
        self.title = title.into();
    }

    fn text_to_copy(&self, arguments: &[Argument]) -> String {
        let (flags, values) = flags_and_values(arguments);
        self.browser.link(flags, values)
    }

    fn machine(&self) -> Machine {
        self.browser.machine()
    }

    fn run_benchmark(&mut self, kind: BenchmarkKind) -> bool {
        self.browser.go(if kind == BenchmarkKind::Prices { "costs" } else { "bench" });
        true
    }

    fn choose_files(&mut self) {
        self.browser.choose_files();
    }

    fn quit(&mut self) {
        self.browser.go("");
    }
}
