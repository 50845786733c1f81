//! How a context is chosen and opened: on each route, and as Android and macOS would give it.

#[path = "../common/mod.rs"]
mod common;
mod stand_ins;

use common::desktop::Desktop;
use common::{bench, execute, software_gpu};
use cuberace::dataset::case::Api;
use cuberace::gl;
use cuberace::hosts::platform::{self, ContextError, ContextRequest};

fn software(api: Api) -> Result<gl::Device, ContextError> {
    platform::headless(ContextRequest { api: Some(api), gpu: Some(software_gpu()) }, |_| 0)
}

#[test]
fn a_second_context_is_refused_until_the_first_is_dropped() {
    let first = software(Api::Compat).unwrap();
    assert_eq!(software(Api::Core).err(), Some(ContextError::InUse));
    assert_eq!(platform::gpu_for_window(software_gpu()), Err(ContextError::InUse));
    assert_eq!(platform::gpus()[software_gpu()], Err(ContextError::InUse));
    // Another thread has its own.
    assert!(std::thread::spawn(|| software(Api::Core).is_ok()).join().unwrap());
    // SAFETY: it has one value.
    let profile = unsafe { first.integer(gl::CONTEXT_PROFILE_MASK) } as u32;
    assert_eq!(profile, gl::CONTEXT_COMPATIBILITY_PROFILE_BIT);
    drop(first);
    assert_eq!(software(Api::Core).unwrap().driver.api, Api::Core);
}

#[test]
fn contexts_are_told_of_a_reset_and_do_not_check_bounds() {
    for api in [Api::Compat, Api::Core, Api::Es3] {
        let device = software(api).unwrap();
        let names = [gl::RESET_NOTIFICATION_STRATEGY, gl::CONTEXT_FLAGS];
        // SAFETY: each has one value.
        let [strategy, flags] = names.map(|name| unsafe { device.integer(name) });
        assert_eq!(strategy as u32, gl::LOSE_CONTEXT_ON_RESET, "{api}");
        assert_eq!(flags as u32 & gl::CONTEXT_FLAG_ROBUST_ACCESS_BIT, 0, "{api}");
        assert_eq!(device.check(), Ok(()));
    }
}

#[test]
fn a_real_gpu_is_taken_first_and_software_beside_it_is_explained() {
    let flags = "--cubes 9 --mode vbo --no-verify";
    let explained = |environment, more, cause: &str| {
        let results = bench(environment, &format!("{flags} {more}"), 0);
        assert!(results.gl.software);
        assert!(results.warnings.iter().any(|line| line.contains(cause)), "{:?}", results.warnings);
    };
    assert!(execute("radeonsi info").expect(0).contains("GPU is reported"));
    assert!(bench("radeonsi", flags, 0).gl.renderer.contains("radeonsi"));
    explained("radeonsi", "--gpu 1", "--gpu 1 is a software renderer");
    explained("radeonsi LIBGL_ALWAYS_SOFTWARE=1", "", "LIBGL_ALWAYS_SOFTWARE is set");
}

#[test]
fn a_missing_api_is_named_with_its_gpu() {
    let ended = execute("GALLIUM_DRIVER=softpipe MESA_GL_VERSION_OVERRIDE=2.1 bench --api core");
    ended.expect(1);
    assert!(ended.stderr.contains("softpipe does not offer core"), "{}", ended.stderr);
}

#[test]
fn without_egl_the_display_gives_every_context() {
    let desktop = Desktop::start();
    let run = |line: &str| desktop.execute(&format!("__EGL_VENDOR_LIBRARY_FILENAMES=/none {line}"));
    for api in ["compat", "core", "es3", "es1"] {
        run(&format!("bench --api {api} --cubes 9 --frames 1 --mode vbo --size 64x64")).expect(0);
    }
    assert!(run("info").expect(0).contains("GPU is reported"));
    assert!(run("GALLIUM_DRIVER=softpipe info").expect(0).contains("GPU is not reported"));
    // Both of these need the process's one event loop.
    run("--gpu 0 --cubes 9 --frames 2 --size 640x360").expect(0);
    run("--api es1 --cubes 9 --frames 1 --mode vbo --size 64x64").expect(0);
}

#[test]
fn a_display_that_adds_no_gpu_is_not_listed() {
    let ended = Desktop::start().execute("info");
    assert_eq!(ended.expect(0).matches("--gpu ").count(), 1, "{}", ended.stdout);
}
