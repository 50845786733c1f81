//! Is told of a path's calls, before and after each. It counts them, and finds the first mistake.

use itertools::Itertools;

use super::activity::{Activity, Running};
use super::functions::{FUNCTIONS, Function};
use super::header::Line;
use super::hints::Hints;
use super::objects::Objects;
use crate::dataset::case::Api;
use crate::draw::own::{Checks, Mistake};
use crate::gl::{self, Arg, Device, DrawIndices, ObjectKind, Observer, OwnState};
use crate::results::Verdict;
use crate::units::grouped;

/// The calls of a function after which GL is always asked for an error.
const FIRST_CALLS: u32 = 2000;
/// No system has memory below this address, so a smaller number was meant as an offset.
const LOWEST_ADDRESS: i64 = 1 << 16;
/// The most of a shader's log that is kept, in characters.
const LONGEST_LOG: usize = 3000;

pub struct Watcher {
    activity: &'static Activity,
    running: Running,
    /// `None` for the timed copy, which reports only what must be undone.
    checks: Option<Checks>,
    state: OwnState,
    objects: Objects,
    hints: Hints,
    /// For each function, why the context does not have it.
    missing: Vec<Option<String>>,
    /// The call that is being made.
    function: &'static Function,
    line: Line,
    args: Vec<i64>,
    calls: u32,
    /// The line of a `glBegin` that has had no `glEnd`.
    begun: Option<Line>,
}

impl Watcher {
    pub fn new(
        device: &Device,
        activity: &'static Activity,
        running: Running,
        checks: Option<Checks>,
    ) -> Self {
        let missing = |function: &Function| {
            let is_null = device.address(function.name).is_null();
            let no_address = is_null.then(|| "the driver does not have it".into());
            function.exists_on(&device.capabilities).err().or(no_address)
        };
        let mut hints = Hints::default();
        hints.reads_built_ins = device.capabilities.api == Api::Compat;
        Self {
            activity,
            running,
            checks,
            // SAFETY: whoever loads a path keeps its device alive until it is unloaded.
            state: unsafe { OwnState::new(device) },
            objects: Objects::default(),
            hints,
            missing: FUNCTIONS.iter().map(missing).collect(),
            function: &FUNCTIONS[0],
            line: Line(0),
            args: Vec::new(),
            calls: 0,
            begun: None,
        }
    }

    pub fn enter(&mut self, scene_indices: *const u32, our_program: u32) {
        self.hints.scene_indices = scene_indices as i64;
        self.hints.our_program = our_program;
        self.activity.set_running(&self.running);
        self.state.enter(self.checks.is_some());
    }

    pub fn leave(&mut self) -> Result<(), Mistake> {
        self.end_function();
        self.state.leave();
        self.running.mistake.clone().map_or(Ok(()), Err)
    }

    pub fn enter_to_tear_down(&mut self) {
        self.activity.set_running(&self.running);
        self.state.enter(false);
    }

    /// Deletes what the path has left.
    pub fn finish(mut self) {
        let _ = self.leave();
        // SAFETY: these are the objects that the path made, and has not deleted.
        self.objects.all().for_each(|(kind, name)| unsafe { self.state.delete(kind, name) });
        self.state.take_error();
    }

    pub fn hints(&self) -> Vec<String> {
        self.hints.sentences()
    }

    /// Ends what a function has left open, which would spoil every call after it.
    pub fn end_function(&mut self) {
        (self.calls, self.begun) = (0, None);
        if let Some((start, end)) = self.state.close_blocks() {
            self.fail(Verdict::GlError, format!("a {start} has no {end}"));
        }
    }

    /// Takes a C++ exception that one of the path's functions let out.
    pub fn thrown(&mut self, what: &str) {
        let (function, place) = (self.activity.stage().0.name(), self.activity.place());
        self.fail(Verdict::Crashed, format!("{function} threw an exception{place}\n{what}"));
    }

    /// Says whether the call may be made.
    pub fn before(&mut self, number: usize, line: Line, args: &[i64]) -> bool {
        (self.function, self.line) = (&FUNCTIONS[number], line);
        args.clone_into(&mut self.args);
        if self.checks.is_some() {
            self.activity.start_call(number, line);
        }
        let name = self.function.name;
        // SAFETY: they are the call's arguments. If GL cannot read them, the path crashes anyway.
        let is_allowed = unsafe { self.objects.check(name, args, self.hints.our_program) };
        let is_allowed = is_allowed.and_then(|()| match &self.checks {
            Some(checks) => check_arguments(self.function, args, &checks.observer),
            None => Ok(()),
        });
        let refusal = self.missing[number].clone().map(|why| (Verdict::NotChecked, why));
        if let Some((verdict, why)) =
            refusal.or(is_allowed.err().map(|why| (Verdict::GlError, why)))
        {
            self.fail(verdict, format!("{line}: {name}: {why}"));
            self.activity.end_call();
            return false;
        }
        if matches!(name, "glEnable" | "glDisable") {
            self.state.follow_switch(args[0] as u32);
        }
        true
    }

