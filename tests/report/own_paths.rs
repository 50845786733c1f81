//! A user's own path in the reports of one run.

use cuberace::dataset::case::Value;
use cuberace::report::{self, BaseChoice, Format, render};
use cuberace::results::{MAX_SOURCE_BYTES, Outcome, Results, Verdict, parse};
use pulldown_cmark::{Event, Options, Parser};

use crate::records::*;

const SOURCE: &str = "void set_up(void) {\r\n\tif (a < b) {} // </pre><script>é\r\n}\r\n";

fn curve() -> Results {
    let cases = ["vbo cubes=1k", "mine.c cubes=1k", "vbo cubes=10k", "mine.c cubes=10k"];
    with_path(run(&cases.map(|case| (case, 1.0 + case.len() as f64))), "mine.c", SOURCE)
}

#[test]
fn the_terminal_gives_a_compilers_lines_once_unwrapped_and_harmless() {
    let code = format!("    7 |     {}", "long(line); ".repeat(12).trim_end());
    let reason =
        format!("mine.c:7: expected ';'\nmine.c:7: expected ';'\n{code}\n      |     ^\x1b[2J\n");
    let run = failing(curve(), Verdict::DoesNotCompile, &reason);
    let ending = format!(
        "\nmine.c: does not compile\n  mine.c:7: expected ';'\n  {code}\n        |     ^\u{fffd}[2J\n"
    );
    for text in [table(&run), details(&run)] {
        assert!(text.ends_with(&ending) && text.matches("expected").count() == 1, "{text}");
    }
    assert!(table(&curve()).ends_with("\nmine.c: passed\n"));
    assert_eq!(
        Vec::from_iter(report::Outline::of(&run).verdicts()),
        ["mine.c (does not compile): mine.c:7: expected ';'"]
    );
}

#[test]
fn a_path_that_goes_wrong_in_some_cases_says_so_and_another_kind_of_fault_is_not_lost() {
    let mut run = failing(curve(), Verdict::WrongPicture, "10 triangles of 12");
    run.results[3].outcome = Outcome::Failed("it crashed".into());
    assert_says(&table(&run), &["(failed): it crashed", "mine.c: wrong picture\n"]);
    run.results[3] = curve().results.remove(3);
    assert_says(&table(&run), &["mine.c: wrong picture in 1 of its 2 cases\n  10 triangles of 12"]);

    let mut run = curve();
    run.results[3] = unsupported("mine.c batch=merged", "it makes 9 draws");
    assert_says(&table(&run), &["it makes 9 draws", "mine.c: passed in 1 of its 2 cases\n"]);
}

#[test]
fn the_page_has_the_verdict_three_pictures_and_the_source_as_text() {
    let run = failing(curve(), Verdict::WrongPicture, "10 <triangles> of 12");
    let page = render(&run, Format::Html).unwrap();
    for (caption, width) in [("Yours", 32), ("The reference", 40), ("The difference", 48)] {
        assert_says(&page, &[&format!("{}\"><figcaption>{caption}<", jpeg(width))]);
    }
    assert_says(&page, &[">wrong picture<", "<span>\tif (a &lt; b) {}", "download=\"mine.c\""]);
    assert_eq!(page.matches("10 &lt;triangles&gt; of 12").count(), 1);
    assert!(!page.contains("<script") && !page.contains('\r'));
    let saved = page.split("octet-stream;base64,").nth(1).unwrap().split('"').next().unwrap();
    let saved = base64::Engine::decode(&base64::prelude::BASE64_STANDARD, saved).unwrap();
    assert_eq!(saved, SOURCE.as_bytes());
}

#[test]
fn markdown_has_the_source_as_code_and_csv_has_the_verdict() {
    let source = "a\n```\n\n# b <i>\n";
    let run = with_path(run(&[("vbo", 2.0), ("my_vbo.c", 1.0)]), "my_vbo.c", source);
    let markdown = render(&run, Format::Markdown).unwrap();
    let shown: String = (Parser::new_ext(&markdown, Options::all()))
        .filter_map(|event| if let Event::Text(it) = event { Some(it.to_string()) } else { None })
        .collect();
    assert!(shown.ends_with(&format!("my_vbo.c: passedIts source:{source}")), "{shown}");
    let rows = csv_rows(&render(&run, Format::Csv).unwrap());
    assert_eq!([0, 1].map(|row| &*rows[row]["verdict"]), ["", "passed"]);
}

#[test]
fn an_own_path_can_be_the_base() {
    let mut files =
        collection([with_path(run(&[("vbo", 2.0), ("My_Vbo.c", 1.0)]), "My_Vbo.c", "")]);
    assert!(files.choose_base(BaseChoice::parse("My_Vbo.c").unwrap()));
    assert_says(&html(&files), &["Speed-up is against My_Vbo.c."]);
}

#[test]
fn what_no_run_could_have_written_is_refused() {
    let good = failing(curve(), Verdict::WrongPicture, "no");
    assert_eq!(parse(json(&good).as_bytes()).unwrap(), good);
    let cause = |change: fn(&mut Results)| {
        let mut run = good.clone();
        change(&mut run);
        parse(json(&run).as_bytes()).unwrap_err().to_string()
    };
    let causes = [
        cause(|run| run.own_paths[0].pictures.as_mut().unwrap().drawn += "\"><b>"),
        cause(|run| run.own_paths[0].source = "x".repeat(MAX_SOURCE_BYTES + 1)),
        cause(|run| run.own_paths.push(run.own_paths[0].clone())),
    ];
    assert_eq!(
        causes,
        [
            "it is damaged: own path 1 has a picture that is not a JPEG file in base64",
            "it is damaged: own path 1 has over 200,000 bytes of source",
            "it is damaged: it has two own paths with one name",
        ]
    );
}
