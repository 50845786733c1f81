//! The lecture: its views, keys and lessons, on egui. A [`Host`] puts it in a window or a page.
//!
//! `state` holds what is chosen and what has been measured, and knows no GL. `panels` draws that
//! state and returns actions. `graphics` owns the GL objects, and writes its figures into the state.

mod action;
mod app;
mod appearance;
mod benchmark;
mod canvas;
mod compare;
mod curve;
mod direction;
mod graphics;
mod host;
mod keys;
mod lesson;
mod link;
mod orbit;
mod own_path;
mod panels;
mod race;
mod selection;
mod state;
mod status;
mod step;
mod support;
#[cfg(test)]
mod tests;
mod theme;

pub use app::{App, Suspended, is_urgent};
pub use compare::VisitLog;
pub use host::{BenchmarkKind, Host};
pub use selection::Argument;
pub use theme::font_coverage;