    pub fn after(&mut self, result: i64) {
        let (function, line) = (self.function, self.line);
        // SAFETY: they are the call's arguments and its result.
        unsafe { self.objects.note(function.name, &self.args, result) };
        let Some(Checks { observer, every_call }) = &self.checks else { return };
        // SAFETY: GL has just read whatever the arguments point at, unless it refused the call, and
        // `check_arguments` has seen to the indices' address and type.
        unsafe { observer.note_own(line.in_file(), function.kind, &self.args) };
        self.hints.note(function, line, &self.args);
        self.calls = self.calls.saturating_add(1);
        let asks = *every_call || self.calls <= FIRST_CALLS;
        match function.name {
            // GL cannot be asked between these two.
            "glBegin" => self.begun = self.begun.or(Some(line)),
            "glEnd" => {
                let begun = self.begun.take();
                if let Some(error) = asks.then(|| self.state.take_error()).flatten() {
                    let place = begun.map_or(format!("{line}: glEnd"), |first| {
                        format!("between glBegin on {first} and glEnd on {line}")
                    });
                    self.fail(Verdict::GlError, explain(&place, error));
                }
            }
            "glCompileShader" => self.check_log(ObjectKind::Shader, "the shader does not compile"),
            "glLinkProgram" => self.check_log(ObjectKind::Program, "the program does not link"),
            _ if asks && self.begun.is_none() => self.check_error(),
            _ => {}
        }
        self.activity.end_call();
    }

    fn check_error(&mut self) {
        if let Some(error) = self.state.take_error() {
            let place = format!("{}: {}", self.line, self.function.name);
            let call = format!("The call was {}.", spell(self.function, &self.args));
            self.fail(Verdict::GlError, [explain(&place, error), call].join("\n"));
        }
    }

    fn check_log(&mut self, kind: ObjectKind, what: &str) {
        self.check_error();
        if let Some(log) = self.state.log_of_failure(kind, self.args[0] as u32) {
            let (line, name) = (self.line, self.function.name);
            let log: String = log.trim().chars().take(LONGEST_LOG).collect();
            self.fail(Verdict::GlError, format!("{line}: {name}: {what}\n{log}"));
        }
    }

    fn fail(&mut self, verdict: Verdict, reason: String) {
        if self.running.mistake.is_none() {
            self.running.mistake = Some(Mistake::new(verdict, reason));
            self.activity.set_running(&self.running);
        }
    }
}

/// Refuses what GL would not, though it can crash the program or disturb the other cases.
fn check_arguments(function: &Function, args: &[i64], observer: &Observer) -> Result<(), String> {
    let is_for_vertices = |target| [gl::ARRAY_BUFFER, gl::ELEMENT_ARRAY_BUFFER].contains(&target);
    if function.name == "glBindBuffer" && !is_for_vertices(args[0] as u32) {
        return Err("the target must be GL_ARRAY_BUFFER or GL_ELEMENT_ARRAY_BUFFER".into());
    }
    let Some(DrawIndices { count, kind, start }) = function.kind.indices(args) else {
        return Ok(());
    };
    let bytes = match kind {
        gl::UNSIGNED_BYTE => count,
        gl::UNSIGNED_SHORT => 2 * count,
        gl::UNSIGNED_INT => 4 * count,
        _ => {
            return Err(format!(
                "{} is not a type of index; GL_UNSIGNED_INT, _SHORT and _BYTE are",
                Arg::Enum(kind)
            ));
        }
    };
    match observer.bound_size(gl::ELEMENT_ARRAY_BUFFER) {
        None if count > 0 && start < LOWEST_ADDRESS => {
            Err("no buffer is bound to GL_ELEMENT_ARRAY_BUFFER, so it has no indices to read"
                .into())
        }
        Some(size) if count > 0 && start.saturating_add(bytes) as u64 > size => Err(format!(
            "it reads {} bytes of indices from offset {}, and their buffer has {}",
            grouped(bytes as u64),
            grouped(start as u64),
            grouped(size)
        )),
        _ => Ok(()),
    }
}

fn explain(place: &str, (code, message): (u32, Option<String>)) -> String {
    let meaning = match code {
        gl::INVALID_ENUM => "a constant is not one that the call takes",
        gl::INVALID_VALUE => "a number is out of range",
        gl::INVALID_OPERATION => "the call is not allowed in GL's present state",
        gl::STACK_OVERFLOW => "there are too many pushes",
        gl::STACK_UNDERFLOW => "there are more pops than pushes",
        gl::OUT_OF_MEMORY => "there is not enough memory",
        _ => "the driver refused the call",
    };
    let said = message.map_or(String::new(), |message| format!("\nThe driver says: {message}"));
    format!("{place}: {}, {meaning}{said}", Arg::Enum(code))
}

/// A call with the values that it had.
fn spell(function: &Function, args: &[i64]) -> String {
    let argument = |(&(kind, name), &value): (&(&str, &str), &i64)| match kind {
        "GLenum" => Arg::Enum(value as u32).to_string(),
        "GLfloat" | "GLdouble" => name.into(),
        _ if kind.contains('*') && value >= LOWEST_ADDRESS => name.into(),
        _ => value.to_string(),
    };
    format!("{}({})", function.name, function.parameters.iter().zip(args).map(argument).join(", "))
}
