//! Pages as lecturers write them.

use super::*;

const STEP: &str = "\n\n## Steps\n\n1. Last. `cuberace --mode vao`\n";

fn lesson(page: &str) -> Lesson {
    Lesson::read(Path::new("week/page.md"), page.as_bytes()).unwrap()
}

/// The slides of a page that has only this text before its steps.
fn slides(text: &str) -> Vec<String> {
    let parts = read(format!("{text}{STEP}")).unwrap();
    parts[1..parts.len() - 1].into()
}

/// Each step's captions and modes, and the lines that get a warning.
fn steps(page: &str) -> (Vec<String>, Vec<usize>) {
    let version = |it: &Version| format!("{} {:?}", it.caption.plain_text(), it.args.scene.0.modes);
    let lesson = lesson(page);
    let steps = lesson.steps().map(|step| step.versions.iter().map(version).join(" or "));
    let warnings = lesson.remarks.warnings.iter().map(|warning| warning.line);
    (steps.map(|step| step.replace('\n', "|")).collect(), warnings.collect())
}

#[test]
fn a_slide_has_its_code_pictures_tables_and_inner_lists() {
    for (text, slide) in [
        ("Then:\n\n```c\nglBegin();\n\tx;\n```", "Then:|glBegin();|    x;"),
        (
            "Then:\n\n    old();\n\nNow:\n\n    new();\n\nNotes.\n\nMore.",
            "Then:|old();|Now:|new();|Notes.|More.",
        ),
        ("See ![a cube](a.png) this.", "See this.|[picture: a cube]"),
        (
            "<p align=\"center\">\n<img src=\"a.png\" alt=\"it\">\n</p>\n\nText",
            "[picture: it]|Text",
        ),
        ("![[a.png|300]]", "[picture: a.png]"),
        ("| a | b |\n|--|--|\n| 1 | 2 |", "a | b|1 | 2"),
        ("3. Old\n   - begin\n   - list\n4. New", "3. Old|  - begin|  - list|4. New"),
        ("> Which?\n\n<aside>The answer.</aside>", "Which?"),
        ("Which?\n\n- A\n- B\n\nThe answer.", "Which?|- A|- B|The answer."),
    ] {
        assert_eq!(slides(&format!("# T\n\n{text}")), [slide]);
    }
    assert_eq!(slides("# T\n\n## H\n\nA\n\n---\n\nB\n\n## End"), ["H|A", "H|B", "End"]);
}

#[test]
fn no_number_or_formula_changes() {
    for typed in [
        "3*8*N, a*n + b*m, 2**8 + 2**9, (a+b)*c*d, char *a, b*c",
        r"$t = a * n * 2$, $x_1 + {y}_2$ and $$\frac{N}{r}\,\{x\}$$",
        r"\(a *b* \, c\) and \[x\\y\]",
        "std::vector<Vertex>, array<float> of <count>, Vec<u>, a < b > c",
        "<count> items",
        "5~10 or 20~30, f[i](x), [[1, 0], [0, 1]], 100%, $5 or $10",
    ] {
        assert_eq!(slides(&format!("# T\n\n{typed}")), [typed]);
    }
    for (text, shown) in [
        ("2<sup>16</sup>, x<SUB>i+1</SUB>", "2^16, x_(i+1)"),
        ("**a** *b* ~~c~~ <kbd>M</kbd> [d](e) [[f|g]] &lt;", "a b ~~c~~ M d g <"),
        ("One.<br>Two.", "One.|Two."),
    ] {
        assert_eq!(slides(&format!("# T\n\n{text}")), [shown]);
    }
}

#[test]
fn what_is_hidden_or_for_other_programs_is_not_shown_but_named() {
    use UnshownKind::{Footnote, Hidden, Metadata};
    for (text, lines, kind) in [
        ("---\ntitle: secret\n---\n# T\n\nShown.", 1..=3, Metadata),
        ("# T\n\n[TOC]\n\nShown.", 3..=3, Metadata),
        ("# T\n#secret #week3\nShown.", 2..=2, Metadata),
        ("# T\n\nShown. %%secret%%", 3..=3, Hidden),
        ("# T\n\n%%\nsecret\n\n## secret\n%%\n\nShown.", 3..=7, Hidden),
        ("# T\n\n<!-- secret `x` -->Shown.", 3..=3, Hidden),
        ("# T\n\nShown. <!-- secret", 3..=3, Hidden),
        (
            "# T\n\nShown.\n<DETAILS open>\n\n<details>a</details>\n- secret\n</details>",
            4..=8,
            Hidden,
        ),
        ("# T\n\n> [!answer]- Shown.\n> secret", 4..=4, Hidden),
        ("# T\n\nShown.\n\n[^1]: secret", 5..=5, Footnote),
    ] {
        assert_eq!(slides(text), ["Shown."], "{text}");
        let unshown = &lesson(&format!("{text}{STEP}")).remarks.unshown[0];
        assert_eq!((unshown.lines.clone(), unshown.kind), (lines, kind), "{text}");
    }
    let code = "# T\n\n`%%` and `<!--`\n\n```\n%%a%%\n#endif\n```";
    assert_eq!(slides(code), ["%% and <!--|%%a%%|#endif"]);
}

