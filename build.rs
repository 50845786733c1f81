//! Generates the raw OpenGL bindings, and has Windows laptops offer their discrete GPU.

// It runs on the machine that builds, also when the target is a browser.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, io};

use gl_generator::{Api, Cmd, Fallbacks, Profile, Registry, StructGenerator};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    write_bindings(&out.join("gl.rs"))?;

    // The drivers look in the executable's export table, where Rust puts nothing by itself.
    if env::var("CARGO_CFG_TARGET_OS").as_deref() == Ok("windows") {
        if env::var("CARGO_CFG_TARGET_ENV").as_deref() == Ok("msvc") {
            for symbol in GPU_SYMBOLS {
                println!("cargo::rustc-link-arg-bins=/EXPORT:{symbol},DATA");
            }
        } else {
            let exports = out.join("exports.def");
            fs::write(&exports, format!("EXPORTS\n{} DATA\n", GPU_SYMBOLS.join(" DATA\n")))?;
            println!("cargo::rustc-link-arg-bins={}", exports.display());
        }
    }
    Ok(())
}

/// Every constant, and the functions that `src/gl` names: about a hundred of over a thousand.
fn write_bindings(file: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/gl");
    let mut source = String::new();
    for entry in fs::read_dir("src/gl")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            source += &fs::read_to_string(path)?;
        }
    }
    let words: HashSet<&str> = source.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    // No fallbacks: drivers return an address for any name, so `gl::Capabilities` picks the names.
    let mut registry = Registry::new(Api::Gl, (4, 6), Profile::Compatibility, Fallbacks::None, []);
    write_for_c(&registry, file)?;
    registry.cmds.retain(|command| words.contains(command.proto.ident.as_str()));
    let mut file = File::create(file)?;
    if env::var("CARGO_CFG_TARGET_FAMILY").as_deref() == Ok("wasm") {
        write_webgl_functions(&std::mem::take(&mut registry.cmds), &mut file)?;
    }
    write_constant_names(&registry, &mut file)?;
    registry.write_bindings(StructGenerator, &mut file)
}

/// The constants and the prototypes as C has them, beside `bindings`, for a user's own path.
fn write_for_c(registry: &Registry, bindings: &Path) -> io::Result<()> {
    // Older tutorials use the names that the constants had in an extension.
    let define = |gl_generator::Enum { ident, value, .. }: &gl_generator::Enum| {
        format!("#define GL_{ident} {value}\n#define GL_{ident}_ARB {value}\n")
    };
    let constants: String = registry.enums.iter().map(define).collect();
    fs::write(bindings.with_file_name("constants.h"), constants)?;
    let prototype = |Cmd { proto, params, .. }: &Cmd| {
        let params = Vec::from_iter(params.iter().map(|it| (c_type(&it.ty), &it.ident)));
        format!("(\"gl{}\", {:?}, &{params:?}),\n", proto.ident, c_type(&proto.ty))
    };
    let prototypes: String = registry.cmds.iter().map(prototype).collect();
    fs::write(bindings.with_file_name("prototypes.rs"), format!("[{prototypes}]"))
}

fn c_type(rust: &str) -> String {
    match rust.split_once(' ') {
        Some(("*const", pointer)) if pointer.starts_with('*') => c_type(pointer) + "const *",
        Some(("*const", pointee)) => format!("const {} *", c_type(pointee)),
        Some((_, pointee)) => format!("{} *", c_type(pointee)),
        None if rust == "()" || rust.ends_with("c_void") => "void".into(),
        None => rust.trim_start_matches("types::").into(),
    }
}

/// A name for each constant's value: the shortest, if there are several. Values under 256 have too
/// many meanings.
fn write_constant_names(registry: &Registry, file: &mut File) -> io::Result<()> {
    let mut names = BTreeMap::new();
    for constant in &registry.enums {
        if let Some(digits) = constant.value.strip_prefix("0x")
            && let Ok(value @ 256..) = u16::from_str_radix(digits, 16)
        {
            let name = names.entry(value).or_insert(&constant.ident);
            *name = std::cmp::min_by_key(*name, &constant.ident, |name| name.len());
        }
    }
    writeln!(
        file,
        "pub(super) static CONSTANT_NAMES: &[(u32, &str)] = &{:?};",
        Vec::from_iter(names)
    )
}

/// A browser has no function pointers. Each function is a method of the class in `functions.js`,
/// or raises `GL_INVALID_OPERATION` if the class does not have it.
fn write_webgl_functions(commands: &BTreeSet<Cmd>, file: &mut File) -> io::Result<()> {
    let class = fs::read_to_string("src/gl/backend/webgl/functions.js")?;
    let (mut present, mut absent) = (String::new(), String::new());
    for command in commands {
        let (name, params) = (&command.proto.ident, command.params.iter());
        let parameters: String = params.map(|it| format!("{}: {},", it.ident, it.ty)).collect();
        let rest = format!("{parameters}) -> {}", command.proto.ty);
        if class.contains(&format!("\n  {name}(")) {
            present +=
                &format!("#[wasm_bindgen(method)] pub unsafe fn {name}(this: &WebGl, {rest};\n");
        } else {
            absent +=
                &format!("pub unsafe fn {name}(&self, {rest} {{ self.refuse(); zeroed() }}\n");
        }
    }
    writeln!(
        file,
        "use std::mem::zeroed;
        use wasm_bindgen::prelude::wasm_bindgen;
        #[wasm_bindgen]
        extern \"C\" {{
            pub type WebGl;
            #[wasm_bindgen(method)] fn refuse(this: &WebGl);
            {present}
        }}
        #[allow(non_snake_case)]
        impl WebGl {{ {absent} }}"
    )
}

const GPU_SYMBOLS: [&str; 2] = ["NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"];
