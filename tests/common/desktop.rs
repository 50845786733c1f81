//! A private X server, and the program's real window on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;
use tempfile::TempDir;

use super::{Ended, cuberace};

/// Long enough for a loaded machine; no test waits this long unless it is failing.
const PATIENCE: Duration = Duration::from_secs(60);

/// Asks until there is an answer.
#[track_caller]
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A process that does not outlive its test.
pub struct Running(pub Option<Child>);

impl Running {
    pub fn spawn(command: &mut Command) -> Self {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        Self(Some(
            child.unwrap_or_else(|error| panic!("{command:?}: {error}; tests/run installs it")),
        ))
    }

    pub fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    pub fn signal(&self, name: &str) {
        let id = self.0.as_ref().unwrap().id().to_string();
        assert!(Command::new("kill").args(["-s", name, &id]).status().unwrap().success());
    }

    /// Waits for it to end by itself.
    pub fn finish(mut self) -> Ended {
        eventually("the program to end", || self.child().try_wait().unwrap());
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            // Politely, so that a display server removes its socket.
            let _ = Command::new("kill").arg(child.id().to_string()).status();
            let _ = child.wait();
        }
    }
}

pub struct Desktop {
    server: Running,
    display: String,
    /// Where programs are run.
    pub directory: TempDir,
}

impl Desktop {
    pub fn start() -> Self {
        let flags = "-displayfd 1 -screen 0 2560x1440x24 -nolisten tcp -noreset";
        let mut server = Running::spawn(Command::new("Xvfb").args(flags.split(' ')));
        let mut number = String::new();
        BufReader::new(server.child().stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { server, display: format!(":{}", number.trim()), directory: TempDir::new().unwrap() }
    }

    /// Ends the server under whatever runs on it.
    pub fn close(&self) {
        self.server.signal("TERM");
    }

    /// The program, set to run here.
    pub fn command(&self, line: &str) -> Command {
        let mut command = cuberace(line);
        command.env("DISPLAY", &self.display).current_dir(&self.directory);
        command
    }

    /// Runs the program to its end.
    pub fn execute(&self, line: &str) -> Ended {
        self.command(line).output().unwrap().into()
    }

    /// Runs an X tool, and returns its output if it succeeds.
    pub fn tool(&self, line: &str) -> Option<Vec<u8>> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let output =
            Command::new(words[0]).args(&words[1..]).env("DISPLAY", &self.display).output();
        let output =
            output.unwrap_or_else(|error| panic!("{line}: {error}; tests/run installs it"));
        output.status.success().then_some(output.stdout)
    }

    /// Opens the window and waits for its first frame.
    pub fn open(&self, line: &str) -> Window<'_> {
        let program = Running::spawn(&mut self.command(line));
        let id = eventually("the window", || self.tool("xdotool search --name ^cuberace.-"));
        let window =
            Window { desktop: self, program, id: String::from_utf8(id).unwrap().trim().into() };
        window.focus();
        window
    }
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    pub program: Running,
    id: String,
}

impl Window<'_> {
    /// Runs xdotool, with `@` for this window.
    pub fn xdotool(&self, line: &str) -> String {
        let output = self.desktop.tool(&format!("xdotool {}", line.replace('@', &self.id)));
        String::from_utf8(output.unwrap_or_else(|| panic!("xdotool {line} failed"))).unwrap()
    }

    pub fn focus(&self) {
        eventually("the focus", || {
            self.desktop.tool(&format!("xdotool windowfocus --sync {}", self.id))
        });
    }

    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    /// Waits until the title has every one of `parts`, and returns it.
    #[track_caller]
    pub fn shows(&self, parts: &[&str]) -> String {
        eventually(&format!("a title with {parts:?}"), || {
            Some(self.xdotool("getwindowname @"))
                .filter(|title| parts.iter().all(|part| title.contains(part)))
        })
    }

    pub fn screenshot(&self) -> RgbImage {
        let png = self.desktop.tool(&format!("import -silent -window {} png24:-", self.id));
        image::load_from_memory(&png.expect("a screenshot")).unwrap().into_rgb8()
    }

    /// Waits until a screenshot passes a test.
    #[track_caller]
    pub fn looks(&self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        eventually(what, || Some(self.screenshot()).filter(&test))
    }

    /// Presses q, and returns standard output.
    pub fn quit(self) -> String {
        self.keys("q");
        self.program.finish().expect(0).into()
    }
}
