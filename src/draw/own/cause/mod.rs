//! Finds the cause of a wrong picture. It works out what each draw really reads, holds that against
//! the scene, and stops at the first thing that differs. It never decides a verdict: a path that
//! draws the right picture in a way that is not followed here still passes.

mod commands;
mod expected;
mod layout;
mod placement;
mod reading;
mod state;
mod triangles;

use std::rc::Rc;

use hashbrown::HashMap;
use itertools::Itertools;

use super::shadow::{Draw, Input, LARGEST_OFFSET, Shadow};
use super::{Given, Line, OwnCall};
use crate::dataset::case::{Api, Case, Cull};
use crate::dataset::scene::Scene;
use crate::gl::{self, CallKind};
use crate::units::grouped;
use commands::Command;
use expected::{Expected, Frame, Role};
use reading::{ReadArray, Reading};
use state::{State, position_as_0};
use triangles::Run;

/// A larger mesh has vertices too near to tell apart, and a larger scene would take seconds.
const MOST_MESH_VERTICES: usize = 20_000;
const MOST_TRIANGLES: u64 = 500_000;
/// As deep as GL lets lists call lists.
const DEEPEST_LIST: u32 = 64;

/// Why the comparison has stopped.
enum Outcome {
    Cause(String),
    /// The path does something that is not followed here.
    Unknown,
}

impl From<String> for Outcome {
    fn from(cause: String) -> Self {
        Self::Cause(cause)
    }
}

/// For each attribute, the value that a vertex had and the line that gave it.
type SentVertex = Vec<Option<(glam::Vec4, Line)>>;
type List = Vec<(Command, Line)>;

pub struct Comparison {
    case: Case,
    api: Api,
    expected: Expected,
    state: State,
    lists: HashMap<u32, Rc<List>>,
    /// The list that is being made, and whether it is also carried out.
    compiling: Option<(u32, List, bool)>,
    /// The primitive of a `glBegin`, its line, and its vertices.
    begun: Option<(u32, Line, Vec<SentVertex>)>,
    /// What each program's attributes hold.
    roles: HashMap<u32, Vec<Option<Role>>>,
    /// Each object's triangles in this frame. `None` between frames.
    drawn: Option<Vec<usize>>,
    last_draw: Option<Line>,
    changed_settings: Option<String>,
    outcome: Option<Outcome>,
}

impl Comparison {
    /// `None` if the scene is too large.
    pub fn new(scene: &Scene, api: Api) -> Option<Self> {
        let triangles = u64::from(scene.case.cubes.0) * scene.mesh.stats().triangles;
        let fits = triangles <= MOST_TRIANGLES && scene.mesh.vertices.len() <= MOST_MESH_VERTICES;
        fits.then(|| Self {
            case: scene.case.clone(),
            api,
            expected: Expected::new(scene),
            state: State::default(),
            lists: HashMap::new(),
            compiling: None,
            begun: None,
            roles: HashMap::new(),
            drawn: None,
            last_draw: None,
            changed_settings: None,
            outcome: None,
        })
    }

    pub fn enter(&mut self, given: &Given) {
        if self.expected.frames.len() == 1 {
            self.state.program = given.shading.program;
        }
        self.expected.frames.push(Frame::new(&given.moments[0], given.shading));
        self.state.load_matrices(&given.shading);
    }

    pub fn start_frame(&mut self) {
        (self.drawn, self.last_draw) =
            (Some(vec![0; self.expected.now().translations.len()]), None);
    }

    pub fn end_frame(&mut self) {
        let (drawn, each) =
            (self.drawn.take().unwrap_or_default(), self.expected.indices.len() / 3);
        let Some((object, &some)) = drawn.iter().find_position(|&&some| some < each) else {
            return;
        };
        let (object, whole) =
            (grouped(object as u64), drawn.iter().filter(|&&it| it == each).count());
        self.outcome.get_or_insert(Outcome::Cause(match (self.last_draw, some) {
            (None, _) => "the frame makes no draw that has a triangle.".into(),
            (Some(line), 0) => format!(
                "{line}: object {object} is never drawn, only {} of {} are. Check the loop's ends \
                 and the draw's counts.",
                grouped(whole as u64),
                grouped(drawn.len() as u64)
            ),
            (Some(line), _) => format!(
                "{line}: object {object} gets {some} of its {} triangles. A draw's count is in \
                 indices or vertices, three for each triangle.",
                grouped(each as u64)
            ),
        }));
    }

    /// The first difference; or else the settings that were changed, or that all was right.
    pub fn cause(&self) -> Option<String> {
        match &self.outcome {
            Some(Outcome::Cause(cause)) => Some(cause.clone()),
            Some(Outcome::Unknown) => self.changed_settings.clone(),
            None if self.changed_settings.is_some() => self.changed_settings.clone(),
            None => self.roles.keys().any(|&program| self.is_own(program)).then(|| {
                "your shader gets the right vertices and uniforms, so look at what it does with them.".into()
            }),
        }
    }

