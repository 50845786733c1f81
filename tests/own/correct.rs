//! Paths that are right, in the forms that students write them.

use cuberace::dataset::case::{Api, Batching, Value};
use cuberace::hosts::own::{Source, Workspace};
use cuberace::measure::plan::Job;
use cuberace::results::{Results, Start, Status, Verdict};
use itertools::Itertools;

use crate::common::{self, cubes, open};
use crate::{DRAW, FRAME, Folder, cases, changed, in_frame, line_of, path};
use cuberace::draw::Code;
use cuberace::draw::own::{Given, Moment, Shading};

const STARTS: [&str; 6] = ["immediate", "display-list", "client-arrays", "vbo", "vao", "instanced"];

#[track_caller]
fn all_pass(results: &Results, count: usize) {
    assert_eq!(results.own_paths.len(), count);
    for path in &results.own_paths {
        assert_eq!(path.verdict, Verdict::Passed, "{}: {:?}", path.name, path.reason);
    }
}

#[test]
fn each_start_passes_without_a_warning_and_draws_as_its_mode_does() {
    let folder = Folder::new();
    let file = |(nth, start): (usize, &str)| {
        let name = format!("{start}.{}", ["c", "cpp"][nth % 2]);
        folder.write(&name, folder.start(start));
        name
    };
    let files = STARTS.into_iter().enumerate().map(file).collect_vec();
    let modes = [STARTS.join(","), files.join(",")].join(",");
    let ended = folder.execute(&format!("bench --frames 1 --cubes 50 --mode {modes} -o all.json"));
    assert!(ended.expect(0).contains("vbo.cpp: passed"));
    assert_eq!(ended.stderr, "");
    let saved = std::fs::read(folder.0.path().join("all.json")).unwrap();
    let results = cuberace::results::parse(&saved).unwrap();
    all_pass(&results, 6);
    for (start, file) in STARTS.iter().zip(&files) {
        let (ours, [theirs]) = (cases(&results, start)[0], &cases(&results, file)[..]) else {
            panic!("{file} should have one case");
        };
        let [our_frame, their_frame] = [ours, theirs].map(|case| case.per_frame.unwrap());
        assert_eq!(theirs.case.batch, ours.case.batch, "{file}");
        assert_eq!(their_frame.draw_calls, our_frame.draw_calls, "{file}");
        assert_eq!(their_frame.triangles, 600, "{file}");
        assert_eq!(
            theirs.timings().unwrap().rounds[0].round,
            ours.timings().unwrap().rounds[0].round
        );
        assert_eq!(path(&results, file).source, folder.start(start));
    }
    // 12 for each translation; 24 for each vertex sent; 4 for each index; 64 for a camera.
    let bytes = files.iter().map(|file| cases(&results, file)[0].per_frame.unwrap().bytes_sent);
    let each = [12 + 36 * 24, 12, 12 + 8 * 24 + 36 * 4, 12];
    assert_eq!(bytes.collect_vec(), [&each.map(|it| 50 * it)[..], &[600 + 64, 64]].concat());
}

#[test]
fn textbook_code_passes() {
    let folder = Folder::new();
    let textbook = r#"
        #include <stdio.h>
        #include <GL/gl.h>
        #include "corner.h"
        static GLuint list;
        void set_up(const Scene *s) {
            puts("this must not spoil the results");
            list = glGenLists(1);
            glNewList(list, GL_COMPILE);
            glBegin(GL_QUADS);
            for (int i = 0; i < s->index_count; i += 6) {
                int quad[] = {0, 1, 2, 5};
                for (int k = 0; k < 4; k++) corner(s, s->indices[i + quad[k]]);
            }
            glEnd();
            glEndList();
            glUseProgram(0);
        }
        void draw_frame(const Scene *s) {
            for (int i = 0; i < s->object_count; i++) {
                glPushMatrix();
                glTranslatef(s->translations[i][0], s->translations[i][1], s->translations[i][2]);
                glCallList(list);
                glPopMatrix();
            }
        }"#;
    let corner = "static void corner(const Scene *s, int v) {
        glColor3d(s->colors[v][0], s->colors[v][1], s->colors[v][2]);
        glVertex3f(s->positions[v][0], s->positions[v][1], s->positions[v][2]);
    }";
    folder.write("corner.h", corner);
    folder.write("plain.c", textbook);
    let windows = format!("\u{feff}// é\n{textbook}").replace('\n', "\r\n");
    folder.write("with bom.C", &windows);
    folder.write("wide.c", Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)));
    folder.write("latin.c", [b"// \xe9\n", textbook.as_bytes()].concat());
    let results = folder.bench("--cubes 3000 --mode 'plain.c,./with bom.C,wide.c,latin.c'", 0);
    all_pass(&results, 4);
    assert_eq!(path(&results, "wide.c").source, path(&results, "with bom.C").source);
}

