//! The real window, driven by keys and clicks under Xvfb, and started under Wayland.

mod common;

use std::process::Command;

use common::cuberace;
use common::desktop::{Desktop, Running, eventually};
use cuberace::case::Value;
use cuberace::draw::Mode;
use cuberace::palette::mode_color;
use cuberace::paths::MODES;
use image::{GenericImageView, RgbImage};

/// Left, top, width and height in a window of 1280x720.
type Region = [u32; 4];
const SCENE: Region = [20, 125, 580, 330];
const CODE: Region = [630, 125, 630, 330];
const BARS: Region = [1050, 510, 210, 160];
const SPOT: [u8; 3] = [0xFF, 0xD2, 0x57];

fn part(picture: &RgbImage, region: Region) -> RgbImage {
    let [x, y, width, height] = region.map(|length| length * picture.width() / 1280);
    picture.view(x, y, width, height).to_image()
}

/// The share of a region that is strongly coloured, as cubes are and panels are not.
fn colourful(picture: &RgbImage, region: Region) -> f64 {
    let part = part(picture, region);
    let vivid = part
        .pixels()
        .filter(|pixel| pixel.0.iter().max().unwrap() - pixel.0.iter().min().unwrap() > 70);
    vivid.count() as f64 / f64::from(part.width() * part.height())
}

fn pixels_of(picture: &RgbImage, region: Region, color: [u8; 3]) -> usize {
    part(picture, region).pixels().filter(|pixel| pixel.0 == color).count()
}

fn has_bar(picture: &RgbImage, mode: Mode) -> bool {
    pixels_of(picture, BARS, mode_color(&mode.name())) > 30
}

#[test]
fn every_mode_draws_after_every_other_under_the_overlay() {
    let desktop = Desktop::start();
    let window = desktop.open("--cubes 50 --size 960x540");
    window.keys("space");
    window.shows(&["immediate, per-object, 50 cubes", " ms", "triangles/s"]);
    let show = |number: usize| {
        window.keys(&(number + 1).to_string());
        window.shows(&[&format!("- {},", MODES[number])]);
    };
    let expected = part(&window.looks("cubes", |picture| colourful(picture, SCENE) > 0.2), SCENE);
    let same_cubes = |picture: &RgbImage| {
        let apart = |(a, b): &(&u8, &u8)| a.abs_diff(**b) > 8;
        part(picture, SCENE).iter().zip(expected.iter()).filter(apart).count() < 300
    };
    for first in 0..MODES.len() {
        for second in first + 1..MODES.len() {
            for number in [first, second, first] {
                show(number);
                window.looks("the same cubes", same_cubes);
            }
        }
    }
    let printed = window.quit();
    assert!(printed.contains("triangles/s\n"), "{printed}");
    assert!(MODES.iter().all(|mode| printed.contains(&format!("\n  {mode} "))), "{printed}");
}

#[test]
fn compare_answers_keys_and_clicks() {
    let desktop = Desktop::start();
    let window = desktop.open("--mode vbo --cubes 100");
    window.keys("Up");
    window.shows(&["vbo, per-object, 200 cubes"]);
    window.keys("Down Down b");
    window.shows(&["vbo, merged, 50 cubes"]);
    let vbo_code = part(&window.screenshot(), CODE);
    window.click(440, 58);
    window.shows(&["display-list, merged"]);
    window.looks("other code", |picture| part(picture, CODE) != vbo_code);

    window.click(1210, 495);
    window.looks("a bar for each mode", |picture| MODES.iter().all(|&mode| has_bar(picture, mode)));
    window.keys("Up");
    let vbo = Mode::parse("vbo").unwrap();
    window.looks("the bars cleared", |picture| !has_bar(picture, vbo));

    window.keys("y");
    let copied = eventually("the clipboard", || desktop.tool("xclip -selection clipboard -o"));
    assert_eq!(copied, b"cuberace --mode display-list --batch merged --cubes 100");

    window.keys("space");
    let before = eventually("a still scene", || {
        let [first, second] = [(); 2].map(|()| part(&window.screenshot(), SCENE));
        (first == second).then_some(first)
    });
    window.xdotool("mousemove --window @ 300 300 sleep 0.3 mousedown 1 sleep 0.3 mousemove_relative 80 20 sleep 0.3 mouseup 1");
    let turned = window.looks("a turned scene", |picture| part(picture, SCENE) != before);
    window.xdotool("click --repeat 5 5");
    window.looks("a smaller scene", |picture| {
        colourful(picture, SCENE) < 0.7 * colourful(&turned, SCENE)
    });
    window.quit();
}

