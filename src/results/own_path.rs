//! What a run found out about a path that its user wrote.

use std::collections::BTreeSet;

use base64::prelude::*;
use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::{CaseResult, Results};
use crate::dataset::case::ModeName;

/// What a user's path is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Language {
    C,
    Cpp,
    JavaScript,
}

impl Language {
    /// The one that a file's ending names.
    pub fn of_file(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_lowercase().as_str() {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "js" => Some(Self::JavaScript),
            _ => None,
        }
    }
}

/// The longest source of a path. A results file carries it whole.
pub const MAX_SOURCE_BYTES: usize = 200_000;

/// A user's own path: its source, and what the checks said of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnPathResult {
    /// The file's name, which is the `mode` of its cases.
    pub name: ModeName,
    /// The file's text.
    pub source: String,
    /// That of its first case that went wrong, if any did.
    pub verdict: Verdict,
    /// Why it did not pass. The first line stands alone; the others are details, such as a
    /// compiler's messages.
    pub reason: Option<String>,
    /// For a wrong picture, what was seen.
    pub pictures: Option<ComparedPictures>,
    /// The path's own headers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub headers: Vec<Header>,
    /// The kinds of call that it made, if any case got that far. Older files do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uses: Option<CallUses>,
}

/// A file that a path includes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Header {
    /// From the path's folder, with `/` after each folder.
    pub name: String,
    /// Its text.
    pub source: String,
}

/// The kinds of call that a path made, in all its cases.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallUses {
    /// In its set-up.
    pub set_up: BTreeSet<CallUse>,
    /// In its frames.
    pub frame: BTreeSet<CallUse>,
}

/// One way to get vertices to GL.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "kebab-case")]
pub enum CallUse {
    /// It makes or plays display lists.
    #[strum(serialize = "lists")]
    Lists,
    /// It calls `glBegin` and `glVertex`.
    #[strum(serialize = "per-vertex calls")]
    PerVertexCalls,
    /// It draws from arrays in its own memory.
    #[strum(serialize = "client arrays")]
    ClientArrays,
    /// It fills buffers with vertices or indices, or draws from them.
    #[strum(serialize = "buffers")]
    Buffers,
    /// One draw makes several instances.
    #[strum(serialize = "instancing")]
    Instancing,
    /// A draw reads two attributes that lie side by side in one array.
    #[strum(serialize = "interleaving")]
    Interleaving,
}

impl CallUses {
    /// Those of both.
    pub fn with(self, other: Self) -> Self {
        Self { set_up: &self.set_up | &other.set_up, frame: &self.frame | &other.frame }
    }

    /// `lists, per-vertex calls` for the set-up, and the same for a frame.
    pub fn in_words(&self) -> [String; 2] {
        let words = |uses: &BTreeSet<CallUse>| match uses.is_empty() {
            true => "none".into(),
            false => itertools::join(uses, ", "),
        };
        [&self.set_up, &self.frame].map(words)
    }
}

/// What the checks said of a user's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Every case that was checked drew the right picture.
    #[strum(serialize = "passed")]
    Passed,
    /// No picture was checked: the context lacks a call, or the run had `--no-verify`.
    #[strum(serialize = "not checked")]
    NotChecked,
    /// It did not draw what the reference drew.
    #[strum(serialize = "wrong picture")]
    WrongPicture,
    /// A call was refused, or a shader failed.
    #[strum(serialize = "GL error")]
    GlError,
    /// The compiler or the browser refused the source.
    #[strum(serialize = "does not compile")]
    DoesNotCompile,
    /// It crashed, threw an exception, or ended the program.
    #[strum(serialize = "crashed")]
    Crashed,
    /// One of its functions did not return in time.
    #[strum(serialize = "never ends")]
    NeverEnds,
    /// Each frame takes more memory or GL objects.
    #[strum(serialize = "leaks")]
    Leaks,
}

impl Verdict {
    /// Whether something went wrong.
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::Passed | Self::NotChecked)
    }
}

impl Results {
    /// The user's path that a mode is, unless it is a built-in one.
    pub fn own_path(&self, mode: &ModeName) -> Option<&OwnPathResult> {
        self.own_paths.iter().find(|path| path.name == *mode)
    }

    /// The cases of one of its own paths.
    pub fn cases_of<'a>(&'a self, path: &'a OwnPathResult) -> impl Iterator<Item = &'a CaseResult> {
        self.results.iter().filter(|result| result.case.mode == path.name)
    }
}

/// One frame, as three small JPEG files in base64.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ComparedPictures {
    /// How many objects they show. It may be fewer than the case has, so that each can be seen.
    pub objects: u32,
    /// What the path drew.
    pub drawn: String,
    /// What the reference drew.
    pub expected: String,
    /// The reference, dimmed, with the pixels that differ marked.
    pub difference: String,
}

impl ComparedPictures {
    /// What was drawn, what was expected, and their difference.
    pub fn all(&self) -> [&str; 3] {
        [&self.drawn, &self.expected, &self.difference]
    }

    /// The same as pixels. Nothing in the page may call this, or it would carry the decoders.
    pub fn decode(&self) -> anyhow::Result<[RgbImage; 3]> {
        let [drawn, expected, difference] = self.all().map(|text| {
            anyhow::Ok(image::load_from_memory(&BASE64_STANDARD.decode(text)?)?.into_rgb8())
        });
        Ok([drawn?, expected?, difference?])
    }
}
