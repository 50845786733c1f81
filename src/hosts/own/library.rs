//! Loads a compiled path. The system loads one file only once, so each copy has a file of its own.

use std::ffi::c_void;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};

use super::header::{Link, SceneInC};

/// One of the user's functions. Only [`Library::call`] may call it.
pub type PathFunction = *const c_void;

/// A library's file, and the copies of it that are not loaded. They are used again because
/// macOS and Windows take long to look a new file over.
pub struct LibraryFile {
    original: PathBuf,
    spare: Mutex<Vec<PathBuf>>,
}

/// One loaded copy, whose variables are as the source starts them.
pub struct Library {
    pub link: *mut Link,
    pub set_up: PathFunction,
    pub draw_frame: PathFunction,
    pub tear_down: Option<PathFunction>,
    /// The header's `cuberace_call`.
    pub call: unsafe extern "C" fn(PathFunction, Option<&SceneInC>),
    library: libloading::Library,
    copy: PathBuf,
}

impl LibraryFile {
    pub fn new(original: PathBuf) -> Self {
        Self { original, spare: Mutex::default() }
    }

    /// # Safety
    /// It runs the user's code, which must have been compiled with our header.
    pub unsafe fn load(&self) -> Result<Library> {
        loop {
            let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let copy = spare.map_or_else(|| self.copy(), Ok)?;
            // SAFETY: the caller's promise; the header gives each of these names its type.
            unsafe {
                let library = libloading::Library::new(&copy).map_err(|error| {
                    // On Windows the system's words are only in the error's source.
                    let why = format!("{:#}", anyhow!(error))
                        .replace(&*copy.to_string_lossy(), "its library");
                    anyhow!("it cannot be loaded: {why}")
                })?;
                let link = library.get::<extern "C" fn() -> *mut Link>(b"cuberace_get_link")?();
                // Some C++ keeps a library in memory for good, with its variables.
                if !(*link).watcher.is_null() {
                    continue;
                }
                let function = |name: &str| {
                    let found = library.get::<PathFunction>(name.as_bytes()).ok().map(|it| *it);
                    found.with_context(|| {
                        format!("it has no function void {name}(const Scene *scene)")
                    })
                };
                let (set_up, draw_frame) = (function("set_up")?, function("draw_frame")?);
                let tear_down = library.get(b"tear_down").ok().map(|it| *it);
                let call = *library.get(b"cuberace_call")?;
                return Ok(Library { link, set_up, draw_frame, tear_down, call, library, copy });
            }
        }
    }

    pub fn unload(&self, Library { library, copy, .. }: Library) {
        drop(library);
        self.spare.lock().unwrap_or_else(PoisonError::into_inner).push(copy);
    }

    fn copy(&self) -> Result<PathBuf> {
        let (folder, ending) = (self.original.with_file_name(""), std::env::consts::DLL_SUFFIX);
        let copy = |to: &Path| {
            std::fs::File::create_new(to)?;
            std::fs::copy(&self.original, to)
        };
        Ok(tempfile::Builder::new()
            .prefix("copy")
            .suffix(ending)
            .make_in(folder, copy)?
            .into_temp_path()
            .keep()?)
    }
}
