//! A context for drawing off screen: from an EGL device where there is one, else from a window
//! that is never shown.

use std::cell::OnceCell;

use anyhow::{Result, anyhow, bail};
use winit::event_loop::EventLoop;
use winit::window::Window;

use super::{ADVICE, ContextRequest, Events, MissingModes, Screen, choose, has_display};
use crate::case::Api;
use crate::gl::Device;

/// Opens a context of some kind on one GPU.
type Opener = Box<dyn Fn(Api) -> Result<Device>>;

fn openers() -> Vec<Opener> {
    let mut openers: Vec<Opener> = Vec::new();
    #[cfg(all(unix, not(target_vendor = "apple")))]
    for gpu in super::egl::gpus() {
        openers.push(Box::new(move |api| super::egl::open(&gpu, api)));
    }
    if openers.is_empty() && has_display() {
        openers.push(Box::new(open_hidden));
    }
    openers
}

fn open_hidden(api: Api) -> Result<Device> {
    thread_local! {
        // A process gets one event loop in its life, and it is never freed: its window may be
        // in use until the end.
        static SCREEN: OnceCell<Result<&'static Screen, String>> = const { OnceCell::new() };
    }
    let create = || -> Result<&'static Screen> {
        let events = Box::leak(Box::new(EventLoop::new()?));
        let screen =
            Screen::new(Events::Idle(events), Window::default_attributes().with_visible(false))?;
        Ok(Box::leak(Box::new(screen)))
    };
    let screen = SCREEN
        .with(|cell| cell.get_or_init(|| create().map_err(|error| format!("{error:#}"))).clone());
    Ok(screen.map_err(|error| anyhow!(error))?.open_api(api)?.0)
}

/// The renderer of each GPU that `--gpu` can pick, or why it gives no context.
/// Call it while no other context is in use.
pub fn gpus() -> Vec<Result<String>> {
    let name = |open: Opener| choose(None, |_| 0, |api| Ok((open(api)?, ())));
    openers().into_iter().map(|open| Ok(name(open)?.0.driver.renderer)).collect()
}

/// Opens a context that needs no visible window.
pub fn headless(request: ContextRequest, missing_modes: MissingModes) -> Result<Device> {
    let openers = openers();
    let candidates = match request.gpu {
        _ if openers.is_empty() => bail!("no OpenGL driver was found. {ADVICE}"),
        None => &openers[..],
        Some(number) if number < openers.len() => &openers[number..=number],
        Some(number) => bail!(
            "there is no --gpu {number}: the highest here is {} (`cuberace info` lists them)",
            openers.len() - 1
        ),
    };
    let mut failures = Vec::new();
    for open in candidates {
        match choose(request.api, missing_modes, |api| Ok((open(api)?, ()))) {
            Ok((device, ())) => return Ok(device),
            Err(error) => failures.push(error.to_string()),
        }
    }
    failures.dedup();
    let other = if request.api.is_some() { ", or try --api auto" } else { "" };
    bail!("{}. {ADVICE}{other}", failures.join("; "))
}