    fn is_own(&self, program: u32) -> bool {
        program != 0 && program != self.expected.now().shading.program
    }

    /// Takes a call, whose draws are known to stay within their buffers.
    pub fn follow(&mut self, call: &OwnCall, draws: &[Draw], shadow: &Shadow) {
        if self.outcome.is_some() {
            return;
        }
        match call.function.kind {
            CallKind::NewList => {
                self.compiling = Some((call.name(0), Vec::new(), call.name(1) != gl::COMPILE));
            }
            CallKind::EndList => {
                self.lists.extend(self.compiling.take().map(|(name, list, _)| (name, list.into())));
            }
            CallKind::ArrayElement => self.send_element(call, call.arg(0), shadow),
            _ => {
                Command::of(call).into_iter().for_each(|it| self.send(it, call.line, shadow));
                draws.iter().for_each(|draw| self.draw(call, draw, shadow));
            }
        }
    }

    /// Why a draw reads past its buffer, if an array's layout or divisor tells.
    pub fn why_refused<'a>(&self, call: &OwnCall<'a>, shadow: &'a Shadow) -> Option<String> {
        let draw = shadow.draws(call).into_iter().next()?;
        let reading = |input: &'a Input| Reading {
            array: ReadArray::new(shadow.array(input.array), None, call, shadow),
            ..Reading::constant(input, 0, &self.state)
        };
        let mut run =
            self.run(call, &draw, shadow.program().inputs.iter().map(reading).collect(), shadow);
        let roles = reading::roles(&run.readings, &self.expected);
        run.readings.iter_mut().zip(roles).for_each(|(reading, role)| reading.role = role);
        let is_offset = |it: &Reading| {
            shadow.array(it.input.array).pointer.is_none_or(|it| it.start < LARGEST_OFFSET)
        };
        run.array_mistake(&self.expected).filter(|_| run.readings.iter().all(is_offset))
    }

    /// Puts a command in the list that is being made, or carries it out.
    fn send(&mut self, command: Command, line: Line, shadow: &Shadow) {
        if self.compiling.as_ref().is_none_or(|(.., executes)| *executes) {
            self.execute(&command, line, shadow, 0);
        }
        if let Some((_, list, _)) = &mut self.compiling {
            list.push((command, line));
        }
    }

    fn execute(&mut self, command: &Command, line: Line, shadow: &Shadow, depth: u32) {
        self.state.apply(command, line);
        let inputs = &shadow.program_named(self.state.program).inputs;
        match *command {
            Command::Begin(primitive) => self.begun = Some((primitive, line, Vec::new())),
            Command::Attribute(0 | gl::VERTEX_ARRAY, _)
                if let Some((.., vertices)) = &mut self.begun =>
            {
                let value =
                    |input: &Input| self.state.attributes.get(&position_as_0(input.array)).copied();
                vertices.push(inputs.iter().map(value).collect());
            }
            Command::End if let Some((primitive, line, vertices)) = self.begun.take() => {
                let reading = |(at, input): (usize, _)| {
                    // What has no value yet has GL's first one.
                    let values = vertices.iter().map(|vertex| vertex[at]);
                    let given =
                        values.clone().flatten().next().map(|(_, line)| (glam::Vec4::ONE, line));
                    Reading {
                        input,
                        role: None,
                        values: values.filter_map(|it| it.or(given)).collect(),
                        array: None,
                    }
                };
                let readings = inputs.iter().enumerate().map(reading).collect();
                let run = Run { line, primitive, readings, is_instanced: false, indices: None };
                if !vertices.is_empty() {
                    self.compare(run, shadow);
                }
            }
            Command::CallList(list) if depth < DEEPEST_LIST => {
                for (command, line) in self.lists.get(&list).cloned().unwrap_or_default().iter() {
                    self.execute(command, *line, shadow, depth + 1);
                }
            }
            Command::CallLists(ref lists) => {
                for list in lists {
                    let call = Command::CallList(list.wrapping_add(self.state.list_base));
                    self.execute(&call, line, shadow, depth);
                }
            }
            _ => {}
        }
    }

    /// One vertex from the arrays, as the calls that it stands for. The position ends it.
    fn send_element(&mut self, call: &OwnCall, element: i64, shadow: &Shadow) {
        let element = element.max(0) as u64;
        let inputs = shadow.program().inputs.iter();
        for input in inputs.sorted_by_key(|input| position_as_0(input.array) == 0) {
            let array = ReadArray::new(shadow.array(input.array), Some(element), call, shadow);
            if let Some((value, line)) = array.and_then(|it| Some((it.get(element)?, it.filled_on)))
            {
                self.send(Command::Attribute(input.array, value), line, shadow);
            }
        }
    }

    fn draw<'a>(&mut self, call: &OwnCall<'a>, draw: &Draw, shadow: &'a Shadow) {
        let Ok(indices) = shadow.index_bytes(call, draw) else { return };
        let all = shadow.elements(draw, indices).collect_vec();
        for elements in all.split(Option::is_none).filter(|strip| !strip.is_empty()) {
            let elements = elements.iter().flatten().map(|&it| it.max(0) as u64).collect_vec();
            if self.compiling.is_some() {
                // A list takes a copy of what the arrays hold now.
                self.send(Command::Begin(call.name(0)), call.line, shadow);
                elements.iter().for_each(|&it| self.send_element(call, it as i64, shadow));
                self.send(Command::End, call.line, shadow);
                continue;
            }
            for instance in 0..if self.drawn.is_some() { draw.instances } else { 0 } {
                let reading = |input: &'a Input| {
                    let state = shadow.array(input.array);
                    let element = |&element: &u64| match state.divisor {
                        0 => element,
                        divisor => (instance / divisor + draw.first_instance) as u64,
                    };
                    let last = elements.iter().map(element).max();
                    let Some(array) = ReadArray::new(state, last, call, shadow) else {
                        return Reading::constant(input, elements.len(), &self.state);
                    };
                    let value =
                        |at| (array.get(element(at)).unwrap_or(glam::Vec4::NAN), array.filled_on);
                    Reading {
                        input,
                        role: None,
                        values: elements.iter().map(value).collect(),
                        array: Some(array),
                    }
                };
                let readings = shadow.program_named(self.state.program).inputs.iter().map(reading);
                let run = self.run(call, draw, readings.collect(), shadow);
                self.compare(run, shadow);
                if self.outcome.is_some() {
                    return;
                }
            }
        }
    }

    fn run<'a>(
        &self,
        call: &OwnCall<'a>,
        draw: &Draw,
        readings: Vec<Reading<'a>>,
        shadow: &'a Shadow,
    ) -> Run<'a> {
        let bytes = match shadow.bound(gl::ELEMENT_ARRAY_BUFFER) {
            Some(buffer) => buffer.contents(),
            None => shadow.index_bytes(call, draw).unwrap_or_default(),
        };
        let indices = draw.indices.map(|(kind, _)| (kind, bytes));
        Run {
            line: call.line,
            primitive: call.name(0),
            readings,
            is_instanced: draw.instances > 1,
            indices,
        }
    }

    fn compare(&mut self, mut run: Run, shadow: &Shadow) {
        if self.outcome.is_some() || self.drawn.is_none() {
            return;
        }
        self.last_draw = Some(run.line);
        let changed = self.state.changed_settings(&self.case);
        let changed = changed
            .map(|(line, call)| format!("{line}: {call} changes how the picture is drawn."))
            .join("\n");
        let culls = self.case.cull != Cull::None && changed.is_empty();
        self.changed_settings =
            self.changed_settings.take().or((!changed.is_empty()).then_some(changed));
        if let Some(reading) = run.readings.iter().find(|reading| reading.values.is_empty()) {
            self.outcome = Some(self.why_no_values(reading.input, run.line, shadow).into());
            return;
        }
        let expected = &self.expected;
        let roles = self
            .roles
            .entry(self.state.program)
            .or_insert_with(|| reading::roles(&run.readings, expected));
        run.readings.iter_mut().zip(roles).for_each(|(reading, role)| reading.role = *role);
        let drawn = self.drawn.as_deref_mut().unwrap_or_default();
        let compared = placement::of_draw(&self.state, shadow, expected)
            .map_err(Outcome::from)
            .and_then(|placement| run.compare(&placement, culls, expected, drawn));
        self.outcome =
            compared.err().map(|it| run.array_mistake(expected).map_or(it, Outcome::from));
    }

    fn why_no_values(&self, input: &Input, draw: Line, shadow: &Shadow) -> String {
        let name = &input.name;
        match (shadow.array(input.array).pointer, shadow.unread_pointer()) {
            (Some(pointer), _) => {
                format!(
                    "{}: this says where \"{name}\" is, but no call enables its array.",
                    pointer.line
                )
            }
            (None, Some(line)) if self.api == Api::Compat && !self.is_own(self.state.program) => {
                format!(
                    "{line}: on this context our shader does not read that attribute, so \"{name}\" has no \
                 values. Use glColorPointer and the like, or a shader of your own."
                )
            }
            (None, Some(line)) => format!(
                "{line}: the shader does not read this array, and its \"{name}\" has none. That \
                 attribute is in slot {}.",
                input.array
            ),
            (None, None) => format!(
                "{draw}: this draw has no values for \"{name}\". Its array must be set and enabled, in \
                 the vertex array object that is bound now."
            ),
        }
    }
}
