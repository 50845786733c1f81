mod shapes;
mod words;

use super::*;

const PAGE: &str = "\
# 5. Δείκτες и индексы

An `idea`,
on two lines.

More for readers.

## Πρόβλεψη

How many?

- One
- Two

```sh
cuberace costs
```

## На экране

1. First.

   ```sh
   cuberace --mode client-arrays --cubes 20
   ```

2. > Why?

   Second.

   ```sh
   cuberace --view step --mesh \"my models/l'étoile.obj\"
   ```

## Στην πράξη

- Do this.
";

/// Each part on a line.
fn read(contents: impl AsRef<[u8]>) -> Result<Vec<String>> {
    let lesson = Lesson::read(Path::new("week/page.md"), contents.as_ref())?;
    let version = |Version { caption, args, .. }: &Version| {
        let (modes, flags) = (&args.scene.0.modes, args.scene.0.first_flags().flag_arguments());
        format!("{} {} {modes:?} {}", caption.plain_text(), args.view, flags.join(" "))
    };
    let parts = lesson.parts.iter().map(|part| match part {
        Part::Slide(slide) => slide.plain_text().replace('\n', "|"),
        Part::Question(question) => format!("? {}", question.plain_text()),
        Part::Step(step) => step.versions.iter().map(version).join(" or "),
    });
    Ok([lesson.title.clone()].into_iter().chain(parts).collect())
}

#[test]
fn a_page_in_any_language_gives_slides_and_steps() {
    let parts = [
        "5. Δείκτες и индексы",
        "An idea, on two lines.|More for readers.",
        "Πρόβλεψη|How many?|- One|- Two|cuberace costs",
        "First. compare [client-arrays] --cubes 20",
        "? Why?",
        "Second. step [] --mesh week/my models/l'étoile.obj",
        "Στην πράξη|- Do this.",
    ];
    assert_eq!(read(PAGE).unwrap(), parts);
}

#[test]
fn a_page_as_any_editor_saves_it_is_the_same_lesson() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{PAGE}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let first = "   ```sh\n   cuberace --mode client-arrays --cubes 20\n   ```";
    let with_first =
        |block: &str| PAGE.replace(first, &block.replace('@', "--mode client-arrays --cubes 20"));
    let texts = [
        format!("\u{feff}{PAGE}"),
        format!("---\ntitle: x\n---\n\n{PAGE}"),
        format!("+++\ntitle = \"x\"\n+++\n\n{PAGE}"),
        format!("{PAGE}\n<aside>\n\nFor readers.\n\n</aside>\n"),
        PAGE.replace('\n', "\r\n"),
        PAGE.replace('\n', "\r"),
        PAGE.replace("\n\n", "  \n\n\n"),
        PAGE.replace(' ', "\u{a0}"),
        PAGE.replace("\n   ", "\n\t"),
        PAGE.replace("\n   ", "\n    "),
        PAGE.replace("```sh", "```").replace("```", "~~~~"),
        PAGE.replace("1. First", "1) **First**").replace("2. >", "2) >"),
        PAGE.replace("1. First", "*  First").replace("2. >", "*  >"),
        PAGE.replace("## На экране", "На экране\n---"),
        PAGE.replace("--", "–").replace("t-a", "t‑a"),
        PAGE.replace("--", "—").replace("\"my", "„my").replace("obj\"", "obj“"),
        PAGE.replace("\"my", "« my").replace("obj\"", "obj »"),
        PAGE.replace('"', "'").replace("s/l", "s\\l"),
        PAGE.replace("   cuberace", "   $ ./cuberace"),
        PAGE.replace("   cuberace", "   PS> .\\Cuberace.exe"),
        PAGE.replace("   cuberace", "   cargo run --release --"),
        PAGE.replace(" --cubes", " \\\n      --cubes"),
        with_first("```\ncuberace @\n```"),
        with_first("       cuberace @"),
        with_first("    cuberace @"),
        with_first("   `cuberace @`"),
    ];
    let all =
        texts.into_iter().map(Vec::from).chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]);
    for (number, contents) in all.enumerate() {
        assert_eq!(read(contents).unwrap(), read(PAGE).unwrap(), "variant {number}");
    }
}

