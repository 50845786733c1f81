//! The real window: its context, its events, and the order of work in a frame.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use egui_glow::EguiGlow;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::dpi::PhysicalSize;
use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::keys::{self, Action};
use super::room::Room;
use super::{Options, Owner, panels, theme};
use crate::case::{Size, View};
use crate::gl::Fault;
use crate::harness::Picture;
use crate::measure::Bench;
use crate::paths;
use crate::platform::{Events, Screen, Surface};
use crate::results::CaseResult;

/// The layout is made for this size, and scaled to the window's.
const DESIGN_SIZE: [f32; 2] = [1280.0, 720.0];
/// The step view times nothing, so it need not run flat out.
const IDLE_FRAME: Duration = Duration::from_millis(16);

pub struct Shell {
    egui: EguiGlow,
    room: Room,
    surface: Rc<Surface>,
    window: Rc<Window>,
    /// On Wayland a swap that waits would wait for ever while the window is hidden, so there the
    /// compositor paces the redraws.
    paced_by_compositor: bool,
    occluded: bool,
    /// Whether Ctrl, Alt or the like is down, which makes a key somebody else's shortcut.
    chord: bool,
    wants_screenshot: bool,
    closed: bool,
    frames_left: Option<u32>,
    deadline: Option<Instant>,
    last_frame: Instant,
    last_line: Instant,
    title: String,
}

impl Shell {
    pub fn open(events: &ActiveEventLoop, options: Options, owner: &mut dyn Owner) -> Result<Self> {
        let size = PhysicalSize::new(options.size.width, options.size.height);
        let attributes = Window::default_attributes().with_title("cuberace");
        // The default size is in the desktop's units, so that it is not tiny on a dense screen.
        let attributes = match options.size == Size::default() {
            true => attributes.with_inner_size(size.to_logical::<f64>(1.0)),
            false => attributes.with_inner_size(size),
        };
        let screen = Screen::new(Events::Running(events), attributes)?;
        let (device, surface) = screen.open(options.api, paths::missing_modes)?;
        let glow = device.glow.clone().with_context(|| {
            format!(
                "the window needs shaders, which OpenGL {} lacks; `cuberace bench` does not",
                device.driver.version
            )
        })?;
        let mut bench =
            Bench::new(device, options.scenes, Rc::new(crate::platform::SystemClock::default()))?;
        let setup = owner.start(&mut bench)?;

        let wayland =
            matches!(screen.window.window_handle()?.as_raw(), RawWindowHandle::Wayland(_));
        // The wait is outside the timer, so a driver that insists on its own setting does no harm.
        let _ = surface.set_vsync(options.vsync && !wayland);
        let mut egui =
            EguiGlow::new(events, glow, None, Some(screen.window.scale_factor() as f32), false);
        theme::install(&egui.egui_ctx);
        let room = Room::new(
            bench,
            setup,
            options.course,
            options.theme,
            options.max_memory,
            &mut egui.painter,
        );
        let now = Instant::now();
        Ok(Self {
            egui,
            room,
            surface,
            window: screen.window,
            paced_by_compositor: options.vsync && wayland,
            occluded: false,
            chord: false,
            wants_screenshot: false,
            closed: false,
            frames_left: options.frames,
            deadline: options.seconds.map(|seconds| now + Duration::from_secs_f64(seconds)),
            last_frame: now,
            last_line: now,
            title: String::new(),
        })
    }

    pub fn is_over(&self) -> bool {
        self.closed
            || self.frames_left == Some(0)
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Asks for a redraw if one is due; otherwise says how long until one is, if that is known.
    pub fn ask_for_frame(&self) -> Option<Duration> {
        let pause = if self.room.setup.view == View::Step { IDLE_FRAME } else { Duration::ZERO };
        let wait = (self.last_frame + pause).checked_duration_since(Instant::now());
        if wait.is_none() && self.drawable_size().is_some() {
            self.window.request_redraw();
        }
        wait
    }

    pub fn close(mut self) -> Vec<CaseResult> {
        self.egui.destroy();
        self.room.compare.journal.results()
    }

    pub fn handle(&mut self, event: WindowEvent, owner: &mut dyn Owner) -> Result<()> {
        match &event {
            WindowEvent::RedrawRequested => return self.frame(owner),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.closed = true,
            WindowEvent::Resized(size) => self.surface.resize(size.width, size.height),
            WindowEvent::Occluded(occluded) => self.occluded = *occluded,
            WindowEvent::ModifiersChanged(held) => {
                let held = held.state();
                self.chord = held.control_key() != held.alt_key() || held.super_key();
            }
            WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. }
                if self.take_key(key) =>
            {
                return Ok(());
            }
            _ => {}
        }
        let _ = self.egui.on_window_event(&self.window, &event);
        Ok(())
    }

