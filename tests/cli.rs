//! The commands, as a user runs them.

mod common;

use std::fs;
use std::process::Stdio;

use common::{Ended, bench, cuberace, execute};
use cuberace::paths::MODES;
use cuberace::results::{Results, Status};

const QUICK: &str = "bench --cubes 30 --frames 2 --size 160x90";

#[test]
fn bench_prints_a_plain_table_within_80_columns() {
    let ended = execute(QUICK);
    let table = ended.expect(0);
    assert!(table.lines().all(|line| line.chars().count() <= 80) && !table.contains('\x1b'));
    let names: Vec<_> = table.lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert!(cuberace::paths::usual().iter().all(|mode| names.contains(&&*mode.name().0)));
    assert!(table.contains("software renderer") && table.contains("empty frame"), "{table}");
    assert_eq!(ended.stderr, "");
    assert!(execute(&format!("CLICOLOR_FORCE=1 {QUICK}")).stdout.contains('\x1b'));
    assert!(!execute(&format!("CLICOLOR_FORCE=1 NO_COLOR=1 {QUICK}")).stdout.contains('\x1b'));
}

#[test]
fn mode_all_names_every_mode() {
    let results = bench("", "--mode all --batch merged --cubes 10", 0).results;
    let modes = results.into_iter().map(|result| result.case.mode);
    assert!(modes.eq(MODES.iter().map(|mode| mode.name())));
}

#[test]
fn the_figures_agree_with_one_another() {
    let line = "bench --cubes 200,50 --seconds 1 --size 160x90 --format json --fps 200 --mode VBO,Immediate";
    let results: Results = serde_json::from_str(execute(line).expect(0)).unwrap();
    assert_eq!((results.format, results.partial, results.results.len()), (5, false, 8));
    for (number, result) in results.results.iter().enumerate() {
        let timings = result.timings().unwrap();
        let (frame, speedup) = (timings.frame_ms, timings.speedup.unwrap());
        assert!(0.0 < frame.low && frame.low <= frame.value && frame.value <= frame.high);
        assert_eq!(frame.samples, timings.rounds.len());
        assert!(timings.submit_ms.value <= frame.value);
        let triangles = 12.0 * f64::from(result.case.cubes.0);
        assert!((result.triangles_per_s().unwrap() * frame.value / 1e3 - triangles).abs() < 1e-6);
        assert_eq!(speedup.value == 1.0, number % 4 == 0, "each count has its own base");
        assert!(timings.cubes_at_fps.is_some());
        assert_eq!(
            timings.cubes_at_fps,
            results.results[number % 4].timings().unwrap().cubes_at_fps
        );
    }
}

#[test]
fn each_size_and_raster_of_a_list_takes_its_turn_in_the_same_rounds() {
    let line =
        "bench --mode vbo --batch merged --cubes 30 --frames 3 --size 160x90,16x16 --raster on,off";
    let json = execute(&format!("{line} --format json"));
    let results = cuberace::results::parse(json.expect(0).as_bytes()).unwrap();
    let pixels = results.results.iter().map(|result| result.case.pixels.to_string());
    let sizes = ["160x90", "16x16"];
    let expected = sizes.map(|size| ["on", "off"].map(|it| format!(" size={size} raster={it}")));
    assert_eq!(pixels.collect::<Vec<_>>(), expected.concat());
    for result in &results.results {
        let rounds = result.timings().unwrap().rounds.iter().map(|sample| sample.round);
        assert!(rounds.eq(0..3) && result.differing_pixels == Some(0));
    }
    let table = execute(line);
    for option in ["raster", "size"] {
        let said = [format!("With {option}="), format!("whether --{option} changes")];
        assert!(said.iter().any(|part| table.expect(0).contains(part)), "{}", table.stdout);
    }
    let too_many = execute(&format!("bench --size {}", ["9x9"; 40].join(",")));
    assert!(too_many.code == Some(2) && too_many.stderr.contains("the limit is 500"));
}

