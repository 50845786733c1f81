//! The lecture on a real context: off screen under a test's own host, and in its real window.

mod app;
#[path = "../common/mod.rs"]
mod common;
mod native;
