//! Every table, as a student with a calculator reads it.

use std::collections::HashMap;
use std::fs;

use cuberace::report::{self, Format, render};
use cuberace::results::{self, Results};
use itertools::Itertools;

use crate::records::*;

/// Every results file that the project keeps, of whatever format.
fn saved_runs() -> Vec<(String, Results)> {
    let paths = ["tests/data/*.json", "docs/results/**/*.json"].map(|it| glob::glob(it).unwrap());
    let read = |path: std::path::PathBuf| {
        (path.display().to_string(), results::parse(&fs::read(path).unwrap()).unwrap())
    };
    let runs = paths.into_iter().flatten().map(|path| read(path.unwrap())).collect_vec();
    assert!(runs.len() >= 10);
    runs
}

/// `4.48M`, `1.20x?` or `20.0k` as a number.
fn number(cell: &str) -> Option<f64> {
    let cell = cell.trim_end_matches(['x', '?']);
    let digits = cell.trim_end_matches(['k', 'M', 'G', 'T']);
    let power =
        ["", "k", "M", "G", "T"].iter().position(|&prefix| cell[digits.len()..] == *prefix)?;
    Some(digits.parse::<f64>().ok()? * 1e3f64.powi(power as i32))
}

/// The rows with timings of each table that has a heading, each by its columns.
fn rows(markdown: &str, heading: &str) -> Vec<HashMap<String, String>> {
    let cells = |line: &str| line.split('|').map(|cell| cell.trim().to_string()).collect_vec();
    let tables = markdown.split("\n\n").filter(|block| block.starts_with("| case"));
    let table =
        tables.map(str::lines).find(|lines| lines.clone().next().unwrap().contains(heading));
    let Some(mut lines) = table else { return Vec::new() };
    let headings = cells(lines.next().unwrap());
    let rows = lines.skip(1).map(|line| headings.iter().cloned().zip(cells(line)).collect());
    let is_timed =
        |row: &HashMap<String, String>| row.get(heading).and_then(|it| number(it)).is_some();
    rows.filter(is_timed).collect()
}

/// Both are rounded to three digits, and so may be what they were worked out from.
fn agree(shown: f64, by_hand: f64) -> bool {
    (shown / by_hand - 1.0).abs() < 0.016
}

#[test]
fn the_figures_of_every_saved_table_agree_with_each_other() {
    let mut checked = 0;
    for (name, run) in saved_runs() {
        let run = Results { prices: Vec::new(), ..run };
        let markdown = render(&run, Format::Markdown).unwrap();
        let timed = run.results.iter().filter(|case| case.timings().is_some()).collect_vec();
        let (main, details) = (rows(&markdown, "frame ms"), rows(&markdown, "draw calls"));
        assert_eq!([main.len(), details.len()], [timed.len(); 2], "{name}");
        for (mut row, details) in main.into_iter().zip(details) {
            row.extend(details);
            let get = |heading: &str| row.get(heading).and_then(|cell| number(cell));
            let frame = get("frame ms").unwrap();
            assert!(agree(get("frames/s").unwrap(), 1e3 / frame), "{name}: {row:?}");
            // A case with this time has this rate, and the first of its scene gives this speed-up.
            let ms = |case: &results::CaseResult| case.timings().unwrap().frame_ms.value;
            let is_this = |case: &&results::CaseResult| {
                let base = timed.iter().find(|base| base.case.same_workload(&case.case)).unwrap();
                let counts = case.per_frame.unwrap();
                let rate = get("triangles/s").map(|rate| (rate, counts.triangles));
                let (rate, count) =
                    rate.or(get("vertices/s").map(|it| (it, counts.vertices))).unwrap();
                agree(frame, ms(case))
                    && agree(rate, 1e3 * count as f64 / frame)
                    && agree(get("speed-up").unwrap(), ms(base) / frame)
            };
            assert!(timed.iter().any(is_this), "{name}: {row:?}");

            // Only an older method's submit time is hidden, and only if it is longer than the frame.
            let share = get("submit ms").map_or(1.0, |submit| submit / frame);
            let fits = match row.get("limited by").map(String::as_str) {
                Some("CPU") => share >= 0.74,
                Some("pixels" | "waiting") => share <= 0.76,
                Some("vertices") => share <= 0.51,
                other => matches!(other, None | Some("–")),
            };
            let gpu = get("GPU ms").map(|gpu| gpu / frame);
            let gpu_fits = gpu.is_none_or(|gpu| gpu <= 1.06 && gpu.max(share) >= 0.74);
            assert!(share <= 1.0 && fits && gpu_fits, "{name}: {row:?}");
            checked += 1;
        }
    }
    assert!(checked > 200, "{checked}");
}

#[test]
fn any_run_has_at_most_three_findings_and_the_first_names_a_case_near_the_least_time() {
    let mut random = fastrand::Rng::with_seed(26);
    let made_up = (0..300).map(|_| (String::new(), random_run(&mut random)));
    for (name, run) in saved_runs().into_iter().chain(made_up).filter(|it| it.1.prices.is_empty()) {
        let report::Outline { findings, corners, .. } = report::Outline::of(&run);
        assert!(findings.len() + corners.iter().len() <= 3, "{name}: {findings:?}");
        assert!(!findings.concat().contains("no clear"), "{name}: {findings:?}");
        let Some((scene, rest)) = findings[0].split_once("fastest is ") else { continue };
        let scene = scene.strip_prefix("At ").and_then(|it| it.rsplit_once(", "));
        let subject = rest.split_once(": ").unwrap().0;
        let subject = scene.map_or(subject.into(), |(scene, _)| format!("{subject} at {scene}"));
        let named = report::case_names(&run).iter().position(|name| *name == subject).unwrap();
        let peers = run.results.iter().filter(|it| it.case.same_workload(&run.results[named].case));
        let least = peers.filter_map(|it| Some(it.timings()?.frame_ms.value)).reduce(f64::min);
        let ms = run.results[named].timings().unwrap().frame_ms.value;
        assert!(ms < 1.1 * least.unwrap(), "{name}: {findings:?}");
    }
}
