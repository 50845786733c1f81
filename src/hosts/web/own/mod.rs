//! A path that the visitor writes in JavaScript. `docs/own-paths.md` is its manual.
//!
//! The scripts in `page/editor` are the editor. They start a second copy of this program in a
//! worker, with the scripts in `worker/`, and only there does the visitor's code run.

mod calls;
mod path;
mod run;
mod shown;
