//! Every OpenGL call that the program makes, the probes that watch them, and what a context can do.

mod backend;
mod call;
mod calls;
mod capabilities;
mod counter;
mod device;
mod framebuffer;
mod identify;
mod probe;
mod program;
mod query;
mod state;
mod trace;

#[allow(missing_docs, unsafe_op_in_unsafe_fn, unused)]
#[allow(clippy::all, clippy::undocumented_unsafe_blocks)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/gl.rs"));
}

use backend::Functions as Raw;
pub use call::{Arg, Call, GlPrimitive};
pub use calls::{Fence, Function, Gl, Immediate, offset};
pub use capabilities::{Capabilities, Feature};
pub use counter::{Resident, Totals};
pub use device::{Device, Fault};
pub(crate) use framebuffer::Framebuffer;
pub use generated::*;
pub use probe::{Line, Observed, Observer, Probe, Silent};
pub use query::Counter;
pub use trace::Trace;
