//! One cube dataset, drawn every way OpenGL has offered, verified and timed.
//!
//! The render paths are in [`paths`], a file each. [`measure::Run`] times them, and
//! `docs/architecture.md` shows how the rest fits together.

#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

// The hidden modules are public only for the tests.
pub mod dataset;
pub mod draw;
pub mod gl;
pub mod hosts;
pub mod measure;
pub mod paths;
#[doc(hidden)]
pub mod report;
pub mod results;
#[doc(hidden)]
pub mod teaching;
pub mod units;
