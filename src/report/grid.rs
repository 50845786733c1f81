//! The tables as cells of text, which the terminal, Markdown and the page each lay out.

use serde::Serialize;

use super::figures::{self, NOISE_MARK, Timed, number};
use super::names::{Names, values, workload_key};
use super::text::gathered;
use crate::case::Flag;
use crate::palette::mode_color;
use crate::results::{CaseResult, PerFrame, Status};
use crate::units;

/// A table whose rows are cases.
pub struct Grid {
    /// Each column's heading in two lines, without the column of names.
    pub columns: Vec<[String; 2]>,
    pub sections: Vec<Section>,
}

impl Grid {
    /// Each column's heading on one line.
    pub fn headings(&self) -> Vec<String> {
        let joined = |[top, bottom]: &[String; 2]| match bottom.chars().next() {
            None => "95%".into(),
            Some('/' | '-') => format!("{top}{bottom}"),
            Some(_) => format!("{top} {bottom}").trim().to_string(),
        };
        self.columns.iter().map(joined).collect()
    }

    /// A row for each case that `names` knows, under the heading of its group.
    pub fn new(columns: Vec<[String; 2]>, names: &Names, row: impl Fn(usize) -> Row) -> Self {
        let sections = names.groups().into_iter().map(|group| Section {
            heading: group.heading,
            rows: group.members.into_iter().map(&row).collect(),
        });
        Self { columns, sections: sections.collect() }
    }
}

/// The rows under one heading, which may be empty.
#[derive(Serialize)]
pub struct Section {
    pub heading: String,
    pub rows: Vec<Row>,
}

#[derive(Clone, Serialize)]
pub struct Row {
    pub name: String,
    pub color: [u8; 3],
    /// One a column, or none if there is a `note`.
    pub cells: Vec<String>,
    /// Stands in place of the cells.
    pub note: Option<String>,
    /// The length of a bar after the last cell, from 0 to 1.
    pub bar: Option<f64>,
}

impl Row {
    /// A row of cells without a bar.
    pub fn new(name: &str, result: &CaseResult, cells: Vec<String>) -> Self {
        Self {
            name: name.into(),
            color: mode_color(&result.case.mode),
            cells,
            note: None,
            bar: None,
        }
    }
}

struct Column<'a> {
    heading: [String; 2],
    cell: Box<dyn Fn(Timed) -> Option<String> + 'a>,
}

fn column<'a>(top: &str, bottom: &str, cell: impl Fn(Timed) -> Option<String> + 'a) -> Column<'a> {
    Column { heading: [top.into(), bottom.into()], cell: Box::new(cell) }
}

fn count_column(top: &str, bottom: &str, count: fn(PerFrame) -> Option<u64>) -> Column<'static> {
    column(top, bottom, move |case| count(case.result.per_frame?).map(figures::count))
}

/// The comparison itself. `fps` is the rate that `cubes_at_fps` refers to.
pub fn comparison(results: &[CaseResult], names: &Names, fps: Option<f64>) -> Grid {
    let timed = Timed::all(results);
    let workloads = gathered(timed.iter().copied(), |case| workload_key(&case.result.case));
    let is_base = |case: Timed| workloads.iter().any(|(_, cases)| cases[0].index == case.index);
    let rate = |rate: Option<f64>| rate.map(figures::number_with_prefix);
    let has_triangles = |case: &Timed| case.result.triangles_per_s().is_some_and(|rate| rate > 0.0);

    let mut columns = vec![
        column("frame", "ms", |case| Some(number(case.frame_ms.median))),
        column("", "", |case| Some(figures::spread(case.frame_ms))),
        column("frames", "/s", |case| Some(number(1000.0 / case.frame_ms.median))),
        // Vertices are the one measure that faces, lines and points share.
        if timed.iter().all(has_triangles) {
            column("triangles", "/s", |case| rate(case.result.triangles_per_s()))
        } else {
            column("vertices", "/s", |case| rate(case.result.vertices_per_s()))
        },
        column("submit", "ms", |case| Some(number(case.timings.submit_ms.median))),
        count_column("GL", "calls", |frame| Some(frame.gl_calls)),
        column("bytes", "sent", |case| Some(units::bytes(case.result.per_frame?.bytes_sent))),
    ];
    if let Some(fps) = fps {
        let rate = if fps.fract() == 0.0 && fps < 1e5 { fps.to_string() } else { number(fps) };
        columns.push(column("cubes at", &format!("{rate} fps"), |case| {
            case.timings.cubes_at_fps.map(|answer| figures::count(answer.cubes.into()))
        }));
    }
    if timed.iter().any(|case| case.timings.speedup.is_some()) {
        columns.push(column("speed", "-up", |case| {
            let distinct = case.timings.speedup?.is_distinct() || is_base(case);
            Some(figures::marked_times(case.timings.speedup?.median, distinct))
        }));
    }
    fill(results, names, &columns, |case| {
        let peers = timed.iter().filter(|peer| peer.result.case.same_workload(&case.result.case));
        let speedups = peers.filter_map(|peer| Some(peer.timings.speedup?.median));
        Some(case.timings.speedup?.median / speedups.fold(f64::MIN_POSITIVE, f64::max))
    })
}

