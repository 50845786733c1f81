//! Contexts straight from EGL, which need no display server.

use std::num::NonZeroU32;

use glutin::api::egl;
use glutin::config::{Api as ConfigApi, Config, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::Display;
use glutin::error::ErrorKind;
use glutin::prelude::*;
use glutin::surface::{PbufferSurface, SurfaceAttributesBuilder};
use raw_window_handle::AndroidDisplayHandle;

use super::context::{Context, ThreadClaim};
use super::{ContextError, software};
use crate::dataset::case::Api;
use crate::gl::Device;

/// Something that EGL can draw on.
pub enum Gpu {
    /// One of the devices that it lists.
    Listed(egl::device::Device),
    /// Its default display, where it lists none: Android, and some single-board computers.
    Default(egl::display::Display),
}

/// Real GPUs, then software.
pub fn gpus() -> Vec<Gpu> {
    let devices = egl::device::Device::query_devices().into_iter().flatten();
    let mut gpus: Vec<Gpu> = devices.map(Gpu::Listed).collect();
    if gpus.is_empty() {
        // SAFETY: this handle holds no pointer; on every system it means the default display.
        let default = unsafe { egl::display::Display::new(AndroidDisplayHandle::new().into()) };
        gpus.extend(default.map(Gpu::Default));
    }
    // Mesa ignores its own switch once a program names a device.
    if software::is_forced() && gpus.iter().any(Gpu::is_software) {
        gpus.retain(Gpu::is_software);
    }
    gpus.sort_by_key(Gpu::is_software);
    gpus
}

impl Gpu {
    pub fn is_software(&self) -> bool {
        matches!(self, Self::Listed(gpu) if gpu.extensions().contains("EGL_MESA_device_software"))
    }

    pub fn open(&self, api: Api) -> Result<Device, ContextError> {
        let claim = ThreadClaim::take()?;
        // SAFETY: no native handle is passed anywhere, and each closure makes its context current.
        unsafe {
            match self {
                Self::Listed(gpu) => {
                    let display = Display::Egl(egl::display::Display::with_device(gpu, None)?);
                    let config = config(&display, api, ConfigSurfaceTypes::empty())?;
                    Ok(Context::open(claim, &config, api, None, (), make_current_surfaceless)?.0)
                }
                // Not every phone can do without a surface, though nothing is drawn into it.
                Self::Default(display) => {
                    let display = Display::Egl(display.clone());
                    let config = config(&display, api, ConfigSurfaceTypes::PBUFFER)?;
                    let shape = SurfaceAttributesBuilder::<PbufferSurface>::new();
                    let shape = shape.build(NonZeroU32::MIN, NonZeroU32::MIN);
                    let pbuffer = display.create_pbuffer_surface(&config, &shape)?;
                    let make_current = PossiblyCurrentContext::make_current;
                    Ok(Context::open(claim, &config, api, None, pbuffer, make_current)?.0)
                }
            }
        }
    }
}

fn config(
    display: &Display,
    api: Api,
    surfaces: ConfigSurfaceTypes,
) -> Result<Config, ContextError> {
    let template = ConfigTemplateBuilder::new().with_surface_type(surfaces).with_api(match api {
        Api::Compat | Api::Core => ConfigApi::OPENGL,
        Api::Es1 => ConfigApi::GLES1,
        Api::Es2 => ConfigApi::GLES2,
        _ => ConfigApi::GLES3,
    });
    // SAFETY: the template names no window.
    let configs = unsafe { display.find_configs(template.with_stencil_size(0).build()) };
    // An older EGL answers an API that it does not know with an error.
    configs.into_iter().flatten().next().ok_or(ContextError::NotOffered { api, renderer: None })
}

fn make_current_surfaceless(context: &PossiblyCurrentContext, _: &()) -> glutin::error::Result<()> {
    match context {
        PossiblyCurrentContext::Egl(context) => context.make_current_surfaceless(),
        #[allow(unreachable_patterns)] // Android has EGL alone
        _ => Err(ErrorKind::BadContext.into()),
    }
}
