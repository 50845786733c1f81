//! A JavaScript file as an [`OwnCode`]; `worker/copy.js` is the other side.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use super::calls::CallInspector;
use crate::dataset::scene::{Attribute, Scene};
use crate::draw::arrays::SLOTS;
use crate::draw::own::{self, Checks, Given, GivenMesh, Mistake, OwnCode, OwnPath};
use crate::gl::Device;

#[wasm_bindgen]
extern "C" {
    /// A function that makes a copy of one file.
    pub type CopyMaker;
    #[wasm_bindgen(method)]
    fn call(this: &CopyMaker, receiver: JsValue, objects: u32, seconds: f64) -> PathCopy;

    type PathCopy;
    #[wasm_bindgen(method)]
    fn watch(this: &PathCopy, inspector: CallInspector, every_call: bool);
    #[wasm_bindgen(method)]
    fn load(this: &PathCopy);
    #[wasm_bindgen(method, js_name = give)]
    fn give_value(this: &PathCopy, name: &str, value: JsValue);
    #[wasm_bindgen(method, js_name = giveArray)]
    fn give_floats(this: &PathCopy, name: &str, values: &[f32]);
    #[wasm_bindgen(method, js_name = giveArray)]
    fn give_indices(this: &PathCopy, name: &str, values: &[u32]);
    #[wasm_bindgen(method, js_name = giveLater)]
    fn give_later(this: &PathCopy, name: &str, values: &[f32]);
    #[wasm_bindgen(method, js_name = moveScene)]
    fn move_scene(this: &PathCopy);
    #[wasm_bindgen(method)]
    fn enter(this: &PathCopy, program: u32, translation_location: i32);
    #[wasm_bindgen(method, js_name = setUp)]
    fn set_up(this: &PathCopy);
    #[wasm_bindgen(method, js_name = drawFrame)]
    fn draw_frame(this: &PathCopy);
    #[wasm_bindgen(method)]
    fn leave(this: &PathCopy);
    #[wasm_bindgen(method, js_name = mistakeAsJson)]
    fn mistake_as_json(this: &PathCopy) -> Option<String>;
    #[wasm_bindgen(method)]
    fn doubt(this: &PathCopy) -> Option<String>;
    #[wasm_bindgen(method)]
    fn unload(this: &PathCopy);
}

thread_local! {
    // A mode may be shared between threads, and a value of JavaScript may not.
    static MAKERS: RefCell<Vec<CopyMaker>> = RefCell::default();
}

/// One of the worker's files, by its place among them.
pub struct Script(usize);

impl Script {
    pub fn new(maker: CopyMaker) -> Self {
        MAKERS.with_borrow_mut(|makers| {
            makers.push(maker);
            Self(makers.len() - 1)
        })
    }
}

impl OwnCode for Script {
    fn load(
        &'static self,
        _: &Device,
        scene: &Scene,
        checks: Option<Checks>,
    ) -> Result<Box<dyn OwnPath>, Mistake> {
        let (objects, seconds) = (scene.case.cubes.0, own::seconds_allowed(scene));
        let copy = MAKERS.with_borrow(|all| all[self.0].call(JsValue::NULL, objects, seconds));
        if let Some(Checks { inspector, every_call }) = checks {
            copy.watch(CallInspector::new(inspector), every_call);
        }
        copy.load();
        let path = ScriptPath { copy, mesh: Some(GivenMesh::of(scene)) };
        path.mistake().inspect_err(|_| path.copy.unload())?;
        Ok(Box::new(path))
    }
}

struct ScriptPath {
    copy: PathCopy,
    /// Until the copy has been given it.
    mesh: Option<GivenMesh>,
}

impl ScriptPath {
    fn mistake(&self) -> Result<(), Mistake> {
        let read = |json: String| serde_json::from_str(&json).expect("the worker writes this");
        self.copy.mistake_as_json().map(read).map_or(Ok(()), Err)
    }

    fn give_what_stays(&self, mesh: &GivenMesh, given: &Given) {
        let copy = &self.copy;
        let slot = |attribute: Attribute| SLOTS[attribute as usize].1 as usize;
        for (name, number) in [
            ("vertexCount", given.moments[0].positions.len()),
            ("indexCount", mesh.indices.len()),
            ("objectCount", given.moments[0].translations.len()),
            ("batch", given.batch as usize),
            ("positionSlot", slot(Attribute::Position)),
            ("colorSlot", slot(Attribute::Color)),
            ("normalSlot", slot(Attribute::Normal)),
            ("texcoordSlot", slot(Attribute::TexCoord)),
        ] {
            copy.give_value(name, number.into());
        }
        copy.give_value("objectsMove", given.objects_move.into());
        copy.give_value("verticesMove", given.vertices_move.into());
        copy.give_indices("indices", &mesh.indices);
        for (name, values) in [
            ("colors", Some(mesh.colors.as_flattened())),
            ("normals", mesh.normals.as_deref().map(<[_]>::as_flattened)),
            ("texcoords", mesh.texcoords.as_deref().map(<[_]>::as_flattened)),
        ] {
            if let Some(values) = values {
                copy.give_floats(name, values);
            }
        }
    }
}

impl OwnPath for ScriptPath {
    fn enter(&mut self, _: &Device, given: &Given) {
        let is_first = self.mesh.is_some();
        if let Some(mesh) = self.mesh.take() {
            self.give_what_stays(&mesh, given);
        }
        let [now, later] = given.moments;
        for (name, moves, [now, later]) in [
            ("positions", given.vertices_move, [&now.positions, &later.positions]),
            ("translations", given.objects_move, [&now.translations, &later.translations]),
        ] {
            if is_first || moves {
                self.copy.give_floats(name, now.as_flattened());
            }
            if moves {
                self.copy.give_later(name, later.as_flattened());
            }
        }
        let given = given.shading;
        self.copy.give_floats("camera", &given.camera);
        self.copy.give_floats("projection", &given.projection);
        self.copy.give_floats("view", &given.view);
        self.copy.give_floats("light", &given.light);
        self.copy.enter(given.program, given.translation_location);
    }

    fn set_up(&mut self) {
        self.copy.set_up();
    }

    fn move_scene(&mut self) {
        self.copy.move_scene();
    }

    fn draw_frame(&mut self) {
        self.copy.draw_frame();
    }

    fn leave(&mut self, _: &Device) -> Result<(), Mistake> {
        self.copy.leave();
        self.mistake()
    }

    fn doubt(&self) -> Option<String> {
        self.copy.doubt()
    }

    fn unload(self: Box<Self>, _: &Device) {
        self.copy.unload();
    }
}
