//! What a user's path did that may explain its wrong picture.

use itertools::Itertools;

use crate::dataset::case::Motion;
use crate::dataset::scene::VertexFormat;
use crate::measure::harness::PreparedCase;
use crate::units::{counted, grouped};

/// Says so if a path's calls do not draw as many triangles as the scene has.
pub fn wrong_triangles(prepared: &PreparedCase) -> Option<String> {
    let frame = &prepared.watched()?.frame;
    let (drawn, wanted) = (frame.totals.triangles, prepared.triangles_in_scene());
    // Strips are joined by empty triangles, or by an index that starts the next.
    (drawn < wanted || drawn > wanted && !frame.has_strips)
        .then(|| format!("it draws {} of {}", counted(drawn, "triangle"), grouped(wanted)))
}

/// The first line of why a path's picture is wrong, and then the details. `seen` is what the check saw.
pub fn explain(prepared: &PreparedCase, seen: String) -> String {
    let (scene, seen) = (&prepared.scene, wrong_triangles(prepared).unwrap_or(seen));
    if !prepared.mode.is_own() {
        return seen;
    }
    let objects = counted(scene.case.cubes.0.into(), "object");
    let cause = prepared.cause();
    let mut lines = match &cause {
        Some(cause) => vec![cause.clone(), format!("With {objects}, {seen}.")],
        None => vec![format!("with {objects}, {seen}")],
    };
    let motion = match scene.case.motion {
        Motion::Objects => Some("The objects move here, so each frame has new translations."),
        Motion::Vertices => Some("The vertices move here, so each frame has new positions."),
        _ => None,
    };
    let attributes = match scene.mesh.format {
        VertexFormat::Colored => None,
        VertexFormat::Lit => Some("This mesh is lit, so it also needs its normals."),
        VertexFormat::Textured => Some("This mesh also needs its normals and texture coordinates."),
    };
    lines.extend(motion.filter(|_| cause.is_none()).into_iter().chain(attributes).map_into());
    lines.join("\n")
}
