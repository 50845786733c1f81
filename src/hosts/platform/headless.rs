//! A context for drawing off screen, and the list of GPUs that `--gpu` numbers.

use super::choice::{best_api, best_gpu};
use super::software::{self, Route};
use super::{ContextError, ContextRequest, MissingModes};
use crate::dataset::case::Api;
use crate::gl::Device;

/// A place where a context may be had.
enum ContextSource {
    #[cfg(all(unix, not(target_os = "macos")))]
    Egl(super::egl::Gpu),
    #[cfg(target_os = "macos")]
    Cgl,
    /// The display's own GPU, through a window that is never shown. EGL need not list it.
    #[cfg(not(target_os = "android"))]
    Display,
}

fn sources() -> Vec<ContextSource> {
    let mut sources = Vec::new();
    #[cfg(all(unix, not(target_os = "macos")))]
    sources.extend(super::egl::gpus().into_iter().map(ContextSource::Egl));
    #[cfg(target_os = "macos")]
    sources.extend([ContextSource::Cgl]);
    #[cfg(not(target_os = "android"))]
    sources.extend(super::has_display().then_some(ContextSource::Display));
    sources
}

impl ContextSource {
    fn open(&self, api: Option<Api>, missing_modes: MissingModes) -> Result<Device, ContextError> {
        let open = |api| match self {
            #[cfg(all(unix, not(target_os = "macos")))]
            Self::Egl(gpu) => gpu.open(api),
            #[cfg(target_os = "macos")]
            Self::Cgl => super::cgl::open(api),
            #[cfg(not(target_os = "android"))]
            Self::Display => super::windowed::open_hidden(api),
        };
        Ok(best_api(api, missing_modes, |api| Ok((open(api)?, ())))?.0)
    }

    fn open_any(&self) -> Result<Device, ContextError> {
        self.open(None, |_| 0)
    }

    /// Only EGL lists GPUs.
    fn may_be_another_gpu(&self) -> bool {
        #[cfg(all(unix, not(target_os = "macos")))]
        return matches!(self, Self::Egl(gpu) if !gpu.is_software());
        #[cfg(not(all(unix, not(target_os = "macos"))))]
        false
    }

    fn is_display(&self) -> bool {
        #[cfg(not(target_os = "android"))]
        return matches!(self, Self::Display);
        #[cfg(target_os = "android")]
        false
    }
}

/// The renderer of each GPU that `--gpu` can pick, or why it gives no context.
pub fn gpus() -> Vec<Result<String, ContextError>> {
    let (mut names, mut found_hardware) = (Vec::new(), false);
    for source in sources() {
        // After others, the display is listed only for a GPU that they missed.
        let extra = source.is_display() && !names.is_empty();
        if extra && found_hardware {
            break;
        }
        let device = source.open_any();
        found_hardware |= device.as_ref().is_ok_and(|device| !device.driver.software);
        if found_hardware || !extra {
            names.push(device.map(|device| device.driver.renderer.clone()));
        }
    }
    names
}

/// The real GPUs of a machine that has several, with their numbers for `--gpu`. Each has to be opened
/// for its name, so no other context may be in use.
pub fn several_gpus() -> Vec<(usize, String)> {
    let mut sources: Vec<_> = sources().into_iter().enumerate().collect();
    sources.retain(|(_, source)| source.may_be_another_gpu());
    let named = |(number, source): &(usize, ContextSource)| {
        let device = source.open_any().ok().filter(|device| !device.driver.software)?;
        Some((*number, device.driver.renderer.clone()))
    };
    if sources.len() > 1 { sources.iter().filter_map(named).collect() } else { Vec::new() }
}

/// The renderer that `--gpu number` names, or `None` if that is the display's own. It leaves the
/// process's one event loop for the window.
pub fn gpu_for_window(number: usize) -> Result<Option<String>, ContextError> {
    match sources().get(number).ok_or(ContextError::NoSuchGpu(number))? {
        source if source.is_display() => Ok(None),
        source => Ok(Some(source.open_any()?.driver.renderer.clone())),
    }
}

/// Opens a context that needs no visible window.
pub fn headless(
    request: ContextRequest,
    missing_modes: MissingModes,
) -> Result<Device, ContextError> {
    let sources = sources();
    let candidates = match request.gpu {
        Some(number) if !sources.is_empty() => {
            sources.get(number..=number).ok_or(ContextError::NoSuchGpu(number))?
        }
        _ => &sources[..],
    };
    let mut failure = None;
    let mut device = best_gpu(candidates, request.api, |source, api| {
        source.open(api, missing_modes).inspect_err(|error| {
            if !source.is_display() && !matches!(error, ContextError::NotOffered { .. }) {
                failure.get_or_insert_with(|| error.clone());
            }
        })
    })?;
    let route = request.gpu.map_or(Route::Best { failure }, Route::Chosen);
    software::explain(&mut device, route);
    Ok(device)
}
