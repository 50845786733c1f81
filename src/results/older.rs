//! Brings a file of an older format into today's shape. No other module knows those formats.

use serde_json::{Map, Value, json};

use super::{CaseResult, FORMAT, Limit, Results, add_speedups, keep_fitting_gpu_times};

/// The figures of a case that are worked out differently today, or not at all.
const REPLACED: [&str; 7] =
    ["repeated", "limit", "gpu_ms", "speedup", "distinct", "triangles_per_s", "vertices_per_s"];

/// Moves a file's fields to today's places. What is not as expected is left for the parser to name.
pub fn move_fields(file: &mut Map<String, Value>, format: u64) {
    // The first two name no method, and each had its own.
    file.entry("method").or_insert(json!(format));
    file.insert("format".into(), json!(FORMAT));
    let Some(Value::Array(cases)) = file.get_mut("results") else { return };
    let mut follow_ups = Vec::new();
    cases.retain_mut(|case| {
        let Value::Object(fields) = case else { return true };
        let saved = |&name: &&str| Some((name.into(), fields.get(name)?.clone()));
        let as_saved: Map<_, _> = REPLACED.iter().filter_map(saved).collect();
        let limit = match fields.get("limit").and_then(Value::as_str) {
            Some("calls" | "data" | "program" | "driver") => Limit::Cpu,
            Some("pixels") => Limit::Pixels,
            Some("vertices") => Limit::Vertices,
            _ => Limit::Unknown,
        };
        fields.extend([("limit".into(), json!(limit)), ("as_saved".into(), as_saved.into())]);
        let is_follow_up = fields.get("follow_up") == Some(&Value::Bool(true));
        follow_ups.extend(is_follow_up.then(|| case.take()));
        !is_follow_up
    });
    file.insert("follow_ups".into(), follow_ups.into());
}

/// Makes the figures that follow from a run's times agree with those times.
pub fn correct_figures(run: &mut Results) {
    add_speedups(&mut run.results);
    for cases in [&mut run.results, &mut run.follow_ups] {
        keep_fitting_gpu_times(cases);
        for timings in cases.iter_mut().filter_map(CaseResult::timings_mut) {
            if !timings.limit.fits(timings) {
                timings.limit = Limit::Unknown;
            }
        }
    }
}