    /// Acts on a key, unless it is meant for a text field or an open menu.
    fn take_key(&mut self, key: &KeyEvent) -> bool {
        let context = &self.egui.egui_ctx;
        let Some(action) = keys::action(key).filter(|_| !context.text_edit_focused()) else {
            return false;
        };
        if action == Action::Escape && context.any_popup_open()
            || self.chord && !matches!(action, Action::Zoom(_))
        {
            return false;
        }
        match action {
            _ if key.state == ElementState::Released => {}
            Action::Escape if self.room.help_open => self.room.help_open = false,
            Action::Escape | Action::Quit => self.closed = true,
            Action::FullScreen => {
                let full =
                    self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None));
                self.window.set_fullscreen(full);
            }
            Action::Screenshot => self.wants_screenshot = true,
            other => self.room.act(other, context),
        }
        true
    }

    fn drawable_size(&self) -> Option<Size> {
        let PhysicalSize { width, height } = self.window.inner_size();
        (width > 0 && height > 0 && !self.occluded).then_some(Size { width, height })
    }

    fn frame(&mut self, owner: &mut dyn Owner) -> Result<()> {
        let Some(size) = self.drawable_size() else { return Ok(()) };
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let fit =
            (size.width as f32 / DESIGN_SIZE[0]).min(size.height as f32 / DESIGN_SIZE[1]).max(0.5);
        let zoom = fit * self.room.text_zoom / self.window.scale_factor() as f32;
        // Set directly: `set_zoom_factor` would show one frame at the old scale.
        self.egui.egui_ctx.options_mut(|options| options.zoom_factor = zoom);
        self.egui.egui_ctx.set_theme(theme::preference(self.room.theme));

        // The layout comes first, because it decides the size that the scene is timed at.
        self.egui.run(&self.window, |ui| panels::show(ui, &mut self.room));
        self.room.update(elapsed, &mut self.egui.painter)?;

        let device = &self.room.bench.renderer.device;
        device.bind_window();
        let background = theme::colors(self.room.theme).page.to_normalized_gamma_f32();
        self.egui.painter.clear([size.width, size.height], background);
        self.egui.paint(&self.window);
        let screenshot =
            std::mem::take(&mut self.wants_screenshot).then(|| Picture::read(device, size));
        if self.paced_by_compositor {
            self.window.pre_present_notify();
        }
        self.surface.swap().context("cannot show the frame")?;
        // Any other error here is the overlay's, and must not be blamed on a path.
        if let Err(lost @ Fault::ContextLost) = device.check() {
            return Err(lost.into());
        }

        if let Some(picture) = screenshot {
            let saved = save(&picture).map_or_else(
                |error| format!("Cannot save a screenshot: {error:#}"),
                |name| format!("Saved {name}"),
            );
            owner.say(&saved);
            self.room.notify(saved);
        }
        self.frames_left = self.frames_left.map(|left| left - 1);
        self.report(owner);
        Ok(())
    }

    /// The title, at once when the subject changes; the title and a line, each second.
    fn report(&mut self, owner: &mut dyn Owner) {
        let (subject, figures) = self.room.status();
        let due = self.last_line.elapsed() >= Duration::from_secs(1);
        let line =
            figures.as_ref().map_or(subject.clone(), |figures| format!("{subject}: {figures}"));
        if due || !self.title.starts_with(&subject) || self.title == subject && figures.is_some() {
            self.window.set_title(&format!("cuberace - {line}"));
            self.title.clone_from(&line);
        }
        if due {
            self.last_line = Instant::now();
            figures.into_iter().for_each(|_| owner.say(&line));
        }
    }
}

/// Saves under the first free name, so that no earlier screenshot is lost.
fn save(picture: &Picture) -> Result<String> {
    let (png, mut number) = (picture.png()?, 0);
    loop {
        number += 1;
        let name = format!("cuberace-{number}.png");
        match File::create_new(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            file => return Ok(file?.write_all(&png).map(|()| name)?),
        }
    }
}