#[test]
fn bad_values_name_the_flag_and_what_it_takes() {
    for (line, flag, takes) in [
        ("bench --mode vob", "--mode", "client-arrays"),
        ("bench --cubes 12,500", "--cubes", "12500 for one number"),
        ("bench --mode displaylist", "--mode", "did you mean display-list?"),
        ("bench --cubes 0", "--cubes", "1 to 16M"),
        ("bench --cubes -5", "--cubes", "1 to 16M"),
        ("bench --cubes 17M", "--cubes", "1 to 16M"),
        ("bench --index i16", "--index", "u16"),
        ("bench --mesh teapot", "--mesh", "FILE.obj"),
        ("bench --mesh cube,bunny.PLY", "a PLY file", "Blender"),
        ("render --mesh part.stl", "an STL file", "Blender"),
        ("--mesh scene.glb", "a glTF file", "Blender"),
        ("bench --subdivide 99999", "--subdivide", "1 to 1024"),
        ("bench --size 1280", "--size", "WIDTHxHEIGHT"),
        ("bench --size 99999x5", "--size", "limit of"),
        ("bench --size 16000x16000", "--size", "--max-memory"),
        ("bench --max-memory 100MiB --size 8000x8000", "--size", "--max-memory"),
        ("bench --seconds nan", "--seconds", "above 0"),
        ("bench --frames 0", "--frames", "whole number"),
        ("bench --fps -1", "--fps", "1 to 10000"),
        ("bench --api vulkan", "--api", "es3"),
        ("bench --max-memory lots", "--max-memory", "4GiB"),
        ("bench --format xml", "--format", "markdown"),
        ("bench --output results.xlsx", "--output", ".csv"),
        (
            "bench --cubes 1,2,3,4,5,6 --cull back,front,none --front-face cw,ccw --mode vbo,vbo,vbo,vbo,vbo,vbo,vbo",
            "504 cases",
            "500",
        ),
        ("render --output a.jpg", "--output", ".png"),
        ("trace --mode vbo,immediate", "--mode", "one mode"),
        ("--lesson 3.40", "--lesson", "steps 1 to"),
        ("--view slides", "--view", "race"),
    ] {
        let ended = execute(line);
        assert_eq!(ended.expect(2), "");
        assert!(
            ended.stderr.contains(flag) && ended.stderr.contains(takes),
            "{line}: {}",
            ended.stderr
        );
    }
    assert!(execute("bench --gpu 99").stderr.contains("no --gpu 99"));
}

#[test]
fn what_cannot_run_is_reported_and_the_rest_is_kept() {
    let statuses = |flags, code| -> Vec<_> {
        bench("", flags, code)
            .results
            .into_iter()
            .map(|result| (result.status(), result.reason().unwrap_or_default().to_string()))
            .collect()
    };
    let by_memory = statuses("--mode vbo --batch merged --cubes 10,16M", 0);
    assert_eq!((by_memory[0].0, by_memory[1].0), (Status::Ok, Status::Skipped));
    assert!(by_memory[1].1.contains("the limit is 4.00 GiB; raise --max-memory"));
    let by_time = statuses("--mode immediate --batch per-object --subdivide 20 --cubes 16M", 1);
    assert!(by_time[0].0 == Status::Skipped && by_time[0].1.contains("limit is 5 s"));
    for (flags, reason) in [
        ("--api core --mode vbo --primitive quads", "a core context does not have quads"),
        ("--api es3 --mode vbo --layout packed", "does not have glInterleavedArrays"),
        ("--api es1 --mode vbo --pipeline shader", "does not have shaders"),
        ("--mode instanced --batch per-object", "try --batch merged"),
    ] {
        assert!(
            statuses(flags, 1)
                .iter()
                .all(|(status, why)| *status == Status::Unsupported && why.contains(reason))
        );
    }
}

