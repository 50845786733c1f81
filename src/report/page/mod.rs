//! The HTML pages: one file each, with no script and nothing to fetch.

mod check;
mod class;
mod run;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

use super::collection::LeftOut;
use super::text::sanitize;
use crate::results::PRACTICAL_MARGIN;
pub use check::{CheckedPart, of_check};
pub use class::of_class;
pub use run::of_run;

/// A template whose name ends in `.html` escapes every value that is not marked `safe`.
const TEMPLATES: [(&str, &str); 6] = [
    ("check.html", include_str!("check.html")),
    ("base.html", include_str!("base.html")),
    ("chart.html", include_str!("chart.html")),
    ("run.html", include_str!("run.html")),
    ("class.html", include_str!("class.html")),
    ("style.css", include_str!("style.css")),
];

fn left_out_lines(files: &[LeftOut]) -> Vec<String> {
    files.iter().map(|one| sanitize(&format!("{}: {}", one.file, one.cause))).collect()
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
