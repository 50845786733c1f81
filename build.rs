//! Generates the raw OpenGL bindings, and has Windows laptops offer their discrete GPU.

use std::{env, fs::File, io, path::PathBuf};

use gl_generator::{Api, Fallbacks, Profile, Registry, StructGenerator};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    // No fallbacks: drivers return an address for any name, so `gl::Capabilities` picks the names.
    Registry::new(Api::Gl, (4, 6), Profile::Compatibility, Fallbacks::None, [])
        .write_bindings(StructGenerator, &mut File::create(out.join("gl.rs"))?)?;

    // The drivers look in the executable's export table, where Rust puts nothing by itself.
    if env::var("CARGO_CFG_TARGET_OS").as_deref() == Ok("windows") {
        if env::var("CARGO_CFG_TARGET_ENV").as_deref() == Ok("msvc") {
            for symbol in GPU_SYMBOLS {
                println!("cargo::rustc-link-arg-bins=/EXPORT:{symbol},DATA");
            }
        } else {
            let exports = out.join("exports.def");
            std::fs::write(&exports, format!("EXPORTS\n{} DATA\n", GPU_SYMBOLS.join(" DATA\n")))?;
            println!("cargo::rustc-link-arg-bins={}", exports.display());
        }
    }
    Ok(())
}

const GPU_SYMBOLS: [&str; 2] = ["NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"];