#[test]
fn older_and_newer_ways_to_write_it_pass() {
    let folder = Folder::new();
    let [vbo, list, vao] = ["vbo", "display-list", "vao"].map(|start| folder.start(start));
    let arb = ["GenBuffers", "BindBuffer", "BufferData", "ARRAY_BUFFER", "STATIC_DRAW"]
        .iter()
        .fold(vbo.clone(), |source, name| {
            source.replace(name, &format!("{name}{}ARB", if name.contains('_') { "_" } else { "" }))
        });
    let block = changed(
        &vao,
        "\"attribute vec3 position, color;",
        "\"#version 140\\nin vec3 position, color;",
    );
    let block = changed(&block, "uniform mat4 camera;", "uniform Camera { mat4 camera; };");
    let block = changed(
        &block,
        "glUniformMatrix4fv(camera_location, 1, GL_FALSE, scene->camera);",
        "static GLuint buffer; if (!buffer) glGenBuffers(1, &buffer);
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
        glBufferData(GL_UNIFORM_BUFFER, 64, scene->camera, GL_STREAM_DRAW);",
    );
    let global = "#include <map>\n#include <memory>\nstatic std::map<int, int> seen{{1, 2}};
        static struct Last { ~Last() { glFinish(); } } last;\n";
    let sources = [
        ("arb.c", arb),
        ("own-number.c", changed(&list, "glGenLists(1)", "1")),
        ("lists.c", changed(&list, "glCallList(list)", "glCallLists(1, GL_UNSIGNED_INT, &list)")),
        (
            "pushed.c",
            in_frame(
                &vbo,
                "glPushAttrib(GL_ALL_ATTRIB_BITS); glDisable(GL_DEPTH_TEST); glPopAttrib();",
            ),
        ),
        (
            "storage.c",
            changed(
                &vbo,
                "glBufferData(target, bytes, data, GL_STATIC_DRAW)",
                "glBufferStorage(target, bytes, data, 0)",
            ),
        ),
        ("block.c", block),
        ("glut.c", format!("#include <GL/glut.h>\n#include <GL/glu.h>\n{vbo}")),
        ("global.cpp", changed(&vbo, "/* Makes a buffer", &format!("{global}/*"))),
    ];
    sources.iter().for_each(|(name, source)| folder.write(name, source));
    let modes = sources.iter().map(|(name, _)| name).join(",");
    all_pass(&folder.bench(&format!("--cubes 30 --mode {modes},display-list"), 0), sources.len());
}

#[test]
fn a_path_that_merges_follows_the_batch_and_the_motion() {
    let folder = Folder::new();
    let merging = r#"
        #include <algorithm>
        #include <vector>
        static std::vector<GLfloat> vertices;
        void set_up(const Scene *) {
            GLuint buffer;
            glGenBuffers(1, &buffer);
            glBindBuffer(GL_ARRAY_BUFFER, buffer);
            glInterleavedArrays(GL_C3F_V3F, 0, nullptr);
        }
        void draw_frame(const Scene *s) {
            vertices.clear();
            for (int object = 0; object < s->object_count; object++)
                for (int i = 0; i < s->index_count; i++) {
                    GLuint v = s->indices[i];
                    vertices.insert(vertices.end(), s->colors[v], s->colors[v] + 3);
                    for (int k = 0; k < 3; k++) vertices.push_back(s->positions[v][k] + s->translations[object][k]);
                }
            glBufferData(GL_ARRAY_BUFFER, 4 * vertices.size(), vertices.data(), GL_STREAM_DRAW);
            for (int first = 0; first < s->object_count; first += s->batch)
                glDrawArrays(GL_TRIANGLES, first * s->index_count, std::min(s->batch, s->object_count - first) * s->index_count);
        }"#;
    folder.write("merging.cpp", merging);
    folder.write("vbo.c", folder.start("vbo"));
    let flags = "--cubes 30 --batch 1,7,merged --motion objects,vertices";
    let results = folder.bench(&format!("--mode merging.cpp {flags}"), 0);
    all_pass(&results, 1);
    let frames = results.results.iter().map(|result| result.per_frame.unwrap());
    assert_eq!(frames.clone().map(|frame| frame.draw_calls).collect_vec(), [30, 30, 5, 5, 1, 1]);
    assert!(frames.into_iter().all(|frame| frame.bytes_sent == 30 * 36 * 24));

    let results = folder.bench("--mode vbo.c --cubes 30 --batch 1,merged", 0);
    let ends = results.results.iter().map(|result| (result.case.batch, result.status()));
    assert_eq!(
        ends.collect_vec(),
        [(Batching::PerObject, Status::Ok), (Batching::Merged, Status::Unsupported)]
    );
    assert_eq!(results.own_paths[0].verdict, Verdict::Passed);

    // Its picture is right, but it does not do what any case asks.
    let path = &folder.bench("--mode vbo.c --cubes 30 --batch 10,merged", 1).own_paths[0];
    assert_eq!(path.verdict, Verdict::NotChecked);
    assert!(path.reason.as_ref().unwrap().starts_with("it makes 30 draws"), "{path:?}");
}

