//! The colour that stays with each mode in the window, the charts and the page.

use crate::dataset::case::ModeName;

/// Okabe and Ito's, which people with any common colour blindness can tell apart; grey stands in for
/// their black so as to show on both themes. Those are only eight, so `vao` has Paul Tol's indigo,
/// lightened for the dark theme, and `multi-draw` his brown.
const COLORS: &[(&str, u32)] = &[
    ("immediate", 0xD55E00),
    ("immediate-emulated", 0xE69F00),
    ("display-list", 0xCC79A7),
    ("display-list-emulated", 0x999999),
    ("client-arrays", 0xF0E442),
    ("vbo", 0x56B4E9),
    ("vao", 0x8877EE),
    ("instanced", 0x009E73),
    ("indirect", 0x0072B2),
    ("multi-draw", 0xAA7744),
];
const SPARE: [u32; 4] = [0xAA4499, 0x999933, 0xEE3377, 0x77CC33];

/// Red, green and blue. Any other mode, such as a user's own path, gets a spare colour by its name.
pub fn mode_color(mode: &ModeName) -> [u8; 3] {
    let spare = SPARE[mode.0.bytes().map(usize::from).sum::<usize>() % SPARE.len()];
    let rgb = COLORS.iter().find(|(name, _)| *name == mode.0).map_or(spare, |&(_, rgb)| rgb);
    let [_, red, green, blue] = u32::to_be_bytes(rgb);
    [red, green, blue]
}
