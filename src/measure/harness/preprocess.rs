//! Resolves a shader's switches before the driver sees it, so that students can be shown exactly
//! what is compiled.

use hashbrown::HashMap;

/// `source` with its `#define`, `#ifdef`, `#else` and `#endif` carried out, and without its whole
/// lines of comment. Each of `defined` is what would follow `#define`. A switch that begins with
/// `GL_` is the driver's own, and stays.
pub fn preprocess<'a>(source: &'a str, defined: &[&'a str]) -> String {
    let definition = |text: &'a str| text.split_once(' ').unwrap_or((text, ""));
    let mut macros: HashMap<&str, &str> = defined.iter().map(|text| definition(text)).collect();
    // For each open `#ifdef`, whether its lines are kept; `None` for the driver's.
    let mut open: Vec<Option<bool>> = Vec::new();
    let mut text = String::new();
    for line in source.lines().filter(|line| !line.starts_with("//")) {
        let kept = !open.contains(&Some(false));
        let is_ours = match definition(line) {
            ("#ifdef", name) => {
                open.push((!name.starts_with("GL_")).then(|| macros.contains_key(name)));
                open.last() != Some(&None)
            }
            ("#else", _) => open.last_mut().and_then(Option::as_mut).map(|on| *on = !*on).is_some(),
            ("#endif", _) => open.pop().flatten().is_some(),
            ("#define", rest) => {
                macros.extend(kept.then(|| definition(rest)));
                true
            }
            _ => false,
        };
        let repeats_a_gap = line.is_empty() && (text.is_empty() || text.ends_with("\n\n"));
        if kept && !is_ours && !repeats_a_gap {
            let ends_word = |letter: char| !letter.is_alphanumeric() && letter != '_';
            for piece in format!("{line}\n").split_inclusive(ends_word) {
                let word = piece.trim_end_matches(ends_word);
                text.extend([macros.get(word).unwrap_or(&word), &piece[word.len()..]]);
            }
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_switches_are_resolved_and_the_drivers_stay() {
        let source = "// about\n#ifdef A\n#define IN in\n#ifdef B\nb;\n#else\nIN x = N; N2;\n#endif\n\
                      #else\n#define IN varying\n#endif\n#ifdef GL_X\nIN\n#else\n#endif\n";
        assert_eq!(
            preprocess(source, &["A", "N 4"]),
            "in x = 4; N2;\n#ifdef GL_X\nin\n#else\n#endif\n"
        );
    }
}
