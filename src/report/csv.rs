//! A row a case, with every flag and figure, for spreadsheets and scripts.

use super::collection::NamedRun;
use super::names::uses;
use super::text::sanitize;
use crate::dataset::case::{Batching, Case, Cubes, Flag, Materials, Meshes, Setting};
use crate::results::{CaseResult, Outcome, Results};

/// Writes the cases of one or more runs under one header. Runs that come from a collection get
/// columns for their names.
pub fn render<'a>(
    runs: impl IntoIterator<Item = (Option<&'a NamedRun>, &'a Results)>,
) -> anyhow::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for (number, (file, run)) in runs.into_iter().enumerate() {
        if number == 0 {
            let blank = CaseResult::new(Case::default(), vec![], Outcome::Skipped(String::new()));
            writer.write_record(fields(file, run, &blank).0.iter().map(|(name, _)| name))?;
        }
        for result in run.results.iter().chain(&run.follow_ups) {
            writer.write_record(fields(file, run, result).0.iter().map(|(_, value)| value))?;
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// Rows that have the same columns, under their names.
pub fn table(rows: &[Fields]) -> anyhow::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows.iter().take(1) {
        writer.write_record(row.0.iter().map(|(name, _)| name))?;
    }
    for row in rows {
        writer.write_record(row.0.iter().map(|(_, value)| value))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// Adds a byte-order mark, without which Excel garbles every accent in a student's name.
pub fn for_spreadsheet(table: &str) -> String {
    format!("\u{feff}{table}")
}

/// Column names with their values. What is absent is an empty field.
#[derive(Default)]
pub struct Fields(Vec<(String, String)>);

impl Fields {
    pub fn value(&mut self, name: &str, value: Option<impl ToString>) {
        self.0.push((name.into(), value.map(|value| value.to_string()).unwrap_or_default()));
    }

    pub fn text(&mut self, name: &str, text: Option<&str>) {
        self.value(name, text.map(without_formulas));
    }

    /// A count is written in digits alone, so that a spreadsheet can draw its curve.
    fn flag(&mut self, flag: Flag, result: &CaseResult) {
        let value = match result.case.get(flag) {
            Setting::Batch(Batching::Of(count))
            | Setting::Cubes(Cubes(count))
            | Setting::Meshes(Meshes(count))
            | Setting::Materials(Materials(count)) => count.to_string(),
            other => other.to_string(),
        };
        self.text(&flag.to_string().replace('-', "_"), uses(result, flag).then_some(&value));
    }
}

fn fields(file: Option<&NamedRun>, run: &Results, result: &CaseResult) -> Fields {
    let mut row = Fields::default();
    if let Some(named) = file {
        row.text("file", Some(&named.file));
    }
    row.text("mode", Some(&result.case.mode.0));
    let newer_flags = [Flag::Materials, Flag::Change, Flag::Order];
    for &flag in Flag::ALL.iter().filter(|flag| !newer_flags.contains(flag)) {
        row.flag(flag, result);
    }
    row.value("status", Some(result.status()));
    row.text("reason", result.reason());
    let timings = result.timings();
    let speedup = timings.and_then(|timings| timings.speedup);
    let estimates = [
        ("frame_ms", timings.map(|timings| timings.frame_ms)),
        ("submit_ms", timings.and_then(|timings| timings.fitting_submit_ms())),
        ("gpu_ms", timings.and_then(|timings| timings.gpu_ms)),
        ("speedup", speedup),
    ];
    for (name, estimate) in estimates {
        row.value(name, estimate.map(|estimate| estimate.value));
        row.value(&format!("{name}_low"), estimate.map(|estimate| estimate.low));
        row.value(&format!("{name}_high"), estimate.map(|estimate| estimate.high));
    }
    row.value("distinct", speedup.map(|ratio| ratio.is_distinct()));
    row.value("samples", timings.map(|timings| timings.frame_ms.samples));
    row.value("limited_by", timings.map(|timings| timings.limit.to_string().to_lowercase()));
    row.value("setup_ms", timings.and_then(|timings| timings.setup_ms));
    row.value("frames_per_s", timings.map(|timings| timings.frames_per_s()));
    row.value("triangles_per_s", result.triangles_per_s());
    row.value("vertices_per_s", result.vertices_per_s());
    let frame = result.per_frame;
    row.value("gl_calls", frame.map(|frame| frame.gl_calls));
    row.value("draw_calls", frame.map(|frame| frame.draw_calls));
    row.value("bytes_sent", frame.map(|frame| frame.bytes_sent));
    row.value("vertices", frame.map(|frame| frame.vertices));
    row.value("triangles", frame.map(|frame| frame.triangles));
    row.value("vertex_shader_runs", frame.and_then(|frame| frame.vertex_shader_runs));
    row.value("differing_pixels", result.differing_pixels);
    let cubes_at_fps = timings.and_then(|timings| timings.cubes_at_fps);
    row.value("cubes_at_fps", cubes_at_fps.map(|answer| answer.cubes));

    row.value("fps", run.settings.fps);
    let is_its = run.settings.pixels.first().is_none_or(|&first| first == result.case.pixels);
    row.value(
        "empty_frame_ms",
        run.empty_frame_ms.filter(|_| is_its).map(|estimate| estimate.value),
    );
    row.value("size", Some(run.settings.size_of(&result.case)));
    row.value("raster", Some(run.settings.raster_of(&result.case)));
    row.value("verify", Some(run.settings.verify));
    row.value("debug_build", Some(run.settings.debug_build));
    row.value("partial", Some(run.partial));
    row.text("label", run.label.as_deref());
    row.text("vendor", Some(&run.gl.vendor));
    row.text("renderer", Some(&run.gl.renderer));
    row.text("gl_version", Some(&run.gl.version));
    row.value("api", Some(run.gl.api));
    row.value("software", Some(run.gl.software));
    row.text("os", Some(&run.host.os));
    row.text("cpu", Some(&run.host.cpu));
    row.text("version", Some(&run.version));

    // Newer columns come last, so that a spreadsheet's formulas still find the older ones.
    row.value("cubes_at_fps_at_least", cubes_at_fps.map(|answer| answer.at_least));
    row.value("program_ms", timings.and_then(|timings| timings.program_ms));
    row.text("browser", run.host.browser.as_deref());
    row.value("format", Some(run.format));
    if let Some(named) = file {
        row.text("run", Some(&named.name));
        row.text("student", Some(&named.student_name));
        row.value("identical_group", named.identical.map(|first| first + 1));
    }
    row.value("method", Some(run.method.0));
    newer_flags.into_iter().for_each(|flag| row.flag(flag, result));
    row.value("verdict", run.own_path(&result.case.mode).map(|path| path.verdict));
    row.value("raster_off_ms", timings.and_then(|timings| timings.experiments.raster_off_ms));
    row.value("still_ms", timings.and_then(|timings| timings.experiments.still_ms));
    row
}

/// Puts an apostrophe wherever a spreadsheet could see a formula begin: at the start, and after
/// a semicolon, where spreadsheets in much of Europe split a line.
pub fn without_formulas(text: &str) -> String {
    let text = sanitize(text);
    let parts = text.split(';').map(|part| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(['=', '+', '-', '@']) { format!("'{part}") } else { part.into() }
    });
    parts.collect::<Vec<_>>().join(";")
}
