//! A compiled path, as the engine runs it.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::iter::zip;
use std::path::Path;
use std::slice::from_raw_parts;

use super::Workspace;
use super::activity::{Activity, Running, Stage};
use super::compile::Build;
use super::functions::FUNCTIONS;
use super::header::{Link, SceneInC};
use super::heap::Heap;
use super::library::{Library, LibraryFile, PathFunction};
use super::source::Source;
use super::watcher::Watcher;
use crate::dataset::scene::Scene;
use crate::draw::own::{self, Checks, Given, GivenMesh, Line, Mistake, Moment, OwnCode, OwnPath};
use crate::gl::Device;
use crate::results::Verdict;

pub struct Compiled {
    workspace: Workspace,
    source: Source,
    checksum: u32,
    timed: LibraryFile,
    watched: LibraryFile,
}

impl Compiled {
    pub fn new(workspace: Workspace, source: Source, folder: &Path) -> Self {
        let [timed, watched] = [Build::Timed, Build::Watched]
            .map(|build| LibraryFile::new(folder.join(build.file_name())));
        Self { workspace, checksum: source.checksum(), source, timed, watched }
    }
}

struct LoadedPath {
    file: &'static LibraryFile,
    library: Library,
    activity: &'static Activity,
    /// The library has its address too, and uses it only while one of its functions runs.
    watcher: *mut Watcher,
    /// It and the arrays that it points at stay in one place until the library is gone, since a
    /// path may keep their addresses.
    scene: Box<Option<SceneInC>>,
    mesh: GivenMesh,
    moments: [Moment; 2],
    /// The moment that the scene shows, if anything moves.
    shown: Option<usize>,
    is_watched: bool,
}

impl OwnCode for Compiled {
    fn load(
        &'static self,
        device: &Device,
        scene: &Scene,
        checks: Option<Checks>,
    ) -> Result<Box<dyn OwnPath>, Mistake> {
        let (case, checksum, activity) = (&scene.case, self.checksum, self.workspace.activity);
        if let Some(failure) = self.workspace.failures().iter().find(|it| it.covers(checksum, case))
        {
            return Err(failure.mistake.clone());
        }
        let limit_s = own::seconds_allowed(scene);
        let running = Running { checksum, case: case.clone(), limit_s, mistake: None };
        let is_watched = checks.is_some();
        let file = if is_watched { &self.watched } else { &self.timed };
        activity.set_running(&running);
        activity.set_stage(Stage::Loading);
        // SAFETY: it was compiled with our header. The user asked for it to run, and whatever harm
        // it does to this process, the supervisor reports.
        let library = unsafe { file.load() };
        activity.set_stage(Stage::Elsewhere);
        let library = library.map_err(|error| {
            Mistake::new(
                Verdict::DoesNotCompile,
                self.source.without_folders(&format!("{error:#}")),
            )
        })?;

        let watcher =
            Box::into_raw(Box::new(Watcher::new(device, &self.source, activity, running, checks)));
        // SAFETY: the header has a pointer's address after the link for each function.
        unsafe {
            let link = library.link;
            link.write(Link {
                watcher: watcher.cast(),
                before: Some(before),
                after: Some(after),
                thrown: Some(thrown),
                heap: (&raw const *(*watcher).heap).cast(),
                allocated: Some(allocated),
                freed: Some(freed),
                own_lists: (*watcher).own_lists.as_ptr(),
                pointers: [],
            });
            let pointers = (&raw const (*link).pointers).cast::<*mut *const c_void>();
            for (number, function) in FUNCTIONS.iter().enumerate() {
                pointers.add(number).read().write(device.address(function.name));
            }
        }
        Ok(Box::new(LoadedPath {
            file,
            library,
            activity,
            watcher,
            scene: Box::default(),
            mesh: GivenMesh::of(scene),
            moments: [(); 2].map(|()| Moment::of(scene)),
            shown: None,
            is_watched,
        }))
    }
}

