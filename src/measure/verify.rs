//! Same picture or no timing: compares a case with the reference drawing.

use anyhow::Result;
use hashbrown::HashMap;

use crate::case::{Case, Flag, ModeName, Motion, Pipeline, Primitive, Size, Style};
use crate::draw::RING_REGIONS;
use crate::gl::Feature;
use crate::render::{
    Backdrop, Difference, Picture, QuadSplit, Query, Runner, Target, draw_reference,
};
use crate::units::{counted, grouped};

/// How much memory the kept references may take.
const CACHE_BYTES: usize = 64 << 20;
/// A still scene of more vertices than this is checked in two frames only.
const HEAVY_VERTICES: u64 = 2_000_000;

struct Shown {
    picture: Picture,
    primitives: Option<u64>,
}

/// The reference frames drawn so far; most cases of a run share theirs.
#[derive(Default)]
pub struct References(HashMap<(Case, Size, Backdrop, u32, QuadSplit), Shown>);

/// How a check ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Pixels unlike the reference, in the worst frame.
    pub differing_pixels: u64,
    /// What is wrong, if anything.
    pub complaint: Option<String>,
}

/// A check in progress. It goes a frame at a time, so that a window can stay responsive.
#[derive(Clone, Debug, Default)]
pub struct PictureCheck {
    frames_done: u32,
    worst: u64,
    drawn: u64,
}

impl PictureCheck {
    /// Checks the next frame, and returns the verdict once there is one.
    pub(super) fn step(
        &mut self,
        runner: &mut Runner,
        target: &Target,
        references: &mut References,
    ) -> Result<Option<Verdict>> {
        let (number, stage) = (self.frames_done, runner.stage.clone());
        self.frames_done += 1;
        let mut shot = runner.shot(target, 37 * number);
        // Every other frame is from behind, so that whatever is culled, something is seen.
        if number % 2 == 1 {
            shot.viewpoint = shot.viewpoint.opposite();
        }
        let ((), primitives) = runner
            .shoot(shot, |frames| Query::Primitives.around(&stage.device, || frames.submit()))?;
        let picture = target.read();

        let (scene, backdrop) = (&runner.scene, stage.backdrop.get());
        let mut complaints = Vec::new();
        for split in quad_splits(&scene.case, stage.device.capabilities.has(Feature::Quads)) {
            let key = (look(&scene.case), target.size, backdrop, number, split);
            if !references.0.contains_key(&key) {
                if references.0.len() > RING_REGIONS
                    && references.0.len() * picture.memory() > CACHE_BYTES
                {
                    references.0.clear();
                }
                let (drawn, primitives) = Query::Primitives
                    .around(&stage.device, || draw_reference(&stage, scene, shot, split));
                drawn.and(stage.device.check().map_err(Into::into))?;
                references.0.insert(key.clone(), Shown { picture: target.read(), primitives });
            }
            let expected = &references.0[&key];
            let difference = picture.difference(&expected.picture, backdrop.ground);
            if let Some(complaint) = complain(difference, primitives, expected.primitives) {
                complaints.push(Verdict {
                    differing_pixels: difference.differing,
                    complaint: Some(complaint),
                });
                continue;
            }
            self.worst = self.worst.max(difference.differing);
            self.drawn += difference.drawn;
            let heavy =
                u64::from(scene.case.cubes.0) * 6 * scene.mesh.faces.len() as u64 > HEAVY_VERTICES;
            // Only moving data goes round a ring, and then every region must come up.
            let frames = if heavy && scene.case.motion == Motion::None {
                2
            } else {
                RING_REGIONS as u32 + 1
            };
            let complaint = (self.drawn == 0).then(|| "the picture is blank".into());
            return Ok((self.frames_done >= frames)
                .then_some(Verdict { differing_pixels: self.worst, complaint }));
        }
        Ok(complaints.into_iter().min_by_key(|verdict| verdict.differing_pixels))
    }
}

fn complain(
    difference: Difference,
    primitives: Option<u64>,
    expected: Option<u64>,
) -> Option<String> {
    if difference.drawn == 0 && difference.covered > 0 {
        Some("the picture is blank".into())
    } else if !difference.is_small() {
        let (differing, covered) =
            (grouped(difference.differing), counted(difference.covered, "covered pixel"));
        Some(format!("{differing} of {covered} differ from the reference drawing"))
    } else {
        let (got, expected) = primitives.zip(expected).filter(|(got, expected)| got != expected)?;
        Some(format!(
            "the driver counted {} and the reference has {}",
            counted(got, "primitive"),
            grouped(expected)
        ))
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

/// A case less everything that must not change its picture.
fn look(case: &Case) -> Case {
    let mut look = Case { mode: ModeName::default(), ..case.clone() };
    let batch = (case.pipeline == Pipeline::Shader).then_some(Flag::Batch);
    for flag in [Flag::Index, Flag::Layout, Flag::PositionType, Flag::Usage, Flag::Upload]
        .into_iter()
        .chain(batch)
    {
        look.set(flag.default_setting());
    }
    look
}
