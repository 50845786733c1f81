//! The listing of modes that a student might write.

use cuberace::dataset::case::{Api, Batching, Case};
use cuberace::draw::Mode;
use cuberace::draw::prelude::*;
use cuberace::measure::plan::Job;
use cuberace::teaching::listing::Listing;

use crate::common::{cubes, open};
use crate::program;
use crate::range_elements::RangeElements;

/// Sends each triangle's corners backwards, in a colour of its own if `OWN_COLOR`.
struct Backwards<const OWN_COLOR: bool>;

impl<const OWN_COLOR: bool> RenderPath for Backwards<OWN_COLOR> {
    const ABOUT: About =
        About { since: "1.0", summary: "Backwards", data: Data::Calls, needs: &[], instead: &[] };

    fn set_up(_: &Gl<impl Probe>, _: &Scene) -> Self {
        Self
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        for model in pass.batches().flat_map(Batch::groups).map(Group::model) {
            gl.Begin(model.primitive());
            for run in model.runs(&gl) {
                let Vertices::Colored(vertices) = run else { continue };
                for vertex in vertices.collect::<Vec<_>>().into_iter().rev() {
                    gl.Color3fv(if OWN_COLOR { &[1.0; 3] } else { &vertex.color });
                    gl.Vertex3fv(&vertex.position);
                }
            }
            gl.End();
        }
    }
}

#[test]
fn a_mode_of_ones_own_is_listed_and_is_exported_if_its_data_is_the_scenes() {
    let mut bench = open(Api::Compat);
    let capabilities = bench.capabilities().clone();
    let mut frame_and_program = |mode| {
        let job = Job::new(mode, &cubes(1));
        let scene = &bench.prepare(&job).unwrap().scene;
        let frame = Listing::new(mode, scene, &capabilities).unwrap().frame;
        let calls: u64 = frame.iter().filter_map(|line| line.calls).sum();
        assert_eq!(calls, 2 * 36 + 4);
        let text: String = frame.iter().map(|line| &line.text[..]).collect();
        (text, program(&mut bench, &job, &capabilities))
    };
    let (frame, exported) = frame_and_program(Mode::of::<Backwards<false>>("backwards", ""));
    assert!(frame.contains("glVertex3fv(vertices[") && exported.is_ok(), "{frame}");

    let (frame, exported) = frame_and_program(Mode::of::<Backwards<true>>("white", ""));
    assert!(frame.contains("glColor3fv(own_data);"), "{frame}");
    assert!(exported.unwrap_err().to_string().contains("data that it works out by itself"));
}

#[test]
fn the_labs_mode_is_listed_with_its_own_call() {
    let mut bench = open(Api::Compat);
    let capabilities = bench.capabilities().clone();
    let mode = Mode::of::<RangeElements>("range_elements.rs", "");
    let job = Job::new(mode, &Case { batch: Batching::Merged, ..cubes(50) });
    let call = "glDrawRangeElements(GL_TRIANGLES, 0, 8 * CUBES - 1, 36 * CUBES, GL_UNSIGNED_SHORT, indices);";
    assert!(program(&mut bench, &job, &capabilities).unwrap().contains(call));
}

/// Draws as many vertices as it has counted objects.
struct Counting;

impl RenderPath for Counting {
    const ABOUT: About = Backwards::<false>::ABOUT;

    fn set_up(_: &Gl<impl Probe>, _: &Scene) -> Self {
        Self
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        let objects = pass.batches().flat_map(Batch::groups).flat_map(Group::translations).count();
        // SAFETY: no array is enabled.
        unsafe { gl.DrawArrays(pass.primitive(), 0, objects as i32) };
    }
}

#[test]
fn a_number_that_depends_on_the_turns_that_were_left_out_is_not_shown_as_true() {
    let mut bench = open(Api::Compat);
    let (capabilities, mode) =
        (bench.capabilities().clone(), Mode::of::<Counting>("counting.rs", ""));
    let scene = &bench.prepare(&Job::new(mode, &cubes(50))).unwrap().scene;
    let listing = Listing::new(mode, scene, &capabilities).unwrap();
    assert_eq!(listing.frame[2].text, "glDrawArrays(GL_TRIANGLES, 0, own_value);");
    assert!(!listing.is_complete);
}