#[test]
fn state_that_a_path_leaves_reaches_no_other_case() {
    let folder = Folder::new();
    let mess = format!(
        "{DRAW}\n    }} {{
        glEnable(GL_BLEND); glEnable(GL_STENCIL_TEST); glEnable(GL_POLYGON_OFFSET_FILL);
        glEnable(GL_CULL_FACE); glDepthFunc(GL_LEQUAL); glEnable(GL_PRIMITIVE_RESTART);
        glPrimitiveRestartIndex(99); glEnableVertexAttribArray(9); glVertexAttribDivisor(9, 1);
        glVertexAttribDivisor(6, 3); glVertexAttribPointer(9, 1, GL_FLOAT, 0, 0, 0);"
    );
    let own_shader = changed(
        &folder.start("vao"),
        "    glGenVertexArrays(1, &vertex_array);\n    glBindVertexArray(vertex_array);",
        "",
    );
    let own_shader = changed(&own_shader, "    glBindVertexArray(vertex_array);\n", "");
    folder.write("untidy.c", changed(&own_shader, DRAW, &mess));
    let harm = "glDepthFunc(GL_NEVER); glCullFace(GL_FRONT_AND_BACK); glEnable(GL_CULL_FACE);
        glEnable(GL_RASTERIZER_DISCARD); glPolygonMode(GL_FRONT_AND_BACK, GL_POINT); glUseProgram(0);
        glVertexAttribDivisor(0, 1); glEnable(GL_PRIMITIVE_RESTART); glPrimitiveRestartIndex(2);";
    folder.write("harmful.c", changed(&folder.start("vao"), FRAME, &format!("{FRAME}{harm}")));
    for (api, ours) in
        [("compat", "immediate,client-arrays,vbo,instanced"), ("core", "vbo,instanced")]
    {
        let flags =
            format!("--cubes 20,30 --api {api} --mode untidy.c,harmful.c,{ours} --pipeline shader");
        let results = folder.bench(&flags, 1);
        for result in &results.results {
            let is_harmful = result.case.mode.0 == "harmful.c";
            assert_eq!(
                result.status(),
                if is_harmful { Status::WrongPicture } else { Status::Ok },
                "{result:?}"
            );
        }
    }
}

#[test]
fn pointers_from_set_up_outlast_the_other_cases() {
    let folder = Folder::new();
    folder.write("arrays.c", folder.start("client-arrays"));
    all_pass(&folder.bench("--cubes 9,20 --mode arrays.c,vbo,client-arrays", 0), 1);
}

