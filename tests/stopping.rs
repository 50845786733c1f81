//! Nobody's work is lost: not by stopping a run, and not by writing over a file.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use common::desktop::{Running, eventually};
use common::{Ended, cuberace};
use cuberace::results::{Status, parse};

/// The files directly in a folder.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
}

/// Sends Ctrl-C ever later, until the way in which the program ends passes a test. How long the
/// program takes to get anywhere is the machine's business.
fn interrupt_until(line: &str, folder: &Path, test: impl Fn(&Ended) -> bool) -> Ended {
    let mut wait = Duration::from_millis(200);
    eventually(line, || {
        let program = Running::spawn(cuberace(line).current_dir(folder));
        std::thread::sleep(wait);
        wait = wait.mul_f64(1.5);
        program.signal("INT");
        Some(program.finish()).filter(&test)
    })
}

#[test]
fn a_partial_run_is_saved_beside_a_whole_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.json"), "earlier").unwrap();
    let line = "bench --mode vbo --batch merged --cubes 50 --size 160x90 --seconds 1000 \
                --force --output a.json --output new.json";
    let ended = interrupt_until(line, folder.path(), |ended| ended.code == Some(0));
    assert!(ended.stdout.contains("Partial") && ended.stderr.contains("a.partial.json"));
    assert_eq!(fs::read(folder.path().join("a.json")).unwrap(), b"earlier");
    for name in ["a.partial.json", "new.json"] {
        let results = parse(&fs::read(folder.path().join(name)).unwrap()).unwrap();
        assert!(results.partial && results.results[0].status() == Status::Ok);
    }
}

/// A stopped process stands for a laptop that sleeps. `check` keeps its time limit by this clock too.
#[test]
fn the_time_that_a_run_is_asleep_is_not_taken_from_it() {
    let line = "bench --mode vbo,vao --batch merged --cubes 5k --seconds 5";
    let (started, program) = (Instant::now(), Running::spawn(&mut cuberace(line)));
    std::thread::sleep(Duration::from_secs(2));
    program.signal("STOP");
    std::thread::sleep(Duration::from_secs(6));
    program.signal("CONT");
    assert!(!program.finish().expect(0).contains("skipped"));
    // Had the sleep counted, the run would have ended as it woke, after 8 s.
    assert!(started.elapsed() > Duration::from_secs(9), "{:?}", started.elapsed());
}

const ENDLESS: &str =
    "bench --mode vbo --batch merged --cubes 50 --size 160x90 --seconds 1000 --output a.json";

/// Sets what the program inherits for SIGHUP, so that it does not matter how the tests were started.
/// To ignore it is all that `nohup` does.
fn with_sighup(mut command: Command, action: libc::sighandler_t) -> Command {
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe {
        command.pre_exec(move || {
            libc::signal(libc::SIGHUP, action);
            Ok(())
        })
    };
    command
}

/// Starts a run on a terminal of its own, and lets it go on for a while. The terminal closes when
/// the file that comes with it is dropped.
fn start_on_a_terminal(command: &mut Command, wait: Duration) -> (Running, fs::File) {
    let window = fs::File::options().read(true).write(true).open("/dev/ptmx").unwrap();
    // SAFETY: both calls get an open terminal, and the second returns a descriptor that is new.
    let terminal = unsafe {
        assert_eq!(libc::unlockpt(window.as_raw_fd()), 0);
        let flags = libc::O_RDWR | libc::O_NOCTTY | libc::O_CLOEXEC;
        OwnedFd::from_raw_fd(libc::ioctl(window.as_raw_fd(), libc::TIOCGPTPEER, flags))
    };
    command.env("TERM", "xterm").stdout(terminal.try_clone().unwrap()).stderr(terminal);
    let program = Running(Some(command.spawn().unwrap()));
    // With only the program at the other end, the reading ends if the program does.
    command.stdout(Stdio::null()).stderr(Stdio::null());
    // The progress bar comes after the signals are caught.
    assert!(BufReader::new(&window).bytes().any(|byte| byte.unwrap() == b'%'));
    std::thread::sleep(wait);
    (program, window)
}

#[test]
fn a_closed_terminal_and_sigterm_keep_the_finished_rounds() {
    for signal in ["HUP", "TERM"] {
        let (folder, mut wait) = (tempfile::tempdir().unwrap(), Duration::from_millis(300));
        let code = eventually(signal, || {
            let mut command = with_sighup(cuberace(ENDLESS), libc::SIG_DFL);
            let (program, window) = start_on_a_terminal(command.current_dir(&folder), wait);
            wait = wait.mul_f64(1.5);
            drop(window);
            // The system and the shell each send one.
            program.signal(signal);
            program.signal(signal);
            Some(program.finish().code).filter(|&code| code != Some(130))
        });
        assert_eq!(code, Some(0), "{signal}");
        let results = parse(&fs::read(folder.path().join("a.json")).unwrap()).unwrap();
        assert!(results.partial && results.results[0].status() == Status::Ok);
    }
}

