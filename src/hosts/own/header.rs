//! `cuberace.h`, and the Rust side of its two structures.

use std::ffi::{c_char, c_int, c_void};
use std::ptr::null;

use itertools::Itertools;

use super::functions::{FUNCTIONS, Function};
use super::objects::OWN_LISTS;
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
    pub before:
        Option<unsafe extern "C" fn(*mut c_void, c_int, c_int, *const i64, *const f64) -> c_int>,
    pub after: Option<unsafe extern "C" fn(*mut c_void, i64) -> i64>,
    pub thrown: Option<unsafe extern "C" fn(*mut c_void, *const c_char)>,
    pub heap: *const c_void,
    pub allocated: Option<unsafe extern "C" fn(*const c_void, *mut u8, usize, usize)>,
    pub freed: Option<unsafe extern "C" fn(*const c_void, *mut u8)>,
    /// What is added to a list's number if the path has chosen that itself.
    pub own_lists: *const u32,
    pub pointers: [*mut *const c_void; 0],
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
        ("@OWN_LISTS@", OWN_LISTS.to_string()),
        ("@POINTER_BITS@", usize::BITS.to_string()),
        ("@OLDER_NAMES@", FUNCTIONS.iter().flat_map(older_names).collect()),
        ("@CONSTANTS@", include_str!(concat!(env!("OUT_DIR"), "/constants.h")).into()),
    ];
    let fill = |text: String, (mark, part): (&str, String)| text.replace(mark, &part);
    parts.into_iter().fold(include_str!("cuberace.h.in").into(), fill)
}

/// The names that a function had as an extension.
fn older_names(Function { name, .. }: &Function) -> [String; 2] {
    ["ARB", "EXT"].map(|ending| format!("#define {name}{ending} {name}\n"))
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
    let fraction = |(kind, name): &(&str, &str)| match is_address(kind) {
        true => "0, ".into(),
        false => format!("(double) {name}, "),
    };
    let fractions: String = function.parameters.iter().map(fraction).collect();
    let (keep, refuse, give) = match result {
        "void" => (String::new(), "", String::new()),
        _ => (format!("{result} result = "), " 0", format!("return ({result}) (intptr_t) ")),
    };
    let (any, rest) = if passed.is_empty() { ("", "") } else { ("...", ", __VA_ARGS__") };
    let reported = as_number(result, "result");
    format!(
        "static inline {result} cuberace_{name}(int line{declared}) {{
    const int64_t arguments[] = {{{numbers}0}};
    const double fractions[] = {{{fractions}0}};
    if (!cuberace_link.before(cuberace_link.watcher, {number}, line, arguments, fractions)) return{refuse};
    {keep}{name}({passed});
    {give}cuberace_link.after(cuberace_link.watcher, {reported});
}}
#undef {name}
#define {name}({any}) cuberace_{name}(CUBERACE_LINE{rest})\n"
    )
}
