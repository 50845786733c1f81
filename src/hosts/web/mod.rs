//! The page: what `cli` and `platform` are to the native program. `docs/browser.md` is its manual.
//!
//! The scripts in `page/` own the document, and call what is exported here.

mod address;
mod browser;
mod comparison;
mod file_paths;
mod hand_ins;
mod input;
mod lecture;
mod opened;
mod own;
mod pictures;
mod report;
mod screen_reader;
mod start;
mod text_field;

use wasm_bindgen::prelude::*;

/// An error for the visitor to read. Scripts get it as a string; all else that is thrown is a crash.
pub struct Message(String);

impl<E: Into<anyhow::Error>> From<E> for Message {
    fn from(error: E) -> Self {
        Self(format!("{:#}", error.into()))
    }
}

impl From<Message> for JsValue {
    fn from(message: Message) -> Self {
        message.0.trim().trim_start_matches("error: ").into()
    }
}

/// Without this, all that a script learns of a panic is "unreachable".
#[wasm_bindgen(start)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