#[test]
fn the_room_keys_work() {
    let desktop = Desktop::start();
    let window = desktop.open("--mode vbo --cubes 100");
    window.keys("t");
    let light =
        window.looks("the light theme", |picture| pixels_of(picture, CODE, [255; 3]) > 50_000);
    window.keys("question");
    window.looks("the keys", |picture| picture[(4, 4)].0[0] < light[(4, 4)].0[0] - 40);
    window.keys("Escape h");
    window.shows(&["1280x720"]);
    window.looks("the scene alone", |picture| colourful(picture, CODE) > 0.1);

    std::fs::write(desktop.directory.path().join("cuberace-1.png"), "earlier").unwrap();
    window.keys("p");
    let saved = eventually("the file", || {
        image::open(desktop.directory.path().join("cuberace-2.png")).ok()
    });
    assert!(colourful(&saved.into_rgb8(), SCENE) > 0.1);
    assert_eq!(std::fs::read(desktop.directory.path().join("cuberace-1.png")).unwrap(), b"earlier");

    window.keys("h");
    let normal = window.shows(&["595x"]);
    window.keys("plus plus");
    eventually("larger text", || (!window.shows(&[]).contains("595x")).then_some(()));
    window.keys("0");
    window.shows(&[normal.split(':').next().unwrap()]);
    window.keys("Escape");
    window.program.finish().expect(0);
}

#[test]
fn step_lights_the_model_and_both_arrays() {
    let desktop = Desktop::start();
    let window = desktop.open("--view step");
    window.shows(&["step, cube as triangles, 0 of 36"]);
    let lit = |picture: &RgbImage| {
        [[10, 80, 520, 450], [550, 75, 720, 80], [550, 250, 720, 350]]
            .map(|region| pixels_of(picture, region, SPOT) > 200)
    };
    assert_eq!(lit(&window.screenshot()), [false; 3]);
    window.keys("Right Right Right Right Left");
    window.shows(&["3 of 36"]);
    window.looks("all three lit", |picture| lit(picture) == [true; 3]);
    window.click(1200, 132);
    window.shows(&["36 of 36"]);
    window.click(462, 698);
    window.shows(&["cube-faces", " 2 of 36"]);
    window.quit();
}

#[test]
fn the_race_grows_a_pile_for_each_lane() {
    let desktop = Desktop::start();
    let window = desktop.open("--view race --mode immediate,vbo");
    window.shows(&["race", "immediate ", "vbo "]);
    window.looks("two piles", |picture| {
        [20, 660].iter().all(|&x| colourful(picture, [x, 270, 600, 390]) > 0.002)
    });
    window.keys("7 1");
    let title = window.shows(&["vbo ", "instanced "]);
    eventually("a lane to leave", || (!window.shows(&[]).contains("immediate")).then_some(()));
    assert!(title.contains("cubes in 16.7 ms"));
    window.keys("c");
    window.shows(&["immediate, per-object"]);
    window.quit();
}

#[test]
fn a_clicker_moves_through_the_lessons() {
    let desktop = Desktop::start();
    let window = desktop.open("--lesson 4");
    window.shows(&["display-list, per-object"]);
    window.keys("Next Next");
    window.shows(&["display-list, merged"]);
    window.keys("Prior Prior Prior");
    window.shows(&["vbo, per-object, 20 cubes"]);
    window.quit();
}

#[test]
fn a_scene_that_is_too_heavy_is_held_down() {
    let desktop = Desktop::start();
    let window = desktop.open("--mode immediate --cubes 16M");
    window.shows(&["(held)", " ms"]);
    window.keys("6 b");
    window.shows(&["vbo, merged", "(held)"]);
    window.quit();
}

#[test]
fn it_survives_tiny_sizes_and_being_hidden() {
    let desktop = Desktop::start();
    let window = desktop.open("--mode vbo --cubes 100");
    for view in ["s", "r", "c"] {
        window.keys(view);
        for size in ["1 1", "30 900", "900 30", "400 300", "1280 720"] {
            window.xdotool(&format!("windowsize @ {size} sleep 0.25"));
        }
        window.xdotool("windowunmap --sync @ sleep 0.3 windowmap --sync @");
        window.focus();
    }
    window.looks("cubes again", |picture| colourful(picture, SCENE) > 0.2);
    window.quit();
    assert!(desktop.execute("--size 1x1 --frames 3 --cubes 10").expect(0).contains("immediate"));
}

