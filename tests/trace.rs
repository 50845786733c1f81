//! `cuberace trace`, and its counts against those of apitrace.

mod common;

use std::process::Command;

use common::{Ended, execute};
use cuberace::paths::MODES;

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

/// The names of the calls in the last frame that apitrace saw, and our own total for that frame.
fn traced_by_both(flags: &str) -> (Vec<String>, usize) {
    let directory = tempfile::tempdir().unwrap();
    let apitrace = |line: String| {
        let mut command = Command::new("apitrace");
        command.args(line.split_whitespace()).current_dir(&directory).env_remove("DISPLAY");
        Ended::from(command.output().expect("tests/run installs apitrace")).expect(0).to_string()
    };
    let program = env!("CARGO_BIN_EXE_cuberace");
    let ours =
        apitrace(format!("trace --api egl --output calls.trace {program} trace --cubes 7 {flags}"));
    let total = ours.split("Frame total: ").nth(1).unwrap().split(' ').next().unwrap();

    let dump =
        apitrace("dump --verbose --color=never --multiline=no --call-nos=no calls.trace".into());
    // apitrace adds calls of its own making, to record what client pointers and mappings held.
    let calls = dump.lines().filter(|call| call.starts_with("gl") && !call.ends_with("// fake"));
    let names: Vec<String> = calls.map(|call| call.split('(').next().unwrap().into()).collect();
    let [start, end] =
        ["glClear", "glFlush"].map(|name| names.iter().rposition(|call| call == name).unwrap());
    (names[start..=end].to_vec(), total.replace(',', "").parse().unwrap())
}

#[test]
fn apitrace_sees_as_many_calls_as_we_count() {
    let plain = MODES.iter().map(|mode| format!("--mode {mode}"));
    let special = [
        "--mode display-list --batch merged --motion vertices --mesh cube-faces",
        "--mode vbo --motion vertices --upload map --layout separate --style edges",
        "--mode vbo --pipeline fixed --primitive triangle-fan",
        "--mode instanced --api core --motion objects --upload orphan",
    ];
    for flags in plain.chain(special.map(String::from)) {
        let (mut theirs, ours) = traced_by_both(&flags);
        // apitrace does not record a pointer into client memory when it is set.
        if flags == "--mode client-arrays" {
            theirs.extend(["glColorPointer".into(), "glVertexPointer".into()]);
        }
        assert_eq!(theirs.len(), ours, "{flags}: {theirs:?}");
    }
}
