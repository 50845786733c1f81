//! Keeps the GL state of a user's path apart from everyone else's. A path finds the state as it
//! left it, and so does the rest of the program.

use std::ptr::null_mut;

use super::backend::Functions;
use super::own_state_items::{Item, State, Value};
use super::{self as gl, Capabilities, Device, Feature};

/// A kind of GL object that a path can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum ObjectKind {
    Buffer,
    VertexArray,
    List,
    Program,
    Shader,
}

/// The state of one path.
pub struct OwnState {
    pub(super) raw: Functions,
    pub(super) capabilities: Capabilities,
    /// As it was on entering.
    ours: State,
    /// What the path has changed, as it left it.
    pub(super) changes: State,
    /// Whether the driver is keeping a log of errors.
    logs: bool,
}

// SAFETY, for every call of `raw` in this file: the context is current, it has the call because
// its capabilities say so or the path has used it, and each query has room for its answer.
#[allow(clippy::undocumented_unsafe_blocks)]
impl OwnState {
    /// # Safety
    /// The device must outlive it.
    pub unsafe fn new(device: &Device) -> Self {
        let (raw, capabilities) = (device.raw.clone(), device.capabilities.clone());
        Self { raw, capabilities, ours: State::new(), changes: State::new(), logs: false }
    }

    /// Notes our state, and brings the path's changes back.
    pub fn enter(&mut self, log_errors: bool) {
        let now = self.read(self.items());
        self.ours = now.clone();
        // Our paths point their arrays afresh for each frame. What they left is forgotten, so that
        // the path's pointer counts as its change even where it is the same.
        for (item, value) in &mut self.ours {
            if matches!(item, Item::Array(_) | Item::Attribute(_)) {
                *value = Value { size: value.size, kind: value.kind, ..Value::default() };
            }
        }
        let wanted = self.ours.clone().into_iter().chain(self.changes.clone()).collect();
        self.write(&wanted, &now);
        self.logs =
            log_errors && !self.capabilities.api.is_es() && self.capabilities.version >= (4, 3);
        if self.logs {
            unsafe { self.raw.Enable(gl::DEBUG_OUTPUT) };
        }
    }

    /// Notes the path's changes, and brings our state back.
    pub fn leave(&mut self) {
        if self.logs {
            while self.next_message().is_some() {}
            unsafe { self.raw.Disable(gl::DEBUG_OUTPUT) };
        }
        let its_object = self
            .read([Item::VertexArrayObject].into_iter().filter(|it| self.ours.contains_key(it)));
        for item in its_object.keys() {
            self.set(*item, self.ours[item]);
        }
        let mut now = self.read(self.ours.keys().copied());
        self.write(&self.ours, &now);
        now.extend(its_object);
        now.retain(|item, value| *value != self.ours[item] || self.changes.contains_key(item));
        self.changes = now;
    }

    /// Adds a switch of `glEnable` to what is kept apart. Call it before the path changes one.
    pub fn follow_switch(&mut self, switch: u32) {
        if !self.ours.contains_key(&Item::Switch(switch)) {
            self.ours.insert(Item::Switch(switch), self.get(Item::Switch(switch)));
        }
    }

    /// Ends what a path has begun and not ended, and names the first such pair of calls.
    pub fn close_blocks(&self) -> Option<(&'static str, &'static str)> {
        if !self.capabilities.has(Feature::FixedPipeline) {
            return None;
        }
        let (raw, mut open) = (&self.raw, Vec::new());
        unsafe {
            // After glBegin no query is answered, and no stack is empty.
            if self.integer(gl::MODELVIEW_STACK_DEPTH) == 0 {
                raw.End();
                open.push(("glBegin", "glEnd"));
            }
            if self.integer(gl::LIST_INDEX) != 0 {
                raw.EndList();
                open.push(("glNewList", "glEndList"));
            }
            for _ in 0..self.integer(gl::ATTRIB_STACK_DEPTH) {
                raw.PopAttrib();
                open.push(("glPushAttrib", "glPopAttrib"));
            }
            for _ in 0..self.integer(gl::CLIENT_ATTRIB_STACK_DEPTH) {
                raw.PopClientAttrib();
                open.push(("glPushClientAttrib", "glPopClientAttrib"));
            }
            let chosen = self.integer(gl::MATRIX_MODE);
            for (matrix, depth) in [
                (gl::MODELVIEW, gl::MODELVIEW_STACK_DEPTH),
                (gl::PROJECTION, gl::PROJECTION_STACK_DEPTH),
                (gl::TEXTURE, gl::TEXTURE_STACK_DEPTH),
            ] {
                raw.MatrixMode(matrix);
                for _ in 1..self.integer(depth) {
                    raw.PopMatrix();
                    open.push(("glPushMatrix", "glPopMatrix"));
                }
            }
            // The other two are set before each frame.
            raw.LoadIdentity();
            raw.MatrixMode(chosen);
        }
        open.first().copied()
    }

    /// The driver's pending error, with its own words for it if it has any.
    pub fn take_error(&self) -> Option<(u32, Option<String>)> {
        let code = Some(unsafe { self.raw.GetError() }).filter(|&code| code != gl::NO_ERROR)?;
        let mut messages = std::iter::from_fn(|| self.logs.then(|| self.next_message())?);
        let said = messages.find(|(kind, _)| *kind == gl::DEBUG_TYPE_ERROR);
        Some((code, said.map(|(_, text)| text)))
    }

    /// Takes `count` names for lists, and gives the first.
    pub fn make_lists(&self, count: i32) -> u32 {
        if self.capabilities.has(Feature::DisplayLists) {
            unsafe { self.raw.GenLists(count) }
        } else {
            0
        }
    }

    /// Deletes an object by its number.
    ///
    /// # Safety
    /// The path must have made it. Another's buffer may be mapped, and still be written to:
    ///
    /// ```compile_fail,E0133
    /// # use cuberace::gl::{ObjectKind, OwnState};
    /// fn delete_a_ring(state: &OwnState) {
    ///     state.delete(ObjectKind::Buffer, 1);
    /// }
    /// ```
    pub unsafe fn delete(&self, kind: ObjectKind, name: u32) {
        unsafe {
            match kind {
                ObjectKind::Buffer => self.raw.DeleteBuffers(1, &name),
                ObjectKind::VertexArray => self.raw.DeleteVertexArrays(1, &name),
                ObjectKind::List => self.raw.DeleteLists(name, 1),
                ObjectKind::Program => self.raw.DeleteProgram(name),
                ObjectKind::Shader => self.raw.DeleteShader(name),
            }
        }
    }

    fn next_message(&self) -> Option<(u32, String)> {
        let (mut kind, mut length, mut text) = (0, 0, vec![0u8; 16 << 10]);
        let (room, none, into) = (text.len() as i32, null_mut(), text.as_mut_ptr().cast());
        let count = unsafe {
            self.raw.GetDebugMessageLog(1, room, none, &mut kind, none, none, &mut length, into)
        };
        let text = &text[..(length - 1).max(0) as usize];
        (count == 1).then(|| (kind, String::from_utf8_lossy(text).trim().into()))
    }
}
