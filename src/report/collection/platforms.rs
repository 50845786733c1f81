//! The students' names that learning platforms put on files and folders.

use itertools::Itertools;

/// Brightspace's list of the hand-ins, which is nobody's. `cuberace check` writes one too.
pub const INDEX: &str = "index.html";

/// A file's or folder's name that a platform made.
pub struct PlatformName<'a> {
    pub student: &'a str,
    /// Tells apart two students with one name.
    pub id: &'a str,
    /// What follows the student: the file's own name, the attempt's date, or nothing.
    pub rest: &'a str,
}

/// The first part of a path that names a student, with its place. The parts before `class_depth`
/// are the lecturer's own folders.
pub fn find<'a>(parts: &[&'a str], class_depth: usize) -> Option<(usize, PlatformName<'a>)> {
    parts.iter().enumerate().find_map(|(depth, &part)| {
        // Canvas's names are so plain that a lecturer's folder could look like one.
        let may_be_canvas = depth >= class_depth || part.ends_with(".zip");
        let name = (moodle(part).or_else(|| blackboard(part)).or_else(|| brightspace(part)))
            .or_else(|| anonymous_canvas(part))
            .or_else(|| canvas(part).filter(|_| may_be_canvas))
            .or_else(|| teams(parts, depth));
        Some((depth, name?))
    })
}

/// Whether it is the note that Blackboard adds to every attempt.
pub fn is_receipt(file_name: &str) -> bool {
    blackboard(file_name).is_some_and(|name| name.rest.strip_suffix(".txt").is_some_and(is_moment))
}

/// `Name_4711_assignsubmission_file_mine.json`, or a folder that ends before `mine.json`.
fn moodle(name: &str) -> Option<PlatformName<'_>> {
    let (owner, after) = name.split_once("_assignsubmission_")?;
    let (student, id) = owner.rsplit_once('_')?;
    let rest = after.split_once('_').map_or("", |(_plugin, rest)| rest);
    Some(PlatformName { student, id, rest })
}

/// `Lab 3_name_attempt_2026-03-01-14-05-59_mine.json`. The word `attempt` may be translated.
fn blackboard(name: &str) -> Option<PlatformName<'_>> {
    let (before, rest) = splits(name).find(|(_, rest)| {
        let after = rest.split_at_checked(MOMENT.len()).filter(|(start, _)| is_moment(start));
        after.is_some_and(|(_, after)| after == ".txt" || after.starts_with('_'))
    })?;
    let (owner, _attempt) = before.rsplit_once('_')?;
    let (assignment, student) = owner.split_once('_')?;
    Some(PlatformName { student, id: assignment, rest })
}

/// `4711-815 - Name - Mar 1, 2026 205 PM`, a folder for each attempt or the start of a file's name.
fn brightspace(name: &str) -> Option<PlatformName<'_>> {
    let (numbers, student, rest) = name.splitn(3, " - ").collect_tuple()?;
    let (id, assignment) = numbers.split_once('-')?;
    (is_number(id) && is_number(assignment)).then_some(PlatformName { student, id, rest })
}

/// `name_4711_90210_mine.json` or `name_LATE_4711_text.html`.
fn canvas(name: &str) -> Option<PlatformName<'_>> {
    splits(name).find_map(|(student, after)| {
        let (id, after) = after.split_once('_').filter(|(id, _)| is_number(id))?;
        let rest = match after.split_once('_') {
            // A month or a day has fewer digits than any file's number.
            Some((file, rest)) if is_number(file) && file.len() > 2 => rest,
            _ if matches!(after, "text.html" | "link.html") => after,
            _ => return None,
        };
        let student = student.trim_end_matches("_LATE").trim_end_matches("_late");
        // Canvas writes names in lower case. A camera's `IMG_20260301_140559_1.jpg` is none.
        (!student.contains(char::is_uppercase)).then_some(PlatformName { student, id, rest })
    })
}

/// `anon_aB3dE_90210_mine.json`, when the marker is not to know the names.
fn anonymous_canvas(name: &str) -> Option<PlatformName<'_>> {
    let start = name.strip_prefix("LATE_").unwrap_or(name);
    let (id, after) = start.strip_prefix("anon_")?.split_once('_')?;
    let after = after.strip_prefix("LATE_").unwrap_or(after);
    let numbered = after.split_once('_').filter(|(file, _)| is_number(file)).map(|(_, rest)| rest);
    let rest = numbered.or(Some(after).filter(|it| matches!(*it, "text.html" | "link.html")))?;
    Some(PlatformName { student: &start[.."anon_".len() + id.len()], id: "", rest })
}

/// `Submitted files/Name/Lab 3/Version 1/mine.json`.
fn teams<'a>(parts: &[&'a str], depth: usize) -> Option<PlatformName<'a>> {
    let is_folder = depth + 1 < parts.len();
    let in_library = matches!(parts[..depth].last(), Some(&"Submitted files" | &"Working files"));
    (is_folder && in_library).then_some(PlatformName { student: parts[depth], id: "", rest: "" })
}

/// What stands before and after each underscore.
fn splits(name: &str) -> impl Iterator<Item = (&str, &str)> {
    name.match_indices('_').map(|(at, _)| (&name[..at], &name[at + 1..]))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

const MOMENT: &str = "0000-00-00-00-00-00";

fn is_moment(text: &str) -> bool {
    text.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).eq(MOMENT.chars())
}
