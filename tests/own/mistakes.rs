//! Paths that are wrong: each gets no time and its reason, and the other cases get their results.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use cuberace::results::{Status, Verdict};
use itertools::Itertools;

use crate::common::desktop::Desktop;
use crate::{DRAW, FRAME, Folder, cases, changed, in_frame, line_of, path};

/// A source, its verdict, and what its reason must say.
type Wrong = (String, Verdict, Vec<String>);

/// Runs them all beside `vbo`.
#[track_caller]
fn expect(folder: &Folder, paths: &[Wrong]) {
    let names = (0..paths.len()).map(|nth| format!("path-{nth}.c")).collect_vec();
    names.iter().zip(paths).for_each(|(name, (source, ..))| folder.write(name, source));
    let results = folder.bench(&format!("--cubes 100 --mode {},vbo", names.join(",")), 1);
    assert!(cases(&results, "vbo").iter().all(|case| case.status() == Status::Ok));
    for (name, (_, verdict, words)) in names.iter().zip(paths) {
        let (path, case) = (path(&results, name), cases(&results, name)[0]);
        let reason = path.reason.as_deref().unwrap_or_default();
        assert_eq!(path.verdict, *verdict, "{name}: {reason}");
        assert!(words.iter().all(|words| reason.contains(words)), "{name}: {words:?}: {reason}");
        assert!(case.status().is_fault() && case.reason() == reason.lines().next(), "{case:?}");
        assert_eq!(
            path.pictures.is_some(),
            *verdict == Verdict::WrongPicture && !reason.contains("168")
        );
    }
}

#[test]
fn a_wrong_picture_is_shown_and_explained() {
    let folder = Folder::new();
    let (vbo, immediate) = (folder.start("vbo"), folder.start("immediate"));
    let wrong = |source, words: &str| (source, Verdict::WrongPicture, vec![words.to_string()]);
    let moved = "glUniform3fv(scene->translation_location, 1, scene->translations[i]);";
    let by_matrix = "glPushMatrix(); glTranslatef(scene->translations[i][0], 0, 0); glPopMatrix();";
    let dark_bottom = "if (i >= 30) glColor3f(0, 0, 0); glVertex3fv";
    expect(
        &folder,
        &[
            wrong(
                changed(&vbo, DRAW, "30, GL_UNSIGNED_INT, 0);"),
                "With 7 objects, it draws 70 triangles of 84",
            ),
            wrong(changed(&vbo, DRAW, "36, GL_UNSIGNED_SHORT, 0);"), "GL_UNSIGNED_SHORT"),
            wrong(changed(&vbo, moved, by_matrix), "nothing moves the mesh"),
            wrong(
                changed(&vbo, "for (int i", "for (int twice = 0; twice < 2; twice++) for (int i"),
                "168",
            ),
            wrong(changed(&immediate, "glVertex3fv", dark_bottom), "pixels differ"),
            wrong(
                changed(&vbo, "i < scene->object_count", "i < scene->object_count - 1"),
                "72 triangles",
            ),
            wrong(in_frame(&vbo, "static int frames; if (frames++) return;"), "0 triangles"),
        ],
    );
    let picture = folder.0.path().join("path-0.c.wrong.png");
    let shown = image::open(&picture).unwrap().into_rgb8();
    let last_third = shown.enumerate_pixels().filter(|(x, ..)| *x > shown.width() * 2 / 3);
    assert!(last_third.filter(|(.., pixel)| pixel[0] > 200 && pixel[1] < 100).count() > 100);
    folder.write("path-0.c", vbo);
    folder.bench("--cubes 8 --mode path-0.c", 0);
    assert!(!picture.exists());
}

