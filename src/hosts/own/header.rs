//! `cuberace.h`, and the Rust side of its two structures.

use std::ffi::{c_char, c_int, c_void};
use std::fmt;
use std::ptr::null;

use itertools::Itertools;

use super::functions::{FUNCTIONS, Function};
use crate::draw::arrays::SLOTS;
use crate::draw::own::{Given, GivenMesh, Moment, Shading};

/// The header's `Scene`.
#[repr(C)]
pub struct SceneInC {
    vertex_count: c_int,
    positions: *const [f32; 3],
    colors: *const [f32; 3],
    normals: *const [f32; 3],
    texcoords: *const [f32; 2],
    index_count: c_int,
    indices: *const u32,
    object_count: c_int,
    translations: *const [f32; 3],
    batch: c_int,
    objects_move: c_int,
    vertices_move: c_int,
    program: u32,
    translation_location: i32,
    camera: [f32; 16],
    projection: [f32; 16],
    view: [f32; 16],
    light: [f32; 3],
}

impl SceneInC {
    /// Points at another moment's arrays.
    pub fn show(&mut self, moment: &Moment) {
        self.positions = moment.positions.as_ptr();
        self.translations = moment.translations.as_ptr();
    }

    /// It points at the mesh and the moment, and at nothing of `given`.
    pub fn new(mesh: &GivenMesh, moment: &Moment, given: &Given) -> Self {
        let Shading { program, translation_location, camera, projection, view, light } =
            given.shading;
        let Moment { positions, translations } = moment;
        Self {
            vertex_count: positions.len() as c_int,
            positions: positions.as_ptr(),
            colors: mesh.colors.as_ptr(),
            normals: mesh.normals.as_deref().map_or(null(), <[_]>::as_ptr),
            texcoords: mesh.texcoords.as_deref().map_or(null(), <[_]>::as_ptr),
            index_count: mesh.indices.len() as c_int,
            indices: mesh.indices.as_ptr(),
            object_count: translations.len() as c_int,
            translations: translations.as_ptr(),
            batch: given.batch as c_int,
            objects_move: given.objects_move.into(),
            vertices_move: given.vertices_move.into(),
            program,
            translation_location,
            camera,
            projection,
            view,
            light,
        }
    }
}

/// The header's `cuberace_link`. The address of each function's pointer follows it.
#[repr(C)]
pub struct Link {
    pub watcher: *mut c_void,
    pub before: Option<unsafe extern "C" fn(*mut c_void, c_int, c_int, *const i64) -> c_int>,
    pub after: Option<unsafe extern "C" fn(*mut c_void, i64)>,
    pub thrown: Option<unsafe extern "C" fn(*mut c_void, *const c_char)>,
    pub pointers: [*mut *const c_void; 0],
}

/// The header's `CUBERACE_LINE`: a call's line, which is negative in a file that the path includes.
#[derive(Clone, Copy)]
pub struct Line(pub c_int);

impl Line {
    /// Its number, if it is in the path's own file.
    pub fn in_file(self) -> Option<u32> {
        self.0.try_into().ok()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}{}", self.0.abs(), if self.0 < 0 { " of a header" } else { "" })
    }
}

/// The text of `cuberace.h`.
pub fn header() -> String {
    let pointer = |function: &Function| {
        let parameters = parameters(function).join(", ");
        let parameters = if parameters.is_empty() { "void" } else { &parameters };
        format!("static {} (CUBERACE_GL *{})({parameters});\n", function.result, function.name)
    };
    let wrappers = |always| {
        let numbered = FUNCTIONS.iter().enumerate();
        numbered.filter(|(_, it)| it.is_always_watched() == always).map(wrapper).join("")
    };
    let slot = |(name, slot): &(&str, u32)| format!("{}_SLOT = {slot}", name.to_uppercase());
    let parts = [
        ("@SLOTS@", SLOTS.iter().rev().map(slot).join(", ")),
        ("@COUNT@", FUNCTIONS.len().to_string()),
        ("@POINTERS@", FUNCTIONS.iter().map(pointer).collect()),
        ("@ADDRESSES@", FUNCTIONS.iter().map(|it| format!("    &{},\n", it.name)).collect()),
        ("@ALWAYS_WATCHED@", wrappers(true)),
        ("@WATCHED@", wrappers(false)),
        ("@CONSTANTS@", include_str!(concat!(env!("OUT_DIR"), "/constants.h")).into()),
    ];
    let fill = |text: String, (mark, part): (&str, String)| text.replace(mark, &part);
    parts.into_iter().fold(include_str!("cuberace.h.in").into(), fill)
}

fn parameters(function: &Function) -> impl Iterator<Item = String> {
    function.parameters.iter().map(|(kind, name)| format!("{kind} {name}"))
}

/// A function that reports its call and makes it, and a macro that gives it the line.
fn wrapper((number, function): (usize, &Function)) -> String {
    let Function { name, result, .. } = *function;
    let is_address = |kind: &str| kind.contains('*') || kind == "GLsync";
    let as_number = |kind: &str, value: &str| match kind {
        "GLfloat" | "GLdouble" | "void" => "0".into(),
        _ if is_address(kind) => format!("(int64_t) (intptr_t) {value}"),
        _ => format!("(int64_t) {value}"),
    };
    let declared: String = parameters(function).map(|it| format!(", {it}")).collect();
    let passed = function.parameters.iter().map(|(_, name)| name).join(", ");
    let numbers: String =
        function.parameters.iter().map(|(kind, name)| as_number(kind, name) + ", ").collect();
    let (keep, refuse, give) = match result {
        "void" => (String::new(), "", ""),
        _ => (format!("{result} result = "), " 0", " result"),
    };
    let (any, rest) = if passed.is_empty() { ("", "") } else { ("...", ", __VA_ARGS__") };
    let reported = as_number(result, "result");
    format!(
        "static inline {result} cuberace_{name}(int line{declared}) {{
    const int64_t arguments[] = {{{numbers}0}};
    if (!cuberace_link.before(cuberace_link.watcher, {number}, line, arguments)) return{refuse};
    {keep}{name}({passed});
    cuberace_link.after(cuberace_link.watcher, {reported});
    return{give};
}}
#define {name}({any}) cuberace_{name}(CUBERACE_LINE{rest})\n"
    )
}
