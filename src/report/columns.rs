//! The columns of a run's tables, and the notes that explain them.

use super::figures::{self, NOISE_MARK, RateUnit, TimedCase, number};
use super::names::{Names, values};
use super::scale::BarScale;
use super::table::{CaseTable, Priority, TableColumn, TableRow, TableSection};
use crate::dataset::case::Flag;
use crate::results::{CaseResult, Limit, PerFrame, Status};
use crate::units;

/// Stands for a figure that a case does not have.
pub const ABSENT: &str = "–";

/// A column with the way to fill it.
struct Figure<'a> {
    column: TableColumn,
    cell: Box<dyn Fn(TimedCase) -> Option<String> + 'a>,
}

impl<'a> Figure<'a> {
    fn new(
        [top, bottom]: [&str; 2],
        priority: Priority,
        cell: impl Fn(TimedCase) -> Option<String> + 'a,
    ) -> Self {
        Self { column: TableColumn::new(top, bottom, priority), cell: Box::new(cell) }
    }

    fn count(heading: [&str; 2], priority: Priority, count: fn(PerFrame) -> Option<u64>) -> Self {
        Self::new(heading, priority, move |case| count(case.result.per_frame?).map(figures::count))
    }

    fn or_short(mut self, heading: &'static str) -> Self {
        self.column.short = Some(heading);
        self
    }
}

/// The scale of a run's speed-up bars. It holds their intervals, except for very wide ones.
pub fn speedup_scale(results: &[CaseResult]) -> BarScale {
    let speedups = TimedCase::all(results).into_iter().filter_map(|case| case.timings.speedup);
    BarScale::new(
        speedups.flat_map(|ratio| [ratio.value, 1.01 * ratio.high.min(1.2 * ratio.value)]),
    )
}

/// Every figure of every case. `fps` is the rate that `cubes_at_fps` refers to.
pub fn of_cases(results: &[CaseResult], names: &Names, fps: Option<f64>) -> CaseTable {
    use Priority::*;
    let mut all = times(results);
    all.extend([
        Figure::count(["GL", "calls"], Medium, |frame| Some(frame.gl_calls)),
        Figure::new(["bytes", "sent"], Medium, |case| {
            Some(units::bytes(case.result.per_frame?.bytes_sent))
        }),
        Figure::new(["program", "ms"], Detail, |case| case.timings.program_ms.map(number)),
        Figure::new(["GPU", "ms"], Detail, |case| Some(number(case.timings.gpu_ms?.value))),
        Figure::new(["raster", "off ms"], Detail, |case| {
            case.timings.experiments.raster_off_ms.map(number)
        }),
        Figure::new(["motion", "none ms"], Detail, |case| {
            case.timings.experiments.still_ms.map(number)
        }),
        Figure::new(["set-up", "ms"], Detail, |case| {
            // It rests on five tries at most, so microseconds mean nothing.
            case.timings.setup_ms.map(|ms| if ms < 0.01 { "<0.01".into() } else { number(ms) })
        }),
        Figure::count(["draw", "calls"], Detail, |frame| Some(frame.draw_calls)),
    ]);
    if asks_about_vertex_reuse(results) {
        all.extend([
            Figure::count(["vertices", "drawn"], Detail, |frame| Some(frame.vertices)),
            Figure::count(["shader", "runs"], Detail, |frame| frame.vertex_shader_runs),
            Figure::new(["runs per", "vertex"], High, |case| {
                let frame = case.result.per_frame.filter(|frame| frame.vertices > 0)?;
                Some(format!("{:.2}", frame.vertex_shader_runs? as f64 / frame.vertices as f64))
            }),
        ]);
    }
    if let Some(fps) = fps {
        let rate = if fps.fract() == 0.0 && fps < 1e5 { fps.to_string() } else { number(fps) };
        all.push(Figure::new(["cubes at", &format!("{rate} fps")], Always, |case| {
            let answer = case.timings.cubes_at_fps?;
            let bound = if answer.at_least { "at least " } else { "" };
            Some(format!("{bound}{}", figures::count(answer.cubes.into())))
        }));
    }
    all.push(
        Figure::new(["speed", "-up"], Always, |case| case.speedup_text(results))
            .or_short("speed-up"),
    );

    keep_known(&mut all, &TimedCase::all(results));
    let scale = speedup_scale(results);
    let columns = all.iter().map(|figure| figure.column.clone()).collect();
    CaseTable::of_groups(columns, names.supported_groups(), |index| {
        let speedup = results[index].timings().and_then(|timings| timings.speedup);
        let bar = speedup.map(|speedup| scale.fraction(speedup.value));
        TableRow { bar, ..row(results, index, names.row(index), &all) }
    })
}

