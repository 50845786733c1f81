//! Every OpenGL call that the program makes, the probes that watch them, and what a context can do.

mod backend;
mod call;
mod calls;
mod capabilities;
mod device;
mod framebuffer;
mod handles;
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a browser has less to find out"))]
mod identify;
mod interface;
#[cfg(not(target_family = "wasm"))]
mod own_shaders;
#[cfg(not(target_family = "wasm"))]
mod own_state;
#[cfg(not(target_family = "wasm"))]
mod own_state_items;
mod probe;
mod program;
mod query;
mod tally;
mod trace;

#[allow(missing_docs, unsafe_op_in_unsafe_fn, unused)]
#[allow(clippy::all, clippy::undocumented_unsafe_blocks)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/gl.rs"));
}

pub use call::{Arg, Call, GlPrimitive, Meaning};
pub use calls::{Function, Gl, Immediate, offset};
pub use capabilities::{Capabilities, Feature};
pub use device::{Device, Fault};
pub(crate) use framebuffer::Framebuffer;
pub use generated::*;
use handles::ContextId;
pub use handles::{Buffer, Fence, Mapping, VertexArrayObject};
pub use interface::{ActiveVariable, ProgramInterface};
#[cfg(not(target_family = "wasm"))]
pub use own_state::{ObjectKind, OwnState};
pub use probe::{Line, NoDriver, Observed, Observer, Probe, Silent, Site};
pub use query::{DriverQuery, Query};
pub use tally::{CallKind, DrawIndices, Resident, Totals, split_name, type_bytes};
pub use trace::{Listener, Loop, Step, TracedLoop, Tracer};
