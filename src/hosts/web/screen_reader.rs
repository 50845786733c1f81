//! What is on the canvas, in words; `page/screen-reader.js` makes HTML of them.

use egui::Event;
use egui::accesskit::{Action, ActionRequest, Node, NodeId, Role, Toggled, TreeId, TreeUpdate};
use wasm_bindgen::prelude::*;

/// A text or a button on the screen.
#[wasm_bindgen(getter_with_clone)]
pub struct ScreenItem {
    /// What it says.
    pub text: String,
    /// What presses it, if it is a button.
    pub button: Option<u64>,
    /// Whether it is a button that is switched on.
    pub pressed: bool,
}

/// The texts and the buttons of a frame, in the order in which they were laid out.
pub fn items(tree: &TreeUpdate) -> Vec<ScreenItem> {
    let node = |wanted| tree.nodes.iter().find(|(id, _)| *id == wanted);
    let mut waiting = Vec::from_iter(tree.tree.as_ref().map(|tree| tree.root));
    let mut items = Vec::new();
    while let Some(id) = waiting.pop() {
        let Some((_, node)) = node(id) else { continue };
        items.extend(item(id, node));
        waiting.extend(node.children().iter().rev());
    }
    items
}

fn item(id: NodeId, node: &Node) -> Option<ScreenItem> {
    let (text, button) = match node.role() {
        Role::Label => (node.value()?.into(), None),
        Role::Button if !node.is_disabled() => (node.label()?.into(), Some(id.0)),
        Role::SpinButton | Role::TextInput | Role::ComboBox => {
            (format!("{}: {}", node.label()?, node.value()?), Some(id.0))
        }
        _ => return None,
    };
    Some(ScreenItem { text, button, pressed: node.toggled() == Some(Toggled::True) })
}

/// The event that presses a button.
pub fn press(button: u64) -> Event {
    Event::AccessKitActionRequest(ActionRequest {
        action: Action::Click,
        target_tree: TreeId::ROOT,
        target_node: NodeId(button),
        data: None,
    })
}