#[test]
fn under_nohup_a_run_outlasts_its_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = with_sighup(cuberace(&ENDLESS.replace("1000", "1")), libc::SIG_IGN);
    let (program, window) = start_on_a_terminal(command.current_dir(&folder), Duration::ZERO);
    drop(window);
    program.signal("HUP");
    program.finish().expect(0);
    assert!(!parse(&fs::read(folder.path().join("a.json")).unwrap()).unwrap().partial);
}

#[test]
fn a_file_is_replaced_only_if_it_is_as_cuberace_wrote_it_or_with_force() {
    let (folder, cache) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let run = |line: &str| {
        let mut command = cuberace(line);
        Ended::from(
            command.current_dir(&folder).env("XDG_CACHE_HOME", cache.path()).output().unwrap(),
        )
    };
    fs::write(folder.path().join("old.json"), include_str!("data/format-1.json")).unwrap();
    for (command, name) in [
        ("export", "cube.c"),
        ("export", "cube.html"),
        ("render --cubes 1 --size 64x64", "cube.png"),
        ("bench --mode vbo --cubes 1 --size 64x64 --frames 1", "notes.txt"),
        ("report old.json", "report.md"),
        ("report old.json", "marks.csv"),
    ] {
        let (line, path) = (format!("{command} --output {name}"), folder.path().join(name));
        let refuses = |work: &[u8]| {
            fs::write(&path, work).unwrap();
            let ended = run(&line);
            assert!(ended.expect(1).is_empty() && ended.stderr.contains("--force"), "{line}");
            assert_eq!(fs::read(&path).unwrap(), work);
        };
        refuses(b"my own work");
        run(&format!("{line} --force")).expect(0);
        run(&line).expect(0);
        let mut edited = fs::read(&path).unwrap();
        edited[99] ^= 1;
        refuses(&edited);
    }
    run("export --output other.c").expect(0);
    run("export --output other.c --mode vao").expect(0);
    assert!(fs::read_to_string(folder.path().join("other.c")).unwrap().contains("--mode vao"));
}

#[test]
fn before_the_first_round_it_says_that_it_was_stopped() {
    let folder = tempfile::tempdir().unwrap();
    // One round of these frames would take minutes.
    let line = "bench --mode vbo --cubes 5000 --size 160x90 --frames 10M --output a.json";
    let ended = interrupt_until(line, folder.path(), |ended| ended.stderr.contains("will take"));
    assert!(
        ended.expect(130).is_empty() && ended.stderr.contains("Stopped before the first round")
    );
    assert!(files(folder.path()).is_empty());
}

#[test]
fn a_check_replaces_an_earlier_one_only_when_it_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let check = |label: &str| {
        let mut command = cuberace(&format!("check --quick --output . --label {label}"));
        command.current_dir(&folder);
        command
    };
    Ended::from(check("first").output().unwrap()).expect(0);
    let earlier = files(folder.path());

    let mut program = Running::spawn(&mut check("second"));
    let mut lines = BufReader::new(program.child().stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("compat")));
    program.signal("INT");
    let ended = program.finish();
    assert!(ended.expect(130).contains("partial-1") && ended.stderr.contains("left as it was"));
    assert!(
        files(folder.path()) == earlier && folder.path().join("partial-1/compat.json").exists()
    );
    let page = fs::read_to_string(folder.path().join("partial-1/index.html")).unwrap();
    assert!(page.contains("did not run to its end") && !page.contains("right picture"));

    Ended::from(check("third").output().unwrap()).expect(0);
    let later = files(folder.path());
    assert!(later.keys().eq(earlier.keys()) && !folder.path().join("partial-2").exists());
    let sweep = parse(&later[&folder.path().join("sweep.json")]).unwrap();
    assert_eq!(sweep.label.as_deref(), Some("third, sweep"));
}

#[test]
fn a_check_leaves_files_that_are_not_its_own() {
    for name in ["index.html", "core.json"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "mine").unwrap();
        let ended = Ended::from(
            cuberace("check --quick --output .").current_dir(&folder).output().unwrap(),
        );
        assert!(ended.expect(1).is_empty() && ended.stderr.contains("--force"));
        assert_eq!(files(folder.path()).into_values().collect::<Vec<_>>(), [b"mine"]);
    }
}