#[test]
fn a_path_runs_on_old_and_on_es_contexts_or_says_what_they_lack() {
    let folder = Folder::new();
    STARTS.iter().for_each(|start| folder.write(&format!("{start}.c"), folder.start(start)));
    let old =
        "MESA_GL_VERSION_OVERRIDE=2.1 bench --frames 1 --cubes 9 --mode vbo.c,vao.c,instanced.c";
    assert_eq!(folder.execute(old).expect(0).matches(".c: passed").count(), 3);

    let slots = folder
        .start("vbo")
        .replace(
            "glVertexPointer(3, GL_FLOAT,",
            "glVertexAttribPointer(POSITION_SLOT, 3, GL_FLOAT, 0,",
        )
        .replace("glColorPointer(3, GL_FLOAT,", "glVertexAttribPointer(COLOR_SLOT, 3, GL_FLOAT, 0,")
        .replace("glEnableClientState(GL_VERTEX_ARRAY)", "glEnableVertexAttribArray(POSITION_SLOT)")
        .replace("glEnableClientState(GL_COLOR_ARRAY)", "glEnableVertexAttribArray(COLOR_SLOT)");
    folder.write("slots.c", slots);
    for api in ["core", "es2", "es3"] {
        let modes = "slots.c,vao.c,instanced.c,immediate.c";
        let results = folder.bench(&format!("--cubes 9 --api {api} --mode {modes}"), 0);
        // ES 2.0 has no instancing.
        for name in ["slots.c", "vao.c"].into_iter().chain((api != "es2").then_some("instanced.c"))
        {
            assert_eq!(path(&results, name).reason, None, "{api}");
        }
        let (lacking, line) =
            (path(&results, "immediate.c"), line_of(&folder.start("immediate"), "glBegin"));
        assert_eq!(lacking.verdict, Verdict::NotChecked);
        assert!(lacking.reason.as_ref().unwrap().starts_with(&format!("line {line}: glBegin: ")));
    }
}

#[test]
fn trace_counts_each_line_and_render_draws_what_vbo_does() {
    let folder = Folder::new();
    folder.write("mine.c", folder.start("vbo"));
    let traced = folder.execute("trace --mode mine.c --cubes 40");
    let draw = traced.expect(0).lines().find(|line| line.contains("glDrawElements")).unwrap();
    assert!(
        draw.ends_with("// 40x")
            && traced.stdout.contains("40 draws, 1,440 vertices, 480 triangles")
    );
    let [theirs, ours] = ["mine.c", "vbo"].map(|mode| {
        folder
            .execute(&format!("render --mode {mode} --cubes 40 --frame 9 -o {mode}.png"))
            .expect(0);
        std::fs::read(folder.0.path().join(format!("{mode}.png"))).unwrap()
    });
    assert!(theirs == ours);
}

#[test]
fn new_never_replaces_a_students_work() {
    let folder = Folder::new();
    folder.write("mine.c", "// my work");
    let ended = folder.execute("new mine.c --from vbo");
    assert!(ended.code == Some(1) && ended.stderr.contains("--force"), "{}", ended.stderr);
    assert_eq!(std::fs::read(folder.0.path().join("mine.c")).unwrap(), b"// my work");
}

/// The frames of a streaming case each get a fence, which takes time on some drivers.
#[test]
fn a_path_counts_as_streaming_only_if_its_mode_does() {
    let (folder, mut bench) = (Folder::new(), common::open(Api::Compat));
    folder.write("activity", "");
    let workspace = Workspace::around(&folder.0.path().join("activity")).unwrap();
    let streams = |start| {
        let mode =
            workspace.build(&Source::of_text("mine.c", &Start::source(Some(start)))).unwrap().mode;
        let mut prepared = bench.prepare(&Job::new(mode, &common::cubes(3))).unwrap();
        prepared.set_up().unwrap();
        prepared.streams()
    };
    let streaming = Start::choices().into_iter().map(streams).collect_vec();
    assert_eq!(streaming, [true, false, true, false, false, false]);
}

#[test]
fn a_path_reads_nothing_that_it_was_only_lent() {
    let folder = Folder::new();
    let file = tempfile::NamedTempFile::new_in(&folder.0).unwrap();
    let source = "#include <cuberace.h>
        void set_up(const Scene *scene) {}
        void draw_frame(const Scene *scene) { if (scene->translations[0][0] == 99) glBegin(GL_POINTS); }";
    let mode = Workspace::around(file.path())
        .unwrap()
        .build(&Source::of_text("lent.c", source))
        .unwrap()
        .mode;
    let Code::Own(code) = mode.code else { unreachable!() };
    let mut bench = open(Api::Compat);
    let scene = &bench.prepare(&Job::new(mode, &cubes(1))).unwrap().scene;
    let (device, mut moments) = (&bench.renderer.device, [(); 2].map(|()| Moment::of(scene)));
    let mut path = code.load(device, scene, None).unwrap();
    path.enter(device, &Given::of(scene, &moments, Shading::default()));
    moments[0].translations[0][0] = 99.0;
    path.draw_frame();
    assert_eq!(path.leave(device), Ok(()));
    path.unload(device);
}
