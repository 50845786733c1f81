//! Who a student is, in the layouts that learning platforms and lecturers make.

use cuberace::dataset::case::Raster;
use cuberace::report::{Collection, Format, InputFile, View, render_collection};
use cuberace::results::Results;
use itertools::Itertools;

use crate::hand_ins::{hand_in, read, rows, zip};
use crate::records::*;

/// The path of a file from `{name}`, the student's `{id}`, the `{attempt}` and the `{file}`.
const LAYOUTS: [&str; 15] = [
    "{name}/task{attempt}/{file}",
    "{name}_{id}_9{id}{attempt}_{file}",
    "{name}_LATE_{id}_9{id}{attempt}_{file}",
    "Lab 3_{name}_attempt_2026-03-0{attempt}-14-05-59_{file}",
    "Lab 3_{name}_poging_2026-03-0{attempt}-14-05-59_{file}",
    "{name}_{id}_assignsubmission_file_{attempt}{file}",
    "Lab 3/{name}_{id}_assignsubmission_file_/{attempt}/{file}",
    "{name}_{id}_assignsubmission_file/{attempt}{file}",
    "{id}-815 - {name} - Mar {attempt}, 2026 205 PM/{file}",
    "{id}-815 - {name} - Mar {attempt}, 2026 205 PM - {file}",
    "Student Work/Submitted files/{name}/Lab 3/Versie {attempt}/{file}",
    "{name}/Version {attempt}/{file}",
    "Lab 3/{name}/Lab 3/Version {attempt}/{file}",
    "Lab 3/{name}/Submission attachment(s)/{attempt}{file}",
    "{name}\\{attempt}{file}",
];

fn path(layout: &str, student: u32, attempt: u32, file: &str) -> String {
    (layout.replace("{name}", &format!("student-{student}")))
        .replace("{id}", &(4700 + student).to_string())
        .replace("{attempt}", &attempt.to_string())
        .replace("{file}", file)
}

fn names(files: &Collection) -> Vec<String> {
    rows(files).iter().map(|row| row.split(' ').next().unwrap().into()).collect()
}

#[test]
fn in_every_layout_each_student_has_one_row_with_all_their_runs() {
    let mut random = fastrand::Rng::with_seed(18);
    for layout in LAYOUTS.iter().cycle().take(3 * LAYOUTS.len()) {
        let mut attempts = vec![1, 1, 0];
        attempts.extend((0..random.usize(..9)).map(|_| random.u32(..4)));
        let mut files = Vec::new();
        for (student, &attempts) in (1..).zip(&attempts) {
            if attempts == 0 || random.bool() {
                files.push((
                    path(layout, student, 1, &format!("report{student}.pdf")),
                    "%PDF".into(),
                ));
            }
            for attempt in 1..=attempts {
                let run = hand_in(10 * student + attempt);
                let (file, bytes) = match random.u8(..4) {
                    0 => ("lab.zip", zip(&[("work/mine.json", run)])),
                    1 => ("mine.json.txt", run),
                    _ => ("mine.json", run),
                };
                files.push((path(layout, student, attempt, file), bytes));
            }
        }
        random.shuffle(&mut files);
        let class = read(&files);
        for ((student, row), &attempts) in (1..).zip(rows(&class)).zip_eq(&attempts) {
            assert!(row.starts_with(&format!("student-{student} ")), "{layout}: {row}");
            assert_eq!(row.matches("mine.json").count(), attempts as usize, "{layout}: {row}");
            assert_eq!(row.contains("No results file"), attempts == 0, "{layout}: {row}");
        }
        let (page, machines) = (html(&class), attempts.iter().filter(|&&runs| runs > 0).count());
        assert_eq!(page.matches("class=\"dot\"").count(), 2 * machines, "{layout}");
        assert!(!page.contains("lecturer"), "{layout}");
    }
}

fn named(name: &str, ms: f64) -> Vec<u8> {
    json(&Results { label: Some(name.into()), ..pair(9.0, ms) }).into()
}

#[test]
fn a_students_own_folders_are_one_student() {
    let files = read(&[
        ("s3/task1/mine.json", hand_in(1)),
        ("s3/task2/mine.json", hand_in(2)),
        ("s4/README.md", "# Lab".into()),
        ("s4/results/mine.json", hand_in(4)),
        ("s4/src/cube.c", "int".into()),
        ("s5.zip", zip(&[("mine.json", hand_in(5)), ("old/mine.json", hand_in(6))])),
        ("s5.pdf", "%PDF".into()),
        ("s6/IMG_20260301_140559_1.jpg", "a picture".into()),
        ("s6/results_2026_03_01.json", hand_in(7)),
        ("s7.json", hand_in(8)),
    ]);
    assert_eq!(names(&files), ["s3", "s4", "s5", "s6", "s7.json"]);
}