#[test]
fn cases_that_do_not_fit_together_still_share_rounds_with_their_base() {
    let results = bench("", "--cubes 2000 --max-memory 8MiB", 0).results;
    let round =
        |number: usize| results[number].timings().unwrap().rounds.last().map(|sample| sample.round);
    assert!(results.iter().all(|result| result.status() == Status::Ok) && round(1) != round(13));
    let base: Vec<u32> =
        results[0].timings().unwrap().rounds.iter().map(|sample| sample.round).collect();
    assert!(base.contains(&round(1).unwrap()) && base.len() > 1);
}

#[test]
fn files_are_checked_first_and_replaced_whole() {
    let directory = tempfile::tempdir().unwrap();
    let run = |line: &str| Ended::from(cuberace(line).current_dir(&directory).output().unwrap());
    let read = |name| fs::read_to_string(directory.path().join(name)).unwrap();

    let missing = run("bench --seconds 1000 --output nowhere/a.json");
    assert!(missing.expect(1).is_empty() && missing.stderr.contains("no directory nowhere"));
    run(&format!(
        "{QUICK} --output a.JSON --output a.csv --output a.md --output a.txt --output a.svg"
    ))
    .expect(0);
    let saved = read("a.JSON");
    assert!(!saved.contains(directory.path().to_str().unwrap()) && !read("a.txt").contains('\x1b'));
    assert!(
        read("a.csv").starts_with("mode,")
            && read("a.md").contains("| vbo")
            && read("a.svg").contains("<svg")
    );

    run("bench --api core --mode immediate --output a.JSON").expect(1);
    run("GALLIUM_NOOP=1 bench --cubes 5 --output a.JSON").expect(1);
    assert_eq!(read("a.JSON"), saved);
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 5);
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in [QUICK, "info", "trace", "completions bash"] {
        let mut child =
            cuberace(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let ended = Ended::from(child.wait_with_output().unwrap());
        assert_eq!((ended.code, ended.stderr.as_str()), (Some(0), ""), "{line}");
    }
}

#[test]
fn without_a_display_it_says_so_and_runs_bench() {
    for display in ["", "DISPLAY=/nonexistent:0"] {
        let ended = execute(&format!("{display} --mode vbo --cubes 20 --frames 2"));
        assert!(ended.expect(0).contains("  vbo ") && !ended.stdout.contains("immediate"));
        assert!(
            ended.stderr.lines().count() == 1 && ended.stderr.contains("display"),
            "{}",
            ended.stderr
        );
    }
}

#[test]
fn render_draws_the_frame_asked_for() {
    let directory = tempfile::tempdir().unwrap();
    let render = |flags: &str| {
        let file = directory.path().join("a.png");
        execute(&format!("render --cubes 20 --size 160x90 --output {} {flags}", file.display()))
            .expect(0);
        image::open(file).unwrap().into_rgb8()
    };
    let first = render("--mode immediate --motion objects --frame 7");
    assert_eq!(first.dimensions(), (160, 90));
    assert!(first == render("--mode instanced --motion objects --frame 7"));
    assert!(first != render("--mode instanced --motion objects --frame 40"));
    // Upright: green corners are at the top of the mesh, and red ones at the bottom.
    let picture = render("--mesh tetrahedron");
    let mean_row = |channel: usize| {
        let pure = picture
            .enumerate_pixels()
            .filter(|(_, _, pixel)| pixel.0[channel] > 200 && pixel.0[(channel + 1) % 3] < 90);
        let rows: Vec<u32> = pure.map(|(_, y, _)| y).collect();
        rows.iter().sum::<u32>() / rows.len() as u32
    };
    assert!(mean_row(1) < mean_row(0));
}

