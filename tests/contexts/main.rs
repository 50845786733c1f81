//! How a context is chosen and opened: on each route, and as Android and macOS would give it.

#[path = "../common/mod.rs"]
mod common;
mod stand_ins;

use common::desktop::Desktop;
use common::{execute, software_gpu};
use cuberace::case::Api;
use cuberace::gl;
use cuberace::platform::{self, ContextError, ContextRequest};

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
    let profile = first.integer(gl::CONTEXT_PROFILE_MASK) as u32;
    assert_eq!(profile, gl::CONTEXT_COMPATIBILITY_PROFILE_BIT);
    drop(first);
    assert_eq!(software(Api::Core).unwrap().driver.api, Api::Core);
}

#[test]
fn contexts_are_told_of_a_reset_and_do_not_check_bounds() {
    for api in [Api::Compat, Api::Core, Api::Es3] {
        let device = software(api).unwrap();
        let [strategy, flags] =
            [gl::RESET_NOTIFICATION_STRATEGY, gl::CONTEXT_FLAGS].map(|name| device.integer(name));
        assert_eq!(strategy as u32, gl::LOSE_CONTEXT_ON_RESET, "{api}");
        assert_eq!(flags as u32 & gl::CONTEXT_FLAG_ROBUST_ACCESS_BIT, 0, "{api}");
        assert_eq!(device.check(), Ok(()));
    }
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
        run(&format!("bench --api {api} --cubes 9 --frames 1 --mode vbo")).expect(0);
    }
    // softpipe cannot tell of a reset.
    run("GALLIUM_DRIVER=softpipe bench --cubes 9 --frames 1 --mode vbo").expect(0);
    // Both of these need the process's one event loop.
    run("--gpu 0 --cubes 9 --frames 2").expect(0);
    run("--api es1 --cubes 9 --frames 1 --mode vbo").expect(0);
}

#[test]
fn a_display_that_adds_no_gpu_is_not_listed() {
    let ended = Desktop::start().execute("info");
    assert_eq!(ended.expect(0).matches("--gpu ").count(), 1, "{}", ended.stdout);
}
