//! Getting an OpenGL context, with a window or without.

#[cfg(all(unix, not(target_vendor = "apple")))]
mod egl;
mod headless;
mod system;
#[cfg(not(target_os = "android"))]
pub mod window;
mod windowed;

use anyhow::{Result, anyhow};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};

use crate::case::Api;
use crate::gl::{Capabilities, Device, Feature};
pub use headless::{gpus, headless};
pub use system::{SystemClock, this_machine};
pub use windowed::{Events, Screen, Surface, has_display};

/// Which context to ask for.
#[derive(Clone, Copy, Debug, Default)]
pub struct ContextRequest {
    /// `None` takes the kind that runs the most modes.
    pub api: Option<Api>,
    /// A position in [`gpus`]; `None` takes the first that works, real GPUs first.
    pub gpu: Option<usize>,
}

/// Rates a context by the number of modes that it cannot run.
pub type MissingModes = fn(&Capabilities) -> usize;

#[cfg(all(unix, not(target_vendor = "apple")))]
const ADVICE: &str = "Install your GPU's driver, or Mesa, which can also draw without a GPU \
    (Debian and Ubuntu: apt install libegl1 libegl-mesa0 libgl1-mesa-dri; \
    Fedora: dnf install mesa-libEGL mesa-dri-drivers)";
#[cfg(not(all(unix, not(target_vendor = "apple"))))]
const ADVICE: &str = "Install the current driver from the maker of your GPU";

fn attributes(api: Api) -> ContextAttributesBuilder {
    let builder = ContextAttributesBuilder::new();
    // Drivers answer with the newest version that can stand in for the one asked for.
    let desktop = |major, minor| ContextApi::OpenGl(Some(Version::new(major, minor)));
    let es = |major, minor| ContextApi::Gles(Some(Version::new(major, minor)));
    match api {
        Api::Compat => {
            builder.with_profile(GlProfile::Compatibility).with_context_api(desktop(1, 1))
        }
        Api::Core => builder.with_profile(GlProfile::Core).with_context_api(desktop(3, 2)),
        Api::Es1 => builder.with_context_api(es(1, 1)),
        Api::Es2 | Api::Webgl1 => builder.with_context_api(es(2, 0)),
        Api::Es3 | Api::Webgl2 => builder.with_context_api(es(3, 0)),
    }
}

/// Opens the API asked for or else the best one. Only one context is alive at a time.
fn choose<T>(
    asked: Option<Api>,
    missing_modes: MissingModes,
    mut open: impl FnMut(Api) -> Result<(Device, T)>,
) -> Result<(Device, T)> {
    let mut usable = |api| {
        let opened = open(api).map_err(|error| anyhow!("no {api} context ({error:#})"))?;
        let Device { capabilities, driver, .. } = &opened.0;
        capabilities.require(Feature::Framebuffers).map_err(|why| {
            anyhow!("found {} ({}), which is too old: {why}", driver.renderer, driver.version)
        })?;
        Ok(opened)
    };
    if let Some(api) = asked {
        return usable(api);
    }
    let (mut best, mut first_error) = (None, None);
    for api in [Api::Compat, Api::Core, Api::Es3, Api::Es2, Api::Es1] {
        match usable(api) {
            Ok(opened) => match missing_modes(&opened.0.capabilities) {
                0 => return Ok(opened),
                missing if best.is_none_or(|(fewest, _)| missing < fewest) => {
                    best = Some((missing, api));
                }
                _ => {}
            },
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    match (best, first_error) {
        (Some((_, api)), _) => usable(api),
        (None, error) => Err(error.unwrap_or_else(|| anyhow!("no context"))),
    }
}
