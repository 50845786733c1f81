//! Writes one call or one step as a line.

mod arguments;

use itertools::Itertools;

use super::number::Number;
use super::objects::{Object, Objects};
use super::ranges::prefix;
use super::scope::Scope;
use super::tree::{Forms, Line};
use super::{ArrayId, Arrays, Language, Phase, Receiver};
use crate::draw::arrays::{SLOTS, TRANSLATION_SLOT};
use crate::gl::Arg::{self, *};
use crate::gl::{self, Call, Function as F, Meaning, Site, Step};
use crate::measure::harness::View;

/// The shader's attributes with their slots, in the order of the slots.
pub fn slots() -> impl Iterator<Item = (String, u32)> {
    let slots = SLOTS.into_iter().chain([("translation", TRANSLATION_SLOT)]);
    slots.sorted_by_key(|slot| slot.1).map(|(name, slot)| (name.to_uppercase(), slot))
}

pub struct CallWriter<'a> {
    pub scope: Scope<'a>,
    pub objects: Objects,
    /// Each array of constants that a call was given, with its name.
    pub constants: Vec<(String, String)>,
    arrays: &'a Arrays<'a>,
    view: &'a View,
    language: Language,
    has_recorded: bool,
    /// The pass whose indirect commands are being added.
    commands: Option<u8>,
}

/// The call that an argument belongs to.
struct Context<'a> {
    call: Call<'a>,
    /// The buffer that it reads or fills.
    buffer: Option<Object>,
    /// What that buffer holds, or the call's data.
    array: ArrayId,
}

fn only(text: impl ToString) -> Forms {
    vec![text.to_string()]
}

/// Those of the named numbers that have a value, and then the value itself.
fn numbers(named: impl IntoIterator<Item = Number>, value: usize) -> Vec<Number> {
    let equal = named.into_iter().filter(|number| number.value == value);
    equal.chain([Number::literal(value)]).collect()
}

fn each(numbers: Vec<Number>, write: impl Fn(Number) -> String) -> Forms {
    numbers.into_iter().map(write).collect()
}

fn plain(numbers: Vec<Number>) -> Forms {
    each(numbers, |number| number.to_string())
}

/// `name(args);` in pieces.
fn statement(name: &str, args: Vec<Forms>) -> Vec<Forms> {
    let args = Itertools::intersperse(args.into_iter(), only(", "));
    [only(format!("{name}("))].into_iter().chain(args).chain([only(");")]).collect()
}

impl<'a> CallWriter<'a> {
    pub fn new(
        arrays: &'a Arrays<'a>,
        view: &'a View,
        language: Language,
        objects: Objects,
    ) -> Self {
        let (scope, constants) = (Scope::new(arrays), Vec::new());
        Self {
            scope,
            objects,
            constants,
            arrays,
            view,
            language,
            has_recorded: false,
            commands: None,
        }
    }

    pub fn call(&mut self, site: Site, call: Call, phase: Phase) -> Line {
        self.objects.enter(call, phase, &self.scope);
        let data =
            call.args.iter().find_map(|arg| if let Data(data) = *arg { Some(data) } else { None });
        let source = data.map(|data| (self.source(call, data), data.len()));
        let buffer = self.objects.buffer_of(call).map(|buffer| {
            buffer.contents = buffer.contents.or(source);
            buffer.clone()
        });
        let array = source.or(buffer.as_ref().and_then(|buffer| buffer.contents));
        let context = Context { call, buffer, array: array.map_or(ArrayId::Own, |array| array.0) };
        let is_left_out = |arg: &&Arg| match arg {
            Int(_, Meaning::Length) => self.language == Language::JavaScript,
            // WebGL takes a typed array in place of a size and a pointer, or else a size alone.
            Int(_, Meaning::Size) => self.language == Language::JavaScript && data.is_some(),
            Text("NULL") => self.language == Language::JavaScript,
            _ => false,
        };
        let shown: Vec<Arg> = call.args.iter().filter(|arg| !is_left_out(arg)).copied().collect();
        let args = shown.into_iter().map(|arg| self.argument(arg, &context)).collect();
        let receiver = (call.function != F::Memcpy).then_some(Receiver::Gl);
        Line { site, pieces: self.pieces(call, args), receiver }
    }

