//! Standard output, standard error and files.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::written;
use crate::report::{Format, TextLayout, sanitize};

static KEPT_STDOUT: OnceLock<File> = OnceLock::new();

/// From now on only [`print`] reaches standard output, if that is a file or a pipe. What a user's
/// code prints goes to standard error, so that it cannot spoil the results.
pub fn keep_for_results() -> io::Result<()> {
    if io::stdout().is_terminal() || KEPT_STDOUT.get().is_some() {
        return Ok(());
    }
    #[cfg(unix)]
    let kept = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    #[cfg(windows)]
    let kept = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
    KEPT_STDOUT.get_or_init(|| kept.into());
    // SAFETY: it takes only numbers, and nothing owns those two.
    unsafe { libc::dup2(2, 1) };
    Ok(())
}

/// Prints results, in colour only on a terminal that wants it. A reader that has left, such as
/// `head` or a closed terminal, is not an error.
pub fn print(text: &str) -> Result<()> {
    let write = |to: &mut dyn Write| to.write_all(text.as_bytes()).and_then(|()| to.flush());
    let written = match KEPT_STDOUT.get() {
        Some(file) => write(&mut anstream::AutoStream::auto(file.try_clone()?)),
        None => write(&mut anstream::stdout().lock()),
    };
    match written {
        Err(error) if !reader_has_left(&error) => {
            Err(error).context("cannot write to standard output")
        }
        _ => Ok(()),
    }
}

fn reader_has_left(error: &io::Error) -> bool {
    // A closed terminal gives the same error as a broken disk, and no longer says that it is one.
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::EIO) {
        use std::os::{fd::AsFd, unix::fs::FileTypeExt};
        let stdout = io::stdout().as_fd().try_clone_to_owned().map(File::from);
        return stdout
            .and_then(|file| file.metadata())
            .is_ok_and(|it| it.file_type().is_char_device());
    }
    error.kind() == ErrorKind::BrokenPipe
}

/// The columns of the terminal that standard output goes to; 80 if it goes elsewhere.
pub fn terminal_width() -> usize {
    let size =
        terminal_size::terminal_size_of(io::stdout()).filter(|_| KEPT_STDOUT.get().is_none());
    size.map_or(80, |(width, _)| width.0.into())
}

/// How to write for standard output.
pub fn layout(details: bool) -> TextLayout {
    TextLayout::new(terminal_width(), details)
}

/// Prints a line to standard error, if anyone is there to read it.
pub fn note(line: &str) {
    let _ = writeln!(anstream::stderr(), "{}", sanitize(line));
}

/// Prints a warning to standard error.
pub fn warn(sentence: &str) {
    note(&format!("warning: {sentence}"));
}

/// Tries every one of some writes, so that one that fails does not lose the others. Each failure
/// is named.
pub fn try_all(writes: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut errors: Vec<_> = writes.into_iter().filter_map(Result::err).collect();
    let last = errors.pop();
    errors.iter().for_each(|error| note(&format!("error: {error:#}")));
    last.map_or(Ok(()), Err)
}

/// Reads the name of a results file, which says its format.
pub fn typed_path(text: &str) -> Result<(PathBuf, Format), String> {
    let format = Format::from_path(Path::new(text));
    Ok((
        text.into(),
        format.ok_or("it takes a file name ending in .json, .csv, .md, .txt, .html or .svg")?,
    ))
}

/// The flag of the commands that write files.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Force {
    /// Replace a file even if cuberace did not write it, or if it has changed since
    #[arg(long)]
    force: bool,
}

/// A file that is known to be writable, and that is replaced whole or not at all.
pub struct OutputFile {
    /// The name as it was given.
    pub name: PathBuf,
    /// With links followed, so that a link stays a link.
    real: PathBuf,
}

impl OutputFile {
    /// Checks now what would otherwise fail only after the work is done.
    pub fn check(name: &Path) -> Result<Self> {
        let file =
            Self { name: name.into(), real: name.canonicalize().unwrap_or_else(|_| name.into()) };
        let check = || {
            match file.real.metadata() {
                Ok(existing) => {
                    ensure!(existing.is_file(), "it is not a regular file");
                    ensure!(!existing.permissions().readonly(), "it is read-only");
                    // Windows refuses this while a spreadsheet holds the file open.
                    File::options().write(true).open(&file.real)?;
                }
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(error.into()),
            }
            ensure!(
                file.directory().is_dir(),
                "there is no directory {}",
                file.directory().display()
            );
            file.draft().map(drop)
        };
        check().with_context(|| format!("cannot write {}", name.display()))?;
        Ok(file)
    }

    /// Whether there is an earlier file to lose.
    pub fn exists(&self) -> bool {
        self.real.exists()
    }

    /// Whether that file is not empty.
    pub fn holds_something(&self) -> bool {
        self.real.metadata().is_ok_and(|existing| existing.len() > 0)
    }

    /// Fails if replacing the file could lose someone's work, unless that was asked for.
    pub fn check_replaceable(&self, Force { force }: Force) -> Result<()> {
        ensure!(
            force || !self.holds_something() || written::is_unchanged(&self.real).unwrap_or(false),
            "{} is left as it is, because it has changed since cuberace wrote it, or cuberace did \
             not write it. Choose another name, or add --force to replace it",
            self.name.display()
        );
        Ok(())
    }

    /// A file beside this one whose name is free: for `mine.json` and `partial`, the first of
    /// `mine.partial.json`, `mine.partial-2.json` and so on.
    pub fn beside(&self, tag: &str) -> Result<Self> {
        let extension = self.name.extension().unwrap_or_default().display();
        let tags = [tag.into()].into_iter().chain((2..).map(|number| format!("{tag}-{number}")));
        let mut names = tags.map(|tag| self.name.with_extension(format!("{tag}.{extension}")));
        Self::check(&names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default())
    }

    /// Replaces the file.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let write = || {
            let mut draft = self.draft()?;
            draft.write_all(bytes)?;
            if let Ok(existing) = self.real.metadata() {
                draft.as_file().set_permissions(existing.permissions())?;
            }
            draft.as_file().sync_all()?;
            anyhow::Ok(draft.persist(&self.real).map(drop).map_err(|failed| failed.error)?)
        };
        write().with_context(|| format!("cannot write {}", self.name.display()))?;
        written::remember(bytes);
        Ok(())
    }

    /// Replaces the file with text, less any terminal colours.
    pub fn write_text(&self, text: &str) -> Result<()> {
        self.write(anstream::adapter::strip_str(text).to_string().as_bytes())
    }

    fn directory(&self) -> &Path {
        self.real.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    fn draft(&self) -> Result<NamedTempFile> {
        // An ordinary file, as the umask has it; a temporary one would be private.
        let create = |path: &Path| File::create_new(path);
        Ok(tempfile::Builder::new().prefix(".cuberace-").make_in(self.directory(), create)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_saved_beside_another_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let file = OutputFile::check(&folder.path().join("lab.3.json")).unwrap();
        for name in ["lab.3.partial.json", "lab.3.partial-2.json"] {
            let beside = file.beside("partial").unwrap();
            assert_eq!(beside.name, folder.path().join(name));
            beside.write(b"{}").unwrap();
        }
    }
}