/// The figures that explain the comparison, for the timed cases only.
pub fn details(results: &[CaseResult], names: &Names) -> Grid {
    let mut columns = vec![
        column("", "limited by", |case| Some(case.timings.limit.to_string())),
        column("GPU", "ms", |case| Some(number(case.timings.gpu_ms?.median))),
        column("set-up", "ms", |case| {
            // It rests on five tries at most, so microseconds mean nothing.
            case.timings.setup_ms.map(|ms| if ms < 0.01 { "<0.01".into() } else { number(ms) })
        }),
        count_column("draw", "calls", |frame| Some(frame.draw_calls)),
    ];
    if shows_vertex_reuse(results) {
        columns.extend([
            count_column("vertices", "drawn", |frame| Some(frame.vertices)),
            count_column("shader", "runs", |frame| frame.vertex_shader_runs),
            column("runs per", "vertex", |case| {
                let frame = case.result.per_frame.filter(|frame| frame.vertices > 0)?;
                Some(format!("{:.2}", frame.vertex_shader_runs? as f64 / frame.vertices as f64))
            }),
        ]);
    }
    let mut grid = fill(results, names, &columns, |_| None);
    for section in &mut grid.sections {
        section.rows.retain(|row| row.note.is_none());
    }
    grid.sections.retain(|section| !section.rows.is_empty());
    grid
}

/// Whether the run asks about vertex reuse and the driver can answer.
fn shows_vertex_reuse(results: &[CaseResult]) -> bool {
    let chosen = |flag: Flag| values(results, flag).iter().any(|v| *v != flag.default_setting());
    [Flag::Index, Flag::Mesh, Flag::Subdivide, Flag::Primitive].into_iter().any(chosen)
        && results.iter().any(|r| r.per_frame.is_some_and(|f| f.vertex_shader_runs.is_some()))
}

fn fill(
    results: &[CaseResult],
    names: &Names,
    columns: &[Column],
    bar: impl Fn(Timed) -> Option<f64>,
) -> Grid {
    let row = |index: usize| {
        let result = &results[index];
        let timed = Timed::new(index, result);
        let cell = |column: &Column| Some((column.cell)(timed?).unwrap_or_else(|| "n/a".into()));
        Row {
            note: timed.is_none().then(|| status(result)),
            bar: timed.and_then(&bar),
            ..Row::new(names.row(index), result, columns.iter().filter_map(cell).collect())
        }
    };
    Grid::new(columns.iter().map(|column| column.heading.clone()).collect(), names, row)
}

/// What stands in place of the timings of a case that has none.
pub fn status(result: &CaseResult) -> String {
    match result.status() {
        Status::Ok => "no timings".into(),
        other => other.to_string(),
    }
}

/// How to read the comparison.
pub fn legend(results: &[CaseResult], names: &Names) -> String {
    format!(
        "{}; ± is the 95% interval. Submit is the time spent making the calls. Calls and bytes \
         are for one frame.",
        speedup_legend(results, names)
    )
}

/// How to read the same figures as bars.
pub fn bar_legend(results: &[CaseResult], names: &Names) -> String {
    format!(
        "{}. Whiskers are 95% intervals. Submit is the time spent making the calls.",
        speedup_legend(results, names)
    )
}

fn speedup_legend(results: &[CaseResult], names: &Names) -> String {
    let base = match Timed::all(results).first() {
        Some(base) if !names.workload_varies() => names.in_workload(base.index),
        _ => "the first timed row with the same mesh and count".into(),
    };
    format!("Speed-up is against {base}; {NOISE_MARK} marks one within noise")
}
