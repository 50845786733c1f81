//! Display lists: the driver records the per-vertex calls once and replays
//! them. A list cannot be edited, so a model that moves is recorded again.

use super::immediate::send_model;
use super::{material, translation};
use crate::draw::prelude::*;

/// A list for each model, numbered from `first`.
pub struct DisplayList {
    first: u32,
    count: i32,
}

impl RenderPath for DisplayList {
    const ABOUT: About = About {
        since: "1.0",
        summary: "The driver records the calls once and replays them",
        data: Data::List.in_groups(),
        needs: &[Feature::DisplayLists],
        instead: &["display-list-emulated", "client-arrays"],
    };

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        let count = Batch::all(scene).flat_map(Batch::models).count() as i32;
        let first = gl.GenLists(count);
        compile_all(gl, scene, first);
        Self { first, count }
    }

    fn update(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        if scene.vertices_move() && !scene.is_streamed() {
            compile_all(gl, scene, self.first);
        }
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        for batch in pass.batches() {
            for group in batch.groups() {
                let list = self.first + group.model_number() as u32;
                if pass.scene().is_streamed() {
                    compile(gl, &group.model(), list);
                }
                material::change(gl, group);
                for object in group.translations() {
                    translation::send(gl, object);
                    gl.CallList(list);
                }
            }
        }
    }

    fn tear_down(self, gl: &Gl<impl Probe>) {
        gl.DeleteLists(self.first, self.count);
    }
}

/// Runs once; or every frame, inside the timer, if the vertices move.
fn compile_all(gl: &Gl<impl Probe>, scene: &Scene, first: u32) {
    for model in Batch::traced(gl, scene).flat_map(Batch::models) {
        compile(gl, &model, first + model.number() as u32);
    }
}

fn compile(gl: &Gl<impl Probe>, model: &Model, list: u32) {
    gl.NewList(list, gl::COMPILE);
    // Begin, Color3fv, Vertex3fv, End: copied now, drawn later.
    gl.as_one_line(|| send_model(gl, model));
    gl.EndList();
}
