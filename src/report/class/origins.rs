//! Which sources are the same, apart from their spaces and comments. It says nothing of who wrote one.

use std::collections::HashMap;

use itertools::Itertools;

use crate::dataset::case::Value;
use crate::report::collection::Collection;
use crate::report::text::listed_briefly;
use crate::results::{OwnPathResult, Start};

/// Only the fingerprints get into the program, so the page does not carry the answers.
macro_rules! fingerprints {
    ($folder:literal: $($name:literal),*) => {
        const { [$(fingerprint(include_str!(concat!($folder, $name)))),*] }
    };
}

const PAGE_STARTS: [u64; 5] = fingerprints!(
    "../../results/starts/page/": "empty.js", "vbo.js", "vao.js", "instanced.js", "multi-draw.js"
);
const ANSWERS: [u64; 8] = fingerprints!(
    "../../../docs/assignment/answers/": "interleaved.c", "batches.c", "moving.c", "bending.c",
    "interleaved.js", "batches.js", "moving.js", "bending.js"
);

/// Knows every source of a class.
pub struct Origins<'a> {
    starts: Vec<u64>,
    /// The places and the names of the students who have each.
    students: HashMap<u64, Vec<(usize, &'a str)>>,
}

impl<'a> Origins<'a> {
    pub fn new(files: &'a Collection) -> Self {
        let all = files.runs.iter().flat_map(|run| {
            let student = (run.student, run.student_name.as_str());
            run.results.own_paths.iter().map(move |path| (of_path(path), student))
        });
        let starts = Start::choices().into_iter().map(Some).chain([None]);
        let starts = starts.map(|start| fingerprint(&Start::source(start))).chain(PAGE_STARTS);
        Self { starts: starts.collect(), students: all.unique().into_group_map() }
    }

    /// What else one student's source is, if anything.
    pub fn of(&self, path: &OwnPathResult, student: usize) -> Option<String> {
        let (alone, whole) = (fingerprint(&path.source), of_path(path));
        if self.starts.contains(&alone) {
            return Some("an unchanged starting point".into());
        } else if ANSWERS.contains(&alone) {
            return Some("the same as a model answer".into());
        }
        let others = self.students.get(&whole)?.iter().filter(|(other, _)| *other != student);
        let others = others.map(|(_, name)| name.to_string()).collect_vec();
        (!others.is_empty()).then(|| format!("the same as that of {}", listed_briefly(&others, 3)))
    }
}

fn of_path(path: &OwnPathResult) -> u64 {
    let headers = path.headers.iter().map(|header| fingerprint(&header.source));
    headers.fold(fingerprint(&path.source), u64::wrapping_add)
}

/// The FNV-1a hash of a source in C or JavaScript, without its spaces and comments.
const fn fingerprint(source: &str) -> u64 {
    #[derive(Clone, Copy)]
    enum Within {
        Code,
        LineComment,
        BlockComment,
    }
    let (mut rest, mut within, mut hash) =
        (source.as_bytes(), Within::Code, 0xcbf2_9ce4_8422_2325_u64);
    loop {
        (within, rest) = match (within, rest) {
            (_, []) => return hash,
            (Within::Code, [b'/', b'/', rest @ ..]) => (Within::LineComment, rest),
            (Within::Code, [b'/', b'*', rest @ ..]) => (Within::BlockComment, rest),
            (Within::LineComment, [b'\n', rest @ ..])
            | (Within::BlockComment, [b'*', b'/', rest @ ..]) => (Within::Code, rest),
            (Within::Code, [byte, rest @ ..]) if !byte.is_ascii_whitespace() => {
                hash = (hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
                (within, rest)
            }
            (_, [_, rest @ ..]) => (within, rest),
        };
    }
}
