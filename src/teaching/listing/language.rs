//! What differs between C and JavaScript. Code is put together in C's words, and translated last.

use anyhow::Result;
use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value};

use super::CodeLine;
use crate::dataset::case::Api;
use crate::gl::Capabilities;

/// What a listing is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C, for OpenGL and OpenGL ES.
    C,
    /// JavaScript, for WebGL.
    JavaScript,
}

/// An extension that gives WebGL some functions: a part of those functions' names, the variable for
/// the extension's object, and the extension.
type Extension = (&'static [&'static str], &'static str, &'static str);

/// The extensions that a context's calls may go through. WebGL 2 has most of the calls itself.
pub fn extensions(api: Api) -> &'static [Extension] {
    match api {
        Api::Webgl1 => &EXTENSIONS,
        Api::Webgl2 => &EXTENSIONS[..1],
        _ => &[],
    }
}

pub const EXTENSIONS: [Extension; 3] = [
    (&["MultiDraw"], "multiDraw", "WEBGL_multi_draw"),
    (&["Instanced", "Divisor"], "instancing", "ANGLE_instanced_arrays"),
    (&["VertexArray"], "vertexArrays", "OES_vertex_array_object"),
];

impl Language {
    /// The language of a context's programs.
    pub fn of(capabilities: &Capabilities) -> Self {
        if capabilities.api.is_webgl() { Self::JavaScript } else { Self::C }
    }

    /// The context whose calls to write in this language, for someone who has `own`: that one if
    /// it can be, else the usual one that is nearest to it.
    pub fn context(self, own: &Capabilities) -> Capabilities {
        match (self, own.api) {
            _ if self == Self::of(own) => own.clone(),
            (Self::C, _) => Capabilities::new(Api::Core, (3, 3), ""),
            (Self::JavaScript, Api::Es2) => {
                let extensions = EXTENSIONS.map(|(.., name)| name).join(" ");
                Capabilities::new(Api::Webgl1, (1, 0), &(extensions + " OES_element_index_uint"))
            }
            (Self::JavaScript, _) => Capabilities::new(Api::Webgl2, (2, 0), EXTENSIONS[0].2),
        }
    }

    /// The one of two that is in this language.
    pub(crate) fn pick<T>(self, c: T, javascript: T) -> T {
        match self {
            Self::C => c,
            Self::JavaScript => javascript,
        }
    }

    pub(super) fn function(self, name: &str, body: Vec<CodeLine>) -> Vec<CodeLine> {
        let head = self.pick(format!("void {name}(void) {{"), format!("function {name}() {{"));
        block(head, body)
    }

    /// Declares a string of several lines.
    pub(super) fn string(self, name: &str, source: &str) -> Vec<CodeLine> {
        let rows = source.lines().filter(|row| !row.is_empty());
        let (head, rows, end): (_, Vec<String>, _) = match self {
            Self::C => {
                let rows = rows.map(|row| format!("\"{row}\\n\"")).collect();
                (format!("const char *{name} ="), rows, ";")
            }
            Self::JavaScript => (
                format!("const {} = `\\", camel_case(name)),
                rows.map(String::from).collect(),
                "`;",
            ),
        };
        let rows = rows.into_iter().map(|row| CodeLine::new(self.pick(1, 0), row));
        let mut lines: Vec<_> = [CodeLine::new(0, head)].into_iter().chain(rows).collect();
        lines.last_mut().into_iter().for_each(|last| last.text += end);
        lines
    }
}

/// A head that ends in `{`, its body and `}`.
pub fn block(head: String, body: Vec<CodeLine>) -> Vec<CodeLine> {
    let edge = |text: String| CodeLine::new(0, text);
    let body = body.into_iter().map(|line| CodeLine { depth: line.depth + 1, ..line });
    [edge(head)].into_iter().chain(body).chain([edge("}".into())]).collect()
}

/// Fills a template of code, in which `c` says whether the language is C.
pub fn fill(template: &str, language: Language, values: impl Into<Value>) -> Result<String> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).build()?);
    environment.add_global("c", language == Language::C);
    Ok(environment.render_str(template, values)?)
}

/// Some code in pieces: each word, with the character that ends it.
pub fn words(code: &str) -> impl Iterator<Item = (&str, &str)> {
    let ends_word = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let pieces = code.split_inclusive(ends_word);
    pieces.map(move |piece| piece.split_at(piece.trim_end_matches(ends_word).len()))
}

/// Gives functions, constants and variables the names that they have on a context. Strings and
/// comments stay as they are.
pub fn translate(mut lines: Vec<CodeLine>, capabilities: &Capabilities) -> Vec<CodeLine> {
    for line in &mut lines {
        let (code, comment) = line.text.split_at(line.text.find("//").unwrap_or(line.text.len()));
        let (mut text, mut in_string) = (String::new(), false);
        for (word, end) in words(code) {
            text += &if in_string { word.into() } else { translate_word(word, capabilities) };
            text += end;
            in_string ^= end == "\"";
        }
        line.text = text + comment;
    }
    lines
}

fn translate_word(word: &str, capabilities: &Capabilities) -> String {
    let function = word.strip_prefix("gl").filter(|rest| rest.starts_with(char::is_uppercase));
    match (Language::of(capabilities), function, word) {
        (Language::C, Some(_), _) => capabilities.entry_point(word),
        (Language::C, None, _) => word.into(),
        (_, Some(function), _) => {
            let method = function[..1].to_lowercase() + &function[1..];
            let supplies = |parts: &[&str]| parts.iter().any(|part| function.contains(part));
            match extensions(capabilities.api).iter().find(|extension| supplies(extension.0)) {
                Some((_, object, name)) => {
                    format!("{object}.{method}{}", name.split('_').next().unwrap_or_default())
                }
                _ => format!("gl.{method}"),
            }
        }
        (.., "GL_FALSE") => "false".into(),
        (.., "NULL") => "null".into(),
        (.., "int" | "double") => "let".into(),
        (.., "GL_QUADS") => "QUADS".into(),
        _ if word.starts_with(char::is_lowercase) => camel_case(word),
        _ => word.replace("GL_", "gl."),
    }
}

/// `edge_indices` as `edgeIndices`.
fn camel_case(name: &str) -> String {
    let mut parts = name.split('_');
    let first = parts.next().unwrap_or_default().to_string();
    parts.fold(first, |name, part| name + &part[..1].to_uppercase() + &part[1..])
}
