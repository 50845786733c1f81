//! The watched copy of a user's path, and what it holds from frame to frame.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::draw::own::{Given, Inspector, Line, Mistake, OwnPath};
use crate::gl::Device;
use crate::results::Verdict;
use crate::units::{bytes, counted};

/// What has grown in each of this many frames is a leak. A ring of buffers is full sooner.
const GROWING_FRAMES: u32 = 20;
/// A large leak is named before it can take much.
const GROWN_BYTES: u64 = 64 << 20;
const FEWEST_FRAMES: u32 = 3;

/// Tells the inspector of the scene and of the frames. The path itself tells it of the calls.
pub struct WatchedPath {
    pub path: Box<dyn OwnPath>,
    pub inspector: Rc<Inspector>,
}

impl OwnPath for WatchedPath {
    fn enter(&mut self, device: &Device, given: &Given) {
        self.inspector.enter(given);
        self.path.enter(device, given);
    }

    fn set_up(&mut self) {
        self.path.set_up();
    }

    fn move_scene(&mut self) {
        self.path.move_scene();
    }

    fn draw_frame(&mut self) {
        self.inspector.around_frame(|| self.path.draw_frame());
    }

    fn leave(&mut self, device: &Device) -> Result<(), Mistake> {
        self.path.leave(device)
    }

    fn doubt(&self) -> Option<String> {
        self.path.doubt()
    }

    fn heap_bytes(&self) -> u64 {
        self.path.heap_bytes()
    }

    fn unload(self: Box<Self>, device: &Device) {
        self.path.unload(device);
    }
}

/// What has grown in every frame so far: a kind of GL object, or `None` for the heap. Each has what
/// the path held after the first frame, and after the last.
#[derive(Default)]
pub struct Growth {
    growing: BTreeMap<Option<String>, [i64; 2]>,
    frames: u32,
}

impl Growth {
    /// Takes what the path holds after one more frame. It says whether anything still grows.
    pub fn goes_on(
        &mut self,
        objects: BTreeMap<String, (i64, Line)>,
        heap_bytes: u64,
    ) -> Result<bool, Mistake> {
        let held =
            |kind: &Option<String>| kind.as_ref().map_or(heap_bytes as i64, |it| objects[it].0);
        if self.frames == 0 {
            let kinds = objects.keys().cloned().map(Some).chain([None]);
            self.growing = kinds.map(|kind| (kind.clone(), [held(&kind); 2])).collect();
        } else {
            self.growing.retain(|kind, [_, last]| std::mem::replace(last, held(kind)) < *last);
        }
        let frames = self.frames;
        self.frames += 1;
        let grown = |(kind, [first, last]): (&Option<String>, &[i64; 2])| {
            let (all, is_late) = ((last - first) as u64, frames >= GROWING_FRAMES);
            let each = all.div_ceil(frames.max(1).into());
            match kind {
                Some(kind) => is_late.then(|| {
                    format!(
                        "{}: each frame makes {} more, and none is deleted\nMake it once, in the set-up.",
                        objects[kind].1,
                        counted(each, kind)
                    )
                }),
                None => (is_late || frames >= FEWEST_FRAMES && all > GROWN_BYTES).then(|| {
                    format!(
                        "each frame allocates {} more, and does not free it\nAllocate it once, in \
                         the set-up, or free it before the frame ends.",
                        bytes(each)
                    )
                }),
            }
        };
        match self.growing.iter().find_map(grown) {
            Some(reason) => Err(Mistake::new(Verdict::Leaks, reason)),
            None => Ok(!self.growing.is_empty()),
        }
    }
}
