//! Runs the user's compiler.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::functions::FUNCTIONS;
use super::{Source, header};
use crate::results::Language;

/// The headers that tutorials include. Each stands for ours, so that no real one is needed.
const USUAL_HEADERS: [&str; 19] = [
    "GL/gl.h",
    "GL/glext.h",
    "GL/glew.h",
    "glad/glad.h",
    "glad/gl.h",
    "epoxy/gl.h",
    "GLFW/glfw3.h",
    "OpenGL/gl.h",
    "OpenGL/gl3.h",
    "OpenGL/glext.h",
    "OpenGL/glu.h",
    "GL/glu.h",
    "GL/glut.h",
    "GL/freeglut.h",
    "GLUT/glut.h",
    "GL/glcorearb.h",
    "GL/gl3w.h",
    "GLES2/gl2.h",
    "GLES3/gl3.h",
];
/// The most lines of a compiler's that are kept. One slip in C++ can give thousands.
const MOST_LINES: usize = 40;

/// With any other name visible, the system may keep a C++ library in memory for good.
const EXPORTS: &str =
    "{ global: set_up*; draw_frame*; tear_down*; cuberace_get_link*; cuberace_call*; local: *; };";
/// The functions that allocate and free, in C and then in C++. The header has a wrapper for each.
const WATCH_HEAP: &str = "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=_Znwm,\
    --wrap=_Znam,--wrap=_ZdlPv,--wrap=_ZdlPvm,--wrap=_ZdaPv,--wrap=_ZdaPvm";

const HOW_TO_INSTALL: &str = if cfg!(windows) {
    "Install gcc from MSYS2 or w64devkit, or Visual Studio with its C++ tools"
} else if cfg!(target_os = "macos") {
    "Install one with `xcode-select --install`"
} else {
    "Install one, as with `sudo apt install g++`"
};

/// The two libraries that a file becomes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Build {
    /// Optimised, and its calls go straight to the driver.
    Timed,
    /// Every call is reported, with its line.
    Watched,
}

impl Build {
    pub fn file_name(self) -> String {
        let stem = if self == Self::Timed { "timed" } else { "watched" };
        format!("{stem}.{}", env::consts::DLL_EXTENSION)
    }
}

pub enum Outcome {
    Libraries {
        warnings: String,
    },
    /// The first error, and then all that the compiler said.
    Errors(String),
}

/// Makes both libraries in `folder`, unless they are there.
pub fn compile(source: &Source, folder: &Path) -> Result<Outcome> {
    let builds = [Build::Timed, Build::Watched];
    if builds.iter().all(|build| folder.join(build.file_name()).exists()) {
        return Ok(Outcome::Libraries { warnings: String::new() });
    }
    write_files(source, folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    let (has_built, said) = run(source, folder, &builds)?;
    let name = source.name();
    // Microsoft's compiler starts with the file's name.
    let lines = || said.lines().filter(|line| *line != name);
    if has_built {
        return Ok(Outcome::Libraries { warnings: lines().take(MOST_LINES).join("\n") });
    }
    if !said.contains(&format!("{name}:")) {
        check_compiler(source, &folder.join("empty"))?;
    }
    let note = not_offered(&source.text, &said);
    let parts = [first_error(&said)].into_iter().chain(lines().take(MOST_LINES));
    Ok(Outcome::Errors(parts.chain(note.as_deref()).join("\n")))
}

/// Whether all the builds were made, and what the compiler said of the first that was not.
fn run(source: &Source, folder: &Path, builds: &[Build]) -> Result<(bool, String)> {
    let running: Vec<_> = builds.iter().map(|&build| start(source, folder, build)).try_collect()?;
    let ended: Vec<_> = running.into_iter().map(Child::wait_with_output).try_collect()?;
    let failed = ended.iter().find(|output| !output.status.success());
    let output = failed.unwrap_or(&ended[0]);
    let said = String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned();
    let said = said.replace(&*folder.join("").to_string_lossy(), "");
    let name = source.name();
    Ok((failed.is_none(), source.without_folders(&said).replace(&format!("./{name}"), &name)))
}

/// Fails if the compiler cannot build even an empty file, as on a Mac without its command line tools.
fn check_compiler(source: &Source, folder: &Path) -> Result<()> {
    let empty = Source::of_text(&source.file_name, "");
    write_files(&empty, folder)?;
    let (has_built, said) = run(&empty, folder, &[Build::Timed])?;
    ensure!(
        has_built,
        "the compiler cannot build even an empty file, so your code is not the cause. It says: {}. \
         {HOW_TO_INSTALL}",
        first_error(&said)
    );
    Ok(())
}

fn first_error(said: &str) -> &str {
    let is_error = |line: &&str| line.contains("error") || line.contains("undefined");
    said.lines().find(is_error).or(said.lines().next()).unwrap_or("the compiler failed")
}

fn write_files(source: &Source, folder: &Path) -> io::Result<()> {
    for name in USUAL_HEADERS {
        let file = folder.join("include").join(name);
        fs::create_dir_all(file.with_file_name(""))?;
        fs::write(file, "#include <cuberace.h>\n")?;
    }
    fs::write(folder.join("include/cuberace.h"), header())?;
    fs::write(folder.join("include/exports.map"), EXPORTS)?;
    fs::write(folder.join(source.name()), &source.text)
}

/// Says so if the compiler names a function of GL or its toolkits that the source calls and we do not have.
fn not_offered(source: &str, said: &str) -> Option<String> {
    let words = source.split(|letter: char| !letter.is_alphanumeric());
    let is_gl = |word: &&str| {
        let prefix = word.split_once(char::is_uppercase).map(|(prefix, _)| prefix);
        matches!(prefix, Some("gl" | "glu" | "glut" | "glfw" | "glew" | "glad"))
    };
    let is_missing =
        |word: &&str| said.contains(word) && FUNCTIONS.iter().all(|it| it.name != *word);
    let names = words.filter(is_gl).filter(is_missing).unique().join(", ");
    (!names.is_empty()).then(|| {
        format!(
            "cuberace does not have {names}. It makes the window, clears the picture and sets the \
             camera itself, and gives you the calls for vertex data."
        )
    })
}

/// Starts the compiler that `CC` or `CXX` names, or else the first of the usual ones that exists.
fn start(source: &Source, folder: &Path, build: Build) -> Result<Child> {
    let language = source.language()?;
    let (variable, usual, kind) = match language {
        Language::Cpp => ("CXX", ["c++", "g++", "clang++"], "C++"),
        _ => ("CC", ["cc", "gcc", "clang"], "C"),
    };
    let spawn = |mut command: Command| {
        let is_microsofts = Path::new(command.get_program()).file_stem() == Some("cl".as_ref());
        let add_arguments = if is_microsofts { microsoft_arguments } else { gcc_arguments };
        add_arguments(&mut command, source, language, build);
        command.current_dir(folder).stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
    };
    if let Some(named) = env::var(variable).ok().filter(|named| !named.trim().is_empty()) {
        return spawn(command_of(&named)?)
            .with_context(|| format!("cannot run {named}, which {variable} names"));
    }
    let commands = usual.into_iter().map(Command::new);
    #[cfg(windows)]
    let commands = commands.chain(
        std::iter::once_with(|| find_msvc_tools::find(env::consts::ARCH, "cl.exe")).flatten(),
    );
    for command in commands {
        match spawn(command) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            started => return started.context("cannot run the compiler"),
        }
    }
    bail!("there is no {kind} compiler here. {HOW_TO_INSTALL}, or name yours in {variable}")
}