    fn pieces(&self, call: Call, mut args: Vec<Forms>) -> Vec<Forms> {
        let (name, language) = (format!("gl{}", <&str>::from(call.function)), self.language);
        let assign =
            |variable: Forms, value| [vec![only(""), variable, only(" = ")], value].concat();
        let fence = |region| only(format!("{}[{region}]", self.of_mesh("fences", "mesh_fences")));
        let one_object = name.trim_end_matches('s');
        match (call.function, call.args) {
            (F::GenBuffers | F::GenVertexArrays | F::GenTextures, _) if language != Language::C => {
                assign(args.remove(1), statement(&one_object.replace("Gen", "Create"), Vec::new()))
            }
            (F::DeleteBuffers | F::DeleteVertexArrays, _) if language != Language::C => {
                statement(one_object, args.split_off(1))
            }
            (F::GenBuffers | F::GenVertexArrays | F::GenTextures, _)
            | (F::DeleteBuffers | F::DeleteVertexArrays, _) => {
                vec![only(format!("{name}(1, &")), args.remove(1), only(");")]
            }
            (_, [.., Int(_, Meaning::Created)]) => {
                assign(args.remove(args.len() - 1), statement(&name, args))
            }
            (F::GenLists, _) => assign(only(self.list_name()), statement(&name, args)),
            (F::ShaderSource, _) => {
                let source = self.objects.sources.last().map_or("", |source| &source.0);
                let is_tinted = self.scope.new_material().is_some() && source == "fragment_source";
                args[1] = only(match is_tinted.then(|| format!("tint_source({source}, m)")) {
                    Some(tinted) => language.pick(format!("1, {tinted}, NULL"), tinted),
                    None => language.pick(format!("1, &{source}, NULL"), source.into()),
                });
                statement(&name, args)
            }
            (F::GetShaderiv, _) => statement("check_shader", args[..1].into()),
            (F::GetProgramiv, _) => statement("check_program", args[..1].into()),
            (F::MapBuffer | F::MapBufferRange, _) => {
                let mapping = only(self.of_mesh("mapping", "mappings"));
                assign(mapping, statement(&format!("(char *){name}"), args))
            }
            (F::FenceSync, _) => assign(fence("last"), statement(&name, args)),
            (F::ClientWaitSync | F::DeleteSync, _) => {
                // The first frames find no fence.
                args[0] = fence("region");
                [vec![only("if ("), fence("region"), only(") ")], statement(&name, args)].concat()
            }
            (F::Memcpy, _) => statement("memcpy", args),
            (F::Translatef, &[Float(x), Float(y), Float(z)]) => {
                let scene = self.scope.scene;
                let object =
                    self.scope.object().filter(|i| scene.translations()[i.value] == [x, y, z]);
                for (axis, forms) in args.iter_mut().enumerate() {
                    forms.retain(|_| !scene.objects_move());
                    forms.splice(..0, object.iter().map(|i| format!("translations[{i}][{axis}]")));
                }
                statement(&name, args)
            }
            _ => statement(&name, args),
        }
    }

    pub fn step(&mut self, site: Site, step: Step) -> Vec<Line> {
        let line = |pieces, receiver| Line { site, pieces, receiver };
        let text = |text: String, receiver| line(vec![only(text)], receiver);
        match step {
            Step::ClearRecorder => {
                self.has_recorded = true;
                ["// Our recorder takes these calls. None reaches GL.", "clear_recorder();"]
                    .map(|code| text(code.into(), None))
                    .into()
            }
            Step::Record(call) => {
                let context = Context { call, buffer: None, array: ArrayId::Own };
                let args = call.args.iter().map(|&arg| self.argument(arg, &context)).collect();
                let name = format!("our{}", <&str>::from(call.function));
                vec![line(statement(&name, args), Some(Receiver::Recorder))]
            }
            Step::CutRecording => {
                let code = format!("{} = end_recorded_draw();", self.recorded_draw());
                vec![text(code, Some(Receiver::Recorder))]
            }
            Step::CompileRecording => {
                vec![text(format!("{} = weld();", self.recorded_list()), Some(Receiver::Recorder))]
            }
            Step::AddCommand { pass, words } => {
                self.commands = Some(pass as u8);
                let scope = &self.scope;
                let mut named = vec![Vec::from_iter(scope.draw_count()), Vec::new()];
                named.extend(scope.has_indices().then(|| scope.index_places(pass)));
                named.extend([scope.vertex_places(), Vec::from_iter(scope.object())]);
                let words = named.into_iter().zip(words);
                let args = words.map(|(named, &word)| plain(numbers(named, word as usize)));
                let name = format!("{0}commands[{0}command_count++] = command", prefix(pass));
                vec![line(statement(&name, args.collect()), None)]
            }
        }
    }

    /// The array that some data for a buffer comes from.
    fn source(&self, call: Call, data: &[u8]) -> ArrayId {
        match (self.arrays.locate(data.as_ptr().addr()), call.args[0], self.commands) {
            (Some((array, _)), ..) => array,
            _ if data.as_ptr().addr() == (&raw const self.view.block).addr() => ArrayId::View,
            (_, Enum(gl::DRAW_INDIRECT_BUFFER), Some(pass)) => ArrayId::Commands(pass),
            (_, Enum(gl::ARRAY_BUFFER), _) if self.has_recorded => ArrayId::RecordedVertices,
            (_, Enum(gl::ELEMENT_ARRAY_BUFFER), _) if self.has_recorded => ArrayId::RecordedIndices,
            _ => ArrayId::Own,
        }
    }

    /// A variable, or an array's entry if this is a loop over several meshes.
    fn of_mesh(&self, one: &str, several: &str) -> String {
        match &self.scope.mesh().to_string()[..] {
            "0" => one.into(),
            mesh => format!("{several}[{mesh}]"),
        }
    }

    fn list_name(&self) -> &'static str {
        if self.objects.list_ranges == [1] { "list" } else { "first_list" }
    }

    fn recorded_draw(&self) -> String {
        let scope = &self.scope;
        let row = scope.object().or_else(|| scope.group_row()).unwrap_or_else(|| scope.mesh());
        format!("recorded_draws[{row}]")
    }

    fn recorded_list(&self) -> String {
        format!("lists[{}]", self.scope.batch_number())
    }
}