#[test]
fn it_keeps_its_layout_at_any_scale_factor() {
    let desktop = Desktop::start();
    for (factor, width) in [("1.5", 1920), ("2", 2560)] {
        let window =
            desktop.open(&format!("WINIT_X11_SCALE_FACTOR={factor} --mode vbo --cubes 100"));
        let vbo = Mode::parse("vbo").unwrap();
        let picture = window.looks("the layout", |picture| {
            colourful(picture, SCENE) > 0.2 && has_bar(picture, vbo)
        });
        assert_eq!(picture.width(), width);
        window.quit();
    }
}

#[test]
fn it_runs_on_core_gl_2_1_and_es_2() {
    let desktop = Desktop::start();
    for (line, context) in [
        ("--api core", "core context"),
        (
            "MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLSL_VERSION_OVERRIDE=120 --api compat",
            "compat context",
        ),
        ("MESA_GLES_VERSION_OVERRIDE=2.0 --api es2", "es2 context"),
        ("--api es3 --vsync", "es3 context"),
    ] {
        let window = desktop.open(&format!("{line} --mode vbo --mesh cube-faces --cubes 50"));
        for (key, name) in
            [("2", "immediate-emulated"), ("4", "display-list-emulated"), ("6", "vbo")]
        {
            window.keys(key);
            window.shows(&[name, " ms"]);
            window.looks("cubes and a bar", |picture| {
                colourful(picture, SCENE) > 0.1 && has_bar(picture, Mode::parse(name).unwrap())
            });
        }
        assert!(window.quit().contains(context));
    }
}

#[test]
fn what_the_context_lacks_is_refused_with_the_reason() {
    let desktop = Desktop::start();
    let refused = desktop.execute("--api core --mode immediate");
    refused.expect(1);
    assert!(refused.stderr.contains("try --mode immediate-emulated"), "{}", refused.stderr);

    let window = desktop.open("--api core --cubes 10");
    window.shows(&["immediate-emulated"]);
    window.keys("3");
    window.looks("a notice", |picture| pixels_of(picture, [200, 0, 880, 60], SPOT) > 3000);
    assert!(!window.quit().contains("display-list"));
}

#[test]
fn ctrl_c_closes_it_with_the_table() {
    let desktop = Desktop::start();
    let mut window = desktop.open("--mode vbo --cubes 10");
    window.shows(&[" ms"]);
    window.program.signal("INT");
    assert!(window.program.finish().expect(0).contains("\n  vbo "));
}

#[test]
fn without_egl_bench_uses_a_hidden_window() {
    let line = "__EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent.json bench --cubes 20 --frames 1 --size 200x100 --format csv";
    let ended = Desktop::start().execute(line);
    assert_eq!(
        ended.expect(0).lines().filter(|row| row.contains(",ok,")).count(),
        ended.stdout.lines().count() - 1
    );
}

#[test]
fn it_starts_and_ends_under_wayland_even_while_nothing_shows_it() {
    let runtime = tempfile::tempdir().unwrap();
    let flags =
        ["--backend=headless-backend.so", "--socket=cuberace", "--idle-time=0", "--no-config"];
    let mut weston =
        Running::spawn(Command::new("weston").args(flags).env("XDG_RUNTIME_DIR", runtime.path()));
    eventually("weston", || runtime.path().join("cuberace").exists().then_some(()));
    let on_wayland = |line| {
        let mut command = cuberace(line);
        command.env("XDG_RUNTIME_DIR", runtime.path()).env("WAYLAND_DISPLAY", "cuberace");
        command
    };
    for line in ["--mode vbo --cubes 100 --frames 20", "--mode vbo --cubes 100 --frames 20 --vsync"]
    {
        let ended = Running::spawn(&mut on_wayland(line)).finish();
        assert!(ended.expect(0).contains("\n  vbo ") && !ended.stderr.contains("display"));
    }

    // A compositor that has gone idle sends no frame callbacks, as for a hidden window.
    weston.signal("TERM");
    weston.finish();
    let flags =
        ["--backend=headless-backend.so", "--socket=cuberace", "--idle-time=1", "--no-config"];
    let _weston =
        Running::spawn(Command::new("weston").args(flags).env("XDG_RUNTIME_DIR", runtime.path()));
    eventually("weston", || runtime.path().join("cuberace").exists().then_some(()));
    let ended =
        Running::spawn(&mut on_wayland("--mode vbo --cubes 100 --seconds 5 --vsync")).finish();
    assert!(ended.expect(0).contains("compat context"));
}
