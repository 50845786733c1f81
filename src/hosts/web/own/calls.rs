//! Takes a watched copy's calls to the inspector; `worker/watcher.js` is the other side.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::draw::own::{self, Inspector, Line, OwnCall, OwnFunction};

/// The most that is read for one value: a matrix. A path may give an array that is too short for it.
const VALUE_BYTES: usize = 64;

/// The inspector of one copy.
#[wasm_bindgen]
pub struct CallInspector {
    inspector: Rc<Inspector>,
    functions: Vec<OwnFunction>,
    whole: Vec<i64>,
    data: Vec<u8>,
}

impl CallInspector {
    pub fn new(inspector: Rc<Inspector>) -> Self {
        Self { inspector, functions: Vec::new(), whole: Vec::new(), data: Vec::new() }
    }
}

#[wasm_bindgen]
impl CallInspector {
    /// The number that stands for a function from now on. `name` is the one in C.
    #[wasm_bindgen(js_name = numberOf)]
    pub fn number_of(&mut self, name: &str) -> usize {
        self.functions.push(OwnFunction::named(name));
        self.functions.len() - 1
    }

    /// Takes a call with C's arguments, and says why if it must not be made. Each bit of `pointers`
    /// marks an argument that is an offset into `data`.
    pub fn before(
        &mut self,
        function: usize,
        line: i32,
        args: &[f64],
        pointers: u32,
        data: Option<Vec<u8>>,
    ) -> Option<String> {
        self.data = data.unwrap_or_default();
        if pointers != 0 {
            self.data.extend([0; VALUE_BYTES]);
        }
        let start = self.data.as_ptr().expose_provenance() as i64;
        let whole = |(at, &arg): (usize, &f64)| arg as i64 + start * i64::from(pointers >> at & 1);
        self.whole.clear();
        self.whole.extend(args.iter().take(u32::BITS as usize).enumerate().map(whole));
        // SAFETY: `c-calls.js` takes each size from the data, and WebGL has all arrays in buffers.
        let call =
            unsafe { OwnCall::new(&self.functions[function], Line(line), &self.whole, args) };
        self.inspector.before(&call).err()
    }

    /// Why WebGL has refused the last call, if the inspector knows.
    #[wasm_bindgen(js_name = whyError)]
    pub fn why_error(&self, function: usize, line: i32) -> Option<String> {
        // SAFETY: as in `before`, whose data is still here.
        let call = unsafe { OwnCall::new(&self.functions[function], Line(line), &self.whole, &[]) };
        self.inspector.why_error(&call)
    }

    /// Takes what a program reads, as JSON.
    pub fn linked(&self, program: u32, interface: &str) {
        self.inspector
            .linked(program, serde_json::from_str(interface).expect("the worker writes this"));
    }

    /// Takes the location that the path was given for a uniform's name. It is -1 for none.
    pub fn located(&self, program: u32, name: &str, location: i32, line: i32) {
        self.inspector.located(
            program,
            name,
            (location >= 0).then_some(location.into()),
            Line(line),
        );
    }
}

/// The most alike of some names, if any is much alike.
#[wasm_bindgen(js_name = nearestName)]
pub fn nearest_name(wrong: &str, names: Vec<String>) -> Option<String> {
    own::nearest_name(wrong, names.iter().map(String::as_str)).map(String::from)
}

/// A shader's log, with the lines of the file that holds the shader.
#[wasm_bindgen(js_name = withFileLines)]
pub fn with_file_lines(log: &str, shader: &str, file: &str) -> String {
    own::with_file_lines(log, shader, file)
}
