//! Is told of each call of a watched copy, in C or in JavaScript. It counts the calls, refuses a draw
//! that would read past its data, and can hold what the draws read against the scene.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::cause::Comparison;
use super::shadow::{Draw, Pointer, Shadow};
use super::{Given, Line, OwnCall};
use crate::dataset::case::Api;
use crate::dataset::scene::{Scene, VertexFormat};
use crate::gl::{self, CallKind, Observer, ProgramInterface};
use crate::results::CallUse;

/// Watches one copy of a path.
pub struct Inspector {
    /// Has the counts.
    pub observer: Observer,
    api: Api,
    format: VertexFormat,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    shadow: Shadow,
    comparison: Option<Comparison>,
    uses: BTreeSet<CallUse>,
    /// For each kind of GL object, how many the path has, and the line that made the last.
    objects: BTreeMap<String, (i64, Line)>,
    list_base: u32,
}

impl Inspector {
    /// For a scene on a context. Comparing is slow, so it is done only where it is asked for.
    pub fn new(api: Api, scene: &Scene, compares: bool) -> Self {
        let comparison = compares.then(|| Comparison::new(scene, api)).flatten();
        let state = State { shadow: Shadow::new(api), comparison, ..State::default() }.into();
        Self { observer: Observer::default(), api, format: scene.mesh.format, state }
    }

    /// Takes the scene as the path is about to see it.
    pub fn enter(&self, given: &Given) {
        let State { shadow, comparison, .. } = &mut *self.state.borrow_mut();
        shadow.start(self.api, self.format, &given.shading);
        comparison.iter_mut().for_each(|comparison| comparison.enter(given));
    }

    /// Runs one frame of the path.
    pub fn around_frame(&self, draw: impl FnOnce()) {
        self.state.borrow_mut().comparison.iter_mut().for_each(Comparison::start_frame);
        draw();
        let State { shadow, comparison, .. } = &mut *self.state.borrow_mut();
        comparison.iter_mut().for_each(Comparison::end_frame);
        // A buffer that stays mapped is written without any call.
        for buffer in shadow.buffers.values_mut() {
            self.observer.note_own_upload(buffer.read_mapping(buffer.filled_on) as u64);
        }
    }

    /// Takes a call before it is made. It must not be made if this gives a reason.
    pub fn before(&self, call: &OwnCall) -> Result<(), String> {
        let state = &mut *self.state.borrow_mut();
        let (kind, line) = (call.function.kind, call.line.in_file());
        if matches!(kind, CallKind::Vertex { .. } | CallKind::Attribute { .. }) {
            state.uses.insert(CallUse::PerVertexCalls);
        } else {
            state.shadow.follow(call);
            state.note(call);
        }
        let draws = state.shadow.draws(call);
        if let Err(why) = draws.iter().try_for_each(|it| state.shadow.check_bounds(call, it)) {
            let cause =
                state.comparison.as_ref().and_then(|it| it.why_refused(call, &state.shadow));
            let headline = why.lines().next().unwrap_or_default();
            let why = cause.map_or(why.clone(), |cause| format!("{cause}\n{headline}"));
            return Err(self.with_its_names(why));
        }
        state.note_draws(&draws);
        if let Some(comparison) = &mut state.comparison {
            comparison.follow(call, &draws, &state.shadow);
        }
        match (kind, &*call.function.stem) {
            (CallKind::IndirectDraw { .. }, _) => {
                let runs = draws.iter().map(|draw| (draw.count as u64, draw.instances as u64));
                self.observer.note_own_draws(line, call.name(0), runs);
            }
            (_, "CallLists") => {
                let lists = call.lists().into_iter().map(|it| it.wrapping_add(state.list_base));
                self.observer.note_own_lists(line, lists);
            }
            // SAFETY: the promise of `OwnCall::new`, and the indices have just been checked.
            _ => unsafe { self.observer.note_own(line, kind, call.whole) },
        }
        Ok(())
    }

    /// Takes the address that a call to map a buffer gave.
    ///
    /// # Safety
    /// It must be 0, or what GL gave.
    pub unsafe fn mapped(&self, call: &OwnCall, address: i64) {
        self.state.borrow_mut().shadow.mapped(call, address);
    }

    /// Takes what a program reads, once it has been linked.
    pub fn linked(&self, program: u32, interface: ProgramInterface) {
        self.state.borrow_mut().shadow.linked(program, interface);
    }

    /// Takes the location that the path was given for a uniform's name, if there is one.
    pub fn located(&self, program: u32, name: &str, location: Option<i64>, line: Line) {
        self.state.borrow_mut().shadow.located(program, name, location, line);
    }

