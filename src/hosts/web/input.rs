//! The browser's events as egui takes them.

use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchDeviceId,
    TouchId, TouchPhase, vec2,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A pointer, wheel or keyboard event. Each property is read only from a kind that has it.
    pub type DomEvent;
    #[wasm_bindgen(method, getter, js_name = type)]
    fn kind(this: &DomEvent) -> String;
    #[wasm_bindgen(method, getter = clientX)]
    fn x(this: &DomEvent) -> f32;
    #[wasm_bindgen(method, getter = clientY)]
    fn y(this: &DomEvent) -> f32;
    #[wasm_bindgen(method, getter = pointerId)]
    fn pointer_id(this: &DomEvent) -> u32;
    #[wasm_bindgen(method, getter = pointerType)]
    fn pointer_type(this: &DomEvent) -> String;
    #[wasm_bindgen(method, getter = isPrimary)]
    fn is_primary(this: &DomEvent) -> bool;
    #[wasm_bindgen(method, getter)]
    fn button(this: &DomEvent) -> i32;
    #[wasm_bindgen(method, getter = deltaX)]
    fn delta_x(this: &DomEvent) -> f32;
    #[wasm_bindgen(method, getter = deltaY)]
    fn delta_y(this: &DomEvent) -> f32;
    #[wasm_bindgen(method, getter = deltaMode)]
    fn delta_mode(this: &DomEvent) -> u32;
    #[wasm_bindgen(method, getter)]
    fn key(this: &DomEvent) -> String;
    #[wasm_bindgen(method, getter)]
    fn code(this: &DomEvent) -> String;
    #[wasm_bindgen(method, js_name = getModifierState)]
    fn is_held(this: &DomEvent, modifier: &str) -> bool;
}

/// Adds what an event means to `events`. egui's points are `zoom` CSS pixels wide.
pub fn translate(event: &DomEvent, zoom: f32, events: &mut Vec<Event>) {
    let [alt, ctrl, shift, mac_cmd] = ["Alt", "Control", "Shift", "Meta"].map(|m| event.is_held(m));
    let modifiers = Modifiers { alt, ctrl, shift, mac_cmd, command: ctrl || mac_cmd };
    events.push(Event::ModifiersChanged(modifiers));
    let mut pointer = |phase| {
        let pos = Pos2::new(event.x(), event.y()) / zoom;
        translate_pointer(event, phase, pos, modifiers, events);
    };
    match event.kind().as_str() {
        "pointerdown" => pointer(TouchPhase::Start),
        "pointermove" => pointer(TouchPhase::Move),
        "pointerup" => pointer(TouchPhase::End),
        "pointercancel" => pointer(TouchPhase::Cancel),
        // A finger leaves too, when it is lifted.
        "pointerleave" => events.push(Event::PointerGone),
        "wheel" => {
            let (unit, scale) = match event.delta_mode() {
                0 => (MouseWheelUnit::Point, zoom),
                1 => (MouseWheelUnit::Line, 1.0),
                _ => (MouseWheelUnit::Page, 1.0),
            };
            let delta = -vec2(event.delta_x(), event.delta_y()) / scale;
            let (phase, source) = (TouchPhase::Move, MouseWheelSource::Unknown);
            events.push(Event::MouseWheel { unit, delta, phase, source, modifiers });
        }
        kind => translate_key(event, kind == "keydown", modifiers, events),
    }
}

fn translate_pointer(
    event: &DomEvent,
    phase: TouchPhase,
    pos: Pos2,
    modifiers: Modifiers,
    events: &mut Vec<Event>,
) {
    if event.pointer_type() == "touch" {
        let (device_id, id) = (TouchDeviceId(0), TouchId::from(event.pointer_id()));
        events.push(Event::Touch { device_id, id, phase, pos, force: None });
    }
    // The first finger is also the mouse.
    if event.is_primary() {
        events.push(Event::PointerMoved(pos));
        if phase != TouchPhase::Move && event.button() <= 0 {
            let (button, pressed) = (PointerButton::Primary, phase == TouchPhase::Start);
            events.push(Event::PointerButton { pos, button, pressed, modifiers });
        }
    }
}

fn translate_key(event: &DomEvent, pressed: bool, modifiers: Modifiers, events: &mut Vec<Event>) {
    let (typed, physical_key) = (event.key(), Key::from_name(&event.code()));
    // A key with no Latin letter stands for the one in its place on a US keyboard.
    if let Some(key) = Key::from_name(&typed).or(physical_key) {
        events.push(Event::Key { key, physical_key, pressed, repeat: false, modifiers });
    }
    if pressed && typed.chars().count() == 1 && !modifiers.command {
        events.push(Event::Text(typed));
    }
}
