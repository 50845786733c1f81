//! `cuberace trace`, and its calls against those of apitrace.

mod common;

use std::process::Command;

use common::{Ended, SIZE, cubes, execute, open};
use cuberace::case::{Api, Flag, Value};
use cuberace::draw::Mode;
use cuberace::gl::{Arg, Function};
use cuberace::listing::{self, Phase};
use cuberace::paths::MODES;
use cuberace::plan::Job;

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
        Arg::Int(name) if names_something => (name == 0) == (theirs == "0"),
        Arg::Int(_) if matches!(function, Function::Uniform3fv | Function::Uniform1f) => true,
        Arg::Float(value) => floats(&[value]),
        Arg::Floats(values) => floats(values),
        Arg::Data(data) => theirs == format!("blob({})", data.len()),
        Arg::Pointer(at) if at.is_null() => theirs == "NULL",
        // Of indices in the program's memory, apitrace keeps the contents and not the address.
        Arg::Pointer(at) => theirs == format!("{:#x}", at.addr()) || theirs.starts_with("blob("),
        Arg::Bits(_) => {
            let ours = ours.to_string();
            ours.len() == theirs.len() && ours.split(" | ").all(|bit| theirs.contains(bit))
        }
        // A name such as `view_matrix` or `fence` stands for a value that is not shown.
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
        (Api::Core, "instanced motion=objects upload=orphan meshes=2"),
        (Api::Core, "vao motion=vertices upload=persistent meshes=2"),
    ];
    for (api, job) in plain.chain(special.map(|(api, line)| (api, job(line)))) {
        let (mut bench, flags) = (open(api), job.case.arguments().join(" "));
        let (prepared, mut theirs) =
            (bench.prepare(&job).unwrap(), seen_by_apitrace(api, &job).into_iter());
        listing::trace(job.mode, &prepared.scene, bench.capabilities(), |phase, call| {
            // apitrace does not record a pointer into client memory when it is set.
            let is_pointer =
                matches!(call.function, Function::ColorPointer | Function::VertexPointer);
            let is_unseen = is_pointer && job.case.mode.0 == "client-arrays";
            if phase == Phase::SetUp || call.function == Function::Memcpy || is_unseen {
                return;
            }
            let (name, values) = theirs.next().expect(&flags);
            assert_eq!(format!("gl{}", <&str>::from(call.function)), name, "{flags}");
            let same = |(arg, value): (_, &String)| is_same_value(call.function, arg, value);
            let are_same =
                call.args.len() == values.len() && call.args.iter().zip(&values).all(same);
            assert!(are_same, "{flags}: {call:?} {values:?}");
        });
        assert_eq!(theirs.next(), None, "{flags}");
    }
}
