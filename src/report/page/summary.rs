//! What the page of any one run has around its figures.

use serde::Serialize;

use crate::report::class::run_set::RunKind;
use crate::report::collection::LeftOut;
use crate::report::{Outline, sanitize};
use crate::results::{Results, checked_jpeg};

#[derive(Serialize)]
pub struct Summary {
    title: String,
    facts: Vec<(&'static str, String)>,
    kind: RunKind,
    picture: Option<String>,
    left_out: Vec<String>,
    findings: Vec<String>,
    reasons: Vec<String>,
    warnings: Vec<String>,
    verified: bool,
    other_method: Option<String>,
}

impl Summary {
    pub fn new(results: &Results, run: &Outline, left_out: &[LeftOut]) -> Self {
        let (gl, host, label) = (&results.gl, &results.host, run.label.clone());
        let mut facts =
            Vec::from_iter(label.as_ref().map(|_| ("Renderer", sanitize(&gl.renderer))));
        facts.extend([
            (if run.prices.is_some() { "Run" } else { "Scene" }, run.subject.clone()),
            ("Driver", sanitize(&format!("{} · {} · {} context", gl.vendor, gl.version, gl.api))),
            ("Computer", sanitize(&format!("{} · {}", host.cpu, host.os))),
            ("Measured by", sanitize(&format!("cuberace {}", results.version))),
        ]);
        facts.extend(host.browser.iter().map(|browser| ("Browser", sanitize(browser))));
        Self {
            title: label.unwrap_or_else(|| sanitize(&gl.name())),
            facts,
            kind: RunKind::of(results),
            picture: results.picture.as_deref().and_then(checked_jpeg),
            left_out: super::left_out_lines(left_out),
            findings: run.findings.clone(),
            reasons: run.reasons.clone(),
            warnings: run.warnings.clone(),
            verified: results.settings.verify,
            other_method: results.method.note(),
        }
    }
}
