//! What a context can do, from its version and extensions alone: drivers hand out an address for
//! any function name, so a loaded pointer proves nothing.

use std::collections::HashSet;

use strum::VariantArray;

use crate::dataset::case::Api;
use crate::dataset::scene::IndexLimits;

type GlVersion = (u32, u32);

/// Something that not every context has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Feature {
    /// `glBegin` and `glEnd`.
    BeginEnd,
    /// `glNewList` and `glCallList`.
    DisplayLists,
    /// Array pointers into the program's own memory.
    ClientArrays,
    /// `glInterleavedArrays`.
    InterleavedArrays,
    /// `glDrawRangeElements`.
    RangeElements,
    /// `GL_QUADS`.
    Quads,
    /// `glPolygonMode`.
    PolygonMode,
    /// Transform and lighting without shaders.
    FixedPipeline,
    /// GLSL programs.
    Shaders,
    /// Vertex and index buffer objects.
    Buffers,
    /// Framebuffer objects.
    Framebuffers,
    /// `GL_UNSIGNED_INT` indices.
    WideIndices,
    /// `GL_FIXED` attributes.
    FixedPoint,
    /// `glMapBuffer`.
    MapBuffer,
    /// `glMapBufferRange`.
    MapRange,
    /// Buffers that stay mapped.
    BufferStorage,
    /// `glFenceSync`.
    Fences,
    /// Vertex array objects.
    VertexArrays,
    /// Instanced draws and attribute divisors.
    Instancing,
    /// `glMultiDrawElements`.
    MultiDraw,
    /// `glMultiDrawElementsIndirect` with a base instance.
    MultiDrawIndirect,
    /// `glGetGraphicsResetStatus`.
    ResetStatus,
    /// Query objects, which the counts and the timer are read through.
    Queries,
    /// The driver's count of primitives.
    PrimitiveQuery,
    /// The driver's count of vertex shader runs.
    ShaderRunQuery,
    /// The GPU's timer.
    TimerQuery,
}

/// Extensions that together supply a feature, and the suffix of their functions.
type ExtensionRoute = (&'static [&'static str], &'static str);

/// Where a feature comes from.
#[derive(Default)]
struct Origin {
    what: &'static str,
    desktop: Option<GlVersion>,
    es: Option<GlVersion>,
    dropped_by: &'static [Api],
    routes: &'static [ExtensionRoute],
    functions: &'static [&'static str],
}

