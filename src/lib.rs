//! One cube dataset, drawn every way OpenGL has offered, verified and timed.
//!
//! The render paths are in [`paths`], a file each. [`measure::Run`] times them, and
//! `docs/architecture.md` shows how the rest fits together.

#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

pub mod arguments;
pub mod case;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
pub mod clock;
pub mod draw;
pub mod export;
pub mod gl;
pub mod harness;
pub mod lecture;
pub mod lessons;
pub mod listing;
pub mod measure;
mod palette;
pub mod paths;
pub mod plan;
#[cfg(not(target_family = "wasm"))]
pub mod platform;
pub mod recorder;
pub mod report;
pub mod results;
pub mod scene;
pub mod units;
#[cfg(target_family = "wasm")]
mod web;
