//! A user's file, with the headers that it includes.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::{env, path};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::draw::Mode;
use crate::results::{Header, Language, MAX_SOURCE_BYTES};

/// All that is compiled for one path, and that its results carry.
#[derive(Clone, PartialEq, Eq)]
pub struct Source {
    /// As the user typed it.
    pub file_name: String,
    /// The file's text.
    pub text: String,
    /// The path's own headers.
    pub headers: Vec<Header>,
    /// A sentence on each thing that the results cannot carry as it is.
    pub warnings: Vec<String>,
}

impl Source {
    /// Reads a file, and each header beside it that it includes.
    pub fn read(file_name: &str) -> Result<Self> {
        let mut source = Self::of_text(file_name, "");
        source.text = source
            .read_text(file_name.as_ref())
            .with_context(|| format!("cannot read {file_name}"))?;
        source.add_headers(&source.text.clone(), Path::new(""));
        source.warnings = source.warnings.into_iter().unique().collect();
        Ok(source)
    }

    /// One that has no headers.
    pub fn of_text(file_name: &str, text: &str) -> Self {
        Self {
            file_name: file_name.into(),
            text: text.into(),
            headers: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The file's name without its folders.
    pub(super) fn name(&self) -> String {
        Mode::only_named(&self.file_name).name().0
    }

    pub(super) fn language(&self) -> Result<Language> {
        Language::of_file(&self.file_name).context("it is not a C or C++ file")
    }

    pub(super) fn folder(&self) -> PathBuf {
        path::absolute(&self.file_name).unwrap_or_default().with_file_name("")
    }

    /// Tells this text of the file from any other.
    pub(super) fn checksum(&self) -> u32 {
        let headers = self.headers.iter().map(|header| &header.source).join("\n");
        crc32fast::hash(format!("{}\n{}\n{headers}", self.name(), self.text).as_bytes())
    }

    /// A message as the results may carry it. A folder's name may be its owner's.
    pub(super) fn without_folders(&self, text: &str) -> String {
        let folders =
            [Some(self.folder()), env::current_dir().ok(), Some(env::temp_dir()), env::home_dir()];
        let folders = folders.into_iter().flatten().filter(|it| it.parent().is_some());
        let longest_first =
            folders.map(|it| it.components().collect::<PathBuf>().display().to_string());
        let longest_first = longest_first.sorted_by_key(|folder| usize::MAX - folder.len());
        longest_first.fold(text.into(), |text, folder| {
            text.replace(&format!("{folder}{}", path::MAIN_SEPARATOR), "").replace(&folder, ".")
        })
    }

    /// UTF-8 or, after a byte-order mark, UTF-16.
    fn read_text(&mut self, file: &Path) -> Result<String> {
        let mut bytes = Vec::new();
        File::open(file)?.take(2 * MAX_SOURCE_BYTES as u64 + 3).read_to_end(&mut bytes)?;
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        let limit = MAX_SOURCE_BYTES / 1000;
        ensure!(text.len() <= MAX_SOURCE_BYTES, "it is larger than the limit of {limit} kB");
        if let Some(at) = text.lines().position(|line| is_garbled && line.contains('\u{fffd}')) {
            self.warnings.push(format!(
                "{} is not saved as UTF-8, so the results lose some letters of line {}. Save it as \
                 UTF-8 before you hand it in.",
                file.display(),
                at + 1
            ));
        }
        Ok(text.into_owned())
    }

    /// `within` is the folder of the file that has `text`, from that of the path.
    fn add_headers(&mut self, text: &str, within: &Path) {
        let folder = Path::new(&self.file_name).with_file_name("");
        for included in text.lines().filter_map(included_name).filter(|&it| it != "cuberace.h") {
            let places = [within.join(included), included.into()];
            let Some(place) = places.into_iter().find(|it| folder.join(it).is_file()) else {
                continue;
            };
            let Some(name) = plain_name(&place) else {
                self.warn_of(included, &format!("it is not in the folder of {}", self.name()));
                continue;
            };
            if name == self.name() || self.headers.iter().any(|header| header.name == name) {
                continue;
            }
            let used: usize = self.headers.iter().map(|it| it.name.len() + it.source.len()).sum();
            match self.read_text(&folder.join(&name)) {
                Ok(source) if used + name.len() + source.len() <= MAX_SOURCE_BYTES => {
                    let within = Path::new(&name).with_file_name("");
                    self.headers.push(Header { name, source: source.clone() });
                    self.add_headers(&source, &within);
                }
                Ok(_) => {
                    return self.warn_of(
                        included,
                        &format!("the headers have over {} kB", MAX_SOURCE_BYTES / 1000),
                    );
                }
                Err(error) => self.warn_of(included, &error.to_string()),
            }
        }
    }

    fn warn_of(&mut self, header: &str, why: &str) {
        self.warnings.push(format!(
            "the results cannot carry {header}, because {why}. So nobody else can run them again."
        ));
    }
}

fn included_name(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    rest.trim_start().strip_prefix(['"', '<'])?.split(['"', '>']).next()
}

/// A path with `.` and `..` worked out, unless it leaves the folder that it starts from.
fn plain_name(place: &Path) -> Option<String> {
    let mut parts = Vec::new();
    for part in place.components() {
        match part {
            Component::Normal(name) => parts.push(name.to_str()?),
            Component::CurDir => {}
            Component::ParentDir => _ = parts.pop()?,
            _ => return None,
        }
    }
    Some(parts.join("/"))
}