#[test]
fn a_page_of_slides_alone_is_a_lesson() {
    assert_eq!(read("# T\n\nOne.\n\nTwo.\n\n---\n\nThree.").unwrap(), ["T", "One.|Two.", "Three."]);
    assert_eq!(read("<!-- -->").unwrap_err().to_string(), "it has nothing to show");
}

#[test]
fn a_mistake_names_its_line() {
    let error = |contents: &[u8]| format!("{:#}", read(contents).unwrap_err());
    for (from, to, told) in [
        ("client-arrays", "client-arays", "line 24: invalid value 'client-arays'"),
        ("--cubes", "--cubs", "line 24: unexpected argument '--cubs' found; tip: a similar"),
        ("--mode client-arrays", "--mode mine.c", "line 24: a step cannot use a mode from a file"),
        ("--cubes 20", "--lesson 2", "line 24: --lesson sets"),
        ("obj\"", "obj", "line 32: a quotation mark has no partner"),
    ] {
        for ending in ["\n", "\r\n", "\r"] {
            let message = error(PAGE.replace(from, to).replace('\n', ending).as_bytes());
            assert!(message.starts_with(told) && !message.contains('\n'), "{message}");
        }
    }
    assert!(error(b"# T\n\ncaf\xe9").starts_with("line 3: this is not UTF-8"));
    assert!(error(&vec![b' '; 2 << 20]).contains("1 MiB"));
    let lesson = Lesson::read(Path::new("page.md"), PAGE.as_bytes()).unwrap();
    let missing = lesson.open_models(&mut SceneCache::default(), |_| Err(anyhow!("gone")));
    assert!(missing.unwrap_err().to_string().starts_with("line 32: cannot use the mesh my models"));
}

#[test]
fn a_page_of_the_first_release_opens() {
    let parts = read(include_str!("../../../../tests/data/lesson-0.1.0.md")).unwrap();
    assert_eq!(
        (parts.len(), &*parts[0]),
        (10, "4. Display lists, and what happens when the model moves")
    );
    assert!(parts[2].starts_with("The idea|Between glNewList") && parts[3].starts_with("Predict|"));
    assert!(parts[9].ends_with("same calls. compare [display-list-emulated] --batch merged"));
}

#[test]
fn any_mix_of_a_pages_lines_is_a_lesson_or_an_error() {
    let (mut random, lines) = (fastrand::Rng::with_seed(13), PAGE.lines().collect_vec());
    let mut lessons = 0;
    for _ in 0..300 {
        let page = (0..30).map(|_| lines[random.usize(..lines.len())]).join("\n");
        if let Ok(lesson) = Lesson::read(Path::new("page.md"), page.as_bytes()) {
            assert!(matches!(lesson.parts[0], Part::Slide(_)));
            let is_misplaced = |[before, part]: &[Part; 2]| {
                matches!(part, Part::Question(_)) && before.as_step().is_none()
            };
            assert!(!lesson.parts.array_windows().any(is_misplaced), "{page}");
            lessons += 1;
        }
    }
    assert!(lessons > 5, "{lessons}");
}

#[test]
fn a_place_goes_by_the_number_in_the_title_or_else_by_position() {
    let page = |text: &str| Lesson::read(Path::new("page.md"), text.as_bytes()).unwrap();
    let lessons = [page(PAGE), page("- `cuberace --mode vbo`")];
    let find = |lesson, step| find(&lessons, Place { lesson, step }).map_err(|why| why.to_string());
    assert_eq!(lessons[1].title, "page");
    assert_eq!(find(Some(5), Some(2)), Ok((0, 4)));
    assert_eq!(find(Some(2), None), Ok((1, 0)));
    assert!(find(Some(1), None).unwrap_err().ends_with("5, 2"));
    assert!(find(None, Some(3)).unwrap_err().ends_with("steps 1 to 2"));
}
