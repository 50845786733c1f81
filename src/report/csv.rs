//! A row a case, with every flag and figure, for spreadsheets and scripts.

use super::class::Class;
use super::collection::{Collection, NamedRun};
use super::names::{WORKLOAD_FLAGS, assignment, uses};
use super::text::sanitize;
use crate::dataset::case::{Batching, Case, Cubes, Flag, Materials, Meshes, Setting};
use crate::results::{CaseResult, Outcome, Results};

/// Writes the cases of one run.
pub fn render(run: &Results) -> anyhow::Result<String> {
    table(&Vec::from_iter(rows_of(None, run)), &blank(None, run))
}

/// Writes the cases of a collection's runs, with their names, and a row for each student who has none.
pub fn of_collection(files: &Collection) -> anyhow::Result<String> {
    let runs = Vec::from_iter(files.runs.iter().map(|run| files.with_base(run)));
    let head = blank(runs.first(), &runs[0].results);
    let mut rows = Vec::from_iter(runs.iter().flat_map(|run| rows_of(Some(run), &run.results)));
    for row in Class::new(files).rows.iter().filter(|row| row.runs.is_empty()) {
        let value = |name: &str| match name {
            "student" => without_formulas(&row.student.name),
            "status" => "no results".into(),
            "reason" => without_formulas(&row.faults.join(" ")),
            _ => String::new(),
        };
        rows.push(Fields(head.0.iter().map(|(name, _)| (name.clone(), value(name))).collect()));
    }
    table(&rows, &head)
}

fn rows_of<'a>(file: Option<&'a NamedRun>, run: &'a Results) -> impl Iterator<Item = Fields> {
    run.results.iter().chain(&run.follow_ups).map(move |result| fields(file, run, result))
}

/// A row for the names of the columns.
fn blank(file: Option<&NamedRun>, run: &Results) -> Fields {
    fields(file, run, &CaseResult::new(Case::default(), vec![], Outcome::Skipped(String::new())))
}

/// Rows under the names of the columns of `head`, which they all have.
pub fn table(rows: &[Fields], head: &Fields) -> anyhow::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(head.0.iter().map(|(name, _)| name))?;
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
    row.text("speedup_over", speedup.and_then(|_| base_name(run, result)).as_deref());
    row
}

/// The case that a speed-up is against, as `--base` takes it.
fn base_name(run: &Results, result: &CaseResult) -> Option<String> {
    let is_base = |it: &&CaseResult| it.timings().is_some() && it.case.same_workload(&result.case);
    let base = &run.results.iter().chain(&run.follow_ups).find(is_base)?.case;
    let flags = base
        .changed()
        .filter(|it| it.flag() != Flag::Batch && !WORKLOAD_FLAGS.contains(&it.flag()));
    let words = [base.batch.name(), base.mode.to_string()]
        .into_iter()
        .chain(flags.map(|it| assignment(&it)));
    Some(Vec::from_iter(words).join(" "))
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
