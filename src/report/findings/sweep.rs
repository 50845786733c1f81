//! Cases followed across cube counts, and the places where their order changes.

use crate::case::{Case, Cubes, Flag};
use crate::report::figures::{SpeedDifference, TimedCase};
use crate::report::names::{Names, assignment};
use crate::report::text::{group_by, listed_briefly};
use crate::units;

/// The cases of one mesh that were timed at several counts.
pub struct Sweep<'a> {
    /// Names the mesh if the run has several, and is empty otherwise.
    pub mesh: String,
    pub series: Vec<SweepSeries<'a>>,
    pub crossovers: Vec<Crossover>,
}

/// One case at rising counts.
pub struct SweepSeries<'a> {
    pub name: String,
    pub points: Vec<TimedCase<'a>>,
}

/// A series passing one or more others: clearly slower at one count, clearly faster at a higher.
pub struct Crossover {
    pub sentence: String,
    /// The count and the frame time at which it meets the first of them on a log-log chart.
    pub at: (f64, f64),
    /// How many it passes.
    pub passed: usize,
}

pub fn cubes(case: &TimedCase) -> u32 {
    case.result.case.cubes.0
}

/// A sweep for each mesh that has a case timed at two counts or more.
pub fn find<'a>(timed: &[TimedCase<'a>], names: &Names) -> Vec<Sweep<'a>> {
    let mesh_of = |case: &TimedCase| {
        let flags = [Flag::Mesh, Flag::Subdivide].into_iter().filter(|&flag| names.varies(flag));
        flags.map(|flag| assignment(&case.result.case.get(flag))).collect::<Vec<_>>().join(" ")
    };
    let any_count = |case: &TimedCase| Case { cubes: Cubes::default(), ..case.result.case.clone() };
    let sweep = |(mesh, cases): (String, Vec<TimedCase<'a>>)| {
        let series = group_by(cases, any_count).into_iter().map(|(_, mut points)| {
            points.sort_by_key(cubes);
            points.dedup_by_key(|point| cubes(point));
            SweepSeries { name: names.in_workload(points[0].index), points }
        });
        let series: Vec<SweepSeries> = series.collect();
        let swept = series.iter().any(|series| series.points.len() > 1);
        swept.then(|| Sweep { crossovers: crossovers(&series, &mesh), mesh, series })
    };
    group_by(timed.iter().copied(), mesh_of).into_iter().filter_map(sweep).collect()
}

fn crossovers(all: &[SweepSeries], mesh: &str) -> Vec<Crossover> {
    let mesh = if mesh.is_empty() { String::new() } else { format!(" with {mesh}") };
    let crossover = |series: &SweepSeries| {
        let passed = all.iter().flat_map(|other| {
            overtakings(series, other).into_iter().map(move |pass| (pass, &other.name))
        });
        let mut passed: Vec<(Overtaking, &String)> = passed.collect();
        passed.sort_by_key(|(pass, _)| pass.between);
        let at = passed.first()?.0.at;
        let stretches = group_by(&passed, |(pass, _)| pass.between).into_iter();
        let clauses = stretches.map(|((from, to), passed)| {
            let others: Vec<String> = passed.iter().map(|(_, name)| name.to_string()).collect();
            let [from, to] = [from, to].map(|count| units::grouped(count.into()));
            format!("{} between {from} and {to} cubes", listed_briefly(&others, 2))
        });
        let clauses = clauses.collect::<Vec<_>>().join(", and than ");
        let sentence = format!("{}{mesh} becomes faster than {clauses}.", series.name);
        Some(Crossover { sentence, at, passed: passed.len() })
    };
    let mut found: Vec<Crossover> = all.iter().filter_map(crossover).collect();
    found.sort_by(|a, b| a.at.0.total_cmp(&b.at.0));
    found
}

struct Overtaking {
    between: (u32, u32),
    at: (f64, f64),
}

fn overtakings(series: &SweepSeries, other: &SweepSeries) -> Vec<Overtaking> {
    let shared = series.points.iter().filter_map(|&point| {
        let other_point = *other.points.iter().find(|other| cubes(other) == cubes(&point))?;
        Some((point, other_point))
    });
    let shared: Vec<(TimedCase, TimedCase)> = shared.collect();
    let mut found = Vec::new();
    let mut last_behind = None;
    for (at, &(point, other_point)) in shared.iter().enumerate() {
        match SpeedDifference::of(point.speedup_over(other_point)) {
            SpeedDifference::Slower => last_behind = Some(at),
            SpeedDifference::Faster => found.extend(last_behind.take().map(|from| Overtaking {
                between: (cubes(&shared[from].0), cubes(&point)),
                at: meeting(&shared[from..=at]),
            })),
            SpeedDifference::Unclear => {}
        }
    }
    found
}

/// Where the first of two lines drops below the second, on logarithmic axes.
fn meeting(stretch: &[(TimedCase, TimedCase)]) -> (f64, f64) {
    let gap = |(a, b): (TimedCase, TimedCase)| (a.frame_ms.median / b.frame_ms.median).ln();
    let after = (1..stretch.len()).find(|&at| gap(stretch[at]) <= 0.0).unwrap_or(1);
    let (left, right) = (stretch[after - 1], stretch[after]);
    let part = gap(left) / (gap(left) - gap(right));
    let part = if part.is_finite() { part.clamp(0.0, 1.0) } else { 0.5 };
    let between = |from: f64, to: f64| from * (to / from).powf(part);
    (
        between(cubes(&left.0).into(), cubes(&right.0).into()),
        between(left.0.frame_ms.median, right.0.frame_ms.median),
    )
}