#[test]
fn a_typed_name_is_one_student_wherever_its_files_lie() {
    let files = read(&[
        ("monday/a.json", named("Ana", 1.0)),
        ("monday/a (1).json", named(" ana ", 2.0)),
        ("monday/b.json", named("Bo", 3.0)),
        ("monday/b.pdf", "%PDF".into()),
        ("monday/c.json", hand_in(4)),
        ("monday/d.pdf", "%PDF".into()),
        ("monday/index.html", "<html>".into()),
        ("tuesday/a.json", named("Ana", 5.0)),
        ("tuesday/e.json", named("Eva", 6.0)),
        ("group/s1/mine.json", named("Gil", 7.0)),
        ("group/s1/more.json", hand_in(8)),
        ("group/s2/mine.json", named("Hal", 8.5)),
        ("group/s3/report.pdf", "%PDF".into()),
    ]);
    assert_eq!(
        names(&files),
        ["Ana", "Bo", "Eva", "Gil", "group/s3", "Hal", "monday/c.json", "monday/d"]
    );
    assert_eq!([0, 3].map(|row| rows(&files)[row].matches(".json").count()), [3, 2]);
}

#[test]
fn a_platforms_name_comes_before_a_typed_one() {
    let mut class = read(&[
        ("anon_aB3dE_90210_1.json", named("Ana", 1.0)),
        ("anon_aB3dE_90211_2.json", hand_in(2)),
        ("anon_x9Yz1_LATE_90212_1.json", named("Same", 3.0)),
        ("anon_q7Rs2_90213_1.json", named("Same", 4.0)),
    ]);
    add(&mut class, &[("late.json", named("Ana", 5.0))]);
    assert_eq!(names(&class), ["anon_aB3dE", "anon_q7Rs2", "anon_x9Yz1"]);
}

#[test]
fn a_file_sent_again_takes_the_place_of_the_broken_one() {
    for (broken, again) in [
        (named("Ana", 1.0), "a.json"),
        (named("Ana", 1.0), "a (1).json"),
        (Vec::new(), "a (1).json"),
    ] {
        let mut class = read(&[
            ("a.json", broken[..broken.len() / 2].into()),
            ("b.json", named("Bo", 2.0)),
            ("c.json", named("Cy", 3.0)),
        ]);
        assert_eq!((rows(&class).len(), class.left_out().len()), (3, 1));
        add(&mut class, &[(again, named("Ana", 1.0))]);
        assert_eq!(names(&class), ["Ana", "Bo", "Cy"]);
        assert!(class.left_out().is_empty());
    }
}

#[test]
fn a_wrong_file_that_is_added_is_named_and_is_no_student() {
    let mut class = read(&[("a/1.json", hand_in(1)), ("b/1.json", hand_in(2))]);
    add(&mut class, &[("timetable.pdf", "%PDF".into()), ("c.json", hand_in(3))]);
    assert_eq!(names(&class), ["a", "b", "c.json"]);
    assert_says(&html(&class), &["timetable.pdf"]);
}

#[test]
fn two_students_with_one_gpu_are_not_before_and_after() {
    let view = |files: [(&str, Vec<u8>); 2]| {
        Collection::read(files.iter().map(|(name, bytes)| InputFile::new(name, bytes)))
            .unwrap()
            .view()
    };
    assert_eq!(view([("a.json", named("Ana", 1.0)), ("b.json", named("Bo", 2.0))]), View::Class);
    assert_eq!(view([("a/1.json", hand_in(1)), ("b/1.json", hand_in(2))]), View::Class);
    assert_eq!(
        view([("a.json", named("Ana", 1.0)), ("b.json", named("Ana", 2.0))]),
        View::BeforeAfter
    );
}

#[test]
fn the_page_its_csv_and_a_students_run_have_one_base_and_every_student() {
    let native =
        |ms| json(&run(&[("immediate", 30.0), ("immediate-emulated", 10.0), ("vbo", ms)])).into();
    let mut browser = run(&[("immediate-emulated", 8.0), ("vbo", 1.0)]);
    browser.gl.api = cuberace::dataset::case::Api::Webgl2;
    let class = read(&[
        ("a/1.json", native(1.0)),
        ("b/1.json", native(2.0)),
        ("c/1.json", json(&browser).into()),
        ("d/1.pdf", "%PDF".into()),
    ]);
    assert_eq!(class.base().unwrap(), "immediate-emulated");
    let table = csv_rows(&render_collection(&class, Format::Csv).unwrap());
    let of_vbo = table.iter().filter(|row| row["mode"] == "vbo");
    let speedups = of_vbo.map(|row| {
        format!("{:.0} {}", row["speedup"].parse::<f64>().unwrap(), row["speedup_over"])
    });
    assert_eq!(
        speedups.collect_vec(),
        ["10", "5", "8"].map(|it| format!("{it} per-object immediate-emulated"))
    );
    assert_eq!([&table[8]["student"], &table[8]["status"]], ["d", "no results"]);
    assert_eq!(class.run(1).unwrap().results[0].case.mode.0, "immediate-emulated");
}

#[test]
fn one_persons_project_is_no_class() {
    let mut files =
        vec![("src/cube.c", "int".into()), ("docs/a.md", "#".into()), ("1.json", hand_in(1))];
    assert_eq!(read(&files).view(), View::Run);
    files.push(("2.json", hand_in(2)));
    assert_eq!(read(&files).view(), View::BeforeAfter);
}

