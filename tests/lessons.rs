//! The built-in lessons on real contexts, and the commands that read and write lessons.

mod common;

use std::fs;
use std::path::Path;

use cuberace::dataset::case::{Api, Panel, View};
use cuberace::dataset::scene::{IndexType, Packing, SceneCache};
use cuberace::gl::{Capabilities, Observer};
use cuberace::measure::Bench;
use cuberace::measure::harness::Target;
use cuberace::measure::plan::Job;
use cuberace::teaching::arguments::CaseLists;
use cuberace::teaching::lessons::{self, Lesson, PAGES, Part, ShownStep};
use cuberace::teaching::listing::{self, Listing, Receiver};
use cuberace::units::{bytes, grouped};
use itertools::Itertools;

/// Each step as a context shows it, with its number.
fn steps_on(capabilities: &Capabilities, scenes: &mut SceneCache) -> Vec<(String, ShownStep)> {
    let mut all = Vec::new();
    for (lesson, number) in lessons::built_in(scenes).unwrap().iter().zip(0..) {
        let shown = lesson.steps().map(|step| step.shown_on(capabilities, scenes));
        all.extend(shown.zip(1..).map(|(shown, step)| (format!("{number}.{step}"), shown)));
    }
    all
}

/// The cases of a step that a context can draw.
fn jobs_of(step: &ShownStep, capabilities: &Capabilities, scenes: &SceneCache) -> Vec<Job> {
    let (request, lists) = (&step.args.scene.0, CaseLists::of(&step.args));
    let jobs = request.modes.iter().flat_map(|&mode| lists.jobs(mode, &request.first_flags()));
    let is_possible =
        |job: &Job| job.possible(capabilities, scenes.mesh_stats(&job.case).unwrap()).is_ok();
    jobs.unique_by(|job| job.case.clone()).filter(is_possible).collect()
}

/// What a caption may say of a frame, as it would be written: `77 calls`, `1.92 MB`.
fn facts_of_frame(bench: &mut Bench, job: &Job) -> Vec<String> {
    let (mut prepared, observer) = (bench.prepare(job).unwrap(), Observer::default());
    prepared.set_up_observed(&observer).unwrap();
    let target = Target::new(&bench.renderer, common::SIZE).unwrap();
    let params = prepared.frame_params(&target, 0);
    let counted = prepared.observe_steady_frame(params, &observer).unwrap();
    let (totals, objects) = (counted.totals, u64::from(job.case.cubes.0));
    let capabilities = bench.capabilities().clone();
    let recorded = (job.mode.to_string() == "immediate-emulated").then(|| {
        let scene = listing::scene_for(job, &capabilities, &mut bench.scenes).unwrap();
        let listing = Listing::new(job.mode, &scene, &capabilities).unwrap();
        listing::calls_to(Receiver::Recorder, &listing.frame)
    });
    let counts = [
        (totals.gl_calls, "calls"),
        (recorded.unwrap_or(totals.gl_calls), "calls"),
        (totals.draw_calls, if totals.draw_calls == 1 { "draw" } else { "draws" }),
        (totals.vertices, "vertices"),
        (objects, if objects == 1 { "cube" } else { "cubes" }),
        (objects, "tetrahedra"),
    ];
    let ring = (job.case.upload.to_string() == "persistent").then_some(counted.resident.vertices);
    let sizes = [totals.bytes_sent()].into_iter().chain(ring).map(bytes);
    counts.iter().map(|(count, what)| format!("{} {what}", grouped(*count))).chain(sizes).collect()
}

/// The same for the one mesh of the Step view.
fn facts_of_mesh(scenes: &mut SceneCache, step: &ShownStep) -> Vec<String> {
    let mut case = step.args.scene.0.first_flags();
    case.cubes.0 = 1;
    let index_type = (case.index.to_string() != "none").then_some(IndexType::U16);
    let packing = Packing { baked: false, index_type, ..Packing::default() };
    let scene = scenes.scene(&case, packing).unwrap();
    let draws = &scene.passes()[0].batches[0].draws;
    let counts = [
        (scene.stored_vertices().count(), "vertices"),
        (draws.iter().map(|draw| draw.count as usize).sum(), "indices"),
        (scene.mesh.stats().triangles as usize, "triangles"),
        (draws.len(), "draws"),
        (scene.arrays[0].layout.stride, "bytes"),
    ];
    counts.iter().map(|(count, what)| format!("{count} {what}")).collect()
}

