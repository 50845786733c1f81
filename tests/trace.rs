//! `cuberace trace`, and its calls against those of apitrace.

mod common;

use std::process::Command;

use common::{Ended, SIZE, cubes, execute, open};
use cuberace::case::{Api, Flag, Value};
use cuberace::draw::Mode;
use cuberace::gl::{Arg, Function, Observer};
use cuberace::harness::Target;
use cuberace::paths::MODES;
use cuberace::plan::Job;

#[test]
fn a_trace_reads_as_gl_with_its_loops_folded() {
    let ended = execute("trace --mode vbo");
    let (set_up, frame) = ended.expect(0).split_once("\nFrame\n").unwrap();
    assert!(set_up.contains("glBufferData(GL_ARRAY_BUFFER, 192, data, GL_STATIC_DRAW)"));
    assert!(frame.contains("glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, 0)"));
    assert!(frame.contains("12 bytes sent, 1 draw, 36 vertices, 12 triangles"));

    let ended = execute("trace --mode immediate --cubes 2000");
    assert!(ended.expect(0).lines().count() < 30, "{}", ended.stdout);
    assert!(ended.stdout.contains("repeated 2,000 times (150,000 calls)"));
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

fn is_same_value(ours: &Arg, theirs: &str) -> bool {
    let floats = |values: &[f32]| {
        let theirs = theirs.trim_matches(['{', '}']).split(", ").map(|n| n.parse::<f32>().unwrap());
        theirs.clone().count() == values.len()
            && theirs.zip(values).all(|(a, b)| (a - b).abs() < 1e-5)
    };
    match *ours {
        Arg::Float(value) => floats(&[value]),
        Arg::Floats(values, count) => floats(&values[..count]),
        Arg::Data(data) => theirs == format!("blob({})", data.len()),
        Arg::Pointer(at) if at.is_null() => theirs == "NULL",
        // Of indices in the program's memory, apitrace keeps the contents and not the address.
        Arg::Pointer(at) => theirs == format!("{:#x}", at.addr()) || theirs.starts_with("blob("),
        Arg::Bits(_) => {
            let ours = ours.to_string();
            ours.len() == theirs.len() && ours.split(" | ").all(|bit| theirs.contains(bit))
        }
        // A name such as `camera` or `fence` stands for a value that is not shown.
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
        let (mut bench, observer) = (open(api), Observer::tracing());
        let target = Target::new(&bench.renderer, SIZE).unwrap();
        let mut prepared = bench.prepare(&job).unwrap();
        prepared.set_up_observed(&observer).unwrap();
        let params = prepared.frame_params(&target, 0);
        let frame = prepared.observe_steady_frame(params, &observer).unwrap();
        let mut ours = frame.trace.calls();
        ours.retain(|call| call.0 != Function::Memcpy);
        assert_eq!(ours.len() as u64, frame.totals.gl_calls);
        // apitrace does not record a pointer into client memory when it is set.
        if job.case.mode.0 == "client-arrays" {
            ours.retain(|call| !matches!(call.0, Function::ColorPointer | Function::VertexPointer));
        }

        let (theirs, flags) = (seen_by_apitrace(api, &job), job.case.arguments().join(" "));
        let names = ours.iter().map(|call| format!("gl{}", <&str>::from(call.0)));
        let their_names = theirs.iter().map(|call| call.0.as_str());
        assert_eq!(names.collect::<Vec<_>>(), their_names.collect::<Vec<_>>(), "{flags}");
        for ((_, args), (name, values)) in ours.iter().zip(&theirs) {
            let Some(args) = args else { continue };
            let same = args.iter().zip(values).all(|(arg, value)| is_same_value(arg, value));
            assert!(same && args.len() == values.len(), "{flags}: {name} {args:?} {values:?}");
        }
    }
}