/// A run's follow-ups, if it has any.
pub fn of_follow_ups(follow_ups: &[CaseResult]) -> Option<CaseTable> {
    let cubes = |case: TimedCase| Some(units::grouped(case.result.case.cubes.0.into()));
    let mut all = vec![Figure::new(["", "cubes"], Priority::Always, cubes)];
    all.extend(times(follow_ups));
    keep_known(&mut all, &TimedCase::all(follow_ups));
    let names = Names::new(follow_ups);
    let rows = (0..follow_ups.len()).map(|at| row(follow_ups, at, &names.in_workload(at), &all));
    let heading = "measured again with more cubes".into();
    let sections = vec![TableSection { heading, rows: rows.collect() }];
    let columns = all.iter().map(|figure| figure.column.clone()).collect();
    (!follow_ups.is_empty()).then_some(CaseTable { columns, sections })
}

fn times<'a>(results: &[CaseResult]) -> Vec<Figure<'a>> {
    use Priority::*;
    let rate = RateUnit::for_run(results);
    vec![
        Figure::new(["frame", "ms"], Always, |case| Some(number(case.frame_ms.value)))
            .or_short("ms"),
        Figure::new(["", "95%"], Medium, |case| Some(figures::spread(case.frame_ms))),
        Figure::new(["frames", "/s"], Low, |case| Some(number(case.timings.frames_per_s()))),
        Figure::new([&rate.to_string(), "/s"], High, move |case| rate.text(case))
            .or_short(rate.short_heading()),
        Figure::new(["submit", "ms"], Medium, |case| {
            Some(number(case.timings.fitting_submit_ms()?.value))
        }),
        Figure::new(["limited", "by"], High, limit).or_short("limit"),
    ]
}

/// A case's limit, if it has one.
pub fn limit(case: TimedCase) -> Option<String> {
    Some(case.timings.limit).filter(|&limit| limit != Limit::Unknown).map(|it| it.to_string())
}

/// Drops the columns that have a figure for none of `cases`.
fn keep_known(figures: &mut Vec<Figure>, cases: &[TimedCase]) {
    figures.retain(|figure| cases.iter().any(|&case| (figure.cell)(case).is_some()));
}

fn row(results: &[CaseResult], index: usize, name: &str, figures: &[Figure]) -> TableRow {
    let (result, timed) = (&results[index], TimedCase::new(index, &results[index]));
    let cell = |figure: &Figure| Some((figure.cell)(timed?).unwrap_or_else(|| ABSENT.into()));
    TableRow {
        note: timed.is_none().then(|| status(result)),
        ..TableRow::new(name, result, figures.iter().filter_map(cell).collect())
    }
}

fn asks_about_vertex_reuse(results: &[CaseResult]) -> bool {
    let chosen = |flag: Flag| values(results, flag).iter().any(|v| *v != flag.default_setting());
    [Flag::Index, Flag::Mesh, Flag::Subdivide, Flag::Primitive].into_iter().any(chosen)
}

/// What stands in place of the timings of a case that has none.
pub fn status(result: &CaseResult) -> String {
    match result.status() {
        Status::Ok => "no timings".into(),
        other => other.to_string(),
    }
}

/// Says what a speed-up is against.
pub fn base_note(results: &[CaseResult], names: &Names) -> String {
    let base = match TimedCase::all(results).first() {
        Some(base) if !names.workload_varies() => names.in_workload(base.index),
        _ => "the first row with the same scene".into(),
    };
    format!("Speed-up is against {base}.")
}

/// Explains the columns whose headings may be new to a reader.
pub fn columns_note() -> String {
    let columns = "The column \"95%\" says how far the true time may be from the one shown. Submit \
        is the part of a frame that the CPU spends on its calls. Calls and bytes are for one frame.";
    format!("{columns} {}", Limit::RULE)
}

/// Explains the mark on a speed-up that is within noise.
pub fn noise_note() -> String {
    format!("{NOISE_MARK} may be only noise.")
}

/// That note, if a run's table has the mark.
pub fn mark_note(results: &[CaseResult]) -> Option<String> {
    let is_marked =
        |case: &TimedCase| case.speedup_text(results).is_some_and(|s| s.ends_with(NOISE_MARK));
    TimedCase::all(results).iter().any(is_marked).then(noise_note)
}