/// A program's path, or a program with arguments, such as `zig cc`.
fn command_of(text: &str) -> io::Result<Command> {
    let is_path = Path::new(text).is_file();
    let mut words =
        if is_path { vec![text] } else { text.split_whitespace().collect() }.into_iter();
    let program = Path::new(words.next().unwrap_or_default());
    // The compiler runs in another folder.
    let has_folder = program.components().count() > 1;
    let mut command =
        Command::new(if has_folder { std::path::absolute(program)? } else { program.into() });
    command.args(words);
    Ok(command)
}

fn gcc_arguments(command: &mut Command, source: &Source, language: Language, build: Build) {
    command.args(["-shared", "-Iinclude", "-include", "cuberace.h", "-I"]).arg(source.folder());
    command.args(match build {
        Build::Timed => ["-O2", "-Wall"],
        Build::Watched => ["-O0", "-DCUBERACE_WATCH_ALL"],
    });
    command.args(match language {
        Language::Cpp => ["-std=gnu++17", "-xc++"],
        _ => ["-Werror=implicit-function-declaration", "-xc"],
    });
    command.arg(format!("./{}", source.name())).arg("-o").arg(build.file_name());
    command.args(match env::consts::OS {
        // Windows would not find the compiler's own libraries.
        "windows" => &["-static"][..],
        "macos" => &["-fvisibility=hidden"],
        _ => &[
            "-fvisibility=hidden",
            "-fPIC",
            "-Wl,--no-undefined,--version-script=include/exports.map",
            "-lm",
        ],
    });
    if build == Build::Watched && cfg!(all(target_os = "linux", target_pointer_width = "64")) {
        command.args(["-DCUBERACE_WATCH_HEAP", WATCH_HEAP]);
    }
}

fn microsoft_arguments(command: &mut Command, source: &Source, language: Language, build: Build) {
    command
        .args(["/nologo", "/LD", "/utf-8", "/Iinclude", "/FIcuberace.h", "/I"])
        .arg(source.folder());
    command.args(match build {
        Build::Timed => ["/O2", "/W3", "/Fotimed.obj"],
        Build::Watched => ["/Od", "/DCUBERACE_WATCH_ALL", "/Fowatched.obj"],
    });
    command.args(match language {
        Language::Cpp => ["/std:c++17", "/EHs", "/TP"],
        _ => ["/std:c11", "/we4013", "/TC"],
    });
    command.arg(format!("./{}", source.name())).arg(format!("/Fe{}", build.file_name()));
}
