//! Where cuberace runs: a terminal, a window or a page. Only these modules know the system.

#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod own;
#[cfg(not(target_family = "wasm"))]
pub mod platform;
#[cfg(target_family = "wasm")]
mod web;
