//! Is told of a path's calls, before and after each. It counts them, and finds the first mistake.

use std::cell::Cell;
use std::ffi::{CStr, c_char};

use itertools::Itertools;

use super::activity::{Activity, Running};
use super::functions::{FUNCTIONS, Function};
use super::heap::Heap;
use super::objects::{OWN_LISTS, Objects};
use super::source::Source;
use crate::draw::own::{Checks, Line, Mistake, OwnCall, with_file_lines};
use crate::gl::{self, Arg, Device, ObjectKind, OwnState};
use crate::results::Verdict;
use crate::units::counted;

/// The calls of a function after which GL is always asked for an error.
const FIRST_CALLS: u32 = 2000;
/// A smaller number for a pointer is an offset, and worth showing.
const LOWEST_ADDRESS: i64 = 1 << 16;
/// The most of a shader's log or an exception's text that is kept, in characters.
const LONGEST_TEXT: usize = 3000;

pub struct Watcher {
    source: &'static Source,
    activity: &'static Activity,
    running: Running,
    /// `None` for the timed copy, which reports only what must be undone.
    checks: Option<Checks>,
    state: OwnState,
    objects: Objects,
    our_program: u32,
    /// The library has the addresses of these two.
    pub heap: Box<Heap>,
    pub own_lists: Box<Cell<u32>>,
    /// The first name and the count of each range of lists that is held for the path.
    held_lists: Vec<(u32, u32)>,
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
        source: &'static Source,
        activity: &'static Activity,
        running: Running,
        checks: Option<Checks>,
    ) -> Self {
        let missing = |function: &Function| {
            let is_null = device.address(function.name).is_null();
            let no_address = is_null.then(|| "the driver does not have it".into());
            function.exists_on(&device.capabilities).err().or(no_address)
        };
        Self {
            source,
            activity,
            running,
            checks,
            // SAFETY: whoever loads a path keeps its device alive until it is unloaded.
            state: unsafe { OwnState::new(device) },
            objects: Objects::default(),
            our_program: 0,
            heap: Box::default(),
            own_lists: Box::default(),
            held_lists: Vec::new(),
            missing: FUNCTIONS.iter().map(missing).collect(),
            function: &FUNCTIONS[0],
            line: Line(0),
            args: Vec::new(),
            calls: 0,
            begun: None,
        }
    }

    pub fn enter(&mut self, our_program: u32) {
        self.our_program = our_program;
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
        let held = self.held_lists.iter().flat_map(|&(first, count)| first..first + count);
        for (kind, name) in self.objects.all().chain(held.map(|name| (ObjectKind::List, name))) {
            // SAFETY: the path made it and has not deleted it, or it was made for the path.
            unsafe { self.state.delete(kind, name) };
        }
        self.state.take_error();
    }

    /// Ends what a function has left open, which would spoil every call after it.
    pub fn end_function(&mut self) {
        (self.calls, self.begun) = (0, None);
        if let Some((start, end)) = self.state.close_blocks() {
            self.fail(Verdict::GlError, format!("a {start} has no {end}"));
        }
    }

    /// Looks for a write past the end of an allocation, by the function that has just run.
    pub fn check_heap(&mut self) {
        let Some(overrun) = self.heap.overrun() else { return };
        let (function, size) =
            (self.activity.stage().0.name(), counted(overrun.size as u64, "byte"));
        let reason = format!(
            "{function} writes past the end of the {size} that it allocated\n\
             Look for a loop that goes one too far, or a size that is too small."
        );
        self.fail(Verdict::Crashed, reason);
        if overrun.is_past_margin {
            // No other case can trust this process's memory now.
            self.activity.give_up();
        }
    }

    /// Takes a C++ exception that one of the path's functions let out.
    pub fn thrown(&mut self, what: &str) {
        let (function, place) = (self.activity.stage().0.name(), self.activity.place());
        let what: String = what.chars().take(LONGEST_TEXT).collect();
        self.fail(Verdict::Crashed, format!("{function} threw an exception{place}\n{what}"));
    }

    /// Says whether the call may be made.
    ///
    /// # Safety
    /// The arguments must be those of the call.
    pub unsafe fn before(
        &mut self,
        number: usize,
        line: Line,
        args: &[i64],
        fractions: &[f64],
    ) -> bool {
        (self.function, self.line) = (&FUNCTIONS[number], line);
        args.clone_into(&mut self.args);
        if self.checks.is_some() {
            self.activity.start_call(number, line);
        }
        let name = self.function.name;
        let of_call = |verdict, why| (verdict, format!("{line}: {name}: {why}"));
        let refusal = self.missing[number].clone().map(|why| of_call(Verdict::NotChecked, why));
        // SAFETY: the caller's promise. If GL cannot read what they point at, the path crashes anyway.
        let refusal = refusal.or_else(|| unsafe {
            if let Err(why) = self.objects.check(name, args, self.our_program) {
                return Some(of_call(Verdict::GlError, why));
            }
            let call = OwnCall::new(&self.function.meaning, line, args, fractions);
            let refused = self.checks.as_ref()?.inspector.before(&call).err();
            refused.map(|why| (Verdict::GlError, why))
        });
        if let Some((verdict, why)) = refusal {
            self.fail(verdict, why);
            self.activity.end_call();
            return false;
        }
        match name {
            "glEnable" | "glDisable" => self.state.follow_switch(args[0] as u32),
            "glNewList" | "glDeleteLists" | "glIsList"
                if (1..OWN_LISTS.into()).contains(&args[0]) && self.own_lists.get() == 0 =>
            {
                let first = self.hold_lists();
                self.own_lists.set(first);
            }
            _ => {}
        }
        true
    }

    /// Takes the result of that call, and gives the one that the path is to get.
    ///
    /// # Safety
    /// It must be the call's result.
    pub unsafe fn after(&mut self, mut result: i64) -> i64 {
        let (function, line) = (self.function, self.line);
        // A small number must always be one that the path has chosen itself.
        while function.name == "glGenLists" && (1..OWN_LISTS.into()).contains(&result) {
            self.held_lists.push((result as u32, self.args[0] as u32));
            self.hold_lists();
            result = self.state.make_lists(self.args[0] as i32).into();
        }
        // SAFETY: they are the call's arguments and its result.
        unsafe { self.objects.note(function.name, &self.args, result) };
        let Some(Checks { inspector, every_call }) = &self.checks else { return result };
        self.calls = self.calls.saturating_add(1);
        let asks = *every_call || self.calls <= FIRST_CALLS;
        match function.name {
            // SAFETY: GL has just given this address.
            "glMapBuffer" | "glMapBufferRange" => unsafe { inspector.mapped(&self.call(), result) },
            "glGetUniformLocation" => {
                // SAFETY: GL has just read this name.
                let name =
                    unsafe { CStr::from_ptr(self.args[1] as *const c_char) }.to_string_lossy();
                inspector.located(
                    self.args[0] as u32,
                    &name,
                    (result >= 0).then_some(result),
                    line,
                );
            }
            _ => {}
        }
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
        result
    }

    /// The call that has just been made, for its whole numbers.
    fn call(&self) -> OwnCall<'_> {
        // SAFETY: the promise of `before`.
        unsafe { OwnCall::new(&self.function.meaning, self.line, &self.args, &[]) }
    }

    fn hold_lists(&mut self) -> u32 {
        let first = self.state.make_lists(OWN_LISTS as i32);
        self.held_lists.extend((first != 0).then_some((first, OWN_LISTS)));
        first
    }

    fn check_error(&mut self) {
        if let Some(error) = self.state.take_error() {
            let place = format!("{}: {}", self.line, self.function.name);
            let cause = self.checks.as_ref().and_then(|it| it.inspector.why_error(&self.call()));
            let call = format!("The call was {}.", written(self.function, &self.args));
            self.fail(
                Verdict::GlError,
                cause.into_iter().chain([explain(&place, error), call]).join("\n"),
            );
        }
    }

    fn check_log(&mut self, kind: ObjectKind, what: &str) {
        self.check_error();
        let object = self.args[0] as u32;
        if let Some(mut log) = self.state.log_of_failure(kind, object) {
            if kind == ObjectKind::Shader {
                log = with_file_lines(&log, &self.state.shader_source(object), &self.source.text);
            }
            let (line, name) = (self.line, self.function.name);
            let log: String = log.trim().chars().take(LONGEST_TEXT).collect();
            self.fail(Verdict::GlError, format!("{line}: {name}: {what}\n{log}"));
        } else if let (ObjectKind::Program, Some(checks), None) =
            (kind, &self.checks, &self.running.mistake)
        {
            checks.inspector.linked(object, self.state.interface(object));
        }
    }

    fn fail(&mut self, verdict: Verdict, reason: String) {
        if self.running.mistake.is_none() {
            self.running.mistake =
                Some(Mistake::new(verdict, self.source.without_folders(&reason)));
            self.activity.set_running(&self.running);
        }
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
fn written(function: &Function, args: &[i64]) -> String {
    let argument = |(&(kind, name), &value): (&(&str, &str), &i64)| match kind {
        "GLenum" => Arg::Enum(value as u32).to_string(),
        "GLfloat" | "GLdouble" => name.into(),
        _ if kind.contains('*') && value >= LOWEST_ADDRESS => name.into(),
        _ => value.to_string(),
    };
    format!("{}({})", function.name, function.parameters.iter().zip(args).map(argument).join(", "))
}
