//! The WebGL pages, all in one run of Chromium.

use base64::prelude::*;
use cuberace::dataset::case::Api;
use serde::Deserialize;

use crate::common::chromium;
use crate::{SECONDS, Tolerance, assert_alike, trials};

/// The browser has another renderer, with other pixels for lines and other mipmap levels.
const TOLERANCE: Tolerance = Tolerance { reach: 1, levels: 40, percent: 3 };

#[derive(Deserialize)]
struct Seen {
    /// From `getError`; -1 if the page never asked for a frame.
    error: i32,
    text: String,
    png: String,
}

#[test]
fn pages_draw_our_pictures_and_time_them() {
    let second = [
        "vbo",
        "vbo batch=merged cubes=70 index=u8 motion=objects upload=orphan style=edges",
        "vao cubes=10 meshes=4 motion=vertices layout=separate mesh=cube-faces",
        "instanced cubes=10 meshes=3 motion=objects layout=padded primitive=triangle-fan",
        "immediate-emulated cubes=5 meshes=2 mesh=cube-faces primitive=quads",
        "display-list-emulated batch=merged cubes=5 meshes=2 primitive=triangle-fan style=edges",
        "multi-draw batch=4 cubes=15 materials=3 change=program order=mixed",
        "vao batch=3 cubes=11 motion=streamed upload=orphan materials=2 change=texture",
        "instanced batch=3 cubes=14 materials=2",
    ];
    let first = [
        "multi-draw cubes=5 index=none",
        "vao cubes=4 meshes=2 index=u32",
        "instanced cubes=6 index=none",
    ];
    let mut all = trials(Api::Webgl2, &second, 8);
    all.extend(trials(Api::Webgl1, &first, 2));
    assert!(
        all[0].program.contains("\"webgl2\"") && all[all.len() - 1].program.contains("\"webgl\"")
    );

    let runner = include_str!("runner.html").replace("SECONDS", &SECONDS.to_string());
    let pages: Vec<String> = all.iter().map(|trial| trial.program.clone()).collect();
    let flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
    let seen: Vec<Seen> = chromium::inspect(&runner, &pages, &flags);
    assert_eq!(seen.len(), all.len());
    for (trial, Seen { error, text, png }) in all.iter().zip(seen) {
        let timed = "120.000 ms a frame, 60.000 ms of it in drawFrame";
        assert_eq!((error, &text[..]), (0, timed), "{}", trial.name);
        let drawn = image::load_from_memory(&BASE64_STANDARD.decode(png).unwrap()).unwrap();
        assert_alike(&trial.name, &drawn.into_rgb8(), &trial.expected, TOLERANCE);
    }
}
