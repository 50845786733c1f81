//! Which GPU to draw on, and with which API. Only one context is alive at a time, so a choice that
//! turns out to be the best is opened again.

use super::{ContextError, MissingModes};
use crate::dataset::case::Api;
use crate::gl::{Device, Feature};

/// Opens the API asked for, or else the one that runs the most modes.
pub fn best_api<T>(
    asked: Option<Api>,
    missing_modes: MissingModes,
    mut open: impl FnMut(Api) -> Result<(Device, T), ContextError>,
) -> Result<(Device, T), ContextError> {
    let mut usable = |api| {
        let opened = open(api)?;
        let Device { capabilities, driver, .. } = &opened.0;
        capabilities.require(Feature::Framebuffers).map_err(|why| ContextError::TooOld {
            found: format!("{} ({})", driver.renderer, driver.version),
            why: why.to_string(),
        })?;
        Ok(opened)
    };
    match asked {
        Some(api) => usable(api),
        None => fewest_missing(usable, |(device, _)| missing_modes(&device.capabilities)),
    }
}

fn fewest_missing<T>(
    mut open: impl FnMut(Api) -> Result<T, ContextError>,
    missing: impl Fn(&T) -> usize,
) -> Result<T, ContextError> {
    let (mut rated, mut failure) = (Vec::new(), None);
    for api in [Api::Compat, Api::Core, Api::Es3, Api::Es2, Api::Es1] {
        match open(api) {
            Ok(opened) if missing(&opened) == 0 => return Ok(opened),
            Ok(opened) => rated.push((api, missing(&opened))),
            Err(ContextError::NotOffered { .. }) => {}
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    match rated.into_iter().min_by_key(|&(_, missing)| missing) {
        Some((api, _)) => open(api),
        None => Err(failure.unwrap_or(ContextError::Driver("it gives no context".into()))),
    }
}

/// What the choice of a GPU needs to know of a context.
pub trait Candidate {
    fn renderer(&self) -> &str;
    fn is_software(&self) -> bool;
}

impl Candidate for Device {
    fn renderer(&self) -> &str {
        &self.driver.renderer
    }

    fn is_software(&self) -> bool {
        self.driver.software
    }
}

/// Opens the first source that has a real GPU, or else the first that works. The GPU does not depend
/// on `api`: one that lacks it is refused, since software's figures would pass for that GPU's.
pub fn best_gpu<S, T: Candidate>(
    sources: &[S],
    api: Option<Api>,
    mut open: impl FnMut(&S, Option<Api>) -> Result<T, ContextError>,
) -> Result<T, ContextError> {
    let (mut software, mut refusal, mut failure) = (None, None, None);
    for (number, source) in sources.iter().enumerate() {
        let last_hope = software.is_none() && number + 1 == sources.len();
        match open(source, api) {
            Ok(opened) if !opened.is_software() || last_hope => return Ok(opened),
            Ok(_) => software = software.or(Some(source)),
            Err(ContextError::NotOffered { api, .. }) => match open(source, None) {
                Ok(other) => {
                    let renderer = Some(other.renderer().to_owned());
                    let not_offered = ContextError::NotOffered { api, renderer };
                    if !other.is_software() {
                        return Err(not_offered);
                    }
                    refusal = refusal.or(Some(not_offered));
                }
                Err(error) => failure = failure.or(Some(error)),
            },
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    match software {
        Some(source) => open(source, api),
        None => Err(refusal.or(failure).unwrap_or(ContextError::NoDriver)),
    }
}

#[cfg(test)]
mod tests {
    use Api::*;

    use super::*;

    /// A made-up source, which is also its own context.
    #[derive(Clone, Copy, Debug)]
    struct Fake {
        name: &'static str,
        software: bool,
        /// Empty for a driver that cannot start.
        apis: &'static [Api],
    }

    const GPU: Fake = Fake { name: "gpu", software: false, apis: &[Compat, Core] };
    const DISPLAY: Fake = Fake { name: "display", ..GPU };
    const BROKEN: Fake = Fake { name: "broken", software: false, apis: &[] };
    const CPU: Fake = Fake { name: "cpu", software: true, apis: &[Compat, Core, Es1] };
    const CPU_DISPLAY: Fake = Fake { name: "cpu display", ..CPU };

    impl Candidate for Fake {
        fn renderer(&self) -> &str {
            self.name
        }

        fn is_software(&self) -> bool {
            self.software
        }
    }

    fn chosen(sources: &[Fake], api: Option<Api>) -> Result<&'static str, ContextError> {
        let open = |fake: &Fake, api: Option<Api>| match api {
            Some(api) if !fake.apis.contains(&api) => Err(not_offered(api, None)),
            _ if fake.apis.is_empty() => Err(ContextError::Driver(fake.name.into())),
            _ => Ok(*fake),
        };
        best_gpu(sources, api, open).map(|fake| fake.name)
    }

    fn not_offered(api: Api, renderer: Option<&str>) -> ContextError {
        ContextError::NotOffered { api, renderer: renderer.map(String::from) }
    }

    #[test]
    fn a_real_gpu_comes_before_software_wherever_it_is_listed() {
        for api in [None, Some(Core)] {
            assert_eq!(chosen(&[GPU, CPU, DISPLAY], api), Ok("gpu"));
            assert_eq!(chosen(&[CPU, DISPLAY], api), Ok("display"));
            assert_eq!(chosen(&[BROKEN, CPU, DISPLAY], api), Ok("display"));
            assert_eq!(chosen(&[BROKEN, CPU, CPU_DISPLAY], api), Ok("cpu"));
            assert_eq!(chosen(&[CPU, BROKEN], api), Ok("cpu"));
        }
    }

    #[test]
    fn a_gpu_that_lacks_the_api_is_not_replaced_by_software() {
        assert_eq!(chosen(&[GPU, CPU], Some(Es1)), Err(not_offered(Es1, Some("gpu"))));
        assert_eq!(chosen(&[CPU, DISPLAY], Some(Es1)), Err(not_offered(Es1, Some("display"))));
        assert_eq!(chosen(&[CPU], Some(Es1)), Ok("cpu"));
    }

    #[test]
    fn a_driver_that_cannot_start_is_not_said_to_lack_an_api() {
        assert_eq!(chosen(&[BROKEN], Some(Es2)), Err(ContextError::Driver("broken".into())));
        assert_eq!(chosen(&[BROKEN, CPU], Some(Es2)), Err(not_offered(Es2, Some("cpu"))));
        assert_eq!(chosen(&[], Some(Es2)), Err(ContextError::NoDriver));
    }

    #[test]
    fn the_api_that_runs_the_most_modes_wins_and_a_tie_goes_to_the_first() {
        let best = |offered: &[(Api, usize)]| {
            let open = |api| {
                offered.iter().copied().find(|offer| offer.0 == api).ok_or(not_offered(api, None))
            };
            fewest_missing(open, |offer| offer.1).map(|offer| offer.0)
        };
        assert_eq!(best(&[(Compat, 1), (Core, 4)]), Ok(Compat));
        assert_eq!(best(&[(Compat, 5), (Core, 3), (Es3, 3)]), Ok(Core));
        assert!(matches!(best(&[]), Err(ContextError::Driver(_))));
    }
}