#[test]
fn a_gl_error_names_its_call_its_line_and_its_reason() {
    let folder = Folder::new();
    let (vbo, vao, list) = (folder.start("vbo"), folder.start("vao"), folder.start("display-list"));
    let error = |source: String, call: &str, words: &str| {
        let place = format!("line {}: {call}", line_of(&source, &format!("{call}(")));
        (source, Verdict::GlError, vec![place, words.into()])
    };
    let open = |source, words: &str| (source, Verdict::GlError, vec![words.to_string()]);
    folder.write("mine.h", "\nstatic void cull(void) { glCullFace(0); }");
    let in_header = format!("#include \"mine.h\"\n{}", in_frame(&vbo, "cull();"));
    let late = "for (int i = 0; i < 3000; i++) glCullFace(i < 2999 ? GL_BACK : GL_FLOAT);";
    let no_indices =
        changed(&vbo, "make_buffer(GL_ELEMENT_ARRAY_BUFFER", "make_buffer(GL_ARRAY_BUFFER");
    expect(
        &folder,
        &[
            error(changed(&vbo, "GL_STATIC_DRAW", "GL_FLOAT"), "glBufferData", "GL_INVALID_ENUM"),
            error(
                changed(&vbo, DRAW, "36, GL_INT, 0);"),
                "glDrawElements",
                "GL_INT is not a type of index",
            ),
            error(changed(&vbo, DRAW, "72, GL_UNSIGNED_INT, 0);"), "glDrawElements", "288 bytes"),
            error(no_indices, "glDrawElements", "no buffer is bound"),
            error(in_frame(&vbo, late), "glCullFace", "glCullFace(GL_FLOAT)"),
            error(
                in_frame(&vbo, "glDeleteProgram(scene->program);"),
                "glDeleteProgram",
                "our program",
            ),
            error(
                changed(&list, "glGenLists(1)", "1u << 30"),
                "glNewList",
                "not a name that glGenLists gave",
            ),
            error(changed(&vao, "vec4(shade, 1.0)", "shade"), "glCompileShader", "vec3"),
            error(
                changed(
                    &vao,
                    "varying vec3 shade;\\n\"\n    \"void main() {\\n",
                    "vec3 shade; void main() {",
                ),
                "glLinkProgram",
                "shade",
            ),
            open(changed(&folder.start("immediate"), "glEnd();", ""), "a glBegin has no glEnd"),
            open(changed(&list, "glEndList();", ""), "a glNewList has no glEndList"),
            open(in_header, "line 2 of a header: glCullFace"),
            open(in_frame(&vbo, "glPushMatrix();"), "a glPushMatrix has no glPopMatrix"),
        ],
    );
}

#[test]
fn code_that_does_not_compile_gives_the_compilers_message() {
    let folder = Folder::new();
    let vbo = folder.start("vbo");
    let error = |source, words: &[&str]| {
        (source, Verdict::DoesNotCompile, words.iter().map(|it| it.to_string()).collect())
    };
    folder.write("mine.h", "oops");
    let place = format!("path-0.c:{}:", line_of(&vbo, FRAME));
    expect(
        &folder,
        &[
            error(in_frame(&vbo, "int x = y;"), &[&place, "undeclared"]),
            error(in_frame(&vbo, "glClear(0);"), &["cuberace does not have glClear"]),
            error(in_frame(&vbo, "glutSwapBuffers();"), &["does not have glutSwapBuffers"]),
            error(format!("#include \"mine.h\"\n{vbo}"), &["\nmine.h:1:"]),
            error(changed(&vbo, "draw_frame", "draw"), &["no function void draw_frame"]),
            error(in_frame(&vbo, "void helper(void); helper();"), &["helper"]),
        ],
    );
}

#[test]
fn a_crash_or_an_endless_loop_costs_only_its_own_case() {
    let folder = Folder::new();
    let (vbo, arrays) = (folder.start("vbo"), folder.start("client-arrays"));
    let with = |verdict, source, words: &str| (source, verdict, vec![words.to_string()]);
    let in_driver = format!(
        "crashed (bad memory address) in glDrawElements on line {}",
        line_of(&arrays, "glDrawElements")
    );
    let exits = changed(
        &folder.start("vao"),
        "glAttachShader(program, shader);",
        "void exit(int); exit(1);",
    );
    expect(
        &folder,
        &[
            with(
                Verdict::Crashed,
                in_frame(&vbo, "*(volatile int *) 8 = 1;"),
                "draw_frame crashed",
            ),
            with(
                Verdict::Crashed,
                changed(&arrays, "INT, scene->indices", "INT, (void *) 0x100000"),
                &in_driver,
            ),
            with(
                Verdict::Crashed,
                in_frame(&vbo, "volatile char merged[100000000]; merged[0] = 1;"),
                "a very large local array",
            ),
            with(Verdict::Crashed, exits.clone(), "set_up ended the program"),
            with(
                Verdict::GlError,
                changed(&exits, "attribute vec3", "atribute vec3"),
                "the shader does not compile",
            ),
            with(
                Verdict::NeverEnds,
                in_frame(&vbo, "for (;;) {}"),
                "draw_frame did not end in 3 s",
            ),
        ],
    );
}

#[test]
fn an_exception_is_named_with_what_it_says() {
    let folder = Folder::new();
    let vbo = format!("#include <stdexcept>\n{}", folder.start("vbo"));
    let after_a_call = in_frame(&vbo, "glFlush(); throw std::out_of_range(\"no such cube\");");
    let late = in_frame(&vbo, "static int frames; if (++frames > 25) throw 1;");
    folder.write("early.cpp", &after_a_call);
    folder.write("late.cpp", late);
    folder.write("last.cpp", format!("{vbo}void tear_down(void) {{ throw 1; }}"));
    let line = "bench --frames 40 --size 64x48 --cubes 10 --batch 1 --format json \
                --mode early.cpp,late.cpp,last.cpp,vbo";
    let results = cuberace::results::parse(folder.execute(line).expect(1).as_bytes()).unwrap();
    let line = line_of(&after_a_call, "glFlush");
    for (name, reason) in [
        (
            "early.cpp",
            format!("draw_frame threw an exception after glFlush on line {line}\nno such cube"),
        ),
        ("late.cpp", "draw_frame threw an exception\nIt is not a std::exception.".into()),
    ] {
        let path = path(&results, name);
        assert_eq!((path.verdict, path.reason.as_ref()), (Verdict::Crashed, Some(&reason)));
    }
    assert_eq!(["last.cpp", "vbo"].map(|name| cases(&results, name)[0].status()), [Status::Ok; 2]);
}

