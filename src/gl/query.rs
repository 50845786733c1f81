//! The driver's own counters and its timer.

use super::{self as gl, Device, Feature};

/// Something that the driver can measure.
#[derive(Clone, Copy, Debug)]
pub enum DriverQuery {
    /// Primitives drawn, seen or not.
    Primitives,
    /// Runs of the vertex shader.
    ShaderRuns,
    /// Nanoseconds by the GPU's clock.
    Time,
}

impl DriverQuery {
    /// Runs `work`, and returns the driver's figure for it if the driver has one.
    pub fn around<T>(self, device: &Device, work: impl FnOnce() -> T) -> (T, Option<u64>) {
        let query = self.begin(device);
        let outcome = work();
        (outcome, query.map(|query| query.end().result()))
    }

    /// Starts counting, if the driver can.
    fn begin(self, device: &Device) -> Option<Query<'_>> {
        let (feature, target) = match self {
            Self::Primitives => (Feature::PrimitiveQuery, gl::PRIMITIVES_GENERATED),
            Self::ShaderRuns => (Feature::ShaderRunQuery, gl::VERTEX_SHADER_INVOCATIONS),
            Self::Time => (Feature::TimerQuery, gl::TIME_ELAPSED),
        };
        device.capabilities.has(feature).then(|| {
            let mut name = 0;
            // SAFETY: the context has this query, and there is room for one name.
            unsafe {
                device.raw.GenQueries(1, &mut name);
                device.raw.BeginQuery(target, name);
            }
            Query { device, target, name }
        })
    }
}

impl Device {
    /// Runs `work`, flushes it, and waits until the driver has passed it on to the GPU. It returns
    /// the GPU's timer around that work, if there is one.
    pub fn submit(&self, work: impl FnOnce()) -> Option<Query<'_>> {
        let timer = DriverQuery::Time.begin(self);
        work();
        let timer = timer.map(Query::end);
        self.silent().Flush();
        // Many drivers work on threads of their own, and must catch up before they can answer a
        // question. Mesa has two such threads; only a question about a query reaches the second.
        match &timer {
            Some(timer) => _ = timer.is_ready(),
            // A browser draws in another process. A trip there would hide the cost of the calls.
            None if self.capabilities.api.is_webgl() => {}
            // SAFETY: it has one value.
            None => _ = unsafe { self.integer(gl::SUBPIXEL_BITS) },
        }
        timer
    }
}

/// A query object.
pub struct Query<'a> {
    device: &'a Device,
    target: u32,
    name: u32,
}

impl Query<'_> {
    /// Stops counting.
    fn end(self) -> Self {
        // SAFETY: the call takes no pointer.
        unsafe { self.device.raw.EndQuery(self.target) };
        self
    }

    /// Whether the GPU has got as far as the end. It does not wait for that.
    fn is_ready(&self) -> bool {
        self.read(gl::QUERY_RESULT_AVAILABLE) != 0
    }

    /// Waits for the figure.
    pub fn result(&self) -> u64 {
        // The 64-bit call came with the timer.
        if !self.device.capabilities.has(Feature::TimerQuery) {
            return self.read(gl::QUERY_RESULT).into();
        }
        let mut value = 0;
        // SAFETY: there is room for the one value.
        unsafe { self.device.raw.GetQueryObjectui64v(self.name, gl::QUERY_RESULT, &mut value) };
        value
    }

    fn read(&self, what: u32) -> u32 {
        let mut value = 0;
        // SAFETY: there is room for the one value.
        unsafe { self.device.raw.GetQueryObjectuiv(self.name, what, &mut value) };
        value
    }
}

impl Drop for Query<'_> {
    fn drop(&mut self) {
        // SAFETY: one name is given, as the count says.
        unsafe { self.device.raw.DeleteQueries(1, &self.name) };
    }
}
