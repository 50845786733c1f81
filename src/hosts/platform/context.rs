//! Makes the newest context of an API current, on any display that glutin knows.

use std::cell::Cell;
use std::marker::PhantomData;
use std::rc::Rc;

use glutin::config::Config;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version,
};
use glutin::display::GetGlDisplay;
use glutin::error::ErrorKind;
use glutin::prelude::*;
use raw_window_handle::RawWindowHandle;

use super::{ContextError, reset};
use crate::dataset::case::Api;
use crate::gl::Device;

thread_local!(static CLAIMED: Cell<bool> = const { Cell::new(false) });

/// The right to make a context current on this thread. There is one, and its context keeps it.
pub struct ThreadClaim(PhantomData<*const ()>);

impl ThreadClaim {
    pub fn take() -> Result<Self, ContextError> {
        if CLAIMED.replace(true) { Err(ContextError::InUse) } else { Ok(Self(PhantomData)) }
    }
}

impl Drop for ThreadClaim {
    fn drop(&mut self) {
        CLAIMED.set(false);
    }
}

/// A context that is current on a surface `S` until it is dropped.
pub struct Context<S> {
    /// Current in place of `glutin`, where the driver can tell of a reset.
    _notified: Option<reset::NotifiedContext>,
    pub glutin: PossiblyCurrentContext,
    #[cfg_attr(target_os = "android", allow(dead_code))] // only a window uses it again
    pub surface: S,
    _claim: ThreadClaim,
}

impl<S: 'static> Context<S> {
    /// # Safety
    /// `window` must live as long as `surface`, and `make_current` must make the context current.
    pub unsafe fn open(
        claim: ThreadClaim,
        config: &Config,
        api: Api,
        window: Option<RawWindowHandle>,
        surface: S,
        make_current: impl Fn(&PossiblyCurrentContext, &S) -> glutin::error::Result<()>,
    ) -> Result<(Device, Rc<Self>), ContextError> {
        let display = config.display();
        let (context, version) = newest(api, |version| {
            // SAFETY: the caller vouches for the window.
            unsafe { display.create_context(config, &attributes(api, version).build(window)) }
        })?;
        let glutin = context.treat_as_possibly_current();
        make_current(&glutin, &surface)?;
        // SAFETY: a context of this config is current, and its surface outlives the new one.
        let notified = unsafe { reset::replace_current(config, api, version) };
        if notified.is_none() {
            make_current(&glutin, &surface)?;
        }
        let context = Rc::new(Self { _notified: notified, glutin, surface, _claim: claim });
        let address = move |name: &_| display.get_proc_address(name);
        // SAFETY: the context is current, and the claim keeps any other from taking its place.
        let device = unsafe { Device::new(api, address, Box::new(context.clone())) };
        Ok((device.map_err(|error| ContextError::Driver(format!("{error:#}")))?, context))
    }
}

impl<S> Drop for Context<S> {
    fn drop(&mut self) {
        // A driver frees a context and its surface only once they are no longer current.
        if self.glutin.is_current() {
            let _ = self.glutin.make_not_current_in_place();
        }
    }
}

/// Asks for each version in turn, since NVIDIA's driver gives exactly the one that is asked for.
fn newest<T>(
    api: Api,
    mut create: impl FnMut(Version) -> glutin::error::Result<T>,
) -> Result<(T, Version), ContextError> {
    const WITH_PROFILES: [(u8, u8); 9] =
        [(4, 6), (4, 5), (4, 4), (4, 3), (4, 2), (4, 1), (4, 0), (3, 3), (3, 2)];
    let versions = match api {
        // Before there were profiles, every driver gave its newest version.
        Api::Compat => [&WITH_PROFILES[..], &[(1, 1)]].concat(),
        Api::Core => WITH_PROFILES.to_vec(),
        Api::Es3 => vec![(3, 2), (3, 1), (3, 0)],
        Api::Es2 => vec![(2, 0)],
        Api::Es1 => vec![(1, 1)],
        Api::Webgl1 | Api::Webgl2 => vec![],
    };
    for version in versions.into_iter().map(|(major, minor)| Version::new(major, minor)) {
        use ErrorKind::{BadDisplay, ContextLost, InitializationFailed};
        match create(version) {
            Ok(context) => return Ok((context, version)),
            Err(error) => match error.error_kind() {
                BadDisplay | ContextLost | InitializationFailed => Err(error)?,
                // Each driver has its own way to say that it lacks a version: a Mesa that was built
                // without ES 1 says "out of memory".
                _ => continue,
            },
        }
    }
    Err(ContextError::NotOffered { api, renderer: None })
}

fn attributes(api: Api, version: Version) -> ContextAttributesBuilder {
    let desktop = |profile| {
        let builder = ContextAttributesBuilder::new().with_profile(profile);
        builder.with_context_api(ContextApi::OpenGl(Some(version)))
    };
    match api {
        Api::Compat => desktop(GlProfile::Compatibility),
        Api::Core => desktop(GlProfile::Core),
        _ => ContextAttributesBuilder::new().with_context_api(ContextApi::Gles(Some(version))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The version obtained from a driver that gives exactly what is asked for, up to `limit`.
    fn obtained(api: Api, limit: (u8, u8)) -> Result<(u8, u8), ContextError> {
        let create = |version: Version| match (version.major, version.minor) {
            asked if asked <= limit => Ok(asked),
            _ => Err(ErrorKind::BadMatch.into()),
        };
        newest(api, create).map(|(version, _)| version)
    }

    #[test]
    fn a_driver_that_gives_exactly_what_is_asked_gives_its_newest() {
        assert_eq!(obtained(Api::Core, (4, 6)), Ok((4, 6)));
        assert_eq!(obtained(Api::Compat, (3, 3)), Ok((3, 3)));
        assert_eq!(obtained(Api::Es3, (3, 1)), Ok((3, 1)));
        assert_eq!(obtained(Api::Es2, (3, 2)), Ok((2, 0)));
    }

    #[test]
    fn a_missing_api_is_told_from_an_error() {
        let missing = ContextError::NotOffered { api: Api::Core, renderer: None };
        assert_eq!(obtained(Api::Core, (2, 1)), Err(missing));
        let failed = newest::<()>(Api::Core, |_| Err(ErrorKind::InitializationFailed.into()));
        assert!(matches!(failed, Err(ContextError::Driver(_))));
    }
}
