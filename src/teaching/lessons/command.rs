//! A step's command, as it is typed for any shell and as a word processor then changes it.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;

use super::{Mark, Span, models_of};
use crate::teaching::arguments::WindowArgs;

const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];
const QUOTES: [char; 9] = ['“', '”', '„', '«', '»', '‘', '’', '‚', '\''];
/// What ends a line that goes on, in a Unix shell, in cmd and in PowerShell.
const CONTINUATIONS: [char; 3] = ['\\', '^', '`'];

/// Whether the next line is a part of this one.
pub fn goes_on(line: &str) -> bool {
    line.ends_with(CONTINUATIONS)
}

/// The lines of one command as one line.
pub fn joined(lines: &[Span]) -> String {
    lines.iter().map(|line| line.text.trim().trim_end_matches(CONTINUATIONS)).join(" ")
}

/// Whether a text starts with a flag.
pub fn is_flag(text: &str) -> bool {
    text.starts_with(DASHES) && text.trim_start_matches(DASHES).starts_with(char::is_alphabetic)
}

/// Whether a piece of the page has any command of the program, and not only its name.
pub fn is_mentioned(span: &Span) -> bool {
    let words = without_prompt(&span.text).split([' ', '`']).filter(|word| !word.is_empty());
    let words = words.collect_vec();
    let is_command = |at: usize| {
        let mut after = words[at + 1..].iter().take(2);
        at == 0 && span.style.has(Mark::Code) && words.len() > 1 || after.any(|word| is_flag(word))
    };
    (0..words.len()).any(|at| program_name(words[at]) == "cuberace" && is_command(at))
}

/// Whether a line runs the program with flags and no subcommand.
pub fn opens_window(line: &str) -> bool {
    flags(line).is_some_and(|flags| !flags.is_empty())
}

/// What follows the program's name, if the line runs it with no subcommand.
pub fn flags(line: &str) -> Option<&str> {
    let line = without_prompt(line);
    let (program, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let rest = match &*program_name(program) {
        "cuberace" => rest.trim(),
        "cargo" => rest.split_once(" -- ")?.1.trim(),
        _ => return None,
    };
    (rest.is_empty() || rest.starts_with(DASHES)).then_some(rest)
}

fn without_prompt(line: &str) -> &str {
    line.trim().trim_start_matches("PS>").trim_start_matches(['$', '>', '%', ' '])
}

fn program_name(path: &str) -> String {
    let name = path.rsplit(['/', '\\', '(']).next().unwrap_or(path).to_lowercase();
    name.trim_end_matches(".exe").into()
}

/// Reads a step's flags. A model is looked for in `folder`.
pub fn parse(flags: &str, folder: &Path) -> Result<WindowArgs> {
    let words =
        shlex::split(&with_plain_quotes(flags)).context("a quotation mark has no partner")?;
    let words =
        ["cuberace".into()].into_iter().chain(words.iter().map(|word| with_plain_dashes(word)));
    let mut args = WindowArgs::from_words(words).map_err(|error| anyhow!(cause(&error)))?;
    ensure!(args.lesson.is_none(), "a step cannot use --lesson");
    let own = args.scene.0.modes.iter().find(|mode| mode.is_own());
    ensure!(
        own.is_none(),
        "a step cannot use a mode from a file, because a lesson never runs code"
    );
    for path in models_of(&mut args.scene.0) {
        *path = folder.join(&path);
    }
    Ok(args)
}

/// With `"` for each quotation mark that is not an apostrophe, and `/` between folders.
fn with_plain_quotes(text: &str) -> String {
    let plain = |(before, character, after): (char, char, char)| {
        let is_apostrophe = before.is_alphanumeric() && after.is_alphanumeric();
        match character {
            '\'' if is_apostrophe => APOSTROPHE,
            _ if QUOTES.contains(&character) && !is_apostrophe => '"',
            '\\' if after != ' ' => '/',
            other => other,
        }
    };
    format!(" {text} ").chars().tuple_windows().map(plain).collect()
}

/// Stands for `'` in a name while the words are split.
const APOSTROPHE: char = '\0';

/// A word processor makes `--` one long dash. A file's name stays as it is.
fn with_plain_dashes(word: &str) -> String {
    let word = word.replace(APOSTROPHE, "'");
    let (start, rest) =
        if is_flag(&word) { ("--", word.trim_start_matches(DASHES)) } else { ("", word.as_str()) };
    let is_file = rest.trim().to_lowercase().ends_with(".obj");
    format!("{start}{}", if is_file { rest.into() } else { rest.replace(DASHES, "-") })
}

/// clap's message on one line, without its usage and its advice to try `--help`.
fn cause(error: &anyhow::Error) -> String {
    let message = error.to_string();
    let lines = message.trim_start_matches("error: ").lines().map(str::trim);
    let told =
        lines.take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    told.filter(|line| !line.is_empty()).join("; ")
}
