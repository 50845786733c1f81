//! The contract between a render path and the rest of the program.

use std::fmt;
use std::marker::PhantomData;

use super::own::{Mistake, OwnCode};
use super::{Data, Pass};
use crate::dataset::case::ModeName;
use crate::dataset::scene::Scene;
use crate::gl::{Capabilities, Feature, Gl, NoDriver, Observer, Probe, Silent, Tracer};
use crate::results::{Header, Verdict};

/// What a path declares about itself.
#[derive(Debug)]
pub struct About {
    /// The OpenGL version that brought it, or "any".
    pub since: &'static str,
    /// One line for a student.
    pub summary: &'static str,
    /// How it sends its vertices, and where they stay.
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
        self.draw(gl, &pass.traced_by(gl));
    }

    fn tear_down_any(self: Box<Self>, gl: &Gl<P>) {
        self.tear_down(gl);
    }
}

/// A path that has been set up, silent or observed.
pub trait ReadyPath: AnyPath<Silent> + for<'a> AnyPath<&'a Observer> {}

impl<T: AnyPath<Silent> + for<'a> AnyPath<&'a Observer>> ReadyPath for T {}

struct FactoryOf<T>(PhantomData<fn() -> T>);

type TracedPath = Box<dyn for<'a> AnyPath<Tracer<'a>>>;

/// Sets up a [`RenderPath`] of any type, compiled for each probe.
pub trait AnyFactory: Sync {
    /// The path that is timed.
    fn set_up_silent(&self, gl: &Gl<Silent>, scene: &Scene) -> Box<dyn ReadyPath>;
    /// The same, with its calls counted.
    fn set_up_observed(&self, gl: &Gl<&Observer>, scene: &Scene) -> Box<dyn ReadyPath>;
    /// Its objects are made up, so it can draw under no other probe.
    fn set_up_without_driver(&self, gl: &Gl<NoDriver>, scene: &Scene)
    -> Box<dyn AnyPath<NoDriver>>;
    /// The path whose calls are listed.
    fn set_up_traced(&self, gl: &Gl<Tracer>, scene: &Scene) -> TracedPath;
}

impl<T: RenderPath> AnyFactory for FactoryOf<T> {
    fn set_up_silent(&self, gl: &Gl<Silent>, scene: &Scene) -> Box<dyn ReadyPath> {
        Box::new(T::set_up(gl, scene))
    }

    fn set_up_observed(&self, gl: &Gl<&Observer>, scene: &Scene) -> Box<dyn ReadyPath> {
        Box::new(T::set_up(gl, scene))
    }

    fn set_up_without_driver(
        &self,
        gl: &Gl<NoDriver>,
        scene: &Scene,
    ) -> Box<dyn AnyPath<NoDriver>> {
        Box::new(T::set_up(gl, scene))
    }

    fn set_up_traced(&self, gl: &Gl<Tracer>, scene: &Scene) -> TracedPath {
        Box::new(T::set_up(gl, scene))
    }
}

/// What runs a mode.
#[derive(Clone, Copy)]
pub enum Code {
    /// A path in Rust.
    BuiltIn(&'static dyn AnyFactory),
    /// A user's file.
    Own(&'static dyn OwnCode),
}

/// All that is known of a user's path.
const OWN: About = About {
    since: "any",
    summary: "Your own path",
    data: Data::Unknown,
    needs: &[Feature::Shaders],
    instead: &[],
};

/// A path with its name and its source.
///
/// Jobs and views copy a mode freely, so its parts last as long as the program. Whoever loads a
/// path at run time leaks them.
#[derive(Clone, Copy)]
pub struct Mode {
    /// The name of the source file; a user's is as they typed it, with any folders.
    pub file_name: &'static str,
    /// The source file, for the window.
    pub source: &'static str,
    /// The files that a user's source includes.
    pub headers: &'static [Header],
    /// What the path declares.
    pub about: &'static About,
    /// What runs it.
    pub code: Code,
}

impl Mode {
    /// The mode of the path `T`.
    pub const fn of<T: RenderPath>(file_name: &'static str, source: &'static str) -> Self {
        let code = Code::BuiltIn(&FactoryOf::<T>(PhantomData));
        Self { file_name, source, headers: &[], about: &T::ABOUT, code }
    }

    /// The mode of a user's file.
    pub fn own(file_name: &str, source: &str, code: impl OwnCode + 'static) -> Self {
        let [file_name, source] = [file_name, source].map(|text| &*String::from(text).leak());
        Self {
            file_name,
            source,
            headers: &[],
            about: &OWN,
            code: Code::Own(Box::leak(Box::new(code))),
        }
    }

    /// A user's file that has only been named. Flags also come from lessons and links, so reading
    /// them never reads or runs a file: only the command line puts the code in this one's place.
    pub fn only_named(file_name: &str) -> Self {
        let why = "a file of code runs only if you name it yourself, on the command line";
        Self::own(file_name, "", Mistake::new(Verdict::NotChecked, why))
    }

    /// Whether its user wrote it.
    pub fn is_own(&self) -> bool {
        matches!(self.code, Code::Own(_))
    }

    /// The file's name without its folders. A Rust file's has hyphens and no ending.
    pub fn name(&self) -> ModeName {
        let built_in = self.file_name.strip_suffix(".rs").map(|stem| stem.replace('_', "-"));
        ModeName(built_in.unwrap_or_else(|| self.file_name.rsplit(['/', '\\']).take(1).collect()))
    }

    /// `Ok` if the context has all that the path needs, else why not.
    pub fn runs_on(&self, capabilities: &Capabilities) -> Result<(), String> {
        self.about.needs.iter().try_for_each(|&feature| capabilities.require(feature))
    }
}

/// A file that was changed and loaded again is another mode.
impl PartialEq for Mode {
    fn eq(&self, other: &Self) -> bool {
        (self.file_name, self.source, self.headers)
            == (other.file_name, other.source, other.headers)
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