#[test]
fn a_model_of_over_65536_vertices_is_drawn_with_every_index_type() {
    const SIDE: usize = 260;
    let directory = tempfile::tempdir().unwrap();
    let vertices = (0..SIDE * SIDE).map(|n| format!("v {} {} {}\r\n", n % SIDE, n / SIDE, n % 7));
    let corners = (1..SIDE * (SIDE - 1)).filter(|n| n % SIDE != 0);
    let faces = corners.map(|n| format!("f {n} {} {} {}\r\n", n + 1, n + 1 + SIDE, n + SIDE));
    let file = directory.path().join("My Scan, v2.OBJ");
    fs::write(&file, format!("mtllib gone.mtl\r\n{}", vertices.chain(faces).collect::<String>()))
        .unwrap();

    let flags = format!("--mesh '{}' --cubes 1 --batch merged --index auto,u8,u16", file.display());
    let results =
        bench("", &format!("{flags} --mode vbo,indirect,display-list-emulated"), 0).results;
    for result in &results {
        assert_eq!(
            (result.status(), result.per_frame.unwrap().triangles),
            (Status::Ok, 2 * 259 * 259)
        );
        assert_eq!(result.case.mesh, "My Scan, v2.OBJ".to_string().into());
    }
    assert_eq!([0, 2].map(|number| results[number].per_frame.unwrap().draw_calls), [1, 2]);

    let by_default =
        bench("", &format!("--mesh '{}' --mode vbo --batch merged", file.display()), 0);
    assert_eq!(by_default.results[0].case.cubes.0, 7, "as many as make a million triangles");

    let missing = execute("bench --mesh absent.obj");
    assert!(missing.expect(1).is_empty() && missing.stderr.contains("absent.obj"));
    fs::File::create(&file).unwrap().set_len((1 << 30) + 1).unwrap();
    let oversized = execute(&format!("bench --mesh '{}'", file.display()));
    assert!(oversized.expect(1).is_empty() && oversized.stderr.contains("1 GiB"));
}

#[test]
fn what_a_model_loses_is_said_once() {
    let directory = tempfile::tempdir().unwrap();
    let model = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\no a\nf 1 2 3\no b\nf 3 2 1\nl 1 2\n";
    fs::write(directory.path().join("car.obj"), model).unwrap();
    let note = "car.obj: Its 2 parts are joined into one mesh. Left out: its materials and \
                textures, 1 line.";
    // Without a display, the window's command reads the model and then `bench` reads it again.
    for line in ["trace", "--mode vbo --cubes 1 --frames 1 --size 64x64"] {
        let mut command = cuberace(&format!("{line} --mesh car.obj"));
        let ended = Ended::from(command.current_dir(&directory).output().unwrap());
        assert!(!ended.expect(0).contains(note));
        assert_eq!(ended.stderr.matches(note).count(), 1, "{}", ended.stderr);
    }
}

#[test]
fn info_gives_each_mode_or_why_not() {
    let ended = execute("info --api core");
    let line = |mode| {
        ended.expect(0).lines().find(|line| line.starts_with(&format!("  {mode} "))).unwrap()
    };
    assert!(line("vbo").contains("available") && line("display-list").contains("unsupported"));
    assert!(line("--gpu 0").len() > 12 && line("api").ends_with("core"));
}

#[test]
fn check_covers_every_api_and_writes_a_page() {
    let directory = tempfile::tempdir().unwrap();
    let ended = Ended::from(
        cuberace("check --quick --output new/gpu").current_dir(&directory).output().unwrap(),
    );
    assert!(ended.expect(0).contains("index.html"));
    for part in ["compat", "core", "es1", "es2", "es3", "uploads", "sweep"] {
        let results = cuberace::results::parse(
            &std::fs::read(directory.path().join(format!("new/gpu/{part}.json"))).unwrap(),
        )
        .unwrap();
        assert!(
            results.results.iter().filter(|result| result.status() == Status::Ok).count() >= 14,
            "{part}"
        );
    }
    assert!(
        fs::read_to_string(directory.path().join("new/gpu/index.html"))
            .unwrap()
            .contains("href=\"es1.html")
    );
}

#[test]
fn version_help_and_completions_are_there() {
    assert_eq!(execute("--version").expect(0), format!("cuberace {}\n", env!("CARGO_PKG_VERSION")));
    assert!(
        execute("--help").expect(0).contains("Examples:")
            && execute("bench --help").expect(0).contains("Examples:")
    );
    for shell in ["bash", "Zsh", "fish"] {
        assert!(
            execute(&format!("completions {shell}")).expect(0).contains("display-list-emulated")
        );
    }
}
