//! A window and a context that draws into it.

use std::num::NonZeroU32;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use glutin_winit::DisplayBuilder;
use raw_window_handle::HasWindowHandle;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowAttributes};

use super::{ADVICE, MissingModes, attributes, choose};
use crate::case::Api;
use crate::gl::Device;

/// Whether there is a desktop to open a window on.
pub fn has_display() -> bool {
    let set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_vendor = "apple"))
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
pub struct Screen {
    /// The window itself.
    pub window: Rc<Window>,
    config: Config,
}

/// What a context shows its pictures through.
pub struct Surface {
    surface: glutin::surface::Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    _window: Rc<Window>,
}

impl Screen {
    /// Opens the window.
    pub fn new(events: Events, attributes: WindowAttributes) -> Result<Self> {
        // Scenes are drawn off screen, so the window needs neither depth nor samples.
        let template = ConfigTemplateBuilder::new().with_alpha_size(0);
        let template = template.with_depth_size(0).with_stencil_size(0);
        let plainest = |configs: Box<dyn Iterator<Item = Config> + '_>| {
            let odd_colors = |config: &Config| {
                use glutin::config::ColorBufferType::Rgb;
                config.color_buffer_type() != Some(Rgb { r_size: 8, g_size: 8, b_size: 8 })
            };
            let best = configs.min_by_key(|c| (odd_colors(c), c.num_samples(), c.depth_size()));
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
            .map_err(|error| anyhow!("the display offers no OpenGL ({error}). {ADVICE}"))?;
        Ok(Self { window: Rc::new(window.context("no window was created")?), config })
    }

    /// Opens the context asked for, or the one that runs the most modes.
    pub fn open(
        &self,
        api: Option<Api>,
        missing_modes: MissingModes,
    ) -> Result<(Device, Rc<Surface>)> {
        choose(api, missing_modes, |api| self.open_api(api))
            .map_err(|error| anyhow!("{error}. {ADVICE}"))
    }

    pub(super) fn open_api(&self, api: Api) -> Result<(Device, Rc<Surface>)> {
        let display = self.config.display();
        let handle = self.window.window_handle()?.as_raw();
        let size = self.window.inner_size();
        let shape = SurfaceAttributesBuilder::<WindowSurface>::new().with_srgb(Some(false));
        let shape = shape.build(handle, at_least_one(size.width), at_least_one(size.height));
        // SAFETY: `Surface` keeps the window alive behind its handle, and the device takes over
        // the context that has just been made current.
        unsafe {
            let context =
                display.create_context(&self.config, &attributes(api).build(Some(handle)))?;
            let surface = display.create_window_surface(&self.config, &shape)?;
            let context = context.make_current(&surface)?;
            let surface = Rc::new(Surface { surface, context, _window: self.window.clone() });
            let address = |name: &_| display.get_proc_address(name);
            Ok((Device::new(api, address, Box::new(surface.clone()))?, surface))
        }
    }
}

fn at_least_one(pixels: u32) -> NonZeroU32 {
    NonZeroU32::new(pixels).unwrap_or(NonZeroU32::MIN)
}

impl Surface {
    /// Asks for swaps to wait for the display, or not. Drivers are free to refuse.
    pub fn set_vsync(&self, wait: bool) -> Result<()> {
        let interval =
            if wait { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        Ok(self.surface.set_swap_interval(&self.context, interval)?)
    }

    /// Follows the window's size.
    pub fn resize(&self, width: u32, height: u32) {
        self.surface.resize(&self.context, at_least_one(width), at_least_one(height));
    }

    /// Shows what has been drawn.
    pub fn swap(&self) -> Result<()> {
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // A surface that is still current keeps hold of its window.
        if self.context.is_current() {
            let _ = self.context.make_not_current_in_place();
        }
    }
}