impl Feature {
    #[rustfmt::skip]
    fn origin(self) -> Origin {
        use Api::*;
        let since = |what, desktop, es| Origin { what, desktop: Some(desktop), es, ..Origin::default() };
        let legacy = |what| Origin { dropped_by: &[Core], ..since(what, (1, 1), None) };
        match self {
            Self::BeginEnd => legacy("glBegin and glEnd"),
            Self::DisplayLists => legacy("display lists"),
            Self::InterleavedArrays => legacy("glInterleavedArrays"),
            Self::Quads => legacy("quads"),
            Self::ClientArrays => Origin { es: Some((1, 0)), ..legacy("client arrays") },
            Self::FixedPipeline => Origin {
                dropped_by: &[Core, Es2, Es3],
                ..since("the fixed pipeline", (1, 1), Some((1, 0)))
            },
            Self::PolygonMode => since("glPolygonMode", (1, 1), None),
            Self::RangeElements => since("glDrawRangeElements", (1, 2), Some((3, 0))),
            Self::Shaders => since("shaders", (2, 0), Some((2, 0))),
            Self::Buffers => Origin {
                routes: &[(&["GL_ARB_vertex_buffer_object"], "ARB")],
                functions: &["GenBuffers", "DeleteBuffers", "BindBuffer", "BufferData", "BufferSubData"],
                ..since("buffer objects", (1, 5), Some((1, 1)))
            },
            Self::Framebuffers => Origin {
                routes: &[
                    (&["GL_ARB_framebuffer_object"], ""),
                    (&["GL_EXT_framebuffer_object"], "EXT"),
                    (&["GL_OES_framebuffer_object"], "OES"),
                ],
                functions: &[
                    "GenFramebuffers", "DeleteFramebuffers", "BindFramebuffer", "CheckFramebufferStatus",
                    "GenRenderbuffers", "DeleteRenderbuffers", "BindRenderbuffer", "RenderbufferStorage",
                    "FramebufferRenderbuffer", "FramebufferTexture2D",
                ],
                ..since("framebuffer objects", (3, 0), Some((2, 0)))
            },
            Self::WideIndices => Origin {
                routes: &[(&["GL_OES_element_index_uint"], "")],
                ..since("32-bit indices", (1, 1), Some((3, 0)))
            },
            Self::FixedPoint => Origin {
                routes: &[(&["GL_ARB_ES2_compatibility"], "")],
                ..since("fixed-point positions", (4, 1), Some((1, 0)))
            },
            Self::MapBuffer => Origin {
                routes: &[(&["GL_ARB_vertex_buffer_object"], "ARB"), (&["GL_OES_mapbuffer"], "OES")],
                functions: &["MapBuffer", "UnmapBuffer"],
                ..since("buffer mapping", (1, 5), None)
            },
            Self::MapRange => Origin {
                routes: &[(&["GL_ARB_map_buffer_range"], "")],
                functions: &["MapBufferRange", "UnmapBuffer"],
                ..since("glMapBufferRange", (3, 0), Some((3, 0)))
            },
            Self::BufferStorage => Origin {
                routes: &[(&["GL_ARB_buffer_storage"], ""), (&["GL_EXT_buffer_storage"], "EXT")],
                functions: &["BufferStorage"],
                ..since("persistent mapping", (4, 4), None)
            },
            Self::Fences => Origin {
                routes: &[(&["GL_ARB_sync"], "")],
                ..since("fences", (3, 2), Some((3, 0)))
            },
            Self::VertexArrays => Origin {
                // Mesa lists the extension on ES 1.1, and then refuses its calls.
                dropped_by: &[Es1],
                routes: &[
                    (&["GL_ARB_vertex_array_object"], ""),
                    (&["GL_APPLE_vertex_array_object"], "APPLE"),
                    (&["GL_OES_vertex_array_object"], "OES"),
                ],
                functions: &["GenVertexArrays", "DeleteVertexArrays", "BindVertexArray"],
                ..since("vertex array objects", (3, 0), Some((3, 0)))
            },
            Self::Instancing => Origin {
                routes: &[
                    (&["GL_ARB_instanced_arrays"], "ARB"),
                    (&["GL_EXT_instanced_arrays"], "EXT"),
                    (&["GL_ANGLE_instanced_arrays"], "ANGLE"),
                ],
                functions: &["VertexAttribDivisor", "DrawArraysInstanced", "DrawElementsInstanced"],
                ..since("instancing", (3, 3), Some((3, 0)))
            },
            Self::MultiDraw => Origin {
                routes: &[(&["GL_EXT_multi_draw_arrays"], "EXT")],
                functions: &["MultiDrawArrays", "MultiDrawElements"],
                ..since("multi-draw", (1, 4), None)
            },
            Self::MultiDrawIndirect => Origin {
                dropped_by: &[Es1, Es2],
                routes: &[
                    (&["GL_ARB_multi_draw_indirect", "GL_ARB_draw_indirect", "GL_ARB_base_instance"], ""),
                    (&["GL_EXT_multi_draw_indirect", "GL_EXT_base_instance"], "EXT"),
                ],
                functions: &["MultiDrawArraysIndirect", "MultiDrawElementsIndirect"],
                ..since("multi-draw indirect", (4, 3), None)
            },
            Self::ResetStatus => Origin {
                routes: &[(&["GL_ARB_robustness"], "ARB"), (&["GL_EXT_robustness"], "EXT")],
                functions: &["GetGraphicsResetStatus"],
                ..since("reset notification", (4, 5), Some((3, 2)))
            },
            Self::Queries => Origin {
                routes: &[(&["GL_ARB_occlusion_query"], "ARB"), (&["GL_EXT_disjoint_timer_query"], "EXT")],
                functions: &["GenQueries", "DeleteQueries", "BeginQuery", "EndQuery", "GetQueryObjectuiv"],
                ..since("query objects", (1, 5), Some((3, 0)))
            },
            Self::PrimitiveQuery => since("primitive queries", (3, 0), Some((3, 2))),
            Self::ShaderRunQuery => Origin {
                routes: &[(&["GL_ARB_pipeline_statistics_query"], "")],
                ..since("pipeline statistics", (4, 6), None)
            },
            Self::TimerQuery => Origin {
                routes: &[
                    (&["GL_ARB_timer_query"], ""),
                    (&["GL_EXT_timer_query"], "EXT"),
                    (&["GL_EXT_disjoint_timer_query"], "EXT"),
                ],
                functions: &["GetQueryObjectui64v"],
                ..since("timer queries", (3, 3), None)
            },
        }
    }
}

