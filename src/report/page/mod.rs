//! The HTML pages: one file each, with no script and nothing to fetch.

mod check;
mod class;
mod marking;
mod run;
mod students;
mod summary;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

use super::before_after::BeforeAfter;
use super::collection::LeftOut;
use super::text::sanitize;
use crate::results::PRACTICAL_MARGIN;
pub use check::{CheckedPart, of_check};
pub use class::of_class;
pub use run::of_run;

/// A template whose name ends in `.html` escapes every value that is not marked `safe`.
const TEMPLATES: [(&str, &str); 13] = [
    ("check.html", include_str!("check.html")),
    ("base.html", include_str!("base.html")),
    ("chart.html", include_str!("chart.html")),
    ("run.html", include_str!("run.html")),
    ("marking.html", include_str!("marking.html")),
    ("own_path.html", include_str!("own_path.html")),
    ("prices.html", include_str!("prices.html")),
    ("class.html", include_str!("class.html")),
    ("class.css", include_str!("class.css")),
    ("students.html", include_str!("students.html")),
    ("before_after.html", include_str!("before_after.html")),
    ("table.html", include_str!("table.html")),
    ("style.css", include_str!("style.css")),
];

/// The page of two runs of one computer.
pub fn of_before_after(comparison: &BeforeAfter, left_out: &[LeftOut]) -> anyhow::Result<String> {
    #[derive(Serialize)]
    struct Page<'a> {
        title: &'static str,
        left_out: Vec<String>,
        #[serde(flatten)]
        comparison: &'a BeforeAfter,
    }
    let left_out = left_out_lines(left_out);
    fill("before_after.html", Page { title: "Before and after", left_out, comparison })
}

fn left_out_lines<'a>(files: impl IntoIterator<Item = &'a LeftOut>) -> Vec<String> {
    files.into_iter().map(|one| sanitize(&format!("{}: {}", one.file, one.cause))).collect()
}

fn fill(template: &str, page: impl Serialize) -> anyhow::Result<String> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    environment.add_filter("percent", |part: f64| format!("{:.1}%", 100.0 * part));
    environment.add_filter("hex", |rgb: Vec<u8>| {
        rgb.iter().fold(String::from("#"), |hex, level| format!("{hex}{level:02x}"))
    });
    environment.add_global("cuberace_version", env!("CARGO_PKG_VERSION"));
    environment.add_global("margin_percent", format!("{:.0}", 100.0 * (PRACTICAL_MARGIN - 1.0)));
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    Ok(environment.get_template(template)?.render(Serde(page))?)
}
