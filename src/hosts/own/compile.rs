//! Runs the user's compiler.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::functions::FUNCTIONS;
use super::header;
use crate::results::Language;

/// The headers that tutorials include. Each stands for ours, so that no real one is needed.
const USUAL_HEADERS: [&str; 9] = [
    "GL/gl.h",
    "GL/glext.h",
    "GL/glew.h",
    "glad/glad.h",
    "glad/gl.h",
    "epoxy/gl.h",
    "GLFW/glfw3.h",
    "OpenGL/gl.h",
    "OpenGL/gl3.h",
];
/// The most lines of a compiler's that are kept. One slip in C++ can give thousands.
const MOST_LINES: usize = 40;

const HOW_TO_INSTALL: &str = if cfg!(windows) {
    "Install gcc from MSYS2 or w64devkit, or Visual Studio with its C++ tools"
} else if cfg!(target_os = "macos") {
    "Install one with `xcode-select --install`"
} else {
    "Install one, as with `sudo apt install g++`"
};

pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub language: Language,
    /// Where its own headers are.
    pub includes: &'a Path,
}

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
    let running = builds.map(|build| start(source, folder, build));
    let ended = running.map(|child| anyhow::Ok(child?.wait_with_output()?));
    let ended: Vec<_> = ended.into_iter().try_collect()?;
    let failed = ended.iter().find(|output| !output.status.success());
    let output = failed.unwrap_or(&ended[0]);
    let said = String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned();
    // The results carry this text, and a folder's name may be its owner's.
    let folders = [folder.join(""), source.includes.join(""), env::temp_dir().join("")];
    let folders = folders.iter().filter(|it| it.parent().is_some()).map(|it| it.to_string_lossy());
    let said = folders.fold(said, |said, folder| said.replace(&*folder, ""));
    let said = said.replace(&format!("./{}", source.name), source.name);
    // Microsoft's compiler starts with the file's name.
    let lines = || said.lines().filter(|line| *line != source.name);
    if failed.is_none() {
        return Ok(Outcome::Libraries { warnings: lines().take(MOST_LINES).join("\n") });
    }
    let is_error = |line: &&str| line.contains("error") || line.contains("undefined");
    let first = lines().find(is_error).unwrap_or("the compiler failed");
    let note = not_offered(source.text, &said);
    let mut parts = [first].into_iter().chain(lines().take(MOST_LINES)).chain(note.as_deref());
    Ok(Outcome::Errors(parts.join("\n")))
}

fn write_files(source: &Source, folder: &Path) -> io::Result<()> {
    for name in USUAL_HEADERS {
        let file = folder.join("include").join(name);
        fs::create_dir_all(file.with_file_name(""))?;
        fs::write(file, "#include <cuberace.h>\n")?;
    }
    fs::write(folder.join("include/cuberace.h"), header())?;
    fs::write(folder.join(source.name), source.text)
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
    let (variable, usual, kind) = match source.language {
        Language::Cpp => ("CXX", ["c++", "g++", "clang++"], "C++"),
        _ => ("CC", ["cc", "gcc", "clang"], "C"),
    };
    let spawn = |mut command: Command| {
        let is_microsofts = Path::new(command.get_program()).file_stem() == Some("cl".as_ref());
        let add_arguments = if is_microsofts { microsoft_arguments } else { gcc_arguments };
        add_arguments(&mut command, source, build);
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

fn gcc_arguments(command: &mut Command, source: &Source, build: Build) {
    command.args(["-shared", "-Iinclude", "-include", "cuberace.h", "-I"]).arg(source.includes);
    command.args(match build {
        Build::Timed => ["-O2", "-Wall"],
        Build::Watched => ["-O0", "-DCUBERACE_WATCH_ALL"],
    });
    command.args(match source.language {
        Language::Cpp => ["-std=gnu++17", "-xc++"],
        _ => ["-Werror=implicit-function-declaration", "-xc"],
    });
    command.arg(format!("./{}", source.name)).arg("-o").arg(build.file_name());
    command.args(match env::consts::OS {
        // Windows would not find the compiler's own libraries.
        "windows" => &["-static"][..],
        "macos" => &["-fvisibility=hidden"],
        _ => &["-fvisibility=hidden", "-fPIC", "-Wl,--no-undefined", "-lm"],
    });
}

fn microsoft_arguments(command: &mut Command, source: &Source, build: Build) {
    command
        .args(["/nologo", "/LD", "/utf-8", "/Iinclude", "/FIcuberace.h", "/I"])
        .arg(source.includes);
    command.args(match build {
        Build::Timed => ["/O2", "/W3", "/Fotimed.obj"],
        Build::Watched => ["/Od", "/DCUBERACE_WATCH_ALL", "/Fowatched.obj"],
    });
    command.args(match source.language {
        Language::Cpp => ["/std:c++17", "/EHs", "/TP"],
        _ => ["/std:c11", "/we4013", "/TC"],
    });
    command.arg(format!("./{}", source.name)).arg(format!("/Fe{}", build.file_name()));
}