    /// Why GL has refused a call, if that is a uniform for another program than the one in use.
    pub fn why_error(&self, call: &OwnCall) -> Option<String> {
        let shadow = &self.state.borrow().shadow;
        let is_uniform = matches!(call.function.kind, CallKind::Uniform { .. });
        let others = shadow.programs.iter().filter(|(name, _)| **name != shadow.current_program);
        let names = others.filter_map(|(_, other)| other.locations.get(&call.arg(0)));
        let is_own = Some(shadow.current_program) != shadow.our_program;
        let is_known = is_own && shadow.program().locations.contains_key(&call.arg(0));
        let name = names.min().filter(|_| is_uniform && !is_known)?;
        Some(format!(
            "{}: this sets \"{name}\" of a program that is not in use. Put that program in use first.",
            call.line
        ))
    }

    /// The kinds of call since this was last asked.
    pub fn take_uses(&self) -> BTreeSet<CallUse> {
        std::mem::take(&mut self.state.borrow_mut().uses)
    }

    /// For each kind of GL object, how many the path has now, and the line that made the last.
    pub fn objects(&self) -> BTreeMap<String, (i64, Line)> {
        self.state.borrow().objects.clone()
    }

    /// The first thing that the draws did otherwise than the scene asks, if that is known.
    pub fn cause(&self) -> Option<String> {
        Some(self.with_its_names(self.state.borrow().comparison.as_ref()?.cause()?))
    }

    /// A text that has C's names, with those of the path's language.
    fn with_its_names(&self, text: String) -> String {
        if !self.api.is_webgl() {
            return text;
        }
        let word = |word: &str| match (word.strip_prefix("GL_"), word.strip_prefix("gl")) {
            (Some(constant), _) => format!("gl.{constant}"),
            (_, Some(name)) if name.starts_with(|it: char| it.is_ascii_uppercase()) => {
                format!("gl.{}{}", name[..1].to_lowercase(), &name[1..])
            }
            _ => word.into(),
        };
        text.split_inclusive([' ', '(', '\n']).map(word).collect()
    }
}

impl State {
    fn note(&mut self, call: &OwnCall) {
        let stem = &*call.function.stem;
        let is_for_vertices = [gl::ARRAY_BUFFER, gl::ELEMENT_ARRAY_BUFFER].contains(&call.name(0));
        self.uses.extend(match call.function.kind {
            CallKind::NewList | CallKind::CallList => Some(CallUse::Lists),
            CallKind::Begin | CallKind::ArrayElement => Some(CallUse::PerVertexCalls),
            CallKind::BufferData | CallKind::WritePart | CallKind::MapBuffer if is_for_vertices => {
                Some(CallUse::Buffers)
            }
            CallKind::Other if stem == "CallLists" => Some(CallUse::Lists),
            _ => None,
        });
        if call.function.kind != CallKind::Other {
            return;
        }
        let (noun, sign) = match stem {
            "ListBase" => return self.list_base = call.name(0),
            "FenceSync" => ("Sync", 1),
            _ if let Some(noun) = stem.strip_prefix("Gen").or(stem.strip_prefix("Create")) => {
                (noun, 1)
            }
            _ if let Some(noun) = stem.strip_prefix("Delete") => (noun, -1),
            _ => return,
        };
        let count_at = usize::from(stem == "DeleteLists");
        let count = if noun.ends_with('s') { call.arg(count_at) } else { 1 };
        let noun = noun.trim_end_matches('s').replace("Array", " array").to_lowercase();
        let (held, line) = self.objects.entry(noun).or_default();
        *held += sign * count;
        *line = if sign > 0 { call.line } else { *line };
    }

    fn note_draws(&mut self, draws: &[Draw]) {
        if draws.is_empty() {
            return;
        }
        let arrays = self.shadow.program().inputs.iter().map(|it| self.shadow.array(it.array));
        let pointers = arrays.filter(|array| array.is_enabled).filter_map(|array| array.pointer);
        let are_interleaved = |[a, b]: [Pointer; 2]| {
            a.buffer == b.buffer && (1..a.step() as u64).contains(&a.start.abs_diff(b.start))
        };
        let is_interleaved = pointers.clone().array_combinations().any(are_interleaved);
        self.uses.extend(is_interleaved.then_some(CallUse::Interleaving));
        for pointer in pointers {
            self.uses.insert(if pointer.buffer == 0 {
                CallUse::ClientArrays
            } else {
                CallUse::Buffers
            });
        }
        self.uses
            .extend(draws.iter().any(|draw| draw.instances > 1).then_some(CallUse::Instancing));
    }
}
