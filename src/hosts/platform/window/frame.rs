//! The real window: its context, its events, and the order of work in a frame.

use std::ops::Range;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use egui_glow::{Painter, egui_winit};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::WindowOwner;
use super::host::{self, HostState, WindowHost};
use crate::dataset::case::Size;
use crate::hosts::platform::{Events, GlWindow, Surface};
use crate::measure::harness::Picture;
use crate::paths;
use crate::teaching::arguments::WindowArgs;
use crate::teaching::lecture::{App, is_urgent};

/// With no frame for this long, the window was hidden, and a comparison stood still.
const HIDDEN_AFTER: Duration = Duration::from_secs(1);

pub struct NativeWindow {
    input: egui_winit::State,
    painter: Painter,
    app: App,
    surface: Rc<Surface>,
    window: Rc<Window>,
    /// On Wayland a swap that waits would wait for ever while the window is hidden, so there the
    /// compositor paces the redraws.
    paced_by_compositor: bool,
    occluded: bool,
    was_resized: bool,
    state: HostState,
    frames_left: Option<u32>,
    deadline: Option<Instant>,
    /// When the last frame, or step of measuring, began and ended.
    last_frame: Range<Instant>,
}

impl NativeWindow {
    pub fn open(
        events: &ActiveEventLoop,
        args: &WindowArgs,
        owner: &mut dyn WindowOwner,
    ) -> Result<Self> {
        let size = PhysicalSize::new(args.context.size.width, args.context.size.height);
        let attributes = Window::default_attributes().with_title("cuberace");
        // The default size is in the desktop's units, so that it is not tiny on a dense screen.
        let attributes = match args.context.size == Size::default() {
            true => attributes.with_inner_size(size.to_logical::<f64>(1.0)),
            false => attributes.with_inner_size(size),
        };
        let screen = GlWindow::new(Events::Running(events), attributes)?;
        let (device, surface) = screen.open(args.context.api.0, paths::missing_modes)?;
        let glow = device.glow.clone().with_context(|| {
            let version = &device.driver.version;
            format!(
                "the window needs shaders, which OpenGL {version} lacks; `cuberace bench` does not"
            )
        })?;
        let (egui, window) = (egui::Context::default(), screen.window.clone());
        let app = owner.start(device, &egui)?;
        let painter = Painter::new(glow, "", None, false).context("cannot draw the panels")?;
        let (scale, longest_side) = (window.scale_factor() as f32, painter.max_texture_side());
        let root = egui::ViewportId::ROOT;
        let input =
            egui_winit::State::new(egui, root, events, Some(scale), None, Some(longest_side));

        let wayland = matches!(window.window_handle()?.as_raw(), RawWindowHandle::Wayland(_));
        // The wait is outside the timer, so a driver that insists on its own setting does no harm.
        let _ = surface.set_vsync(args.vsync && !wayland);
        let now = Instant::now();
        Ok(Self {
            input,
            painter,
            app,
            surface,
            window,
            paced_by_compositor: args.vsync && wayland,
            occluded: false,
            was_resized: false,
            state: HostState::default(),
            // One more, since the first only lays the panels out.
            frames_left: args.frames.map(|frames| frames + 1),
            deadline: args.seconds.map(|seconds| now + Duration::from_secs_f64(seconds)),
            last_frame: now..now,
        })
    }

    pub fn is_over(&self) -> bool {
        self.state.wants_to_quit
            || self.frames_left == Some(0) && !self.app.awaits_figures()
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Asks for a redraw if one is due; otherwise says how long until one is, if that is known.
    pub fn ask_for_frame(&self) -> Option<Duration> {
        let due = self.last_frame.start + self.app.frame_interval();
        let wait = due.checked_duration_since(Instant::now());
        if wait.is_none() && self.drawable_size().is_some() {
            self.window.request_redraw();
        }
        wait
    }

    pub fn close(mut self, owner: &mut dyn WindowOwner) {
        self.painter.destroy();
        let (window, painter, state) = (&*self.window, &mut self.painter, &mut self.state);
        self.app.suspend(&mut WindowHost { window, painter, owner, state });
    }

    pub fn handle(&mut self, event: WindowEvent, owner: &mut dyn WindowOwner) -> Result<()> {
        match &event {
            WindowEvent::RedrawRequested => return self.frame(owner),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.state.wants_to_quit = true,
            WindowEvent::Resized(size) => {
                self.surface.resize(size.width, size.height);
                self.was_resized = true;
            }
            WindowEvent::Occluded(occluded) => self.occluded = *occluded,
            _ => {}
        }
        let _ = self.input.on_window_event(&self.window, &event);
        Ok(())
    }

    fn drawable_size(&self) -> Option<Size> {
        let PhysicalSize { width, height } = self.window.inner_size();
        (width > 0 && height > 0 && !self.occluded).then_some(Size { width, height })
    }

    fn frame(&mut self, owner: &mut dyn WindowOwner) -> Result<()> {
        let Some(size) = self.drawable_size() else { return Ok(()) };
        owner.poll(&mut self.app);
        let (start, pause) = (Instant::now(), self.last_frame.end.elapsed());
        if pause > HIDDEN_AFTER {
            self.app.discard_round(pause);
        }
        let has_input = self.input.egui_input().events.iter().any(is_urgent);
        if !std::mem::take(&mut self.was_resized) && !has_input && self.app.measure()? {
            self.last_frame = start..Instant::now();
            return Ok(());
        }
        let (egui, input) =
            (self.input.egui_ctx().clone(), self.input.take_egui_input(&self.window));
        let (window, painter, state) = (&*self.window, &mut self.painter, &mut self.state);
        let (mut host, mut outcome) = (WindowHost { window, painter, owner, state }, Ok(()));
        let mut output = egui.run_ui(input, |ui| {
            if outcome.is_ok() {
                outcome = self.app.frame(ui, &mut host);
            }
        });
        self.input.handle_platform_output(&self.window, output.platform_output);

        let device = self.app.device();
        device.bind_window();
        let (pixels, scale) = ([size.width, size.height], output.pixels_per_point);
        let primitives = egui.tessellate(output.shapes, scale);
        self.painter.paint_and_update_textures(
            pixels,
            scale,
            &primitives,
            &mut output.textures_delta,
        );
        outcome?;
        let wants_screenshot = std::mem::take(&mut self.state.wants_screenshot);
        let screenshot = wants_screenshot.then(|| Picture::read(device, size));
        if self.paced_by_compositor {
            self.window.pre_present_notify();
        }
        self.surface.swap().context("cannot show the frame")?;

        if let Some(picture) = screenshot {
            let saved = match picture.png().and_then(|png| host::save("cuberace.png", 1, &png)) {
                Ok(place) => format!("Saved {place}"),
                Err(error) => format!("Cannot save a screenshot: {error:#}"),
            };
            owner.log(&saved);
            self.app.notify(saved);
        }
        self.last_frame = start..Instant::now();
        self.frames_left = self.frames_left.map(|left| left.saturating_sub(1));
        Ok(())
    }
}