/// Which WebGL has a feature.
enum InWebGl {
    Both,
    /// WebGL 2, and WebGL 1 with this extension if there is one.
    Second(Option<&'static str>),
    /// Either, with this extension.
    With(&'static str),
    Neither,
}

impl Feature {
    /// WebGL 2 has fences and queries too, but never answers them in the task that made them.
    fn in_webgl(self) -> InWebGl {
        match self {
            Self::Shaders | Self::Buffers | Self::Framebuffers => InWebGl::Both,
            Self::WideIndices => InWebGl::Second(Some("OES_element_index_uint")),
            Self::VertexArrays => InWebGl::Second(Some("OES_vertex_array_object")),
            Self::Instancing => InWebGl::Second(Some("ANGLE_instanced_arrays")),
            Self::RangeElements => InWebGl::Second(None),
            Self::MultiDraw => InWebGl::With("WEBGL_multi_draw"),
            _ => InWebGl::Neither,
        }
    }
}

/// A context's kind, version and extensions.
#[derive(Clone, Debug)]
pub struct Capabilities {
    /// The kind of context.
    pub api: Api,
    /// The version whose features may be used.
    pub version: (u32, u32),
    extensions: HashSet<String>,
}

impl Capabilities {
    /// From a version and a space-separated list of extensions.
    pub fn new(api: Api, version: (u32, u32), extensions: &str) -> Self {
        Self { api, version, extensions: extensions.split_whitespace().map(String::from).collect() }
    }

    /// Whether the context has a feature.
    pub fn has(&self, feature: Feature) -> bool {
        if !self.api.is_webgl() {
            return self.suffix(&feature.origin()).is_some();
        }
        match feature.in_webgl() {
            InWebGl::Both => true,
            InWebGl::Second(extension) => {
                self.api == Api::Webgl2 || extension.is_some_and(|name| self.has_extension(name))
            }
            InWebGl::With(extension) => self.has_extension(extension),
            InWebGl::Neither => false,
        }
    }

    /// The indices that the context does not take. WebGL 2 cannot switch primitive restart off.
    pub fn index_limits(&self) -> IndexLimits {
        let narrow_only = !self.has(Feature::WideIndices);
        IndexLimits { narrow_only, largest_restarts: self.api == Api::Webgl2 }
    }

    /// Whether the driver lists an extension.
    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.contains(name)
    }

    /// `Ok` if the context has a feature, else a sentence on why not.
    pub fn require(&self, feature: Feature) -> Result<(), String> {
        if self.has(feature) {
            return Ok(());
        }
        let origin = feature.origin();
        let family = if self.api.is_es() { "OpenGL ES" } else { "OpenGL" };
        let (major, minor) = self.version;
        let lacks = |context: &str| format!("{context} does not have {}", origin.what);
        if self.api.is_webgl() {
            let here = lacks(&format!("WebGL {major}"));
            return Err(match feature.in_webgl() {
                InWebGl::Second(Some(name)) => format!("{here} (WebGL 2 or {name} does)"),
                InWebGl::Second(None) => format!("{here} (WebGL 2 does)"),
                InWebGl::With(name) => format!("{here} without {name}"),
                _ => here,
            });
        }
        let here = lacks(&format!("{family} {major}.{minor}"));
        let dropped = origin.dropped_by.contains(&self.api);
        let route = origin.routes.iter().map(|route| route.0[0]);
        let extension = route.into_iter().find(|name| name.contains("_ARB_") != self.api.is_es());
        Err(match (self.since(&origin), extension) {
            _ if dropped && self.api == Api::Core => lacks("a core context"),
            _ if dropped => here,
            (Some((major, minor)), Some(name)) => {
                format!("{here} ({major}.{minor} or {name} does)")
            }
            (Some((major, minor)), None) => format!("{here} ({major}.{minor} does)"),
            (None, Some(name)) => format!("{here} without {name}"),
            (None, None) => here,
        })
    }

    /// The name under which this context offers a function, such as `glBindBufferARB`.
    pub fn entry_point(&self, name: &str) -> String {
        let origins = Feature::VARIANTS.iter().map(|feature| feature.origin());
        let owners = origins.filter(|origin| origin.functions.contains(&&name[2..]));
        format!("{name}{}", owners.filter_map(|origin| self.suffix(&origin)).min().unwrap_or(""))
    }

    fn since(&self, origin: &Origin) -> Option<GlVersion> {
        if self.api.is_es() { origin.es } else { origin.desktop }
    }

    fn suffix(&self, origin: &Origin) -> Option<&'static str> {
        if origin.dropped_by.contains(&self.api) {
            None
        } else if self.since(origin).is_some_and(|since| self.version >= since) {
            Some("")
        } else {
            let listed =
                |route: &&ExtensionRoute| route.0.iter().all(|name| self.has_extension(name));
            origin.routes.iter().find(listed).map(|route| route.1)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_drivers_use_extension_entry_points() {
        let old = Capabilities::new(Api::Compat, (1, 4), "GL_ARB_vertex_buffer_object");
        assert_eq!(old.entry_point("glBindBuffer"), "glBindBufferARB");
        assert_eq!(old.entry_point("glUnmapBuffer"), "glUnmapBufferARB");
        assert_eq!(old.entry_point("glDrawElements"), "glDrawElements");
        let new = Capabilities::new(Api::Es3, (3, 0), "GL_OES_mapbuffer");
        assert_eq!(new.entry_point("glUnmapBuffer"), "glUnmapBuffer");
        let phone = Capabilities::new(Api::Es3, (3, 2), "GL_EXT_disjoint_timer_query");
        assert_eq!(phone.entry_point("glBeginQuery"), "glBeginQuery");
        assert_eq!(phone.entry_point("glGetQueryObjectui64v"), "glGetQueryObjectui64vEXT");
        let mac = Capabilities::new(Api::Compat, (2, 1), "GL_EXT_timer_query");
        assert!(mac.has(Feature::TimerQuery));
        assert_eq!(mac.entry_point("glBeginQuery"), "glBeginQuery");
        assert_eq!(mac.entry_point("glGetQueryObjectui64v"), "glGetQueryObjectui64vEXT");
    }

    #[test]
    fn webgl_has_its_own_features_and_name() {
        let second = Capabilities::new(Api::Webgl2, (2, 0), "");
        assert!(second.has(Feature::Instancing));
        assert_eq!(
            second.require(Feature::ClientArrays).unwrap_err(),
            "WebGL 2 does not have client arrays"
        );
        let first = Capabilities::new(Api::Webgl1, (1, 0), "OES_element_index_uint");
        assert!(first.has(Feature::WideIndices));
        assert_eq!(
            first.require(Feature::Instancing).unwrap_err(),
            "WebGL 1 does not have instancing (WebGL 2 or ANGLE_instanced_arrays does)"
        );
    }

    #[test]
    fn a_refusal_says_what_would_do() {
        let bare = Capabilities::new(Api::Compat, (1, 4), "");
        assert_eq!(
            bare.require(Feature::Buffers).unwrap_err(),
            "OpenGL 1.4 does not have buffer objects (1.5 or GL_ARB_vertex_buffer_object does)"
        );
        let core = Capabilities::new(Api::Core, (4, 6), "");
        assert_eq!(core.require(Feature::Quads).unwrap_err(), "a core context does not have quads");
    }
}
