//! `cuberace trace`, and its calls against those of apitrace.

mod common;

use std::cell::{Cell, RefCell};
use std::process::Command;

use common::{Ended, SIZE, cubes, execute, open};
use cuberace::dataset::case::{Api, Flag, Value};
use cuberace::dataset::scene::SceneCache;
use cuberace::draw::Mode;
use cuberace::gl::{Arg, Call, Capabilities, Function, Listener, Site};
use cuberace::measure::plan::Job;
use cuberace::paths::MODES;
use cuberace::teaching::listing::{self, Listing, Phase, Receiver, TracedCase};

#[test]
fn a_trace_reads_as_c_with_loops_and_counts() {
    let ended = execute("trace --mode vbo");
    let (set_up, frame) = ended.expect(0).split_once("\nFrame\n").unwrap();
    assert!(
        set_up
            .contains("glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);")
    );
    assert!(frame.contains("glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer);"));
    assert!(frame.contains("sizeof(Vertex), (void *)offsetof(Vertex, position));"));
    assert!(frame.contains("glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, 0);"));
    assert!(frame.contains("12 bytes sent, 1 draw, 36 vertices, 12 triangles"));

    let ended = execute("trace --mode immediate --cubes 200");
    let frame = ended.expect(0).split_once("\nFrame\n").unwrap().1;
    let expected = "void draw_frame(void) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT); // 1x
        for (int i = 0; i < CUBES; i++) {
            glUniform3fv(u_translation, 1, translations[i]); // 200x
            glBegin(GL_TRIANGLES); // 200x
            for (int k = 0; k < 36; k++) {
                glColor3fv(vertices[indices[k]].color); // 7,200x
                glVertex3fv(vertices[indices[k]].position); // 7,200x
            }
            glEnd(); // 200x
        }
        glFlush(); // 1x
    }
    Frame total: 15,002 GL calls, 175,200 bytes sent, 200 draws, 7,200 vertices, 2,400 triangles";
    assert!(frame.split_whitespace().eq(expected.split_whitespace()), "{frame}");
}

#[test]
fn on_core_a_trace_has_the_vao_and_the_program() {
    let ended = execute("trace --mode vbo --api core");
    let needed = [
        "glBindVertexArray(shared_vao)",
        "glUseProgram(program)",
        "gl_Position =",
        "(POSITION, 3,",
    ];
    for call in needed {
        assert!(ended.expect(0).contains(call), "{call}: {}", ended.stdout);
    }
}

