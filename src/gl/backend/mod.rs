//! The functions of the driver, with their C signatures. Only `gl` calls them.

mod native;

pub(super) use native::Functions;