/// # Safety
/// Only the header's wrappers may call these.
unsafe extern "C" fn before(
    watcher: *mut c_void,
    function: c_int,
    line: c_int,
    args: *const i64,
    fractions: *const f64,
) -> c_int {
    let (function, count) = (function as usize, FUNCTIONS[function as usize].parameters.len());
    // SAFETY: a wrapper passes the link's watcher, its own number, and each of its arguments twice.
    unsafe {
        let (args, fractions) = (from_raw_parts(args, count), from_raw_parts(fractions, count));
        (*watcher.cast::<Watcher>()).before(function, Line(line), args, fractions).into()
    }
}

unsafe extern "C" fn after(watcher: *mut c_void, result: i64) -> i64 {
    // SAFETY: a wrapper passes the link's watcher, and its call's result.
    unsafe { (*watcher.cast::<Watcher>()).after(result) }
}

unsafe extern "C" fn allocated(heap: *const c_void, block: *mut u8, size: usize, margin: usize) {
    // SAFETY: the header passes the link's heap, and a new block with that margin.
    unsafe { (*heap.cast::<Heap>()).allocated(block, size, margin) }
}

unsafe extern "C" fn freed(heap: *const c_void, block: *mut u8) {
    // SAFETY: the header passes the link's heap.
    unsafe { &*heap.cast::<Heap>() }.freed(block);
}

unsafe extern "C" fn thrown(watcher: *mut c_void, what: *const c_char) {
    // SAFETY: `cuberace_call` passes the link's watcher, and a string that ends in a zero.
    let (watcher, what) = unsafe { (&mut *watcher.cast::<Watcher>(), CStr::from_ptr(what)) };
    watcher.thrown(&what.to_string_lossy());
}

impl LoadedPath {
    fn watcher(&mut self) -> &mut Watcher {
        // SAFETY: it lives until `unload`, and none of the library's functions is running.
        unsafe { &mut *self.watcher }
    }

    #[inline]
    fn call(&mut self, stage: Stage, function: PathFunction) {
        let Some(scene) = &*self.scene else { return };
        self.activity.set_stage(stage);
        // SAFETY: the scene points only at our own arrays. The rest is as for loading.
        unsafe { (self.library.call)(function, Some(scene)) };
        if self.is_watched {
            self.watcher().check_heap();
            self.watcher().end_function();
        }
        self.activity.set_stage(Stage::Around);
    }
}

impl OwnPath for LoadedPath {
    fn enter(&mut self, _: &Device, given: &Given) {
        self.shown = (given.objects_move || given.vertices_move).then_some(0);
        if self.shown.is_some() {
            zip(&mut self.moments, given.moments).for_each(|(ours, given)| ours.copy_from(given));
        }
        *self.scene = Some(SceneInC::new(&self.mesh, &self.moments[0], given));
        self.watcher().enter(given.shading.program);
        self.activity.set_stage(Stage::Around);
    }

    fn set_up(&mut self) {
        self.call(Stage::SetUp, self.library.set_up);
    }

    fn move_scene(&mut self) {
        if let (Some(scene), Some(shown)) = (&mut *self.scene, &mut self.shown) {
            *shown ^= 1;
            scene.show(&self.moments[*shown]);
        }
    }

    fn draw_frame(&mut self) {
        self.call(Stage::DrawFrame, self.library.draw_frame);
    }

    fn leave(&mut self, _: &Device) -> Result<(), Mistake> {
        let outcome = self.watcher().leave();
        self.activity.set_stage(Stage::Elsewhere);
        outcome
    }

    fn heap_bytes(&self) -> u64 {
        // SAFETY: as in `watcher`.
        unsafe { &*self.watcher }.heap.bytes()
    }

    fn unload(mut self: Box<Self>, _: &Device) {
        self.watcher().enter_to_tear_down();
        self.activity.set_stage(Stage::TearDown);
        if let Some(tear_down) = self.library.tear_down.filter(|_| self.scene.is_some()) {
            // SAFETY: as for loading.
            unsafe { (self.library.call)(tear_down, None) };
        }
        // The destructors of C++ may still make calls.
        self.file.unload(self.library);
        self.activity.set_stage(Stage::Elsewhere);
        // SAFETY: it came from a box, and the library that knew it is gone.
        unsafe { Box::from_raw(self.watcher) }.finish();
    }
}
