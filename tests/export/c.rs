//! The C programs, each compiled by its own first line.

use cuberace::dataset::case::Api;
use image::{DynamicImage, RgbImage, RgbaImage};

use crate::common::desktop::Desktop;
use crate::common::{Ended, SIZE};
use crate::{FRAME, SECONDS, Tolerance, assert_alike, trials};

/// Rounding in the camera moves a few pixels of the outlines.
const TOLERANCE: Tolerance = Tolerance { reach: 0, levels: 4, percent: 1 };

struct Compiler(Desktop);

impl Compiler {
    fn new() -> Self {
        let compiler = Self(Desktop::start());
        compiler.write("shim.c", include_str!("shim.c"));
        let sizes = format!("-DWIDTH={} -DHEIGHT={} -DSECONDS={SECONDS}", SIZE.width, SIZE.height);
        compiler.shell(&format!("cc -shared -fPIC {sizes} shim.c -o shim.so -lepoxy"));
        compiler
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.directory.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.directory.path().join(name)).unwrap()
    }

    /// Runs a line that must succeed with nothing to warn of, on the driver that cuberace gets.
    fn shell(&self, line: &str) -> String {
        let (ours, mut shell) = (self.0.command(""), std::process::Command::new("sh"));
        shell.envs(ours.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let ended =
            Ended::from(shell.args(["-c", line]).current_dir(&self.0.directory).output().unwrap());
        assert_eq!(ended.stderr, "", "{line}");
        ended.expect(0).into()
    }

    /// Compiles a file in the directory by its first line. It must be good C++ too.
    fn compile(&self, source: &str) {
        let line = source.lines().next().unwrap().strip_prefix("// cc ").unwrap();
        self.shell(&format!("c++ -fsyntax-only -pedantic -x c++ {line}"));
        self.shell(&format!("cc {line}"));
    }

    /// Compiles a file in the directory, runs it, and returns its picture.
    fn run(&self, source: &str, program: &str) -> RgbImage {
        self.compile(source);
        let printed = self.shell(&format!("LD_PRELOAD=./shim.so ./{program}"));
        assert!(printed.contains(" ms a frame"), "{printed}");
        let pixels = RgbaImage::from_raw(SIZE.width, SIZE.height, self.read("pixels")).unwrap();
        DynamicImage::from(pixels).flipv().into_rgb8()
    }
}

fn check(api: Api, chosen: &[&str], random_count: usize) {
    let compiler = Compiler::new();
    for trial in trials(api, chosen, random_count) {
        println!("{}", trial.name);
        compiler.write("cube.c", &trial.program);
        assert_alike(
            &trial.name,
            &compiler.run(&trial.program, "cube"),
            &trial.expected,
            TOLERANCE,
        );
    }
}

#[test]
fn the_command_exports_what_render_draws() {
    let compiler = Compiler::new();
    compiler.write("a \\ b?.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\nf 3 2 1\n");
    for flags in ["", "--mesh 'a \\ b?.obj'"] {
        let flags = format!("{flags} --size {SIZE}");
        compiler.0.execute(&format!("export {flags} -o 'my cube.c'")).expect(0);
        let render = format!("render --mode vbo --cubes 1 --frame {FRAME} {flags} --output a.png");
        compiler.0.execute(&render).expect(0);
        let expected = image::load_from_memory(&compiler.read("a.png")).unwrap().into_rgb8();
        let source = String::from_utf8(compiler.read("my cube.c")).unwrap();
        assert_alike(&flags, &compiler.run(&source, "'my cube'"), &expected, TOLERANCE);
    }
}

#[test]
fn a_students_mistake_is_reported() {
    let (compiler, trial) = (Compiler::new(), trials(Api::Core, &["vbo"], 0).remove(0));
    for (right, wrong, message) in [
        (
            "36, GL_UNSIGNED_SHORT",
            "36, GL_SHORT",
            "GL reported GL_INVALID_ENUM (0x500) in set_camera or draw_frame.",
        ),
        ("in vec3 shade;", "in vec3 shade", "The shader does not compile:"),
        ("void main()", "void mian()", "The program does not link:"),
    ] {
        compiler.write("cube.c", &trial.program.replace(right, wrong));
        compiler.compile(&trial.program);
        let printed = compiler.shell("! LD_PRELOAD=./shim.so ./cube 2>&1");
        assert!(printed.starts_with(message), "{printed}");
    }
}

#[test]
fn programs_for_a_compatibility_context_draw_our_pictures() {
    let chosen = [
        "immediate cubes=5 mesh=cube-faces primitive=quads pipeline=fixed style=edges",
        "immediate batch=merged cubes=7 meshes=3 primitive=triangle-fan motion=objects",
        "display-list cubes=9 meshes=2 motion=vertices style=wireframe",
        "client-arrays batch=merged cubes=70 index=u8 layout=packed cull=front",
        "vbo batch=merged cubes=4 index=none style=edges layout=padded position-type=fixed",
        "vbo mesh=quad motion=vertices upload=map cull=none",
        "vbo batch=merged cubes=100 meshes=2 index=u8 primitive=triangle-strip",
        "immediate-emulated cubes=5 meshes=2 primitive=triangle-strip style=edges",
        "display-list-emulated batch=merged cubes=5 primitive=line-loop motion=objects",
        "display-list batch=3 cubes=14 materials=2 change=texture pipeline=fixed motion=streamed",
        "immediate-emulated cubes=7 materials=3 order=mixed motion=streamed",
        "multi-draw batch=4 cubes=15 materials=2 meshes=2 primitive=triangle-strip",
    ];
    check(Api::Compat, &chosen, 4);
}

#[test]
fn programs_for_a_core_context_draw_our_pictures() {
    let chosen = [
        "vao cubes=10 meshes=4 motion=vertices upload=persistent layout=separate mesh=cube-faces",
        "instanced cubes=10 meshes=3 motion=objects upload=orphan front-face=cw",
        "indirect cubes=10 meshes=3 primitive=triangle-fan style=edges",
        "display-list-emulated cubes=5 meshes=2 mesh=cube-faces primitive=quads style=edges",
        "vbo cubes=11 materials=3 change=program order=mixed style=edges",
        "vao batch=3 cubes=11 motion=streamed upload=persistent",
        "vbo batch=4 cubes=11 motion=streamed upload=map materials=2",
        "indirect batch=2 cubes=13 materials=2 change=texture mesh=cube-faces",
    ];
    check(Api::Core, &chosen, 3);
}

#[test]
fn programs_for_opengl_es_draw_our_pictures() {
    let first = [
        "vbo cubes=3 pipeline=fixed position-type=fixed mesh=cube-faces",
        "immediate-emulated cubes=3 pipeline=fixed",
        "display-list-emulated cubes=3 pipeline=fixed batch=merged",
    ];
    check(Api::Es1, &first, 4);
    check(Api::Es2, &["client-arrays cubes=3 primitive=points"], 4);
    check(Api::Es3, &["instanced cubes=3 mesh=tetrahedron"], 4);
}
