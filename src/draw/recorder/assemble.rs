//! Turns any primitive type into plain points, lines or triangles.

use crate::dataset::case::Primitive;
use crate::gl::GlPrimitive;

/// What a primitive type is made of.
pub fn basic(primitive: GlPrimitive) -> Primitive {
    match primitive {
        GlPrimitive::Points => Primitive::Points,
        GlPrimitive::Lines | GlPrimitive::LineStrip | GlPrimitive::LineLoop => Primitive::Lines,
        _ => Primitive::Triangles,
    }
}

/// Calls `corner` with the position in the run of each corner of each basic primitive that
/// `count` vertices make. Winding is kept, and vertices left over are dropped, as GL does.
pub fn assemble(primitive: GlPrimitive, count: usize, mut corner: impl FnMut(usize)) {
    let mut emit = |corners: &[usize]| corners.iter().copied().for_each(&mut corner);
    match primitive {
        GlPrimitive::Points => (0..count).for_each(|n| emit(&[n])),
        GlPrimitive::Lines => (1..count).step_by(2).for_each(|n| emit(&[n - 1, n])),
        GlPrimitive::LineStrip | GlPrimitive::LineLoop => {
            (1..count).for_each(|n| emit(&[n - 1, n]));
            if primitive == GlPrimitive::LineLoop && count > 1 {
                emit(&[count - 1, 0]);
            }
        }
        GlPrimitive::Triangles => (2..count).step_by(3).for_each(|n| emit(&[n - 2, n - 1, n])),
        GlPrimitive::TriangleStrip => {
            (2..count).for_each(|n| emit(&[n - 2 + n % 2, n - 1 - n % 2, n]))
        }
        GlPrimitive::TriangleFan => (2..count).for_each(|n| emit(&[0, n - 1, n])),
        GlPrimitive::Quads => {
            (3..count).step_by(4).for_each(|n| emit(&[n - 3, n - 2, n - 1, n - 3, n - 1, n]));
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn it_makes_as_many_triangles_as_the_counter_counts() {
        for &primitive in
            GlPrimitive::VARIANTS.iter().filter(|&&primitive| basic(primitive).has_faces())
        {
            for count in 0..14 {
                let mut corners = 0;
                assemble(primitive, count, |at| corners += u64::from(at < count));
                assert_eq!(
                    corners,
                    3 * primitive.triangles(count as u64),
                    "{primitive} of {count}"
                );
            }
        }
    }
}