/// Each number in a caption with the word after it.
fn claims(caption: &str) -> Vec<String> {
    let words = caption.split(' ').map(|word| word.trim_end_matches(['.', ',', ':']));
    let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
    let pairs = words.tuple_windows().filter(move |(a, b)| is_number(a) && !is_number(b));
    pairs.map(|(number, unit)| format!("{number} {unit}")).collect()
}

#[test]
fn every_number_in_a_caption_is_true_of_its_screen() {
    for api in [Api::Compat, Api::Core, Api::Es3] {
        let (mut bench, mut checked) = (common::open(api), 0);
        let capabilities = bench.capabilities().clone();
        for (number, step) in steps_on(&capabilities, &mut bench.scenes) {
            let (jobs, claims) =
                (jobs_of(&step, &capabilities, &bench.scenes), claims(&step.caption.plain_text()));
            let facts = match step.args.view {
                _ if claims.is_empty() => continue,
                View::Step => facts_of_mesh(&mut bench.scenes, &step),
                // The code is then that of a compatibility context, which has had its turn.
                _ if jobs.is_empty() && step.args.shows_code() && api != Api::Compat => continue,
                _ => jobs.iter().flat_map(|job| facts_of_frame(&mut bench, job)).collect(),
            };
            for claim in &claims {
                assert!(facts.contains(claim), "{number} on {api} says {claim}, of {facts:?}");
            }
            checked += claims.len();
        }
        assert!(checked > 40, "{checked}");
    }
}

/// The contexts that lecturers and students have.
fn contexts() -> impl Iterator<Item = (Api, (u32, u32), Capabilities)> {
    let apple = include_str!("contexts/apple-2.1-extensions.txt");
    let webgl1 = "OES_element_index_uint OES_vertex_array_object ANGLE_instanced_arrays";
    let all = [
        (Api::Compat, (4, 6), ""),
        (Api::Compat, (2, 1), apple),
        (Api::Core, (4, 6), ""),
        (Api::Core, (4, 1), ""),
        (Api::Es3, (3, 0), ""),
        (Api::Es2, (2, 0), ""),
        (Api::Webgl2, (3, 0), ""),
        (Api::Webgl1, (2, 0), webgl1),
    ];
    all.into_iter()
        .map(|(api, version, more)| (api, version, Capabilities::new(api, version, more)))
}

#[test]
fn no_step_shows_the_same_screen_as_the_step_before_it() {
    let screen = |step: &ShownStep| {
        let (args, flags) = (&step.args, step.args.scene.0.first_flags());
        let lists = CaseLists::of(args);
        let cases = args
            .scene
            .0
            .modes
            .iter()
            .flat_map(|&mode| lists.jobs(mode, &flags))
            .map(|job| job.case);
        let unnamed = args.scene.0.modes.is_empty().then(|| flags.clone());
        (
            args.view,
            args.raster.to_string(),
            args.along,
            args.panel,
            cases.chain(unnamed).collect_vec(),
        )
    };
    // Plain OpenGL ES 2.0 has neither VAOs nor instancing, which lesson 9 compares.
    for (api, version, capabilities) in contexts().filter(|context| context.0 != Api::Es2) {
        let steps = steps_on(&capabilities, &mut SceneCache::default());
        for [(_, before), (number, step)] in steps.array_windows() {
            let has_slides_before = number.ends_with(".1");
            assert!(
                has_slides_before || screen(before) != screen(step),
                "{number} on {api} {version:?}"
            );
        }
    }
}

#[test]
fn a_caption_about_the_bars_or_the_graph_has_that_panel() {
    let mut found = 0;
    for (_, _, capabilities) in contexts() {
        for (number, step) in steps_on(&capabilities, &mut SceneCache::default()) {
            let caption = step.caption.plain_text();
            for (word, panel) in [(" bar", Panel::Bars), (" graph", Panel::Graph)] {
                let of_list = (!CaseLists::of(&step.args).is_empty()).then_some(Panel::Bars);
                assert!(
                    !caption.contains(word) || step.args.panel.or(of_list) == Some(panel),
                    "{number}"
                );
                found += usize::from(caption.contains(word));
            }
        }
    }
    assert!(found > 10);
}

