//! The folder of a check. An earlier check there stays whole until the new one is.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::hosts::cli::output::{Force, OutputFile};

const INDEX: &str = "index.html";

/// Where the files of a check go.
pub struct Folder {
    /// The folder that the user named.
    home: PathBuf,
    /// Where the files are while the check runs: `home`, or a new folder in it.
    working: PathBuf,
    names: Vec<String>,
}

impl Folder {
    /// Creates the folder, and refuses it if one of `names` there holds someone's work.
    pub fn open(home: &Path, names: impl Iterator<Item = String>, force: Force) -> Result<Self> {
        let create = |folder: &Path| {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot create {}", folder.display()))
        };
        create(home)?;
        let names: Vec<String> = names.chain([INDEX.into()]).collect();
        let mut has_check = false;
        for name in &names {
            let file = OutputFile::check(&home.join(name))?;
            file.check_replaceable(force)?;
            has_check |= file.exists();
        }
        let mut working = home.to_owned();
        if has_check {
            let mut free = (1..).map(|number| home.join(format!("partial-{number}")));
            working = free.find(|folder| !folder.exists()).unwrap_or_default();
            create(&working)?;
        }
        Ok(Self { home: home.into(), working, names })
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        OutputFile::check(&self.working.join(name))?.write_text(text)
    }

    pub fn write_index(&self, page: &str) -> Result<()> {
        self.write(INDEX, page)
    }

    /// The front page.
    pub fn index(&self) -> PathBuf {
        self.working.join(INDEX)
    }

    /// Whether an earlier check is still in its place.
    pub fn keeps_earlier(&self) -> bool {
        self.working != self.home
    }

    /// Puts a whole check in the place of the earlier one.
    pub fn replace_earlier(&mut self) -> Result<()> {
        if self.keeps_earlier() {
            for name in self.names.iter().filter(|name| self.working.join(name).exists()) {
                let path = self.home.join(name);
                fs::rename(self.working.join(name), &path)
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
            fs::remove_dir(std::mem::replace(&mut self.working, self.home.clone()))?;
        }
        Ok(())
    }
}
