//! A fault is only ever its own path's, and no work or process is left behind.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use cuberace::results::Verdict;

use crate::common::cuberace;
use crate::{FRAME, Folder, changed, in_frame, line_of, path};

#[test]
fn a_write_past_an_allocation_is_blamed_on_its_path_alone() {
    let folder = Folder::new();
    let vbo = format!("#include <stdlib.h>\n{}", folder.start("vbo"));
    let overrun = |bytes: u32| {
        let code =
            format!("volatile char *p = malloc(100); for (int i = 0; i < {bytes}; i++) p[i] = 1;");
        changed(&vbo, "    GLsizeiptr bytes =", &format!("{code} GLsizeiptr bytes ="))
    };
    folder.write("good.c", &vbo);
    folder.write("little.c", overrun(101));
    folder.write("much.c", overrun(60_000));
    // Reading the results fails if they are printed twice.
    let results = folder.bench("--cubes 20 --mode little.c,good.c,much.c,vbo", 1);
    let verdicts = ["little.c", "good.c", "much.c"].map(|name| path(&results, name).verdict);
    assert_eq!(verdicts, [Verdict::Crashed, Verdict::Passed, Verdict::Crashed]);
    for name in ["little.c", "much.c"] {
        let reason = path(&results, name).reason.as_deref().unwrap();
        assert!(reason.starts_with("set_up writes past the end of the 100 bytes"), "{reason}");
    }
}

#[test]
fn what_grows_in_each_frame_is_named() {
    let folder = Folder::new();
    let vbo = format!("#include <stdlib.h>\n#include <string.h>\n{}", folder.start("vbo"));
    let allocate = "static void *volatile p; p = malloc(8000000); memset(p, 1, 8000000);";
    let buffers = in_frame(&vbo, "GLuint b; glGenBuffers(1, &b);");
    folder.write("memory.c", in_frame(&vbo, allocate));
    folder.write("freed.c", in_frame(&vbo, &format!("{allocate} free(p);")));
    folder.write("buffers.c", &buffers);
    folder.write(
        "ring.c",
        in_frame(&vbo, "static GLuint b[3], n; if (n < 3) glGenBuffers(1, b + n++);"),
    );
    let results = folder.bench("--cubes 9 --mode memory.c,freed.c,buffers.c,ring.c", 1);
    let said = |name| {
        (path(&results, name).verdict, path(&results, name).reason.clone().unwrap_or_default())
    };
    assert_eq!([said("freed.c").0, said("ring.c").0], [Verdict::Passed; 2]);
    let line = line_of(&buffers, FRAME);
    for (name, start) in [
        ("memory.c", "each frame allocates 8.00 MB more".into()),
        ("buffers.c", format!("line {line}: each frame makes 1 buffer more")),
    ] {
        assert!(
            said(name).0 == Verdict::Leaks && said(name).1.starts_with(&start),
            "{:?}",
            said(name)
        );
    }
}

#[test]
fn a_hand_in_has_its_headers_and_not_its_folder() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("parts")).unwrap();
    folder.write("parts/count.h", "#include \"six.h\"\n#define COUNT (SIX * SIX)");
    folder.write("parts/six.h", "#define SIX 6");
    let vbo = folder.start("vbo");
    let source = changed(&vbo, "scene->index_count, GL_UNS", "COUNT, GL_UNS");
    folder.write("mine.c", format!("#include \"parts/count.h\"\n{source}"));
    let throws = format!("throw std::runtime_error(\"{}/data\");", folder.0.path().display());
    folder.write("throws.cpp", format!("#include <stdexcept>\n{}", in_frame(&vbo, &throws)));
    let results = folder.bench("--cubes 9 --mode throws.cpp", 1);
    assert_eq!(results.own_paths[0].reason.as_deref().unwrap().lines().last(), Some("data"));

    folder.execute("bench --frames 1 --cubes 9 --mode mine.c --label Ada -o me.json").expect(0);
    folder.execute("report me.json --sources out").expect(0);
    let again = folder.execute("bench --frames 1 --cubes 9 --mode out/Ada/mine.c");
    assert!(again.expect(0).contains("mine.c: passed"));

    folder.write("latin.c", [b"\n// \xe9\n", vbo.as_bytes()].concat());
    let told = folder.execute("bench --frames 1 --cubes 9 --mode latin.c").stderr;
    assert!(told.contains("latin.c is not saved as UTF-8") && told.contains("line 2"), "{told}");
}

#[test]
fn a_run_with_only_a_verdict_keeps_a_file_that_has_times() {
    let folder = Folder::new();
    let (line, file) =
        ("bench --frames 1 --cubes 9 --mode mine.c -o me.json", folder.0.path().join("me.json"));
    folder.write("mine.c", folder.start("vbo"));
    folder.execute(line).expect(0);
    let timed = fs::read(&file).unwrap();
    folder.write("mine.c", "oops");
    let ended = folder.execute(line);
    assert!(ended.code == Some(1) && ended.stderr.contains("me.json"), "{}", ended.stderr);
    assert_eq!(fs::read(file).unwrap(), timed);
}

#[test]
fn a_compiler_that_can_compile_nothing_is_not_the_students_fault() {
    let folder = Folder::new();
    folder.write("mine.c", folder.start("vbo"));
    folder.write("cc", "#!/bin/sh\necho 'xcode-select: no developer tools were found' >&2; exit 1");
    fs::set_permissions(folder.0.path().join("cc"), PermissionsExt::from_mode(0o755)).unwrap();
    let ended = folder.execute("CC=./cc bench --mode mine.c");
    let said = format!("{}{}", ended.expect(1), ended.stderr);
    assert!(said.contains("no developer tools") && !said.contains("does not compile"), "{said}");
}

#[test]
fn no_process_outlives_its_parent() {
    let folder = Folder::new();
    let name = format!("only-{}.c", std::process::id());
    folder.write(
        &name,
        in_frame(&folder.start("vbo"), "fclose(fopen(\"begun\", \"w\"));")
            .replace("#include", "#include <stdio.h>\n#include"),
    );
    let mut command = cuberace(&format!("bench --seconds 600 --cubes 9 --mode {name}"));
    let mut parent = command.current_dir(&folder.0).stderr(Stdio::null()).spawn().unwrap();
    let comes_true = |condition: &dyn Fn() -> bool| {
        (0..600).any(|_| (condition(), thread::sleep(Duration::from_millis(100))).0)
    };
    let runs = || Command::new("pgrep").args(["-f", &name]).output().unwrap().status.success();
    assert!(comes_true(&|| folder.0.path().join("begun").exists()) && runs());
    parent.kill().unwrap();
    parent.wait().unwrap();
    assert!(comes_true(&|| !runs()));
}