#[test]
fn the_first_lesson_gives_the_calls_of_immediate_mode_on_every_context() {
    for (api, _, capabilities) in contexts() {
        let steps = steps_on(&capabilities, &mut SceneCache::default());
        let (_, step) = steps.iter().find(|(number, _)| number == "1.4").unwrap();
        assert!(step.caption.plain_text().contains("750,00"), "{api}");
    }
}

#[test]
fn every_step_has_a_caption_for_what_each_context_can_draw() {
    for (api, version, capabilities) in contexts() {
        let mut scenes = SceneCache::default();
        for (number, step) in steps_on(&capabilities, &mut scenes) {
            let request = &step.args.scene.0;
            for job in request.modes.iter().map(|&mode| Job::fitted(mode, &request.first_flags())) {
                let possible = job.possible(&capabilities, scenes.mesh_stats(&job.case).unwrap());
                let is_named = step.note.as_ref().is_some_and(|it| it.contains("Not available"));
                let keeps_its_place =
                    step.args.shows_code() || !CaseLists::of(&step.args).is_empty();
                assert!(possible.is_ok() || keeps_its_place && is_named, "{number} on {api}");
                let is_fair =
                    step.args.view != View::Race || job.case.batch == request.first_flags().batch;
                assert!(is_fair, "{number} races a merged mode against one that is not");
            }
            assert!((30..=170).contains(&step.caption.plain_text().len()), "{number}");
            assert!(step.note.is_none() || (api, version) != (Api::Compat, (4, 6)), "{number}");
        }
    }
}

#[test]
fn every_lesson_has_an_idea_and_a_question_before_its_steps_and_advice_after() {
    for lesson in &lessons::built_in(&mut SceneCache::default()).unwrap()[1..] {
        let text = |part: &Part| match part {
            Part::Slide(slide) => slide.plain_text(),
            Part::Question(question) => question.plain_text(),
            Part::Step(step) => step.versions[0].caption.plain_text(),
        };
        let texts = lesson.parts.iter().map(text).collect_vec();
        let first_step = lesson.parts.iter().position(|part| part.as_step().is_some()).unwrap();
        let (question, (advice, earlier)) = (&texts[first_step - 1], texts.split_last().unwrap());
        assert!(texts[0].starts_with("The idea\n"), "{}", lesson.title);
        assert!(question.starts_with("Predict\n") && question.ends_with('?'), "{question}");
        assert!(advice.starts_with("In practice\n") && advice.matches("\n- ").count() >= 3);
        let words = advice.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        for name in words.filter(|word| word.starts_with("gl") || word.starts_with("GL_")) {
            assert!(earlier.concat().contains(name), "{} ends on the new {name}", lesson.title);
        }
    }
}

#[test]
fn the_lectures_table_of_a_real_gpu_is_that_of_the_saved_run() {
    let saved =
        cuberace::results::parse(include_bytes!("../docs/results/h100/default.json")).unwrap();
    for mode in ["immediate", "client-arrays", "display-list", "vbo"] {
        let case = saved.results.iter().find(|it| it.case.mode.0 == mode).unwrap();
        let (frame, ms) = (case.per_frame.unwrap(), case.timings().unwrap().frame_ms.value);
        let row = [grouped(frame.gl_calls), bytes(frame.bytes_sent), cuberace::units::rounded(ms)];
        assert!(PAGES[0].1.contains(&format!("| `{mode}` | {} |", row.join(" | "))), "{row:?}");
    }
}

fn run_in(folder: &Path, line: &str) -> common::Ended {
    common::cuberace(line).current_dir(folder).output().unwrap().into()
}

