//! Says why the CPU draws on a machine that has a GPU.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::ContextError;
use super::error::ADVICE;
use crate::gl::Device;

/// How the program came to a context.
pub enum Route {
    /// It looked for the best; `failure` is the first error of a GPU that the driver listed.
    Best { failure: Option<ContextError> },
    /// `--gpu` named it.
    Chosen(usize),
    /// It is the window's.
    #[cfg_attr(target_os = "android", allow(dead_code))]
    Window,
}

/// Whether Mesa's switch for software rendering is on.
pub fn is_forced() -> bool {
    let on = |value: String| ["1", "true", "y", "yes"].contains(&value.to_lowercase().as_str());
    std::env::var("LIBGL_ALWAYS_SOFTWARE").is_ok_and(on)
}

/// Sets the device's `software_reason`, if there is one to give.
pub fn explain(device: &mut Device, route: Route) {
    if device.driver.software {
        device.software_reason = match cfg!(windows) {
            true => Some(WINDOWS.into()),
            false => reason(Path::new("/"), is_forced(), route),
        };
    }
}

const WINDOWS: &str = "Windows gave no OpenGL driver for a GPU, so the CPU draws. If this computer \
    has a GPU, install the current driver from its maker. Remote Desktop and virtual machines \
    can also hide it.";

fn reason(root: &Path, forced: bool, route: Route) -> Option<String> {
    let nodes = render_nodes(root);
    let one_failed = matches!(route, Route::Best { failure: Some(_) });
    if nodes.is_empty() && !has_graphics_card(root) && !one_failed {
        return None;
    }
    let denied = |node: &&PathBuf| {
        let opened = File::options().read(true).write(true).open(node);
        opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
    };
    let why = match (route, nodes.iter().find(denied)) {
        _ if forced => "LIBGL_ALWAYS_SOFTWARE is set".into(),
        (Route::Chosen(number), _) => format!("--gpu {number} is a software renderer"),
        (_, Some(node)) => format!(
            "you may not open {}. Join the group that owns it, which is usually `render`",
            node.display()
        ),
        (Route::Best { failure: Some(error) }, _) => error.to_string(),
        (Route::Window, _) if !nodes.is_empty() => {
            "this display does not use the GPU. `cuberace bench` needs no display".into()
        }
        _ => format!("no OpenGL driver was found for the GPU. {ADVICE}"),
    };
    Some(format!("This computer has a GPU, but the CPU draws: {why}."))
}

fn entries(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Linux has one for each GPU whose kernel driver can draw.
fn render_nodes(root: &Path) -> Vec<PathBuf> {
    let is_render = |node: &PathBuf| node.to_string_lossy().contains("/renderD");
    entries(root.join("dev/dri")).filter(is_render).collect()
}

/// Whether the PCI bus has a display controller by AMD, NVIDIA or Intel, with a driver or without.
fn has_graphics_card(root: &Path) -> bool {
    entries(root.join("sys/bus/pci/devices")).any(|device| {
        let read = |name| fs::read_to_string(device.join(name)).unwrap_or_default();
        read("class").starts_with("0x03")
            && ["0x1002", "0x10de", "0x8086"].contains(&read("vendor").trim())
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const BEST: Route = Route::Best { failure: None };

    /// The reason on a machine that has these files.
    fn reason_with(files: &[(&str, &str)], forced: bool, route: Route) -> String {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        reason(root.path(), forced, route).unwrap_or_default()
    }

    fn card(vendor: &str) -> [(&str, &str); 2] {
        [("sys/bus/pci/devices/1/class", "0x030000\n"), ("sys/bus/pci/devices/1/vendor", vendor)]
    }

    #[test]
    fn without_a_gpu_there_is_nothing_to_explain() {
        assert_eq!(reason_with(&[], true, BEST), "");
        // A server's management chip shows a picture, and cannot draw one.
        assert_eq!(reason_with(&card("0x1a03\n"), false, BEST), "");
    }

    #[test]
    fn each_cause_is_named() {
        let node = [("dev/dri/renderD128", "")];
        let failed = Route::Best { failure: Some(ContextError::Driver("out of memory".into())) };
        assert!(reason_with(&card("0x10de\n"), false, BEST).contains("no OpenGL driver"));
        assert!(reason_with(&node, true, BEST).contains("LIBGL_ALWAYS_SOFTWARE"));
        assert!(reason_with(&node, false, Route::Chosen(1)).contains("--gpu 1"));
        assert!(reason_with(&node, false, Route::Window).contains("this display"));
        assert!(reason_with(&[], false, failed).contains("out of memory"));
    }
}
