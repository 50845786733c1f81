//! The driver's own counters and its timer.

use crate::gl::{self, Device, Feature};

/// Something that the driver can measure.
#[derive(Clone, Copy, Debug)]
pub enum Query {
    /// Primitives drawn, seen or not.
    Primitives,
    /// Runs of the vertex shader.
    ShaderRuns,
    /// Nanoseconds by the GPU's clock.
    Time,
}

impl Query {
    /// Runs `work`, and returns the driver's figure for it if the driver has one.
    pub fn around<T>(self, device: &Device, work: impl FnOnce() -> T) -> (T, Option<u64>) {
        let (feature, target) = match self {
            Self::Primitives => (Feature::PrimitiveQuery, gl::PRIMITIVES_GENERATED),
            Self::ShaderRuns => (Feature::ShaderRunQuery, gl::VERTEX_SHADER_INVOCATIONS),
            Self::Time => (Feature::TimerQuery, gl::TIME_ELAPSED),
        };
        if !device.capabilities.has(feature) {
            return (work(), None);
        }
        let (raw, mut name) = (&device.raw, 0);
        // SAFETY: the context has this query, and each pointer is to room for one value.
        unsafe {
            raw.GenQueries(1, &mut name);
            raw.BeginQuery(target, name);
            let outcome = work();
            raw.EndQuery(target);
            let (mut wide, mut narrow) = (0, 0);
            // The 64-bit call came with the timer.
            if device.capabilities.has(Feature::TimerQuery) {
                raw.GetQueryObjectui64v(name, gl::QUERY_RESULT, &mut wide);
            } else {
                raw.GetQueryObjectuiv(name, gl::QUERY_RESULT, &mut narrow);
            }
            raw.DeleteQueries(1, &name);
            (outcome, Some(wide.max(u64::from(narrow))))
        }
    }
}