#[test]
fn the_built_in_lessons_are_written_out_whole_and_replace_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line| run_in(folder.path(), line);
    run("lessons --output 'my lessons'").expect(0);
    let copy = run("lessons 'my lessons'");
    assert_eq!((copy.expect(0), &*copy.stderr), (run("lessons").expect(0), ""));

    let [first, second] = [0, 1].map(|at| folder.path().join("my lessons").join(PAGES[at].0));
    assert!(!fs::read_to_string(&second).unwrap().contains("](.."));
    fs::remove_file(&first).unwrap();
    fs::write(&second, "mine").unwrap();
    let again = run("lessons --output 'my lessons'");
    assert!(again.code == Some(1) && again.stderr.contains("nothing was written"));
    assert!(!first.exists() && fs::read_to_string(&second).unwrap() == "mine");
}

#[test]
fn a_folder_gives_its_pages_in_order_and_a_mistake_names_its_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let run = |line| run_in(folder.path(), line);
    write("Week 10.MD", "1. Later. `cuberace --mode vbo`");
    write("week 9.md.txt", "# Εβδομάδα\n\n1. Mine. `cuberace --view step --mesh own.obj`");
    write("._week 9.md", "\0\u{5}");
    write("notes.md", "Buy chalk.");
    let missing = run("--lesson .");
    assert!(
        missing.stderr.contains("week 9.md.txt: line 3: cannot use the mesh"),
        "{}",
        missing.stderr
    );

    write("own.obj", lessons::MODELS[0].1);
    let listed = run("lessons .");
    let titles = listed.expect(0).lines().filter(|line| line.starts_with(char::is_numeric));
    assert_eq!(titles.collect_vec(), ["1. notes", "2. Εβδομάδα", "3. Week 10"]);
    for (choice, told) in [
        (".:4", "1, 2, 3"),
        (".:1.1", "only slides"),
        (".:2.2", "steps 1 to 1"),
        ("'Week 10.MD:2'", "steps 1 to 1"),
    ] {
        let ended = run_in(folder.path(), &format!("--lesson {choice}"));
        assert!(ended.code == Some(2) && ended.stderr.contains(told), "{}", ended.stderr);
    }
}

#[test]
fn the_check_names_what_is_not_shown_and_the_window_shows_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let (page, magenta) = (folder.path().join("page.md"), image::Rgb([255, 0, 255]));
    image::RgbImage::from_pixel(2400, 300, magenta).save(folder.path().join("a b.png")).unwrap();
    fs::write(folder.path().join("bad.png"), "text").unwrap();
    let text = "# T\n\n![](a%20b.png) ![](bad.png)\n\nΩ ж 日 %%36%%\n\n<aside>For readers: 本</aside>\n\n\
        1. Look. `cuberace --mode vbo`";
    fs::write(&page, text).unwrap();
    let listed = run_in(folder.path(), "lessons page.md");
    let unshown = "    line 5         hidden    %%36%%\n    line 7         notes     <aside>For readers: 本</aside>\n";
    assert!(listed.expect(0).contains(unshown), "{}", listed.stdout);
    let [picture, letter] = listed.stderr.lines().collect_array().unwrap();
    assert!(picture.starts_with("warning: page.md: line 3: cannot show the picture bad.png"));
    assert!(letter.contains("line 5: the font lacks") && letter.ends_with(": 日."), "{letter}");

    let desktop = common::desktop::Desktop::start();
    let window = desktop.open(&format!("--lesson '{}' --size 640x360", page.display()));
    window
        .looks("the picture", |screen| screen.pixels().filter(|&&it| it == magenta).count() > 9000);
    window.quit();
}

#[test]
fn the_window_opens_on_a_step_of_a_page_with_its_model() {
    let desktop = common::desktop::Desktop::start();
    desktop.execute("lessons --output mine").expect(0);
    let window = desktop.open("--lesson mine/3-indices.md:8 --size 640x360");
    window.shows(&["miswound-quad.obj", "6 of 6"]);
    window.keys("Next");
    window.shows(&["3. Indices"]);
    window.quit();
}

#[test]
fn the_example_in_the_manual_is_a_lesson() {
    let example = include_str!("../docs/writing-lessons.md").split("````").nth(1).unwrap();
    let page = example.trim_start_matches("markdown");
    let lesson = Lesson::read(Path::new("example.md"), page.as_bytes()).unwrap();
    assert_eq!(
        (&*lesson.title, lesson.parts.len(), lesson.steps().count()),
        ("Two triangles", 5, 2)
    );
}
