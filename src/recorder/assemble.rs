//! Turns any of the ten primitive types into plain points, lines or triangles.

use crate::case::Primitive;
use crate::gl::DrawMode;

/// What a primitive type is made of.
pub fn basic(mode: DrawMode) -> Primitive {
    match mode {
        DrawMode::Points => Primitive::Points,
        DrawMode::Lines | DrawMode::LineStrip | DrawMode::LineLoop => Primitive::Lines,
        _ => Primitive::Triangles,
    }
}

/// Calls `corner` with the position in the run of each corner of each basic primitive that
/// `count` vertices make. Winding is kept, and vertices left over are dropped, as GL does.
pub fn assemble(mode: DrawMode, count: usize, mut corner: impl FnMut(usize)) {
    let mut emit = |corners: &[usize]| corners.iter().copied().for_each(&mut corner);
    match mode {
        DrawMode::Points => (0..count).for_each(|n| emit(&[n])),
        DrawMode::Lines => (1..count).step_by(2).for_each(|n| emit(&[n - 1, n])),
        DrawMode::LineStrip | DrawMode::LineLoop => {
            (1..count).for_each(|n| emit(&[n - 1, n]));
            if mode == DrawMode::LineLoop && count > 1 {
                emit(&[count - 1, 0]);
            }
        }
        DrawMode::Triangles => (2..count).step_by(3).for_each(|n| emit(&[n - 2, n - 1, n])),
        DrawMode::TriangleStrip => {
            (2..count).for_each(|n| emit(&[n - 2 + n % 2, n - 1 - n % 2, n]))
        }
        DrawMode::TriangleFan | DrawMode::Polygon => (2..count).for_each(|n| emit(&[0, n - 1, n])),
        DrawMode::Quads => {
            (3..count).step_by(4).for_each(|n| emit(&[n - 3, n - 2, n - 1, n - 3, n - 1, n]));
        }
        DrawMode::QuadStrip => {
            (3..count).step_by(2).for_each(|n| emit(&[n - 3, n - 2, n, n - 3, n, n - 1]));
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn it_makes_as_many_triangles_as_the_ledger_counts() {
        for &mode in DrawMode::VARIANTS.iter().filter(|&&mode| basic(mode).has_faces()) {
            for count in 0..14 {
                let mut corners = 0;
                assemble(mode, count, |at| corners += u64::from(at < count));
                assert_eq!(corners, 3 * mode.triangles(count as u64), "{mode} of {count}");
            }
        }
    }
}
