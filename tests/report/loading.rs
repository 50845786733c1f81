//! Results files as people send them.

use cuberace::report::{Format, render};
use cuberace::results::{FORMAT, Method, Results, parse};
use serde_json::Value;

use crate::records::*;

fn cause(bytes: impl AsRef<[u8]>) -> String {
    parse(bytes.as_ref()).unwrap_err().to_string()
}

#[test]
fn marks_utf16_and_crlf_change_nothing() {
    let mut run = run(&[("vbo", 1.0)]);
    run.label = Some("café".into());
    let text = format!("\u{feff}{}", json(&run).replace("\\u00e9", "é").replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for bytes in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(parse(&bytes).unwrap(), run);
    }
}

#[test]
fn a_file_cut_anywhere_is_called_cut_off() {
    let text = json(&run(&[("vbo", 1.0)]));
    for end in (1..text.len() - 1).step_by(7) {
        assert!(cause(&text[..end]).contains("cut off"), "at {end}: {}", cause(&text[..end]));
    }
}

#[test]
fn each_kind_of_bad_file_gets_its_cause() {
    let good = json(&run(&[("vbo", 1.0)]));
    assert_eq!(cause(" \r\n"), "it is empty");
    for foreign in [&b"{\"name\": 1}"[..], b"[1, 2]", b"mode,batch", b"\x89PNG\xff", b"{\\rtf1"] {
        assert!(cause(foreign).contains("not a cuberace results file"));
    }
    assert!(cause("{\"format\": 6, \"other\": []}").contains("newer format 6"));
    assert!(cause(good.replace("\"format\": 5", "\"format\": 7")).contains("newer format 7"));
    assert!(cause(good.replace("\"ok\"", "\"fine\"")).contains("damaged: unknown variant"));
    assert!(cause(format!("Compiling\n{good}")).contains("before the opening brace"));
}

#[test]
fn impossible_figures_are_refused_with_the_case() {
    for ms in [0.0, -1.0, 1e300] {
        let mut run = run(&[("vbo", 1.0), ("immediate", 2.0)]);
        run.results[1].timings_mut().unwrap().frame_ms.value = ms;
        assert!(cause(json(&run)).contains("case 2 has an impossible frame time"));
    }
    let untimed = json(&run_of(vec![unsupported("vbo", "no")])).replace("unsupported", "ok");
    assert!(cause(untimed).contains("a case is marked ok but has no timings"));
}

/// Whether `whole` has every field of `part`, with the same value.
fn holds(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(whole), Value::Object(part)) => {
            part.iter().all(|(name, part)| whole.get(name).is_some_and(|whole| holds(whole, part)))
        }
        (Value::Array(whole), Value::Array(part)) => {
            whole.len() == part.len() && whole.iter().zip(part).all(|(w, p)| holds(w, p))
        }
        _ => whole == part,
    }
}

/// Whether a run that is saved again still has all that its older file had.
fn loses_nothing(run: &Results, saved: &str) -> bool {
    let [mut again, mut saved] = [&json(run), saved].map(|it| it.parse::<Value>().unwrap());
    let take = |file: &mut Value, name| match file.as_object_mut().unwrap().remove(name) {
        Some(Value::Array(cases)) => cases,
        _ => Vec::new(),
    };
    let is_follow_up = |case: &mut Value| case.as_object_mut().unwrap().remove("follow_up");
    let mut cases = take(&mut saved, "results");
    let follow_ups: Vec<_> =
        cases.extract_if(.., |it| is_follow_up(it) == Some(true.into())).collect();
    let lists = [("results", cases), ("follow_ups", follow_ups)].map(|(name, saved)| {
        let mut cases = take(&mut again, name);
        for case in &mut cases {
            let as_saved = case["as_saved"].as_object().unwrap().clone();
            case.as_object_mut().unwrap().extend(as_saved);
        }
        holds(&cases.into(), &saved.into())
    });
    saved["format"] = FORMAT.into();
    lists == [true; 2] && holds(&again, &saved) && parse(json(run).as_bytes()).unwrap() == *run
}

/// The file is a real run, and is never regenerated: people keep theirs.
#[test]
fn a_format_1_file_opens_whole() {
    let saved = include_str!("../data/format-1.json");
    let run = parse(saved.as_bytes()).unwrap();
    assert_eq!(run.method, Method(1));
    assert!(loses_nothing(&run, saved));
    let parts = [
        "laptop 3",
        "data:image/jpeg;base64,/9j/",
        "cubes at 60 fps",
        "unsupported",
        "<svg",
        "timed by method 1",
    ];
    assert_says(&render(&run, Format::Html).unwrap(), &parts);
}

/// The same holds for these, which version 0.3.0 wrote.
#[test]
fn a_format_3_run_and_price_list_open_whole() {
    let run = ["laptop 3", "data:image/jpeg;base64,/9j/", "against cubes", "unsupported"];
    let files = [
        (include_str!("../data/format-3.json"), &run[..]),
        (include_str!("../data/format-3-prices.json"), &["texture", "triangle"]),
    ];
    for (saved, parts) in files {
        let run = parse(saved.as_bytes()).unwrap();
        assert_eq!((run.method, &*run.version), (Method(3), "0.3.0"));
        assert!(loses_nothing(&run, saved));
        assert_says(&render(&run, Format::Html).unwrap(), parts);
    }
}

/// And for this one of version 0.4.0, with a path that passed and one that did not.
#[test]
fn a_format_4_run_opens_whole() {
    let saved = include_str!("../data/format-4.json");
    let run = parse(saved.as_bytes()).unwrap();
    assert_eq!((run.method, run.own_paths.len()), (Method(3), 2));
    assert!(loses_nothing(&run, saved));
    assert_says(&render(&run, Format::Html).unwrap(), &["wrong picture", "make_buffer"]);
}

/// And for this one of version 0.5.0.
#[test]
fn a_format_5_run_opens_whole() {
    let saved = include_str!("../data/format-5.json");
    let run = parse(saved.as_bytes()).unwrap();
    assert_eq!((run.method, &*run.version), (Method(4), "0.5.0"));
    assert!(holds(&json(&run).parse().unwrap(), &saved.parse().unwrap()));
    let shown = ["laptop 3", "data:image/jpeg;base64,/9j/", "mine.h", "A frame uses: buffers"];
    assert_says(&render(&run, Format::Html).unwrap(), &shown);
}

/// The same holds for this file, from a driver with no GPU under it.
#[test]
fn a_format_2_file_opens_whole_with_its_heavier_scenes() {
    let saved = include_str!("../data/format-2.json");
    let run = parse(saved.as_bytes()).unwrap();
    assert_eq!((run.method, parse(json(&run).as_bytes()).unwrap().method), (Method(2), Method(2)));
    assert!(loses_nothing(&run, saved));
    let parts = ["timed by method 2", "measured again with more cubes", "200,000 0.0899", "CPU"];
    assert_says(&flowed(&details(&run)), &parts);

    // Its saved speed-ups came from another estimate than its times. The table's do not.
    let ms = |at: usize| run.results[at].timings().unwrap().frame_ms.value;
    assert_says(&table(&run), &[&format!("{}x", cuberace::units::rounded(ms(0) / ms(1)))]);
}
