//! The colour that stays with each mode in the window, the charts and the page.

use crate::case::ModeName;

/// Red, green and blue. The built-in modes use the Okabe–Ito colours, which people with any
/// common colour blindness can tell apart; grey stands in for its black so as to show on both
/// themes. Those are only eight, so `vao` has Paul Tol's indigo, lightened for the dark theme.
/// Any other mode gets one of his muted colours, chosen by its name.
pub fn mode_color(mode: &ModeName) -> [u8; 3] {
    const SPARE: [u32; 3] = [0xAA4499, 0x999933, 0x44AA99];
    let rgb = match mode.0.as_str() {
        "immediate" => 0xD55E00,
        "immediate-emulated" => 0xE69F00,
        "display-list" => 0xCC79A7,
        "display-list-emulated" => 0x999999,
        "client-arrays" => 0xF0E442,
        "vbo" => 0x56B4E9,
        "instanced" => 0x009E73,
        "indirect" => 0x0072B2,
        "vao" => 0x8877EE,
        name => SPARE[name.bytes().map(usize::from).sum::<usize>() % SPARE.len()],
    };
    let [_, red, green, blue] = u32::to_be_bytes(rgb);
    [red, green, blue]
}
