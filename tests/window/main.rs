//! The lecture on a real context: off screen under a test's own host, and in its real window.

mod app;
#[path = "../common/mod.rs"]
mod common;
#[path = "../gpu/entry_points.rs"]
mod entry_points;
mod native;
#[path = "../gpu/stand_in.rs"]
#[allow(dead_code)] // the tests of the method use the rest
mod stand_in;
