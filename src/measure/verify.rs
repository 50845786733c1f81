//! Same picture or no timing: compares a case with the reference drawing.

use anyhow::Result;

use super::{Bench, own_hints};
use crate::dataset::case::{Case, Motion, Primitive, Style};
use crate::draw::RING_REGIONS;
use crate::gl::{DriverQuery, Feature};
use crate::measure::harness::{Difference, Frames, Picture, PreparedCase, QuadSplit, Target};
use crate::units::grouped;

/// A case did not draw what the reference drew.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongPicture(pub String);

/// How a check ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckOutcome {
    /// Pixels unlike the reference, in the worst frame.
    pub differing_pixels: u64,
    /// What is wrong, if anything. For a user's path, further lines have hints.
    pub complaint: Option<String>,
}

/// A check in progress. It goes a frame at a time, so that a window can stay responsive.
#[derive(Default)]
pub struct PictureCheck {
    frames_done: u32,
    worst: u64,
    drawn: u64,
    /// What a user's path drew and what it should have drawn, if those differ.
    pub(super) wrong_frame: Option<[Picture; 2]>,
}

impl PictureCheck {
    /// Checks the next frame, and returns the outcome once there is one.
    pub fn step(
        &mut self,
        bench: &mut Bench,
        prepared: &mut PreparedCase,
        target: &Target,
    ) -> Result<Option<CheckOutcome>> {
        let (number, renderer) = (self.frames_done, prepared.renderer.clone());
        // Otherwise both pictures could be the same leftover memory.
        if number == 0 && !target.holds_pixels() {
            renderer.device.check()?;
            let why = "the picture cannot be read: even a clear comes back in another colour";
            return Ok(self.outcome(Some(why.into())));
        }
        let (is_own, instanced) = (prepared.mode.is_own(), prepared.mode.about.data.instanced);
        // A user's triangles are counted from their calls.
        let is_counted = !is_own && bench.counts_primitives(instanced, target)?;
        let mut params = prepared.frame_params(target, 37 * number);
        // Every other frame is from behind, so that each face is seen, whatever is culled.
        if number % 2 == 1 {
            params.viewpoint = params.viewpoint.opposite();
        }
        let counted_frame = |frames: &mut Frames| {
            // One frame of a user's path may spoil the next, as a matrix that is not put back does.
            // Each later frame is alone, so that it has new data and a new camera.
            if is_own && number == 0 {
                frames.submit();
            }
            DriverQuery::Primitives.around(&renderer.device, || frames.submit())
        };
        let ((), primitives) = prepared.with_state(params, counted_frame)?;
        let (picture, case) = (target.read(), &prepared.scene.case);
        let faces = u64::from(case.cubes.0) * prepared.scene.mesh.faces.len() as u64;

        let mut closest = (Difference { differing: u64::MAX, ..Difference::default() }, None);
        for split in quad_splits(case, renderer.device.capabilities.has(Feature::Quads)) {
            let expected = bench.reference(&prepared.scene, (params, number, split))?;
            let difference =
                picture.difference(&expected.picture, renderer.scene_colors.get().background);
            if difference.differing < closest.0.differing {
                closest = (difference, expected.primitives);
            }
            if difference.is_small() {
                break;
            }
            self.wrong_frame = is_own.then(|| [picture.clone(), expected.picture.clone()]);
        }
        let (difference, expected) = closest;
        let miscount = primitives
            .zip(expected)
            .filter(|&(got, expected)| is_counted && !may_count(prepared, got, expected, faces));

        self.frames_done += 1;
        self.worst = self.worst.max(difference.differing);
        self.drawn += difference.drawn;
        // Only moving data goes round a ring, and then every region must come up.
        // A user's path gets as many views, so that every face shows in one.
        let is_still = case.motion == Motion::None && !is_own;
        let finished = self.frames_done as usize > if is_still { 1 } else { RING_REGIONS };
        let complaint = if self.drawn == 0 && (finished || difference.covered > 0) {
            "the picture is blank".into()
        } else if !difference.is_small() {
            let (differing, covered) = (grouped(difference.differing), grouped(difference.covered));
            format!("{differing} pixels differ from the reference drawing, which covers {covered}")
        } else if let Some((got, expected)) = miscount {
            let (got, expected) = (grouped(got), grouped(expected));
            format!("the driver counted {got} primitives, and {expected} for the reference")
        } else if let Some(complaint) = own_hints::wrong_triangles(prepared).filter(|_| finished) {
            complaint
        } else {
            return Ok(self.outcome(None).filter(|_| finished));
        };
        // A context that was lost gives a blank picture, whatever was drawn.
        renderer.device.check()?;
        Ok(self.outcome(Some(own_hints::explain(prepared, complaint))))
    }

    /// Checks every frame.
    pub fn run(
        &mut self,
        bench: &mut Bench,
        prepared: &mut PreparedCase,
        target: &Target,
    ) -> Result<CheckOutcome> {
        loop {
            if let Some(outcome) = self.step(bench, prepared, target)? {
                return Ok(outcome);
            }
        }
    }

    fn outcome(&self, complaint: Option<String>) -> Option<CheckOutcome> {
        Some(CheckOutcome { differing_pixels: self.worst, complaint })
    }
}

/// Whether a driver may count `got` primitives for what it counted as `expected` in the reference.
fn may_count(prepared: &PreparedCase, got: u64, expected: u64, faces: u64) -> bool {
    let repacked = prepared.mode.about.data.driver_collects();
    match prepared.scene.case.primitive {
        // A quad may be one primitive on one path and two on another.
        Primitive::Quads => [0, faces].contains(&got.abs_diff(expected)),
        // A driver that collects the vertices itself may join or cut strips with empty primitives.
        joined if repacked && joined.independent_size().is_none() => got >= expected,
        _ => got == expected,
    }
}

/// The ways in which the reference may rightly be drawn.
fn quad_splits(case: &Case, has_quads: bool) -> Vec<QuadSplit> {
    if case.primitive != Primitive::Quads || case.style == Style::Wireframe {
        return vec![QuadSplit::Driver];
    }
    has_quads
        .then_some(QuadSplit::Driver)
        .into_iter()
        .chain([QuadSplit::Rising, QuadSplit::Falling])
        .collect()
}
