//! A JavaScript file as an [`OwnCode`]; `worker/copy.js` is the other side.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;
use wasm_bindgen::prelude::*;

use crate::dataset::scene::{Attribute, Scene};
use crate::draw::arrays::SLOTS;
use crate::draw::own::{self, Checks, Given, GivenMesh, Mistake, OwnCode, OwnPath};
use crate::gl::{CallKind, Device, Observer};

#[wasm_bindgen]
extern "C" {
    /// A function that makes a copy of one file.
    pub type CopyMaker;
    #[wasm_bindgen(method)]
    fn call(this: &CopyMaker, receiver: JsValue, objects: u32, seconds: f64) -> PathCopy;

    type PathCopy;
    #[wasm_bindgen(method)]
    fn watch(this: &PathCopy, counter: CallCounter, every_call: bool);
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
    fn hints(this: &PathCopy) -> Vec<String>;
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
        if let Some(Checks { observer, every_call }) = checks {
            copy.watch(CallCounter { observer, functions: Vec::new() }, every_call);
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

    fn hints(&self) -> Vec<String> {
        self.copy.hints()
    }

    fn unload(self: Box<Self>, _: &Device) {
        self.copy.unload();
    }
}

/// Takes a watched copy's calls to the observer, many at a time.
#[wasm_bindgen]
pub struct CallCounter {
    observer: Rc<Observer>,
    functions: Vec<(CallKind, Form)>,
}

/// How a call's numbers are written.
#[derive(Clone, Copy)]
enum Form {
    /// As C's arguments.
    Plain,
    /// As the primitive, and then the count of each draw.
    MultiDraw,
}

#[wasm_bindgen]
impl CallCounter {
    /// The number that stands for a function from now on. `name` is the one in C.
    #[wasm_bindgen(js_name = numberOf)]
    pub fn number_of(&mut self, name: &str) -> usize {
        self.functions.push(match name.starts_with("glMultiDraw") {
            true => (CallKind::named("glMultiDrawArrays"), Form::MultiDraw),
            false => (CallKind::named(name), Form::Plain),
        });
        self.functions.len() - 1
    }

    /// Each call is its function's number, how many numbers follow, and those.
    pub fn count(&self, mut calls: &[i32]) {
        let mut args = Vec::new();
        while let [function, length, rest @ ..] = calls {
            let (function, form) = self.functions[*function as usize];
            let numbers;
            (numbers, calls) = rest.split_at(*length as usize);
            args.clear();
            match (form, numbers) {
                (Form::MultiDraw, [primitive, counts @ ..]) => {
                    let (address, draws) = (counts.as_ptr().expose_provenance(), counts.len());
                    args.extend([(*primitive).into(), 0, address as i64, draws as i64]);
                }
                _ => args.extend(numbers.iter().copied().map_into::<i64>()),
            }
            // SAFETY: a multi-draw's counts are in `calls`, and WebGL has all indices in buffers.
            unsafe { self.observer.note_own(None, function, &args) };
        }
    }
}
