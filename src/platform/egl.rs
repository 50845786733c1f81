//! Contexts straight from EGL devices, which need no display server.

use anyhow::{Context, Result, anyhow};
use glutin::api::egl::{device::Device as Gpu, display::Display};
use glutin::config::{Api as ConfigApi, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::prelude::*;

use crate::case::Api;
use crate::gl::Device;

/// The devices that EGL lists: real GPUs, then software.
pub fn gpus() -> Vec<Gpu> {
    let mut gpus: Vec<Gpu> = Gpu::query_devices().into_iter().flatten().collect();
    gpus.sort_by_key(|gpu| gpu.extensions().contains("EGL_MESA_device_software"));
    gpus
}

pub fn open(gpu: &Gpu, api: Api) -> Result<Device> {
    let template = ConfigTemplateBuilder::new()
        .with_surface_type(ConfigSurfaceTypes::empty())
        .with_api(match api {
            Api::Compat | Api::Core => ConfigApi::OPENGL,
            Api::Es1 => ConfigApi::GLES1,
            Api::Es2 | Api::Webgl1 => ConfigApi::GLES2,
            Api::Es3 | Api::Webgl2 => ConfigApi::GLES3,
        });
    // SAFETY: no native handle is passed anywhere, and the device takes over the context that
    // has just been made current.
    unsafe {
        let display = Display::with_device(gpu, None)?;
        let mut configs = display.find_configs(template.build())?;
        let config = configs.next().context("the driver does not offer it")?;
        let context = display
            .create_context(&config, &super::attributes(api).build(None))
            .map_err(|error| anyhow!("the driver does not offer it: {}", error.error_kind()))?
            .make_current_surfaceless()?;
        Device::new(api, |name| display.get_proc_address(name), Box::new(Current(context)))
    }
}

/// EGL frees a context only once it is no longer current.
struct Current(glutin::api::egl::context::PossiblyCurrentContext);

impl Drop for Current {
    fn drop(&mut self) {
        if self.0.is_current() {
            let _ = self.0.make_not_current_in_place();
        }
    }
}
