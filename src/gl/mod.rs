//! OpenGL as the paths see it: the calls, the probes that watch them, and what a context can do.

mod call;
mod calls;
mod capabilities;
mod counter;
mod device;
mod probe;
mod trace;

#[allow(missing_docs, unsafe_op_in_unsafe_fn, unused)]
#[allow(clippy::all, clippy::undocumented_unsafe_blocks)]
mod raw {
    include!(concat!(env!("OUT_DIR"), "/gl.rs"));
}

pub use call::{Arg, Call, GlPrimitive};
pub use calls::{Fence, Function, Gl, Immediate, offset};
pub use capabilities::{Capabilities, Feature};
pub use counter::{Resident, Totals};
pub use device::{Device, Fault};
pub use probe::{Line, Observed, Observer, Probe, Silent};
pub use raw::Gl as Raw;
pub use raw::*;
pub use trace::Trace;