#[test]
fn a_crash_with_more_objects_or_in_the_rounds_leaves_the_rest() {
    let folder = Folder::new();
    let vbo = folder.start("vbo");
    folder.write("large.c", in_frame(&vbo, "if (scene->object_count > 15) __builtin_trap();"));
    folder
        .write("late.c", in_frame(&vbo, "static int frames; if (++frames > 25) __builtin_trap();"));
    folder.write("tires.c", in_frame(&vbo, "static int frames; if (++frames > 25) return;"));
    let line = "bench --frames 40 --size 64x48 --cubes 10,20,30 --batch 1 --mode vbo,large.c,late.c,tires.c -o me.json";
    folder.execute(line).expect(1);
    let results =
        cuberace::results::parse(&fs::read(folder.0.path().join("me.json")).unwrap()).unwrap();
    let timed =
        |name| cases(&results, name).iter().map(|case| case.timings().is_some()).collect_vec();
    assert_eq!(
        ["vbo", "large.c", "late.c"].map(timed),
        [[true; 3], [true, false, false], [false; 3]]
    );
    assert_eq!(timed("tires.c"), [false; 3]);
    let verdicts = results.own_paths.iter().map(|path| path.verdict).collect_vec();
    assert_eq!(verdicts, [Verdict::Crashed, Verdict::Crashed, Verdict::WrongPicture]);
}

#[test]
fn a_path_that_skips_unchanged_data_has_nothing_to_skip() {
    let folder = Folder::new();
    // The checks repeat a few moments. If timed frames did too, it would crash.
    let sends = "static GLfloat last; static int skipped;
        if (last != scene->translations[0][1])
            make_attribute(TRANSLATION, scene->translations, scene->object_count);
        else if (++skipped > 16) *(volatile int *)0 = 0;
        last = scene->translations[0][1];";
    folder.write("clever.c", in_frame(&folder.start("instanced"), sends));
    let ended = folder.execute("bench --frames 40 --cubes 9 --mode clever.c --motion objects");
    assert!(ended.expect(0).contains("clever.c: passed"), "{}", ended.stdout);
}

#[test]
fn what_cannot_be_compiled_at_all_is_refused_at_once() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("other")).unwrap();
    folder.write("mine.c", folder.start("vbo"));
    folder.write("other/mine.c", "");
    folder.write("huge.c", " ".repeat(200_001));
    for (line, code, words) in [
        ("bench --mode missing.c", 1, "cannot read missing.c"),
        ("bench --mode huge.c", 1, "limit of 200 kB"),
        ("bench --mode mine.c,other/mine.c", 2, "two files are named mine.c"),
        ("bench --mode mine.js", 2, "the page's editor"),
        ("export --mode mine.c -o cube.c", 2, "your own code"),
        ("PATH=/nowhere bench --mode mine.c", 1, "there is no C compiler"),
        ("CC=no-such-cc bench --mode mine.c", 1, "cannot run no-such-cc"),
    ] {
        let ended = folder.execute(line);
        assert!(
            ended.code == Some(code) && ended.stderr.contains(words),
            "{line}: {}",
            ended.stderr
        );
    }
}

#[test]
fn a_lesson_or_a_results_file_never_runs_a_compiler() {
    let folder = Folder::new();
    folder.write("mine.c", folder.start("vbo"));
    folder.write("lesson.md", "# Title\n\n1. `cuberace --mode mine.c`\n   A caption.\n");
    folder.execute("bench --frames 1 --cubes 5 --mode mine.c -o me.json").expect(0);
    let (script, mark) = (folder.0.path().join("cc.sh"), folder.0.path().join("compiled"));
    folder.write("cc.sh", format!("#!/bin/sh\ntouch \"{}\"", mark.display()));
    fs::set_permissions(&script, PermissionsExt::from_mode(0o755)).unwrap();
    let desktop = Desktop::start();
    let run = |line: &str| {
        desktop.command(line).env("CC", &script).current_dir(&folder.0).output().unwrap();
        mark.exists()
    };
    for line in
        ["--lesson lesson.md:1 --frames 5", "lessons lesson.md", "report me.json -o me.html"]
    {
        assert!(!run(line), "{line}");
    }
    assert!(run("trace --mode mine.c"));
}
