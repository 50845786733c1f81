//! Random pages, in which every word and every command is different.

use super::*;

/// `@` becomes a word, `?` a secret word, and `$` the count in a command.
const PIECES: &[&str] = &[
    "# @",
    "## @ **@**",
    "---",
    "@ @",
    "@ 2<sup>@</sup> a*@*b <@> `@` \\(@\\) [@](x) ![@](a.png) ~~@~~",
    "<div>\n@\n</div>",
    "- @",
    "1. @",
    "> @",
    "> [!note]- @\n> @",
    "```c\n@\n```",
    "| @ | @ |\n|---|---|\n| @ | @ | @ |",
    "#@ #@",
    "[@]: @",
    "[^1]: @",
    "\n@ %%?%% <!-- ? -->",
    "\n<details>\n\n?\n\n</details>",
    "1. @ `cuberace --cubes $`",
    "- @ `cuberace --cubes $` @",
    "- @. `cuberace --cubes $` @ `cuberace --cubes $`",
    "- @ `cuberace bench --cubes $`",
    "1. @\n\n   ```\n   # @\n   cuberace --cubes $\n   ```",
    "1. > @\n\n   @\n   `cuberace --cubes $`",
];

/// A page, and the line of each of its words, secrets and commands.
fn random_page(random: &mut fastrand::Rng) -> (String, Vec<(char, String, usize)>) {
    let (mut shape, mut is_in_item) = (String::new(), false);
    for _ in 0..random.usize(1..14) {
        let piece = random.choice(PIECES).unwrap();
        let indent = if is_in_item && random.bool() { "   " } else { "" };
        shape += &format!("{}\n\n", textwrap::indent(piece, indent));
        is_in_item = !indent.is_empty() || piece.starts_with("1. ") || piece.starts_with("- ");
    }
    let (mut page, mut words) = (String::new(), Vec::new());
    for letter in format!("{shape}# End\n\n1. `cuberace --mode vbo`").chars() {
        let word = match letter {
            '@' | '?' => format!("w{}x", words.len()),
            '$' => (1000 + words.len()).to_string(),
            _ => letter.into(),
        };
        page += &word;
        words.extend((word.len() > 1).then(|| (letter, word, page.lines().count())));
    }
    (page, words)
}

#[test]
fn every_word_is_shown_or_named_with_its_line_and_no_secret_is_shown() {
    let mut random = fastrand::Rng::with_seed(22);
    for _ in 0..400 {
        let (page, words) = random_page(&mut random);
        let lesson = Lesson::read(Path::new("page.md"), page.as_bytes()).unwrap();
        let spans = lesson.parts.iter().flat_map(Part::spans).collect_vec();
        let versions = lesson.steps().flat_map(|step| &step.versions).collect_vec();
        let Remarks { unshown, warnings } = &lesson.remarks;
        for (kind, word, line) in words {
            let is_shown = lesson.title.contains(&word)
                || lesson.steps().any(|step| step.heading.contains(&word))
                || spans.iter().any(|span| span.line == line && span.text.contains(&word));
            let is_named =
                unshown.iter().any(|it| it.lines.contains(&line) && it.text.contains(&word));
            let is_step = versions.iter().any(|it| {
                it.line == line && it.args.scene.0.first_flags().cubes.0.to_string() == word
            });
            let is_right = match kind {
                '@' => is_shown || is_named,
                '?' => is_named && !is_shown,
                _ => is_step || warnings.iter().any(|warning| warning.line == line),
            };
            assert!(is_right, "{word} on line {line} of\n{page}\n{:#?}", lesson.remarks);
        }
    }
}

#[test]
fn any_mix_of_marks_is_a_lesson_or_an_error() {
    let marks = "* ** _ ~ ` ``` $ \\( \\) \\ [ ] [[ ]] ![ ( ) <b> </b> <img src= > < %% <!-- --> | |-| \
        <details> </details> [!a]- [^1]: # - 1. --- é 日 a cuberace --cubes=1 `cuberace\t--cubes=2`";
    let marks = marks.split(' ').chain([" ", " ", "   ", "\n", "\n", "\n\n", "\n- "]).collect_vec();
    let (mut random, mut lessons) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..2000 {
        let page = (0..40).map(|_| random.choice(&marks).unwrap()).join("");
        lessons += usize::from(read(page).is_ok());
    }
    assert!(lessons > 20, "{lessons}");
}