#[test]
fn two_students_with_one_name_stay_two() {
    let files = read(&[("student_1_100_a.json", hand_in(1)), ("student_2_200_a.json", hand_in(2))]);
    assert_eq!(rows(&files), ["student (1) a.json", "student (2) a.json"]);
}

#[test]
fn a_platforms_own_notes_are_no_faults_even_when_chosen_by_name() {
    let start = |student: u32| format!("Lab_s{student}_attempt_2026-03-01-14-05-59");
    let mut files = [1, 2, 3].map(|s| (start(s) + ".txt", b"Name: ...".to_vec())).to_vec();
    files.extend([1, 2].map(|s| (start(s) + "_mine.json", hand_in(s))));
    files.push((start(1) + "_report.pdf", "%PDF".into()));
    let chosen = Collection::read(files.iter().map(|(name, bytes)| InputFile::new(name, bytes)));
    files.push(("index.html".into(), "<html>".into()));
    for class in [chosen.unwrap(), read(&files)] {
        assert_eq!(
            (names(&class), rows(&class)[2].as_str()),
            (vec!["s1".into(), "s2".into(), "s3".into()], "s3 No file was handed in.")
        );
        assert!(matches!(class.left_out(), [one] if !one.cause.is_error()));
    }
}

#[test]
fn several_runs_each_still_make_one_class_that_the_projector_does_not_name() {
    let files = (1..=12).flat_map(|student: u32| {
        let ms = f64::from(student);
        let mut unfilled = run(&[("vbo", ms / 7.0)]);
        unfilled.settings.raster = Raster::Off;
        let runs = [pair(6.5, ms), pair(6.6, ms), unfilled].into_iter().enumerate();
        runs.map(move |(at, run)| {
            let run = Results { label: Some(format!("person {student}")), ..run };
            (format!("person-{student}/person{at}.json"), json(&run).into())
        })
    });
    // One student has only the small run, which does not make that the class's main scene.
    let class = read(&files.skip(2).collect_vec());
    assert_eq!((rows(&class).len(), class.base().unwrap().as_str()), (12, "immediate"));
    let page = html(&class);
    let (projected, _) = page.split_once("id=\"students\"").unwrap();
    let parts =
        ["12 students", "34 runs", "of 11 machines", "is faster on 5 machines", "raster off"];
    assert_says(projected, &parts);
    assert!(
        !projected.contains("person")
            && !render_collection(&class, Format::Svg).unwrap().contains("person")
    );
    assert_eq!(page.matches("Another run from this computer").count(), 11);
}

#[test]
fn a_students_second_computer_is_another_machine() {
    let mut phone = pair(9.0, 3.0);
    phone.gl.renderer = "Other GPU".into();
    let files = read(&[
        ("a/1.json", hand_in(1)),
        ("a/2.json", json(&phone).into()),
        ("b/1.json", hand_in(2)),
    ]);
    assert_says(&html(&files), &["2 students", "3 of 3 machines"]);
}

fn add(class: &mut Collection, files: &[(&str, Vec<u8>)]) {
    let files = files.iter().map(|(path, bytes)| InputFile {
        named: !path.contains('/'),
        ..InputFile::new(path, bytes)
    });
    class.add(files).unwrap();
}

#[test]
fn late_hand_ins_join_the_class() {
    let mut all = vec![
        ("Lab/s1/mine.json", hand_in(1)),
        ("Lab/s2/mine.json", hand_in(2)),
        ("Lab/s3/mine.json", hand_in(3)[..99].into()),
    ];
    let mut class = read(&all);
    add(&mut class, &[("late/s3/mine.json", hand_in(3))]);
    add(&mut class, &[("s4/1.json", hand_in(4)), ("s4/2.json", hand_in(5))]);
    for number in [6, 7, 7] {
        add(&mut class, &[("mine.json", hand_in(number))]);
    }
    all.pop();
    all.push(("Lab/s5/mine.json", hand_in(8)));
    add(&mut class, &[("class (1).zip", zip(&all))]);
    let expected =
        ["mine.json", "mine.json (2) mine.json", "s1 mine.json", "s2 mine.json", "s3 mine.json"];
    assert_eq!(rows(&class)[..5], expected);
    assert_eq!(names(&class)[5..], ["s4", "s5"]);
    assert_eq!((class.run_count(), class.left_out().len()), (8, 0));
}

#[test]
fn each_runs_link_leads_to_that_run_and_back() {
    let class = read(&[("b/mine.json", hand_in(1)), ("c/mine.json", hand_in(2))]);
    assert_eq!(class.view(), View::Class);
    let page = html(&class);
    for number in [1, 2] {
        let links = ["href=\"#run-", "id=\"run-", "href=\"#row-", "id=\"row-"]
            .map(|at| format!("{at}{number}\""));
        assert_says(&page, &links.each_ref().map(String::as_str));
        assert_eq!(class.run(number), Some(pair(9.0, number as f64)));
    }
    assert_eq!([0, 3].map(|number| class.run(number)), [None, None]);
}
