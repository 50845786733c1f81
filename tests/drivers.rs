//! Other drivers, old drivers and missing drivers, by way of Mesa's switches and its drm-shim.

mod common;

use common::{bench, execute, has_gpu_time, unsupported};
use cuberace::dataset::case::{Api, Pipeline};
use cuberace::draw::Mode;
use cuberace::paths::{MODES, client_arrays::ClientArrays};
use cuberace::results::{CaseResult, Status};
use itertools::Itertools;

/// The flags for those modes of the registry that are wanted.
fn modes(is_wanted: impl Fn(&Mode) -> bool) -> String {
    let modes = MODES.iter().filter(|mode| is_wanted(mode)).join(",");
    format!("--cubes 30 --motion none,vertices --mesh cube,cube-faces --mode {modes}")
}

fn all_modes() -> String {
    modes(|_| true)
}

#[test]
fn softpipe_draws_every_mode() {
    let results = bench("GALLIUM_DRIVER=softpipe", &all_modes(), 0);
    assert!(results.gl.renderer.contains("softpipe") && results.gl.software);
    assert_eq!(unsupported(&results), [""; 0]);
}

#[test]
fn zink_draws_every_mode() {
    let results = bench("zink", &all_modes(), 0);
    assert!(results.gl.renderer.contains("zink") && results.gl.software, "{:?}", results.gl);
    assert_eq!(unsupported(&results), [""; 0]);
}

#[test]
fn a_driver_that_draws_nothing_is_caught_unless_unverified() {
    let checked = bench("GALLIUM_NOOP=1", "--cubes 30", 1);
    assert!(checked.results.iter().all(|result| result.status() == Status::WrongPicture));
    let unchecked = bench("GALLIUM_NOOP=1", "--cubes 30 --no-verify", 0);
    assert!(unchecked.results.iter().all(|result| result.status() == Status::Ok));
    let runs = |result: &CaseResult| result.per_frame.unwrap().vertex_shader_runs;
    assert!(unchecked.results.iter().all(|result| runs(result).is_none()));
    assert!(unchecked.warnings.iter().any(|warning| warning.contains("not checked")));
}

#[test]
fn a_mac_like_context_is_taken_for_what_it_is() {
    let mac = "MESA_GL_VERSION_OVERRIDE=4.1FC \
        MESA_EXTENSION_OVERRIDE='-GL_ARB_multi_draw_indirect -GL_ARB_buffer_storage'";
    let results = bench(mac, &format!("{} --api compat", all_modes()), 0);
    assert_eq!(results.gl.api, Api::Core);
    assert_eq!(unsupported(&results), ["client-arrays", "display-list", "immediate", "indirect"]);
    let ring =
        bench(mac, "--api core --mode vbo --cubes 9 --motion vertices --upload persistent", 1);
    assert!(ring.results[0].reason().unwrap().contains("GL_ARB_buffer_storage"));
}

#[test]
fn gl_2_1_runs_what_its_extensions_allow() {
    let old = "MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLSL_VERSION_OVERRIDE=120";
    let results = bench(old, &format!("{} --api compat", all_modes()), 0);
    assert!(results.gl.version.starts_with("2.1"));
    assert!(["", "indirect"].contains(&unsupported(&results).concat().as_str()));
    let bare = format!("{old} MESA_EXTENSION_OVERRIDE=-GL_ARB_instanced_arrays");
    assert_eq!(
        unsupported(&bench(&bare, &format!("{} --api compat", all_modes()), 0)),
        ["indirect", "instanced"]
    );
}

#[test]
fn es_2_0_without_wide_indices_splits_its_batches() {
    let old = "MESA_GLES_VERSION_OVERRIDE=2.0 MESA_EXTENSION_OVERRIDE=-GL_OES_element_index_uint";
    let results = bench(old, &format!("{} --api es2", all_modes()), 0);
    assert!(results.gl.version.starts_with("OpenGL ES 2.0"));
    assert!(!unsupported(&results).contains(&"vbo"));
    let flags =
        "--api es2 --cubes 8193 --batch merged --mode display-list-emulated,vbo --index auto,u32";
    let [list, auto, wide] = &bench(old, flags, 0).results[..] else { panic!("three cases") };
    assert_eq!([list, auto].map(|result| result.per_frame.unwrap().draw_calls), [2, 2]);
    assert!(wide.reason().unwrap().contains("try --index u16"));
}

#[test]
fn gl_1_4_uses_arb_buffers_and_the_fixed_pipeline() {
    let old = "MESA_GL_VERSION_OVERRIDE=1.4";
    let results = bench(old, &format!("{} --api compat --upload sub-data,map", all_modes()), 0);
    assert_eq!(unsupported(&results), ["indirect", "instanced"]);
    assert!(results.results.iter().all(|result| result.case.pipeline == Pipeline::Fixed));
    assert!(
        execute(&format!("{old} trace --api compat --mode vbo"))
            .expect(0)
            .contains("glBindBufferARB(")
    );

    let bare = format!("{old} MESA_EXTENSION_OVERRIDE=-GL_ARB_vertex_buffer_object");
    let results = bench(&bare, "--api compat --cubes 9 --mode vbo,client-arrays", 0);
    assert_eq!(unsupported(&results), ["vbo"]);
    assert!(results.results[0].reason().unwrap().ends_with("try --mode client-arrays"));
}

#[test]
fn real_drivers_run_every_mode() {
    // Mesa 25.0's nouveau can crash in a draw from buffers that follows client arrays of cube-faces.
    for (driver, renderer, flags) in [
        ("radeonsi", "Radeon", all_modes()),
        ("nouveau", "NV162", modes(|&mode| mode == ClientArrays::MODE)),
        ("nouveau", "NV162", modes(|&mode| mode != ClientArrays::MODE)),
    ] {
        let results = bench(driver, &format!("{flags} --no-verify"), 0);
        assert!(results.gl.renderer.contains(renderer) && !results.gl.software, "{:?}", results.gl);
        assert_eq!(unsupported(&results), [""; 0]);
    }
}

#[test]
fn only_a_gpu_with_a_timer_has_a_gpu_time() {
    // llvmpipe has a timer that works. It is believed only under a GPU's name.
    let gpu = "force_gl_renderer=GPU";
    assert!(has_gpu_time(gpu) && !has_gpu_time(""));
    let hidden = "MESA_EXTENSION_OVERRIDE='-GL_ARB_timer_query -GL_EXT_timer_query'";
    assert!(!has_gpu_time(&format!("{gpu} MESA_GL_VERSION_OVERRIDE=3.2COMPAT {hidden}")));
    // With no GPU under it, this one's timer stays at zero.
    assert!(!has_gpu_time("radeonsi"));
}

#[test]
fn es_1_draws_from_buffers_although_the_driver_has_a_thread() {
    let results = bench("mesa_glthread=true", "--api es1 --cubes 30 --mode vbo", 0);
    assert_eq!(unsupported(&results), [""; 0]);
}

#[test]
fn no_driver_and_too_old_a_driver_say_what_to_install() {
    let none = execute("__EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent.json bench");
    none.expect(1);
    assert!(none.stderr.contains("no OpenGL driver") && none.stderr.contains("libegl-mesa0"));
    let old = execute(
        "MESA_GL_VERSION_OVERRIDE=1.4 \
         MESA_EXTENSION_OVERRIDE='-GL_ARB_framebuffer_object -GL_EXT_framebuffer_object' bench --api compat",
    );
    old.expect(1);
    assert!(old.stderr.contains("(1.4 ") && old.stderr.contains("too old"), "{}", old.stderr);
}
