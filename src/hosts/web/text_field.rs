//! The field that is being edited. `page/text-field.js` lays an HTML input over it, because only
//! such an input opens a phone's keyboard and can be pasted into.

use egui::{Event, Key, Modifiers, PlatformOutput};
use wasm_bindgen::prelude::*;

/// A field, with its place in CSS pixels.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct TextField {
    /// What tells it from another field.
    pub id: u64,
    /// What it is for.
    pub name: String,
    /// What it holds.
    pub text: String,
    /// Its left edge.
    pub left: f32,
    /// Its top edge.
    pub top: f32,
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
}

impl TextField {
    /// The field that has the keyboard after a frame. egui's points are `zoom` CSS pixels wide.
    pub(super) fn of(output: &PlatformOutput, zoom: f32) -> Option<Self> {
        let tree = output.ime.and(output.accesskit_update.as_ref())?;
        let (id, node) = tree.nodes.iter().find(|(id, _)| *id == tree.focus)?;
        let (bounds, pixels) = (node.bounds()?, |points: f64| points as f32 * zoom);
        Some(Self {
            id: id.0,
            name: node.label().unwrap_or_default().into(),
            text: node.value().unwrap_or_default().into(),
            left: pixels(bounds.x0),
            top: pixels(bounds.y0),
            width: pixels(bounds.width()),
            height: pixels(bounds.height()),
        })
    }
}

/// The events that type `text` over all that the field holds.
pub fn replace_text(text: String) -> impl Iterator<Item = Event> {
    let clear = [stroke(Key::A, Modifiers::COMMAND), stroke(Key::Backspace, Modifiers::NONE)];
    clear.into_iter().flatten().chain([Event::Text(text)])
}

/// The events that end the editing, and take or drop what was typed.
pub fn close(accept: bool) -> [Event; 2] {
    stroke(if accept { Key::Enter } else { Key::Escape }, Modifiers::NONE)
}

fn stroke(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}
