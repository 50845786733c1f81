//! Why there is no context.

use crate::dataset::case::Api;

pub(super) const ADVICE: &str = if cfg!(target_os = "android") {
    "Run it from `adb shell`, or from Termux without Termux's own Mesa"
} else if cfg!(any(windows, target_os = "macos")) {
    "Install the current driver from the maker of your GPU"
} else {
    "Install your GPU's driver, or Mesa, which can also draw without a GPU \
    (Debian and Ubuntu: apt install libegl1 libegl-mesa0 libgl1-mesa-dri; \
    Fedora: dnf install mesa-libEGL mesa-dri-drivers)"
};

/// Why a context could not be opened. Only [`NotOffered`](Self::NotOffered) says something about
/// an API; with the others, the program could not start on this GPU at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ContextError {
    /// The driver works, and does not have this API.
    #[error(
        "{} does not offer {api}. Try --api auto, or another --gpu (`cuberace info` lists them)",
        renderer.as_deref().unwrap_or("the driver")
    )]
    NotOffered {
        /// What was asked for.
        api: Api,
        /// The GPU's name, if it is known.
        renderer: Option<String>,
    },
    /// No driver is installed.
    #[error("no OpenGL driver was found. {ADVICE}")]
    NoDriver,
    /// The driver lacks framebuffer objects.
    #[error("found {found}, which is too old: {why}. {ADVICE}")]
    TooOld {
        /// The renderer and its version.
        found: String,
        /// What it lacks.
        why: String,
    },
    /// The driver reported an error, or gives no context of any kind.
    #[error("the driver could not start ({0}). {ADVICE}")]
    Driver(String),
    /// The desktop gave no window that OpenGL can draw into.
    #[error("the display offers no OpenGL ({0}). {ADVICE}")]
    Display(String),
    /// `--gpu` is past the end of the list.
    #[error("there is no --gpu {0} (`cuberace info` lists them)")]
    NoSuchGpu(usize),
    /// This thread already has a context.
    #[error("this thread already has an OpenGL context; drop its device first")]
    InUse,
}

impl From<glutin::error::Error> for ContextError {
    fn from(error: glutin::error::Error) -> Self {
        Self::Driver(error.to_string())
    }
}
