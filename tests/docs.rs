//! The commands in the README, the lessons, the worksheet and the assignment, the links between pages,
//! and the lab's path.

mod common;

// So that the lab's file finds here what it would find inside the crate.
use cuberace::draw;
use cuberace::paths::{material, translation};
#[allow(unsafe_op_in_unsafe_fn)] // as in `paths`
#[path = "../docs/lab/range_elements.rs"]
mod range_elements;

use std::collections::HashMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use common::desktop::Desktop;
use cuberace::dataset::case::{Api, Case, Index, Value};
use cuberace::measure::plan::Job;
use cuberace::results::Status;
use cuberace::teaching::lessons::PAGES;
use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

const WORKSHEET: &str = include_str!("../docs/worksheet/README.md");

/// The arguments of each cuberace command in a page's shell blocks.
fn commands(page: &str) -> Vec<String> {
    let (mut in_shell, mut script) = (false, String::new());
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) => in_shell = &*kind == "sh",
            Event::Text(text) if in_shell => script += &text,
            _ => in_shell = false,
        }
    }
    let arguments = |line: &str| {
        let line = line.split(" #").next()?;
        Some(line.strip_prefix("cuberace").or(line.strip_prefix("cargo run --release --"))?.into())
    };
    script.lines().filter_map(arguments).collect()
}

/// Runs each command as written, except that it is told to end soon.
fn run_all(pages: &[&str]) -> usize {
    let desktop = Desktop::start();
    let all: Vec<String> = pages.iter().flat_map(|page| commands(page)).unique().collect();
    for line in &all {
        let ending = match line.split_whitespace().next() {
            Some("bench") => "--frames 1 --size 320x180",
            Some("check") => "--quick",
            Some(flag) if flag.starts_with("--") => "--frames 3 --size 640x360",
            _ => "",
        };
        let ended = desktop.execute(&format!("{line} {ending}"));
        assert_eq!(ended.code, Some(0), "cuberace {line}\n{}", ended.stderr);
        assert!(!ended.stdout.contains("no effect") && !ended.stderr.contains("display"), "{line}");
    }
    all.len()
}

#[test]
fn every_command_in_the_lessons_runs() {
    assert!(run_all(&PAGES.iter().map(|page| page.1).collect::<Vec<_>>()) > 50);
}

#[test]
fn every_command_in_the_worksheet_and_the_pages_about_lessons_runs() {
    let index = include_str!("../docs/lessons/README.md");
    assert!(run_all(&[WORKSHEET, index, include_str!("../docs/writing-lessons.md")]) >= 20);
}

#[test]
fn the_worksheets_answers_have_the_counts_that_its_commands_print() {
    let answers = include_str!("../docs/worksheet/answers.md");
    let traces = commands(WORKSHEET).into_iter().filter(|line| line.starts_with(" trace"));
    let total = |line: String| -> Vec<String> {
        let ended = common::execute(&line);
        let total = ended.expect(0).lines().last().unwrap().strip_prefix("Frame total: ").unwrap();
        total.split(", ").map(|part| part.replace(" sent", "")).collect()
    };
    let totals = traces.map(total).collect_vec();
    let (part_1, part_5) = totals.split_at(5);
    for (row, total) in ('a'..).zip(part_1) {
        assert!(answers.contains(&format!("| {row} | {} | {} |", total[2], total[1])), "{total:?}");
    }
    assert!(answers.contains(&format!("{} against {}", part_5[0][0], part_5[1][0])), "{part_5:?}");
}

const ASSIGNMENT: &str = include_str!("../docs/assignment/README.md");
const MARKING: &str = include_str!("../docs/assignment/marking.md");
/// It has the counts of the second task, with no buffer.
const BATCHES_IN_LISTS: &str = "#include <cuberace.h>
    static GLuint lists;
    void set_up(const Scene *s) {
        lists = glGenLists(s->object_count);
        for (int o = 0; o < s->object_count; o++) {
            if (o % s->batch == 0) { glNewList(lists + o, GL_COMPILE); glBegin(GL_TRIANGLES); }
            for (int i = 0; i < s->index_count; i++) {
                const GLfloat *p = s->positions[s->indices[i]], *t = s->translations[o];
                glColor3fv(s->colors[s->indices[i]]);
                glVertex3f(p[0] + t[0], p[1] + t[1], p[2] + t[2]);
            }
            if ((o + 1) % s->batch == 0 || o + 1 == s->object_count) { glEnd(); glEndList(); }
        }
    }
    void draw_frame(const Scene *s) {
        for (int o = 0; o < s->object_count; o += s->batch) glCallList(lists + o);
    }";

