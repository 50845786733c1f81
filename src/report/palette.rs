//! The colour that stays with each mode in the window, the charts and the page.

use crate::dataset::case::ModeName;
use crate::paths;

/// Red, green and blue. A mode that has none in the registry, such as a user's own path, gets a
/// spare colour that is unlike the registry's, chosen by its name alone.
pub fn mode_color(mode: &ModeName) -> [u8; 3] {
    const SPARE: [u32; 4] = [0xAA4499, 0x999933, 0xEE3377, 0x77CC33];
    let spare = SPARE[mode.0.bytes().map(usize::from).sum::<usize>() % SPARE.len()];
    let rgb = paths::color(mode).unwrap_or(spare);
    let [_, red, green, blue] = u32::to_be_bytes(rgb);
    [red, green, blue]
}
