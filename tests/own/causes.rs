//! The usual mistakes: each is named with its cause, on the line that made it.

use itertools::Itertools;

use crate::{DRAW, FRAME, Folder, changed, line_of, path};

/// A starting point, a piece of it, what takes its place, and what the cause must say. The mistake
/// is on the first line that has the last text, or on that of the new piece if that is empty.
type Mistake = (&'static str, &'static str, &'static str, &'static str, &'static str);

#[track_caller]
fn expect(flags: &str, mistakes: &[Mistake]) {
    let folder = Folder::new();
    let sources =
        mistakes.iter().map(|(start, old, new, ..)| changed(&folder.start(start), old, new));
    let (sources, names) = (sources.collect_vec(), (0..mistakes.len()).map(|it| format!("{it}.c")));
    names.clone().zip(&sources).for_each(|(name, source)| folder.write(&name, source));
    let results = folder.bench(&format!("{flags} --mode {}", names.clone().join(",")), 1);
    let mut wrong = Vec::new();
    for ((name, source), &(_, _, new, words, on_line)) in names.zip(&sources).zip(mistakes) {
        let reason = path(&results, &name).reason.as_deref().unwrap_or("passed");
        let line = line_of(source, if on_line.is_empty() { new } else { on_line });
        let cause = reason.lines().next().unwrap();
        if !cause.starts_with(&format!("line {line}: ")) || !cause.contains(words) {
            wrong.push(format!("{new}\n  wanted line {line}: {words}\n  {reason}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const POSITIONS: &str = "glVertexPointer(3, GL_FLOAT, 0, 0)";
const COLORS: &str = "glColorPointer(3, GL_FLOAT, 0, 0)";
const MOVE: &str = "glUniform3fv(scene->translation_location, 1, scene->translations[i]);";

#[test]
#[rustfmt::skip]
fn arrays_that_are_read_wrongly() {
    expect("--cubes 100", &[
        ("vbo", POSITIONS, "glVertexPointer(3, GL_FLOAT, 6, 0)", "the stride is 6 bytes, but one position needs 12", ""),
        ("vbo", POSITIONS, "glVertexPointer(3, GL_FLOAT, 24, 0)", "stride", ""),
        ("vbo", POSITIONS, "glVertexPointer(2, GL_FLOAT, 0, 0)", "size", ""),
        ("vbo", POSITIONS, "glVertexPointer(3, GL_INT, 0, 0)", "GL_INT", ""),
        ("vbo", POSITIONS, "glVertexPointer(3, GL_FLOAT, 0, scene->positions)", "an address", ""),
        ("vbo", COLORS, "glColorPointer(3, GL_FLOAT, 0, (void *) 3)", "offset", ""),
        ("vbo", COLORS, "glColorPointer(3, GL_UNSIGNED_BYTE, 0, 0)", "GL_UNSIGNED_BYTE", ""),
        ("vbo", "scene->colors, bytes", "scene->positions, bytes", "gets the colour", "glBufferData"),
        ("vbo", "glEnableClientState(GL_COLOR_ARRAY);", "", "no call enables its array", COLORS),
        ("vbo", "scene->vertex_count * 3 * sizeof(GLfloat)", "sizeof scene->positions", "the buffer gets 8 bytes", "glBufferData"),
        ("vbo", "scene->index_count * sizeof(GLuint)", "scene->index_count", "144 bytes of indices", "glDrawElements"),
        ("client-arrays", "0, scene->colors", "0, NULL", "no buffer is bound", ""),
        ("instanced", "glVertexAttribDivisor(TRANSLATION, 1);", "", "divisor", "glVertexAttribPointer"),
        ("instanced", "Divisor(TRANSLATION, 1)", "Divisor(TRANSLATION, 2)", "divisor", ""),
        ("instanced", "Divisor(TRANSLATION, 1)", "Divisor(TRANSLATION, 1); glVertexAttribDivisor(COLOR, 1)", "divisor", ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn draws_that_ask_for_the_wrong_triangles() {
    expect("--cubes 100", &[
        ("vbo", DRAW, "30, GL_UNSIGNED_INT, 0);", "10 of", ""),
        ("vbo", DRAW, "36, GL_UNSIGNED_SHORT, 0);", "GL_UNSIGNED_SHORT", ""),
        ("vbo", DRAW, "36, GL_UNSIGNED_INT, scene->indices);", "an address", ""),
        ("vbo", "GL_TRIANGLES", "GL_TRIANGLE_STRIP", "GL_TRIANGLE_STRIP", ""),
        ("vbo", "GL_TRIANGLES", "GL_LINES", "draws lines", ""),
        ("vbo", "int i = 0", "int i = 1", "object", "glDrawElements"),
        ("instanced", "scene->object_count);\n}", "1);\n}", "object", "glDrawElementsInstanced"),
    ]);
}

#[test]
#[rustfmt::skip]
fn uniforms_matrices_and_state_that_are_wrong() {
    expect("--cubes 100", &[
        ("vao", "\"camera\");", "\"Camera\");", "no uniform \"Camera\"", ""),
        ("vao", "\"translation\");", "\"offset\");", "no uniform \"offset\"", ""),
        ("vao", "GL_FALSE, scene->camera", "GL_TRUE, scene->camera", "transposed", ""),
        ("vao", "    glUniformMatrix4fv", "static int n; if (!n++) glUniformMatrix4fv", "an earlier frame", ""),
        ("vao", "glUseProgram(program);", "", "not in use", "glUniform3fv"),
        ("vbo", MOVE, "glTranslatef(1, 2, 3);", "glUseProgram(0)", ""),
        ("vbo", MOVE, "glUseProgram(0); glTranslatef(scene->translations[i][0], scene->translations[i][1], scene->translations[i][2]);", "glPushMatrix", ""),
        ("vbo", MOVE, "glUseProgram(0); glLoadIdentity();", "the camera's view", ""),
        ("vbo", FRAME, "void draw_frame(const Scene *scene) { glDisable(GL_DEPTH_TEST);", "glDisable(GL_DEPTH_TEST)", ""),
        ("vbo", FRAME, "void draw_frame(const Scene *scene) { glEnable(GL_CULL_FACE); glFrontFace(GL_CW);", "glFrontFace(GL_CW)", ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn data_of_an_earlier_frame() {
    const SEND: &str = "glBindBuffer(GL_ARRAY_BUFFER, moving);";
    let folder = Folder::new();
    let start = changed(&folder.start("instanced"), "static GLuint program;", "static GLuint program, moving, frames;");
    let start = changed(&start, "    /* The next", "glGetIntegerv(GL_ARRAY_BUFFER_BINDING, (GLint *) &moving); /*");
    let send = format!("{{ {SEND} glBufferSubData(GL_ARRAY_BUFFER, 0, 12 * scene->object_count, scene->translations); }}");
    let sources = [
        ("right.c", changed(&start, FRAME, &format!("{FRAME}{send}"))),
        ("late.c", changed(&start, "scene->object_count);\n}", &format!("scene->object_count); {send} }}"))),
        ("half.c", changed(&start, FRAME, &format!("{FRAME} if (frames++ % 2) {send}"))),
        ("never.c", start),
    ];
    sources.iter().for_each(|(name, source)| folder.write(name, source));
    let results = folder.bench("--cubes 50 --motion objects --mode right.c,late.c,half.c,never.c", 1);
    assert_eq!(path(&results, "right.c").reason, None);
    for name in ["late.c", "half.c", "never.c"] {
        let reason = path(&results, name).reason.as_deref().unwrap();
        assert!(reason.starts_with("line ") && reason.contains("earlier frame"), "{name}: {reason}");
    }
}

#[test]
fn indices_that_wrap_or_are_not_moved_on() {
    let folder = Folder::new();
    let merged = "#include <cuberace.h>
        static GLfloat positions[80000][3], colors[80000][3];
        static GLuint indices[360000];
        void set_up(const Scene *s) {
            for (int object = 0; object < s->object_count; object++) {
                for (int i = 0; i < 24; i++) {
                    positions[8 * object + i / 3][i % 3] = s->positions[i / 3][i % 3] + s->translations[object][i % 3];
                    colors[8 * object + i / 3][i % 3] = s->colors[i / 3][i % 3];
                }
                for (int i = 0; i < 36; i++) indices[36 * object + i] = s->indices[i] + 8 * object;
            }
            glEnableClientState(GL_VERTEX_ARRAY); glVertexPointer(3, GL_FLOAT, 0, positions);
            glEnableClientState(GL_COLOR_ARRAY); glColorPointer(3, GL_FLOAT, 0, colors);
        }
        void draw_frame(const Scene *s) { glDrawElements(GL_TRIANGLES, 36 * s->object_count, GL_UNSIGNED_INT, indices); }";
    folder.write("right.c", merged);
    folder.write("same.c", changed(merged, " + 8 * object;", ";"));
    folder.write("wraps.c", changed(&changed(merged, "GLuint", "GLushort"), "_INT", "_SHORT"));
    let results = folder.bench("--cubes 9000 --mode right.c,same.c,wraps.c", 1);
    assert_eq!(path(&results, "right.c").reason, None);
    for (name, words) in [("same.c", "indices moved on"), ("wraps.c", "The indices wrap round")] {
        let reason = path(&results, name).reason.as_deref().unwrap();
        assert!(reason.starts_with("line 15: ") && reason.contains(words), "{name}: {reason}");
    }
}