#[test]
fn the_assignments_model_answers_get_the_marks_and_its_starting_points_do_not() {
    let folder = tempfile::tempdir().unwrap();
    let execute = |inside: &str, line: &str| {
        let ending = if line.starts_with(" bench") { "--frames 1 --size 160x90" } else { "" };
        let mut command = common::cuberace(&format!("{line} {ending}"));
        common::Ended::from(command.current_dir(folder.path().join(inside)).output().unwrap())
    };
    let answers = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/assignment/answers");
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for student in ["idle", "lists", "model"] {
        let own = folder.path().join(student);
        fs::create_dir(&own).unwrap();
        for (task, (new, bench)) in (1..).zip(commands(ASSIGNMENT).iter().tuples()) {
            execute(student, new).expect(0);
            let (name, bench) =
                (new.split_whitespace().nth(1).unwrap(), bench.replace("Your Name", student));
            match student {
                "model" => {
                    fs::copy(answers.join(name), own.join(name)).unwrap();
                    let printed = execute(student, &bench);
                    assert!(
                        ["submit", "calls", "sent"].iter().all(|it| printed.expect(0).contains(it))
                    );
                }
                "lists" if name == "batches.c" => {
                    fs::write(own.join(name), BATCHES_IN_LISTS).unwrap();
                    execute(student, &bench).expect(0);
                }
                "lists" => continue,
                _ => _ = execute(student, &bench.replace("1k,10k,100k", "10k")),
            }
            let options = zip::write::SimpleFileOptions::default();
            zip.start_file(format!("{student}/{task}.json"), options).unwrap();
            zip.write_all(&fs::read(own.join(format!("{task}.json"))).unwrap()).unwrap();
        }
    }
    fs::write(folder.path().join("handed-in.zip"), zip.finish().unwrap().into_inner()).unwrap();
    let marking = commands(MARKING);
    execute("", &marking[0]).expect(0);
    for again in &marking[1..] {
        assert!(execute("sources/model", again).expect(0).contains(".c: passed\n"), "{again}");
    }

    let mut marks = csv::Reader::from_path(folder.path().join("marks.csv")).unwrap();
    let rows: Vec<HashMap<String, String>> = marks.deserialize().map(Result::unwrap).collect();
    let [idle, lists, model] = &rows[..] else { panic!("{rows:?}") };
    for task in ["interleaved", "batches", "moving", "bending"] {
        let earns = |row: &HashMap<String, String>| {
            let [verdict, draws, bytes, uses] =
                ["verdict", "draws", "bytes", "frame_uses"].map(|it| &row[&format!("{task}_{it}")]);
            let uses =
                if task == "interleaved" { uses } else { uses.trim_end_matches(", interleaving") };
            verdict == "passed"
                && MARKING.contains(&format!("| `{task}` | {draws} | {bytes} | {uses} |"))
        };
        assert_eq!([idle, lists, model].map(earns), [false, false, true], "{task}: {rows:#?}");
        let sources = [idle, model].map(|row| &row[&format!("{task}_source")]);
        assert_eq!(sources, ["an unchanged starting point", "the same as a model answer"]);
    }
    let hidden = ["draws", "set_up_uses", "frame_uses"].map(|it| &lists[&format!("batches_{it}")]);
    assert_eq!(hidden, [&model["batches_draws"], "lists, per-vertex calls", "lists"]);
}

#[test]
fn every_command_in_the_readme_runs() {
    assert!(run_all(&[include_str!("../README.md"), include_str!("../docs/students.md")]) >= 5);
}

/// The names by which a link can lead to each heading of a page.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter_map(|line| line.strip_prefix('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = walkdir::WalkDir::new(root.join("docs"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let files = files.chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name)));
    let mut links = 0;
    for page in files.filter(|file| file.extension() == Some("md".as_ref())) {
        for event in Parser::new(&fs::read_to_string(&page).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
            {
                let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
                let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
                let has_anchor =
                    || anchors(&fs::read_to_string(&file).unwrap()).contains(&anchor.into());
                assert!(
                    file.exists() && (anchor.is_empty() || has_anchor()),
                    "{dest_url} in {page:?}"
                );
                links += 1;
            }
        }
    }
    assert!(links > 20);
}

#[test]
fn the_labs_path_draws_the_right_picture() {
    let mode = draw::Mode::of::<range_elements::RangeElements>("range_elements.rs", "");
    let flags = common::all_jobs(&common::cubes(40))
        .into_iter()
        .map(|job| job.case)
        .filter(|case| case.mode.0 == "vbo");
    let indexed =
        |case: Case| Index::choices().into_iter().map(move |index| Case { index, ..case.clone() });
    let jobs: Vec<Job> = flags.flat_map(indexed).map(|case| Job::new(mode, &case)).collect();
    let results = common::run(&mut common::open(Api::Compat), &jobs).results;
    assert_eq!(results.iter().map(|result| result.status()).collect::<Vec<_>>(), [Status::Ok; 10]);
}
