//! JSON, CSV and Markdown, and that users' text stays text in them.

use std::path::Path;

use cuberace::report::{Format, render};
use cuberace::results::{CubesAtFps, Results};
use pulldown_cmark::{Event, Options, Parser};

use crate::records::*;

#[test]
fn the_extension_names_the_format() {
    let format = |name| Format::from_path(Path::new(name));
    assert_eq!(format("a.b/Run.HTM"), Some(Format::Html));
    assert_eq!(format("run.markdown"), Some(Format::Markdown));
    assert_eq!((format("run.pdf"), format("json")), (None, None));
}

#[test]
fn json_is_ascii_and_reads_back_whole() {
    let mut run = default_run(|at| 1.0 + at as f64 / 7.0);
    run.label = Some("café 机 🎲 \u{9b}".into());
    let json = render(&run, Format::Json).unwrap();
    assert!(json.is_ascii() && json.ends_with("}\n"));
    assert_eq!(serde_json::from_str::<Results>(&json).unwrap(), run);
}

#[test]
fn csv_has_a_row_a_case_and_no_formulas() {
    let mut run = run_of(vec![timed(case("vbo"), 2.0), unsupported("@mode", "-no, \"never\"")]);
    run.label = Some(" =1+1;+2\nb".into());
    let text = render(&run, Format::Csv).unwrap();
    let rows = csv_rows(&text);
    assert_eq!(rows.len(), 2);
    assert_eq!(rows[0]["frame_ms"].parse(), Ok(run.results[0].timings().unwrap().frame_ms.value));
    assert_eq!((&*rows[0]["cubes"], &*rows[0]["front_face"]), ("10000", "ccw"));
    assert_eq!(rows[0]["label"], "' =1+1;'+2 b");
    assert_eq!((&*rows[1]["mode"], &*rows[1]["reason"]), ("'@mode", "'-no, \"never\""));
    assert_eq!(rows[1]["frame_ms"], "");
}

#[test]
fn a_search_that_ended_at_a_limit_says_so_in_every_format() {
    let mut run = pair(4.0, 1.0);
    run.settings.fps = Some(10.0);
    for (timings, at_least) in timings_of(&mut run).zip([false, true]) {
        timings.cubes_at_fps =
            Some(CubesAtFps { cubes: 7000 + 1000 * u32::from(at_least), at_least });
    }
    let texts = [Format::Table, Format::Markdown, Format::Html].map(|f| render(&run, f).unwrap());
    for text in texts.into_iter().chain([table(&run)]) {
        assert!(text.contains("at least 8.00k") && !text.contains("at least 7"), "{text}");
    }
    let rows = csv_rows(&render(&run, Format::Csv).unwrap());
    assert_eq!([0, 1].map(|row| &*rows[row]["cubes_at_fps_at_least"]), ["false", "true"]);
    assert_eq!(serde_json::from_str::<Results>(&json(&run)).unwrap(), run);
}

#[test]
fn markdown_shows_any_text_as_it_is() {
    let pieces =
        ["*a*", "_b_", "`", "<i>", "[c](d)", "|", "\\", "&amp;", "# e", "1. f", "- g", "~~"];
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let odd: String = (0..4).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let mut run = run(&[("vbo", 1.0)]);
        run.gl.renderer = odd.clone();
        run.results[0].case.mode.0 = odd.clone();
        run.warnings.push(odd.clone());
        let markdown = render(&run, Format::Markdown).unwrap();
        let shown: String = (Parser::new_ext(&markdown, Options::all()))
            .map(|event| if let Event::Text(text) = event { text.to_string() } else { "\n".into() })
            .collect();
        // The title, two tables, the legend, the finding and the warning.
        assert_eq!(shown.matches(&odd).count(), 6, "{odd}\n{markdown}");
    }
}

#[test]
fn users_text_cannot_steer_the_terminal() {
    let mut run = run_of(vec![timed(case("a\x1b[2Jb"), 1.0), unsupported("c\x07", "\x1b]0;d")]);
    (run.label, run.host.cpu) = (Some("\u{202e}e\r".into()), "\u{9b}2J".into());
    let text = render(&run, Format::Table).unwrap();
    assert!(!text.contains(['\x07', '\r', '\u{202e}', '\u{9b}']), "{text:?}");
    assert!(!text.contains("\x1b[2J") && !text.contains("\x1b]"), "{text:?}");
}
