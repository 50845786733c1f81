//! The contract between a render path and the rest of the program.

use std::fmt;

use super::Pass;
use crate::case::ModeName;
use crate::gl::{Capabilities, Feature, Gl, NoDriver, Observer, Probe, Silent, Tracer};
use crate::scene::Scene;

/// Where a path keeps its vertices. This decides which flags apply to it, how the scene is
/// stored for it and how much memory it is expected to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Data {
    /// Nowhere: a GL call for each vertex, every frame.
    Calls,
    /// In the recorder, and from there in a buffer, every frame.
    RecordedCalls,
    /// In a display list.
    List,
    /// In buffers that the recorder compiled.
    RecordedList,
    /// In the program's own arrays.
    ClientArrays,
    /// In buffer objects.
    Buffers,
    /// In buffer objects, one mesh for all objects, with the translations in another.
    Instances,
}

impl Data {
    /// Whether GL is given the scene's own arrays, so that their layout matters.
    pub fn uses_arrays(self) -> bool {
        matches!(self, Self::ClientArrays | Self::Buffers | Self::Instances)
    }
}

/// What a path declares about itself.
#[derive(Debug)]
pub struct About {
    /// The OpenGL version that brought it, or "any".
    pub since: &'static str,
    /// One line for a student.
    pub summary: &'static str,
    /// Where it keeps its vertices.
    pub data: Data,
    /// What the context must have.
    pub needs: &'static [Feature],
    /// The nearest modes, best first, for a context that lacks it.
    pub instead: &'static [&'static str],
}

/// One way to get a scene to OpenGL. A path leaves GL's state as it found it.
pub trait RenderPath: Sized + 'static {
    /// What it is and needs.
    const ABOUT: About;

    /// Runs once, and is timed as set-up.
    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self;

    /// Runs at the start of each frame, inside the timer, to send what has moved.
    fn update(&mut self, _gl: &Gl<impl Probe>, _scene: &Scene) {}

    /// Runs once a frame for the faces, and again for the edges if the style has them.
    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass);

    /// Frees what `set_up` made.
    fn tear_down(self, _gl: &Gl<impl Probe>) {}
}

/// A path of any type, compiled for the probe `P`.
pub trait AnyPath<P> {
    /// [`RenderPath::update`].
    fn update_any(&mut self, gl: &Gl<P>, scene: &Scene);
    /// [`RenderPath::draw`].
    fn draw_any(&mut self, gl: &Gl<P>, pass: &Pass);
    /// [`RenderPath::tear_down`].
    fn tear_down_any(self: Box<Self>, gl: &Gl<P>);
}

impl<T: RenderPath, P: Probe> AnyPath<P> for T {
    fn update_any(&mut self, gl: &Gl<P>, scene: &Scene) {
        self.update(gl, scene);
    }

    fn draw_any(&mut self, gl: &Gl<P>, pass: &Pass) {
        self.draw(gl, pass);
    }

    fn tear_down_any(self: Box<Self>, gl: &Gl<P>) {
        self.tear_down(gl);
    }
}

/// A path that has been set up, silent or observed.
pub trait ReadyPath: AnyPath<Silent> + for<'a> AnyPath<&'a Observer> {}

impl<T: RenderPath> ReadyPath for T {}

type TracedPath = Box<dyn for<'a> AnyPath<Tracer<'a>>>;

/// An entry of the registry: a path with its name and its source.
#[derive(Clone, Copy)]
pub struct Mode {
    /// The source file's name, without `.rs`.
    pub file_stem: &'static str,
    /// The source file, for the window.
    pub source: &'static str,
    /// What the path declares.
    pub about: &'static About,
    pub(crate) set_up: fn(&Gl<Silent>, &Scene) -> Box<dyn ReadyPath>,
    pub(crate) set_up_observed: fn(&Gl<&Observer>, &Scene) -> Box<dyn ReadyPath>,
    /// Its objects are made up, so it can draw under no other probe.
    pub set_up_without_driver: fn(&Gl<NoDriver>, &Scene) -> Box<dyn AnyPath<NoDriver>>,
    pub(crate) set_up_traced: fn(&Gl<Tracer>, &Scene) -> TracedPath,
}

impl Mode {
    /// The entry for the path `T`.
    pub const fn of<T: RenderPath>(file_stem: &'static str, source: &'static str) -> Self {
        Self {
            file_stem,
            source,
            about: &T::ABOUT,
            set_up: |gl, scene| Box::new(T::set_up(gl, scene)),
            set_up_observed: |gl, scene| Box::new(T::set_up(gl, scene)),
            set_up_without_driver: |gl, scene| Box::new(T::set_up(gl, scene)),
            set_up_traced: |gl, scene| Box::new(T::set_up(gl, scene)),
        }
    }

    /// Its name on the command line: the file's, with hyphens.
    pub fn name(&self) -> ModeName {
        ModeName(self.file_stem.replace('_', "-"))
    }

    /// `Ok` if the context has all that the path needs, else why not.
    pub fn runs_on(&self, capabilities: &Capabilities) -> Result<(), String> {
        self.about.needs.iter().try_for_each(|&feature| capabilities.require(feature))
    }
}

impl PartialEq for Mode {
    fn eq(&self, other: &Self) -> bool {
        self.file_stem == other.file_stem
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name().fmt(f)
    }
}

impl fmt::Debug for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
