//! `--motion streamed`: each batch's vertices go into one buffer, just before
//! its draw. `sub-data` and `orphan` refill the buffer from its start. `map`
//! and `persistent` move along it, and so never write where a draw may read.

use super::CreateBuffer;
use super::persistent::Ring;
use crate::draw::prelude::*;
use crate::gl::{MAP_UNSYNCHRONIZED_BIT, MAP_WRITE_BIT};
use crate::paths::client_arrays::{disable, enable, point, set_pointer};
use crate::paths::material;

/// The buffer that is refilled, and each pass's indices, which stay.
pub struct Stream {
    scene: SceneId,
    vertices: Buffer,
    indices: Vec<Buffer>,
    usage: u32,
    ring: Option<Ring>,
}

impl Stream {
    /// Runs once. `create` must make a buffer that holds the data.
    pub(super) unsafe fn new<P: Probe>(
        gl: &Gl<P>,
        scene: &Scene,
        create: CreateBuffer<P>,
    ) -> Self {
        // Any other array would be enabled, and point at nothing.
        assert!(scene.arrays.len() == 1, "a stream refills one buffer");
        let (all, usage) =
            (scene.arrays[0].bytes(), usage_hint(gl, scene, true));
        let layout = &scene.layouts()[0];
        let sizes = Batch::all(scene)
            .map(|batch| batch.vertex_range(layout.stride).len());
        let room = match scene.case.upload {
            Upload::SubData | Upload::Orphan => sizes.max().unwrap_or(0),
            Upload::Map | Upload::Persistent => all.len(),
        };
        let (vertices, ring) = if scene.case.upload == Upload::Persistent {
            let (buffer, ring) = Ring::create(gl, all);
            (buffer, Some(ring))
        } else {
            (create(gl, ARRAY_BUFFER, &all[..room], usage), None)
        };
        let indexed = scene.passes().iter().filter(|p| p.index_type.is_some());
        let indices = indexed.map(|pass| {
            let data = pass.indices();
            create(gl, ELEMENT_ARRAY_BUFFER, data, gl::STATIC_DRAW)
        });
        let indices = indices.collect();
        Self { scene: scene.id(), vertices, indices, usage, ring }
    }

    /// Runs at the start of each frame.
    pub fn start_frame(&mut self, gl: &Gl<impl Probe>) {
        if let Some(ring) = &mut self.ring {
            ring.turn(gl);
        }
    }

    /// Frees the buffers.
    pub fn delete(self, gl: &Gl<impl Probe>) {
        if let Some(ring) = self.ring {
            ring.delete(gl);
        }
        gl.DeleteBuffer(self.vertices);
        for buffer in self.indices {
            gl.DeleteBuffer(buffer);
        }
    }

    /// A whole pass. `draw_group` may draw only the group that it is given.
    pub unsafe fn draw(
        &self,
        gl: &Gl<impl Probe>,
        pass: &Pass,
        draw_group: impl Fn(Group),
    ) {
        self.attach(gl, pass);
        self.send_and_draw(gl, pass, draw_group);
        disable(gl, pass.layouts());
        gl.BindBuffer(ELEMENT_ARRAY_BUFFER, None);
    }

    /// Switches the arrays on and points them at the start of the buffer.
    pub unsafe fn attach(&self, gl: &Gl<impl Probe>, pass: &Pass) {
        enable(gl, pass.layouts());
        gl.BindBuffer(ELEMENT_ARRAY_BUFFER, self.indices.get(pass.number()));
        gl.BindBuffer(ARRAY_BUFFER, &self.vertices);
        point(gl, &pass.layouts()[0], offset(0));
    }

    /// The batches of a pass that has been attached.
    pub unsafe fn send_and_draw(
        &self,
        gl: &Gl<impl Probe>,
        pass: &Pass,
        draw_group: impl Fn(Group),
    ) {
        let scene = pass.scene();
        self.scene.expect(scene);
        let (layout, all) = (&pass.layouts()[0], scene.arrays[0].bytes());
        let (stride, upload) = (layout.stride, scene.case.upload);
        let pointers = Vec::from_iter(arrays::pointers(gl, layout, offset(0)));
        let point_at = |start| {
            for &pointer in &pointers {
                let at = pointer.at.wrapping_add(start);
                set_pointer(gl, ArrayPointer { at, ..pointer });
            }
        };
        gl.BindBuffer(ARRAY_BUFFER, &self.vertices);
        if upload == Upload::Map {
            // The ring starts again. Earlier draws keep the old storage.
            gl.BufferDataEmpty(ARRAY_BUFFER, all.len(), self.usage);
        }
        for batch in pass.batches() {
            let part = batch.vertex_range(stride);
            let (start, data) = (part.start, &all[part.clone()]);
            if let Some(ring) = &self.ring {
                let start = ring.region * all.len() + start;
                gl.memcpy(&ring.mapping, start, data);
                point_at(start);
            } else if upload == Upload::Map {
                let access = MAP_WRITE_BIT | MAP_UNSYNCHRONIZED_BIT;
                let mapping = gl.MapBufferPart(ARRAY_BUFFER, part, access);
                gl.memcpy(&mapping, 0, data);
                gl.UnmapBuffer(ARRAY_BUFFER);
                point_at(start);
            } else {
                if upload == Upload::Orphan {
                    gl.BufferDataEmpty(ARRAY_BUFFER, data.len(), self.usage);
                }
                gl.BufferSubData(ARRAY_BUFFER, 0, data);
            }
            // A streamed batch has one material, so it is one group.
            for group in batch.groups().take(1) {
                material::change(gl, group);
                draw_group(group);
            }
        }
        gl.BindBuffer(ARRAY_BUFFER, None);
    }
}
