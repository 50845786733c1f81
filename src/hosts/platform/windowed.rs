//! A window and a context that draws into it.

use std::cell::OnceCell;
use std::num::NonZeroU32;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use glutin::config::{ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use glutin_winit::DisplayBuilder;
use raw_window_handle::HasWindowHandle;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowAttributes};

use super::choice::best_api;
use super::context::{Context, ThreadClaim};
use super::software::{self, Route};
use super::{ContextError, MissingModes};
use crate::dataset::case::Api;
use crate::gl::Device;

/// Whether there is a desktop to open a window on.
pub fn has_display() -> bool {
    let set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(set)
}

/// The event loop that a window belongs to.
pub enum Events<'a> {
    /// One that never runs, for a hidden window.
    Idle(&'a EventLoop<()>),
    /// One that is running.
    Running(&'a ActiveEventLoop),
}

/// A window that OpenGL can draw into.
pub struct GlWindow {
    /// The window itself.
    pub window: Rc<Window>,
    config: Config,
}

/// What a context shows its pictures through.
pub struct Surface(Backend);

enum Backend {
    Glutin(Rc<Context<GlutinSurface>>),
    #[cfg(target_os = "macos")]
    Legacy(Rc<super::cgl::Legacy>),
}

struct GlutinSurface {
    glutin: glutin::surface::Surface<WindowSurface>,
    _window: Rc<Window>,
}

impl GlWindow {
    /// Opens the window.
    pub fn new(events: Events, attributes: WindowAttributes) -> Result<Self, ContextError> {
        // On Windows, listing the pixel formats makes a context current for a moment.
        let _claim = ThreadClaim::take()?;
        // Scenes are drawn off screen, so the window needs neither depth nor samples.
        let template = ConfigTemplateBuilder::new().with_alpha_size(0);
        let template = template.with_depth_size(0).with_stencil_size(0);
        let plainest = |configs: Box<dyn Iterator<Item = Config> + '_>| {
            let rgb8 = Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 });
            // Beside the GPU's formats, Windows lists those of its own software OpenGL 1.1.
            let best = configs.min_by_key(|config| {
                let odd_colors = config.color_buffer_type() != rgb8;
                let slow = !config.hardware_accelerated();
                (slow, odd_colors, config.num_samples(), config.depth_size())
            });
            // The builder has no other way to say "none"; this unwinds without a message.
            best.unwrap_or_else(|| resume_unwind(Box::new(())))
        };
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        let build = || match events {
            Events::Idle(events) => builder.build(events, template, plainest),
            Events::Running(events) => builder.build(events, template, plainest),
        };
        let (window, config) = catch_unwind(AssertUnwindSafe(build))
            .unwrap_or_else(|_| Err("no pixel format is on offer".into()))
            .map_err(display_error)?;
        let window = window.ok_or_else(|| display_error("no window was created"))?;
        Ok(Self { window: Rc::new(window), config })
    }

    /// Opens the context asked for, or the one that runs the most modes.
    pub fn open(
        &self,
        api: Option<Api>,
        missing_modes: MissingModes,
    ) -> Result<(Device, Rc<Surface>), ContextError> {
        // The contexts are compared off screen there, so that the view is given only one.
        #[cfg(target_os = "macos")]
        let api = api.or_else(|| {
            let best = best_api(None, missing_modes, |api| Ok((super::cgl::open(api)?, ())));
            best.ok().map(|(device, ())| device.driver.api)
        });
        let (mut device, backend) = best_api(api, missing_modes, |api| self.open_api(api))?;
        software::explain(&mut device, Route::Window);
        Ok((device, Rc::new(Surface(backend))))
    }

    fn open_api(&self, api: Api) -> Result<(Device, Backend), ContextError> {
        #[cfg(target_os = "macos")]
        if api == Api::Compat
            && let Some((device, legacy)) = super::cgl::Legacy::open(&self.window)
        {
            return Ok((device, Backend::Legacy(legacy)));
        }
        let claim = ThreadClaim::take()?;
        let handle = self.window.window_handle().map_err(display_error)?.as_raw();
        let size = self.window.inner_size();
        let shape = SurfaceAttributesBuilder::<WindowSurface>::new().with_srgb(Some(false));
        let shape = shape.build(handle, at_least_one(size.width), at_least_one(size.height));
        // SAFETY: the surface keeps the window alive behind its handle.
        let (device, context) = unsafe {
            let glutin = self.config.display().create_window_surface(&self.config, &shape)?;
            let surface = GlutinSurface { glutin, _window: self.window.clone() };
            Context::open(claim, &self.config, api, Some(handle), surface, |context, surface| {
                context.make_current(&surface.glutin)
            })?
        };
        Ok((device, Backend::Glutin(context)))
    }
}

/// Opens a context on a window that is never shown.
pub(super) fn open_hidden(api: Api) -> Result<Device, ContextError> {
    thread_local! {
        // A process gets one event loop in its life, and it is never freed: its window may be
        // in use until the end.
        static SCREEN: OnceCell<Result<&'static GlWindow, ContextError>> = const { OnceCell::new() };
    }
    let create = || {
        let events = Events::Idle(Box::leak(Box::new(idle_event_loop()?)));
        let screen = GlWindow::new(events, Window::default_attributes().with_visible(false))?;
        Ok(&*Box::leak(Box::new(screen)))
    };
    // Asked first, so that a refusal for now is not kept as the answer for ever.
    drop(ThreadClaim::take()?);
    Ok(SCREEN.with(|cell| cell.get_or_init(create).clone())?.open_api(api)?.0)
}

/// Off the main thread winit panics, unless it is told that this is meant.
fn idle_event_loop() -> Result<EventLoop<()>, ContextError> {
    let mut builder = EventLoop::builder();
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    #[cfg(all(unix, not(target_os = "macos")))]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    #[cfg(target_os = "macos")]
    objc2::MainThreadMarker::new().ok_or_else(|| display_error("this is not the main thread"))?;
    builder.build().map_err(display_error)
}

fn display_error(error: impl ToString) -> ContextError {
    ContextError::Display(error.to_string())
}

fn at_least_one(pixels: u32) -> NonZeroU32 {
    NonZeroU32::new(pixels).unwrap_or(NonZeroU32::MIN)
}

impl Surface {
    /// Asks for swaps to wait for the display, or not. Drivers are free to refuse.
    pub fn set_vsync(&self, wait: bool) -> anyhow::Result<()> {
        let interval =
            if wait { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        match &self.0 {
            Backend::Glutin(context) => {
                context.surface.glutin.set_swap_interval(&context.glutin, interval)?;
            }
            #[cfg(target_os = "macos")]
            Backend::Legacy(context) => context.set_vsync(wait),
        }
        Ok(())
    }

    /// Follows the window's size.
    pub fn resize(&self, width: u32, height: u32) {
        let [width, height] = [width, height].map(at_least_one);
        match &self.0 {
            Backend::Glutin(context) => {
                context.surface.glutin.resize(&context.glutin, width, height)
            }
            #[cfg(target_os = "macos")]
            Backend::Legacy(context) => context.resize(),
        }
    }

    /// Shows what has been drawn.
    pub fn swap(&self) -> anyhow::Result<()> {
        match &self.0 {
            Backend::Glutin(context) => context.surface.glutin.swap_buffers(&context.glutin)?,
            #[cfg(target_os = "macos")]
            Backend::Legacy(context) => context.swap(),
        }
        Ok(())
    }
}
