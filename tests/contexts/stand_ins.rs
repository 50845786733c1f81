//! Mesa held to what Android and macOS give, by the library in `egl.c`.

use std::fs;
use std::process::Command;

use cuberace::dataset::case::Api;
use gl_generator::{Fallbacks, Profile, Registry};
use itertools::Itertools;
use tempfile::TempDir;

use crate::common::desktop::Desktop;
use crate::common::{bench, execute, has_gpu_time, unsupported};

/// Builds the library, and gives the environment in which the program loads it.
fn stand_in(defines: &[String]) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/contexts/egl.c");
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", "-Wall", "-Werror", "-o", "libEGL.so.1", source]);
    assert!(compile.args(defines).current_dir(&folder).status().unwrap().success());
    // With no GLX to be loaded, the window comes through the library too.
    for name in ["libGL.so.1", "libGL.so"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let real = Command::new("cc").arg("-print-file-name=libEGL.so.1").output().unwrap().stdout;
    let (real, path) = (String::from_utf8(real).unwrap(), folder.path().display().to_string());
    (folder, format!("LD_LIBRARY_PATH='{path}' REAL_EGL='{}'", real.trim()))
}

#[test]
fn android_draws_on_the_default_display_with_a_pbuffer() {
    let (folder, environment) = stand_in(&["-DANDROID".into()]);
    let android = format!("{environment} EGL_PLATFORM=surfaceless");
    assert_eq!(bench(&android, "--cubes 9 --mode vbo", 0).gl.api, Api::Es3);
    let results = bench(&android, "--api es2 --cubes 30 --mode client-arrays,vbo", 0);
    assert_eq!((results.gl.api, unsupported(&results)), (Api::Es2, vec![]));
    assert!(execute(&format!("{android} info")).expect(0).contains("--gpu 0  llvmpipe"));
    assert!(execute(&format!("{android} info --api core")).stderr.contains("does not offer core"));

    let output = folder.path().join("check");
    execute(&format!("{android} check --quick --output '{}'", output.display())).expect(0);
    let saved = ["compat", "core", "es1", "es2", "es3"]
        .map(|api| output.join(api).with_extension("json").exists());
    assert_eq!(saved, [false, false, true, true, true]);
}

/// OpenGL 2.1 with Apple's extensions, and no function beyond those.
fn apple_legacy() -> (TempDir, String) {
    let extensions = include_str!("apple-2.1-extensions.txt").split_whitespace().collect_vec();
    let (api, profile) = (gl_generator::Api::Gl, Profile::Compatibility);
    // The registry knows this one for ES only; it has no functions.
    let known = extensions.iter().copied().filter(|name| !name.ends_with("_dxt1")).collect_vec();
    let registry = Registry::new(api, (2, 1), profile, Fallbacks::None, known);
    let functions = registry.cmds.iter().map(|command| &command.proto.ident).join(" gl");
    let (folder, environment) = stand_in(&[
        format!("-DAPPLE_EXTENSIONS=\"{}\"", extensions.join(" ")),
        format!("-DAPPLE_FUNCTIONS=\" gl{functions} \""),
    ]);
    (folder, format!("{environment} MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLSL_VERSION_OVERRIDE=120"))
}

#[test]
fn apples_legacy_context_runs_every_mode_but_indirect() {
    let (_folder, mac) = apple_legacy();
    let run = |flags| bench(&mac, flags, 0);
    let results =
        run("--mode all --cubes 30 --meshes 2 --motion none,vertices --mesh cube,cube-faces");
    assert!(results.gl.api == Api::Compat && results.gl.version.starts_with("2.1"));
    assert_eq!(unsupported(&results), ["indirect"]);
    assert_eq!(
        unsupported(&run("--cubes 30 --mode immediate,vao --pipeline fixed,shader")),
        [""; 0]
    );
    let uploads =
        "--cubes 30 --mode vbo --batch merged --motion vertices --upload sub-data,orphan,map";
    assert_eq!(unsupported(&run(uploads)), [""; 0]);
    assert_eq!(unsupported(&run("--cubes 30 --mode immediate,vbo --raster off")), [""; 0]);
}

#[test]
fn apples_legacy_context_has_a_gpu_time() {
    let (_folder, mac) = apple_legacy();
    assert!(has_gpu_time(&format!("{mac} force_gl_renderer=GPU")));
}

#[test]
fn the_window_runs_on_apples_legacy_context() {
    let ((_folder, mac), desktop) = (apple_legacy(), Desktop::start());
    for view in ["compare", "step", "race"] {
        desktop
            .execute(&format!("{mac} --view {view} --cubes 9 --frames 3 --size 640x360"))
            .expect(0);
    }
}