fn frame_of(flags: &str) -> String {
    let ended = execute(&format!("trace {flags}"));
    let frame = ended.expect(0).split_once("\nFrame\n").unwrap().1;
    frame.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_loop_is_named_after_what_it_runs_over_whatever_its_count_equals() {
    // There are as many index ranges in each mesh as there are meshes.
    let frame = frame_of("--mode vbo --batch merged --index u8 --cubes 100 --meshes 2");
    for code in [
        "for (int r = 0; r < RANGES; r++) { if (range_starts_mesh[r]) {",
        "glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffers[range_mesh[r]]); // 2x",
        "draw_count[r], GL_UNSIGNED_BYTE, (void *)(draw_first[r] * sizeof(GLubyte))); // 4x",
    ] {
        assert!(frame.contains(code) && !frame.contains("MESHES"), "{code}: {frame}");
    }
    // And here as many cubes as indices, and as many meshes as cubes.
    let frame = frame_of("--mode vbo --cubes 36 --meshes 36");
    assert!(frame.contains("m < MESHES") && frame.contains("(GL_TRIANGLES, 36, "), "{frame}");
}

#[test]
fn an_emulated_mode_shows_its_calls_to_the_recorder_apart_from_those_to_gl() {
    let frame = frame_of("--mode immediate-emulated --cubes 10k");
    let (recorded, sent) = frame.split_once("// What they become for GL:").unwrap();
    assert!(recorded.contains("ourVertex3fv(vertices[indices[k]].position); // 360,000x, not GL"));
    assert!(sent.contains("recorded_draws[i].first, recorded_draws[i].count); // 10,000x"));
    assert!(sent.contains("The recorder takes 750,000 calls.") && !sent.contains("not GL"));
}

#[test]
fn batches_materials_and_streams_read_as_loops() {
    for (flags, code) in [
        (
            "--batch 10",
            "for (int d = 0; d < 10; d++) { glDrawElements(GL_TRIANGLES, 360, GL_UNSIGNED_SHORT, (void *)(360 * d * sizeof(GLushort))); // 10x",
        ),
        ("--materials 4 --change texture", "glBindTexture(GL_TEXTURE_2D, textures[b]); // 4x"),
        (
            "--materials 4 --change program --order mixed",
            "glUseProgram(programs[b % MATERIALS]); // 100x glUniform3fv(u_translations[b % MATERIALS], 1, translations[b]); // 100x",
        ),
        (
            "--motion streamed",
            "glBufferSubData(GL_ARRAY_BUFFER, 0, 8 * sizeof(Vertex), vertices + 8 * b); // 100x",
        ),
    ] {
        let frame = frame_of(&format!("--mode vbo --cubes 100 {flags}"));
        assert!(frame.contains(code), "{code}: {frame}");
    }
}

/// Hands over every call.
struct EachCall<F>(RefCell<F>);

impl<F: FnMut(Call)> Listener for EachCall<F> {
    fn call(&self, _: Site, call: Call) {
        self.0.borrow_mut()(call);
    }
}

#[test]
fn the_counts_beside_the_lines_add_up_to_the_calls_that_are_made() {
    let mut random = fastrand::Rng::with_seed(19);
    let contexts =
        [(Api::Compat, (4, 6)), (Api::Core, (4, 6)), (Api::Es3, (3, 2)), (Api::Webgl2, (2, 0))];
    let mut listed = 0;
    for (api, version) in contexts.into_iter().cycle().take(1200) {
        let capabilities = Capabilities::new(api, version, "WEBGL_multi_draw");
        let job = common::random_job(&mut random);
        let name = format!("--api {api} {}", job.case.arguments().join(" "));
        let mut scenes = SceneCache::default();
        if job.possible(&capabilities, scenes.mesh_stats(&job.case).unwrap()).is_err() {
            continue;
        }
        let scene = listing::scene_for(&job, &capabilities, &mut scenes).unwrap();
        let (phase, mut made) = (Cell::new(None), [0; 4]);
        let count = EachCall(RefCell::new(|call: Call| {
            if let Some(phase) = phase.get().filter(|_| call.function != Function::Memcpy) {
                made[phase as usize] += 1;
            }
        }));
        TracedCase::new(job.mode, &scene, &capabilities).run(&count, |now| phase.set(now)).unwrap();
        let listing = Listing::new(job.mode, &scene, &capabilities).expect(&name);
        let shown =
            [&listing.set_up, &listing.frame].map(|lines| listing::calls_to(Receiver::Gl, lines));
        assert_eq!(shown, [Phase::SetUp, Phase::Frame].map(|phase| made[phase as usize]), "{name}");
        assert!(listing.is_complete && listing.frame.len() < 120, "{name}: {:#?}", listing.frame);
        listed += 1;
    }
    assert!(listed > 400, "{listed}");
}

/// A call as apitrace prints it: its name, and each argument's value.
type DumpedCall = (String, Vec<String>);

/// The calls that reach the driver in the last frame of `cuberace trace`.
fn seen_by_apitrace(api: Api, job: &Job) -> Vec<DumpedCall> {
    let directory = tempfile::tempdir().unwrap();
    let apitrace = |line: String| {
        let mut command = Command::new("apitrace");
        command.args(line.split_whitespace()).current_dir(&directory).env_remove("DISPLAY");
        command.env("LIBGL_ALWAYS_SOFTWARE", "1");
        Ended::from(command.output().expect("tests/run installs apitrace")).expect(0).to_string()
    };
    let (program, flags) = (env!("CARGO_BIN_EXE_cuberace"), job.case.arguments().join(" "));
    let ours = format!("{program} trace --api {api} --size {SIZE} {flags}");
    apitrace(format!("trace --api egl --output calls.trace {ours}"));
    let dump =
        apitrace("dump --verbose --color=never --multiline=no --call-nos=no calls.trace".into());
    // apitrace adds calls of its own making, to record what client pointers and mappings held.
    let lines = dump.lines().filter(|line| line.starts_with("gl") && !line.ends_with("// fake"));
    let calls: Vec<DumpedCall> = lines.map(parse_call).collect();
    let [start, end] =
        ["glClear", "glFlush"].map(|name| calls.iter().rposition(|call| call.0 == name).unwrap());
    calls[start..=end].to_vec()
}

/// Reads `glName(a = 1, b = {2, 3}) = result`.
fn parse_call(line: &str) -> DumpedCall {
    let (name, rest) = line.split_once('(').unwrap();
    let values = rest[..rest.rfind(')').unwrap()].split(" = ").skip(1).map(|value| {
        let names_the_next = |(_, next): &(&str, &str)| next.starts_with(char::is_alphabetic);
        value.rsplit_once(", ").filter(names_the_next).map_or(value, |(value, _)| value).into()
    });
    (name.into(), values.collect())
}

/// Whether an argument is the one that apitrace saw.
fn is_same_value(function: Function, ours: &Arg, theirs: &str) -> bool {
    let floats = |values: &[f32]| {
        let theirs = theirs.trim_matches(['{', '}']).split(", ").map(|n| n.parse::<f32>().unwrap());
        theirs.clone().count() == values.len()
            && theirs.zip(values).all(|(a, b)| (a - b).abs() < 1e-5)
    };
    // Without a driver, the names of objects and the locations of uniforms are made up.
    let names_something = matches!(function, Function::BindBuffer | Function::BindVertexArray);
    match *ours {
        Arg::Int(name, _) if names_something => (name == 0) == (theirs == "0"),
        Arg::Int(..) if matches!(function, Function::Uniform3fv | Function::Uniform1f) => true,
        Arg::Float(value) => floats(&[value]),
        // The camera depends on the size of the picture.
        Arg::Floats(_) if function == Function::LoadMatrixf => true,
        Arg::Floats(values) => floats(values),
        // apitrace prints offsets as pointers.
        Arg::Offsets(all) => {
            let pointer = |&at: &usize| if at == 0 { "NULL".into() } else { format!("{at:#x}") };
            theirs
                .trim_matches(['{', '}'])
                .split(", ")
                .eq(all.iter().map(pointer).collect::<Vec<String>>())
        }
        Arg::Data(data) => theirs == format!("blob({})", data.len()),
        Arg::Pointer(at) if at.is_null() => theirs == "NULL",
        // Of indices in the program's memory, apitrace keeps the contents and not the address.
        Arg::Pointer(at) => theirs == format!("{:#x}", at.addr()) || theirs.starts_with("blob("),
        Arg::Bits(_) => {
            let ours = ours.to_string();
            ours.len() == theirs.len() && ours.split(" | ").all(|bit| theirs.contains(bit))
        }
        // A name such as `fence` stands for a value that is not shown.
        Arg::Text(text) => text == theirs || text.starts_with(char::is_lowercase),
        _ => ours.to_string() == theirs,
    }
}

fn job(line: &str) -> Job {
    let (mode, settings) = line.split_once(' ').unwrap_or((line, ""));
    let mut flags = cubes(3);
    for (name, value) in settings.split(' ').filter_map(|setting| setting.split_once('=')) {
        let flag = Flag::ALL.iter().find(|flag| flag.to_string() == name).unwrap();
        flags.set(flag.parse(value).unwrap());
    }
    Job::fitted(Mode::parse(mode).unwrap(), &flags)
}

#[test]
fn apitrace_sees_the_calls_and_arguments_that_we_show() {
    let plain = MODES.iter().map(|mode| (Api::Compat, job(&mode.to_string())));
    let special = [
        (Api::Compat, "display-list batch=merged motion=vertices mesh=cube-faces"),
        (Api::Compat, "vbo motion=vertices upload=map layout=separate style=edges"),
        (Api::Compat, "vbo pipeline=fixed primitive=triangle-fan index=none"),
        (Api::Compat, "vbo batch=2 motion=streamed upload=map"),
        (Api::Core, "instanced motion=objects upload=orphan meshes=2"),
        (Api::Core, "vao motion=vertices upload=persistent meshes=2"),
    ];
    for (api, job) in plain.chain(special.map(|(api, line)| (api, job(line)))) {
        let (mut bench, flags) = (open(api), job.case.arguments().join(" "));
        let (prepared, mut theirs) =
            (bench.prepare(&job).unwrap(), seen_by_apitrace(api, &job).into_iter());
        let in_frame = Cell::new(false);
        let compare = EachCall(RefCell::new(|call: Call| {
            // apitrace does not record a pointer into client memory when it is set.
            let is_pointer =
                matches!(call.function, Function::ColorPointer | Function::VertexPointer);
            let is_unseen = is_pointer && job.case.mode.0 == "client-arrays";
            if !in_frame.get() || call.function == Function::Memcpy || is_unseen {
                return;
            }
            let (name, values) = theirs.next().expect(&flags);
            assert_eq!(format!("gl{}", <&str>::from(call.function)), name, "{flags}");
            let same = |(arg, value): (_, &String)| is_same_value(call.function, arg, value);
            let are_same =
                call.args.len() == values.len() && call.args.iter().zip(&values).all(same);
            assert!(are_same, "{flags}: {call:?} {values:?}");
        }));
        let case = TracedCase::new(job.mode, &prepared.scene, bench.capabilities());
        case.run(&compare, |phase| in_frame.set(phase == Some(Phase::Frame))).unwrap();
        assert_eq!(theirs.next(), None, "{flags}");
    }
}
