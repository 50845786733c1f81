//! The probe that hands each call to a listener, and none to a driver; and what else a path tells
//! that listener. Under every other probe there is no listener, and the compiler drops the telling.

#![allow(non_snake_case)]

use std::cell::Cell;
use std::panic::Location;

use super::Arg::{Floats, Primitive};
use super::{Call, Function, Gl, GlPrimitive, Immediate, Observer, Probe, Site};

/// What a loop runs over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loop {
    /// The scene's stored meshes.
    Meshes,
    /// The materials, while they are set up.
    Materials,
    /// The batches of the pass with this number.
    Batches(usize),
    /// The groups of a batch.
    Groups,
    /// One iteration for a group, which is empty unless its material is another than the last.
    Change,
    /// The objects of a batch.
    Objects,
    /// The draws of a batch, for one object.
    Draws,
    /// The vertices of a draw.
    Vertices,
}

/// Something that a path does in its own memory, to prepare data for GL.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    /// It empties the recorder.
    ClearRecorder,
    /// It makes a call of immediate mode to the recorder.
    Record(Call<'a>),
    /// It ends one recorded draw.
    CutRecording,
    /// It welds the recording into a list.
    CompileRecording,
    /// It adds these words to the indirect commands of a pass.
    #[allow(missing_docs)]
    AddCommand { pass: usize, words: &'a [u32] },
}

/// Who is told what a traced path does.
pub trait Listener {
    /// A GL call, and the source line that made it.
    fn call(&self, site: Site, call: Call);

    /// A step that is no GL call.
    fn step(&self, _site: Site, _step: Step) {}

    /// A loop is about to take an iteration, counted from 0. `false` ends the loop instead.
    fn start_iteration(&self, _over: Loop, _turn: usize) -> bool {
        true
    }

    /// The innermost iteration is over.
    fn end_iteration(&self) {}
}

/// The probe behind listings. With no driver it needs no context, so it can stand for any.
pub struct Tracer<'a> {
    listener: &'a dyn Listener,
    last_name: Cell<u32>,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(listener: &'a dyn Listener) -> Self {
        Self { listener, last_name: Cell::new(0) }
    }
}

impl Probe for Tracer<'_> {
    const HAS_DRIVER: bool = false;
    const HAS_LISTENER: bool = true;

    #[inline(always)]
    fn observer(&self) -> Option<&Observer> {
        None
    }

    #[inline(always)]
    fn listener(&self) -> Option<&dyn Listener> {
        Some(self.listener)
    }

    /// Counts from 1, through all kinds of object.
    fn made_up_name(&self) -> u32 {
        self.last_name.update(|last| last + 1);
        self.last_name.get()
    }
}

/// An iterator that tells a listener, if there is one, of each iteration of the loop over it.
pub struct TracedLoop<'a, I> {
    items: I,
    over: Loop,
    listener: Option<&'a dyn Listener>,
    taken: usize,
    in_iteration: bool,
}

impl<'a, I: Iterator> TracedLoop<'a, I> {
    /// `items` must be all that the loop runs over, in order.
    #[inline(always)]
    pub(crate) fn new(listener: Option<&'a dyn Listener>, over: Loop, items: I) -> Self {
        Self { items, over, listener, taken: 0, in_iteration: false }
    }
}

impl<I> TracedLoop<'_, I> {
    #[inline(always)]
    fn end_iteration(&mut self) {
        if let Some(listener) = self.listener
            && std::mem::take(&mut self.in_iteration)
        {
            listener.end_iteration();
        }
    }
}

impl<I: Iterator> Iterator for TracedLoop<'_, I> {
    type Item = I::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<I::Item> {
        let Some(listener) = self.listener else { return self.items.next() };
        self.end_iteration();
        let item = self.items.next()?;
        self.in_iteration = listener.start_iteration(self.over, self.taken);
        self.taken += 1;
        self.in_iteration.then_some(item)
    }
}

impl<I> Drop for TracedLoop<'_, I> {
    #[inline(always)]
    fn drop(&mut self) {
        self.end_iteration();
    }
}

impl<P: Probe> Gl<'_, P> {
    /// Who is told of loops and steps, if anyone.
    #[inline(always)]
    pub fn listener(&self) -> Option<&dyn Listener> {
        self.probe.listener()
    }

    /// Tells a listing of a step.
    #[inline(always)]
    #[track_caller]
    pub fn tell(&self, step: Step) {
        if let Some(listener) = self.listener() {
            listener.step(Location::caller(), step);
        }
    }

    /// A loop with one item for each of the scene's stored meshes.
    #[inline(always)]
    pub fn each_mesh<I: IntoIterator>(&self, items: I) -> TracedLoop<'_, I::IntoIter> {
        TracedLoop::new(self.listener(), Loop::Meshes, items.into_iter())
    }

    /// A loop with one item for each of the scene's materials, if it has several.
    pub fn each_material<I: ExactSizeIterator>(&self, items: I) -> TracedLoop<'_, I> {
        TracedLoop::new(self.listener().filter(|_| items.len() > 1), Loop::Materials, items)
    }

    /// A recorder whose calls a listing is told of.
    #[inline(always)]
    pub fn watching<'a>(&'a self, recorder: impl Immediate + 'a) -> impl Immediate + 'a {
        Watched { gl: self, recorder }
    }
}

struct Watched<'a, P, R> {
    gl: &'a Gl<'a, P>,
    recorder: R,
}

macro_rules! watched_calls {
    ($($name:ident($($param:ident: $type:ty),*) [$($shown:expr),*];)*) => {
        impl<P: Probe, R: Immediate> Immediate for Watched<'_, P, R> {
            const HAS_LISTENER: bool = P::HAS_LISTENER;

            $(#[inline(always)]
            #[track_caller]
            fn $name(&mut self, $($param: $type),*) {
                self.gl.tell(Step::Record(Call { function: Function::$name, args: &[$($shown),*] }));
                self.recorder.$name($($param),*)
            })*
        }
    };
}

watched_calls! {
    Begin(primitive: GlPrimitive) [Primitive(primitive)];
    End() [];
    Color3fv(color: &[f32; 3]) [Floats(color)];
    Normal3fv(normal: &[f32; 3]) [Floats(normal)];
    TexCoord2fv(texcoord: &[f32; 2]) [Floats(texcoord)];
    Vertex3fv(position: &[f32; 3]) [Floats(position)];
}
