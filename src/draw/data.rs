//! What a path says about its vertices. The rest of the program asks this, and never which path
//! it has.

use super::RING_REGIONS;
use crate::dataset::case::{Motion, Upload};
use crate::dataset::scene::Cut;

/// The form in which a path sends its vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SentAs {
    /// A call to the driver for each attribute of each vertex.
    DriverCalls,
    /// The same calls, to our recorder.
    RecorderCalls,
    /// The scene's own arrays.
    Arrays,
}

/// How a path sends its vertices and where they stay. This decides which flags apply to it, how
/// the scene is stored, its shader, its picture check, its diagram and its memory.
///
/// A path names one of the constants, and changes what is different about it:
///
/// ```
/// # use cuberace::draw::Data;
/// const ONE_CALL_FOR_ALL: Data = Data { merged_only: true, ..Data::Buffers };
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Data {
    /// The form in which the vertices are sent.
    pub sent_as: SentAs,
    /// Whether GL keeps them from frame to frame, in a list or a buffer.
    pub kept: bool,
    /// Whether the shader reads each object's translation from a buffer.
    pub instanced: bool,
    /// Whether it cannot draw objects one by one.
    pub merged_only: bool,
    /// Whether it hands GL a list with a draw for each object.
    pub lists_draws: bool,
    /// Whether it goes through each batch's [`groups`](super::Batch::groups), changes their
    /// materials, and can stream.
    pub draws_groups: bool,
    /// The most that the path and the driver are expected to take, beyond the scene itself.
    pub memory: fn(&SceneSize) -> Footprint,
}

/// How big a scene will be, known before it is built.
#[derive(Clone, Copy, Debug)]
pub struct SceneSize {
    /// How many objects.
    pub objects: u64,
    /// How many copies of the mesh are stored.
    pub copies: u64,
    /// The vertices of the mesh.
    pub mesh_vertices: u64,
    /// The vertices that one object's draws name, repeats included.
    pub drawn_vertices: u64,
    /// The draw calls for one object.
    pub draws: u64,
    /// The bytes of one vertex.
    pub stride: u64,
    /// The bytes of all stored vertices.
    pub vertex_bytes: u64,
    /// The bytes of all stored indices.
    pub index_bytes: u64,
    /// How many vertex arrays.
    pub arrays: u64,
    /// How many passes.
    pub passes: u64,
    /// How moving data is sent.
    pub upload: Upload,
}

impl SceneSize {
    /// How many times a vertex buffer may be held. A driver keeps a replaced buffer for as long as
    /// a queued frame might read it.
    pub fn buffers_in_flight(&self) -> u64 {
        if self.upload == Upload::SubData { 2 } else { RING_REGIONS as u64 }
    }
}

/// What a path and the driver take for a scene.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    /// The bytes of their data.
    pub bytes: u64,
    /// The buffers, lists and vertex array objects for each stored mesh.
    pub gl_objects: u64,
}

#[expect(non_upper_case_globals, reason = "a path picks one as it would a variant")]
impl Data {
    /// Nowhere: a GL call for each vertex, every frame.
    pub const Calls: Self = Self {
        sent_as: SentAs::DriverCalls,
        kept: false,
        instanced: false,
        merged_only: false,
        lists_draws: false,
        draws_groups: false,
        memory: |_| Footprint { bytes: 0, gl_objects: 0 },
    };

    /// Wherever a user's path puts them. It may keep a copy of each object, and so may the driver.
    pub const Unknown: Self = Self {
        memory: |size| Footprint {
            bytes: 2 * size.objects * (size.mesh_vertices * size.stride + 4 * size.drawn_vertices),
            gl_objects: 0,
        },
        ..Self::Calls
    };

    /// In the recorder, and from there in a buffer, every frame.
    pub const RecordedCalls: Self = Self {
        sent_as: SentAs::RecorderCalls,
        memory: |size| Footprint {
            bytes: 7 * size.objects * size.drawn_vertices * size.stride / 2,
            gl_objects: 0,
        },
        ..Self::Calls
    };

    /// In a display list.
    pub const List: Self = Self {
        kept: true,
        // Mesa keeps the calls' vertices, a table to weld them, and the result.
        memory: |size| Footprint {
            bytes: size.copies * size.drawn_vertices * (size.stride + 12),
            gl_objects: size.passes,
        },
        ..Self::Calls
    };

    /// In buffers that the recorder compiled.
    pub const RecordedList: Self = Self {
        kept: true,
        memory: |size| Footprint {
            bytes: 4 * size.vertex_bytes
                + 3 * size.index_bytes
                + 16 * size.copies * size.mesh_vertices,
            gl_objects: 2 * size.passes,
        },
        ..Self::RecordedCalls
    };

    /// In the program's own arrays.
    pub const ClientArrays: Self = Self {
        sent_as: SentAs::Arrays,
        memory: |size| Footprint { bytes: size.vertex_bytes + size.index_bytes, gl_objects: 0 },
        ..Self::Calls
    };

    /// In buffer objects.
    pub const Buffers: Self = Self {
        kept: true,
        memory: |size| Footprint {
            bytes: size.buffers_in_flight() * size.vertex_bytes + 2 * size.index_bytes,
            gl_objects: size.arrays + 2 * size.passes,
        },
        ..Self::ClientArrays
    };

    /// In buffer objects, with a list of the draws in the program's own memory.
    pub const DrawLists: Self = Self {
        merged_only: true,
        lists_draws: true,
        memory: |size| {
            let buffers = (Data::Buffers.memory)(size);
            Footprint {
                bytes: buffers.bytes + 64 * size.objects * size.draws * size.passes,
                ..buffers
            }
        },
        ..Self::Buffers
    };

    /// In buffer objects, one mesh for all objects, with the translations in another.
    pub const Instances: Self = Self {
        instanced: true,
        merged_only: true,
        memory: |size| Footprint {
            bytes: size.buffers_in_flight() * (size.vertex_bytes + 12 * size.objects)
                + size.index_bytes
                + 60 * size.objects * size.draws,
            gl_objects: size.arrays + 2 * size.passes,
        },
        ..Self::Buffers
    };
}

impl Data {
    /// The same, for a path that [`draws_groups`](Self::draws_groups).
    pub const fn in_groups(self) -> Self {
        Self { draws_groups: true, ..self }
    }

    /// Where the path needs a scene cut for `--batch N`.
    pub fn cut(self) -> Cut {
        match self.sent_as {
            _ if self.lists_draws => Cut::Objects,
            SentAs::Arrays if !self.instanced => Cut::Draws,
            SentAs::DriverCalls if !self.kept => Cut::Draws,
            _ => Cut::Groups,
        }
    }

    /// Whether every frame hands the driver vertices or translations to keep in its buffers.
    pub fn streams(self, motion: Motion) -> bool {
        !self.kept || motion != Motion::None
    }

    /// Whether GL is given the scene's own arrays, so that their layout matters.
    pub fn uses_arrays(self) -> bool {
        self.sent_as == SentAs::Arrays
    }

    /// Whether those arrays stay in buffers, so that hints and uploads matter.
    pub fn uses_buffers(self) -> bool {
        self.uses_arrays() && self.kept
    }

    /// Whether our recorder collects the vertices. It cuts quads and strips into triangles.
    pub fn is_recorded(self) -> bool {
        self.sent_as == SentAs::RecorderCalls
    }

    /// Whether the driver collects the vertices. It may join or cut strips as it likes.
    pub fn driver_collects(self) -> bool {
        self.sent_as == SentAs::DriverCalls
    }
}
