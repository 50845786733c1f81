//! The cube, as the tables that a textbook gives.
//!
//! ```text
//!      2 ------ 3        y
//!     /|       /|        |
//!    6 ------ 7 |        o -- x
//!    | 0 -----|-1       /
//!    |/       |/       z
//!    4 ------ 5
//! ```

/// Each corner's position and colour. None is quite black, so that all show on a dark background.
#[rustfmt::skip]
pub const CORNERS: [([f32; 3], [f32; 3]); 8] = [
    //  x     y     z     red green blue
    ([-0.5, -0.5, -0.5], [0.1, 0.1, 0.1]), // 0
    ([ 0.5, -0.5, -0.5], [1.0, 0.1, 0.1]), // 1
    ([-0.5,  0.5, -0.5], [0.1, 1.0, 0.1]), // 2
    ([ 0.5,  0.5, -0.5], [1.0, 1.0, 0.1]), // 3
    ([-0.5, -0.5,  0.5], [0.1, 0.1, 1.0]), // 4
    ([ 0.5, -0.5,  0.5], [1.0, 0.1, 1.0]), // 5
    ([-0.5,  0.5,  0.5], [0.1, 1.0, 1.0]), // 6
    ([ 0.5,  0.5,  0.5], [1.0, 1.0, 1.0]), // 7
];

/// Two triangles for each face, counter-clockwise seen from outside. The diagonals are chosen so
/// that one strip of 14 indices can wrap the whole cube.
#[rustfmt::skip]
pub const INDICES: [[u32; 6]; 6] = [
    [5, 7, 6,   5, 6, 4], // front
    [1, 3, 7,   1, 7, 5], // right
    [2, 6, 7,   2, 7, 3], // top
    [2, 3, 1,   2, 1, 0], // back
    [4, 6, 2,   4, 2, 0], // left
    [1, 5, 4,   1, 4, 0], // bottom
];

/// Each face's two triangles as one quad.
pub fn quads() -> [[u32; 4]; 6] {
    INDICES.map(|[a, b, c, _, _, d]| [a, b, c, d])
}