#[test]
fn every_item_with_a_command_is_a_step() {
    let block = |mode: &str| format!("\n   ```\n   cuberace --mode {mode}\n   ```\n");
    let (a, b) = ("`cuberace --mode vbo`", "`cuberace --mode vao`");
    for (page, expected) in [
        (format!("---\n## A\n1. A {a}\n\n---\n## B\n1. B {b}\n\n---"), &["A [vbo]", "B [vao]"][..]),
        (format!("1. A {a}\n- B {b}\n\n2. C {a}"), &["A [vbo]", "B [vao]", "C [vbo]"]),
        (format!("1. Old\n   1. A {a}\n   - B {b}"), &["Old|A [vbo]", "Old|B [vao]"]),
        (format!("1. A{}   - B {b}", block("vbo")), &["A [vbo]", "B [vao]"]),
        (format!("> 1. A {a}\n> 2. B {b}"), &["A [vbo]", "B [vao]"]),
        (format!("1. See:\n   ```c\n   glEnd();\n   ```\n   {a}"), &["See:|glEnd(); [vbo]"]),
        (
            format!("1. See: {a}\n   ```c\n   glEnd();\n   ```\n   Notes."),
            &["See:|glEnd();|Notes. [vbo]"],
        ),
        (format!("1. Run {a}\n   and look."), &["Run cuberace --mode vbo and look. [vbo]"]),
        (format!("1. Run.\n   {a}\n   Look."), &["Run. Look. [vbo]"]),
        (format!("1. {a}\n\n   Look."), &["Look. [vbo]"]),
        ("1. A\n   cuberace --cubes 2 \\\n   --mode vbo".into(), &["A [vbo]"]),
        (format!("1. A. `cuberace --mode immediate` B. {b}"), &["A. [immediate] or B. [vao]"]),
    ] {
        let (steps, warnings) = steps(&page);
        assert!(steps == expected && warnings.is_empty(), "{page}\n{steps:?} {warnings:?}");
    }
}

#[test]
fn a_command_in_a_list_that_is_not_a_step_is_named() {
    for second in [
        "2. Time it: `cuberace bench --mode vao`",
        "2. Run cuberace --mode vao and look.",
        "2. A `cubrace --mode vao`",
        "2. A `MESA_DEBUG=1 cuberace --mode vao`",
        "2. Compare `cuberace --mode immediate` with `cuberace --mode vao`.",
        "2. A. `cuberace --mode vbo` B. `cuberace --mode vao`",
        "2. Like `cuberace --mode vao`.\n   ```\n   cuberace --mode vbo\n   ```",
        "2. > Is `cuberace --mode vao` fast?\n\n   `cuberace --mode vbo`",
        "<!-- 2. B `cuberace --mode vao` -->",
    ] {
        let (_, warnings) = steps(&format!("%%\n%%\n1. A `cuberace --mode vbo`\n{second}"));
        assert_eq!(warnings.into_iter().dedup().collect_vec(), [4], "{second}");
    }
}

#[test]
fn a_long_slide_goes_on_to_others_and_loses_nothing() {
    let lines = |line: fn(usize) -> String| (0..50).map(line).join("\n");
    for (start, body, end) in [
        ("", lines(|at| format!("- <{at}>")), ""),
        ("- All\n", lines(|at| format!("  - <{at}>")), ""),
        ("", lines(|at| format!("> <{at}>\n>")), ""),
        ("```\n", lines(|at| format!("<{at}>")), "\n```"),
        ("| head |\n|---|\n", lines(|at| format!("| <{at}> |")), ""),
    ] {
        let slides = slides(&format!("# T\n\n## H\n\nLead:\n\n{start}{body}{end}"));
        let numbers =
            slides.iter().flat_map(|slide| slide.split(['<', '>']).flat_map(str::parse::<usize>));
        assert!(numbers.eq(0..50) && (3..=6).contains(&slides.len()), "{slides:?}");
        assert!(slides[0].starts_with("H|Lead:|") && slides[0].contains("<0>"));
        assert!(slides.iter().all(|slide| slide.contains("head") == start.contains("head")));
    }
}

#[test]
fn a_long_paragraph_goes_on_after_a_sentence() {
    let long = |at| format!("Cube <{at}> has 2<sup>3</sup> corners, e.g. at 0.5 and **at -0.5.**");
    for (sentences, between) in [
        ((0..100).map(long).collect_vec(), " "),
        ((0..100).map(|at| format!("Cube <{at}>.")).collect(), "<br>"),
    ] {
        let slides = slides(&format!("# T\n\n## H\n\n{}", sentences.join(between)));
        let numbers =
            slides.iter().flat_map(|slide| slide.split(['<', '>']).flat_map(str::parse::<usize>));
        assert!(numbers.eq(0..100) && (4..=10).contains(&slides.len()), "{slides:?}");
        assert!(
            slides.iter().all(|it| it.starts_with("H|Cube <") && it.ends_with('.')),
            "{slides:?}"
        );
        assert_eq!(
            slides.concat().matches("2^3").count(),
            sentences.concat().matches("<sup>").count()
        );
    }
}

#[test]
fn only_a_file_is_read_for_a_picture() {
    let far =
        ["https://a.example/a.png", "//a.example/a.png", r"\\\\a\a.png", "%2F/a/a.png", "a.svg"];
    let pictures = far.iter().chain(&["my%20cube.PNG"; 2]).map(|address| format!("![]({address})"));
    let mut lesson = lesson(&format!("{}{STEP}", pictures.format("\n")));
    let mut asked = Vec::new();
    lesson.open_pictures(|path| {
        asked.push(path.to_path_buf());
        Ok(Arc::default())
    });
    assert_eq!(asked, [Path::new("week/my cube.PNG")]);
    assert!(lesson.remarks.warnings.iter().map(|warning| warning.line).eq(1..=5));
}

#[test]
fn a_page_that_is_too_deep_is_refused() {
    let lists = |depth: usize| format!("{}A `cuberace --mode vbo`", "- ".repeat(depth));
    assert!(read(lists(16)).is_ok());
    for page in [lists(17), ">".repeat(100_000)] {
        assert!(read(page).unwrap_err().to_string().starts_with("line 1: lists and quotations"));
    }
}
