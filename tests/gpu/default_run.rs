//! The whole default comparison, on a driver whose calls and set-up cost what a real one's do.

use cuberace::dataset::case::Case;
use cuberace::results::CaseResult;

use super::*;

const TRIANGLES: f64 = 120_000.0;
/// The stand-in is slow to take a call for each vertex, so only one test has those modes.
const STORED: &str = "mode=display-list,display-list-emulated,vbo,vao,instanced,indirect";

fn driver(triangles_per_s: f64) -> Costs {
    Costs {
        cpu_per_draw: 2e-4,
        cpu_per_vertex_call: 1.5e-5,
        cpu_per_byte: 2e-7,
        gpu_per_triangle: 1e3 / triangles_per_s,
        ..Costs::default()
    }
}

/// The rate that the slower of the driver and the GPU allows.
fn true_rate(result: &CaseResult, costs: Costs) -> f64 {
    let counts = result.per_frame.unwrap();
    let vertices_ms = match result.case.mode.0.as_str() {
        "immediate" => costs.cpu_per_vertex_call * counts.vertices as f64,
        "immediate-emulated" => costs.cpu_per_byte * 24.0 * counts.vertices as f64,
        _ => 0.0,
    };
    let cpu_ms = vertices_ms + costs.cpu_per_draw * counts.draw_calls as f64;
    1e3 * TRIANGLES / cpu_ms.max(costs.gpu_clear + TRIANGLES * costs.gpu_per_triangle)
}

fn assert_true_rates(costs: Costs, modes: &str) {
    let results = measure(costs, modes, &settings());
    assert!(results.results.len() >= 10 && now_ms() <= 10_100.0, "{}", now_ms());
    assert!(
        results.warnings.iter().all(|text| text.contains("debug build")),
        "{:?}",
        results.warnings
    );
    let base_ms = timings(&results, 0).frame_ms.value;
    for result in &results.results {
        assert_eq!(result.case.cubes, Case::default().cubes);
        let error = result.triangles_per_s().unwrap() / true_rate(result, costs) - 1.0;
        assert!(error.abs() <= 0.025, "{error} for {:?}", result.case);
        let timings = result.timings().unwrap();
        let by_hand = base_ms / timings.frame_ms.value;
        assert_eq!(timings.speedup.unwrap().value, by_hand);
    }
}

#[test]
fn every_rate_is_true_beside_a_slow_gpu() {
    assert_true_rates(driver(0.5e9), &format!("{STORED},immediate,immediate-emulated"));
}

#[test]
fn every_rate_is_true_beside_a_fast_gpu_that_defers_flushes() {
    assert_true_rates(Costs { defers_flushes: true, has_timer: false, ..driver(20e9) }, STORED);
}

#[test]
fn every_rate_is_true_beside_a_gpu_whose_clock_must_rise() {
    assert_true_rates(Costs { ramp: 300.0, threaded: true, ..driver(5e9) }, STORED);
}

#[test]
fn every_rate_is_true_on_a_browsers_clock() {
    assert_true_rates(
        Costs { tick: 0.1, round_trip: 2.3, has_timer: false, ..driver(2e9) },
        STORED,
    );
}

#[test]
fn two_copies_of_a_case_are_told_apart_in_at_most_one_run_of_twenty() {
    // Each 7 ms has a speed of its own, on top of a slow drift.
    let slowdown = |ms: f64| {
        let noise = fastrand::Rng::with_seed((ms / 7.0) as u64).f64();
        (1.2 + 0.2 * (ms / 900.0).sin()) * (1.0 + noise.powi(3))
    };
    let told_apart = (0..60).filter(|&run| {
        let (mut run_of_copies, mut bench) = start(
            Costs { slowdown, ..costing(10.0, 0.0) },
            "mode=instanced,instanced cubes=100",
            &seconds(2.0),
        );
        let later = 10e3 * f64::from(run);
        stand_in::machine(|machine| machine.now += later);
        run_of_copies.discard_round(std::time::Duration::from_secs_f64(later / 1e3));
        while run_of_copies.step(&mut bench).is_none() {}
        timings(&run_of_copies.results(), 1).speedup.unwrap().is_distinct()
    });
    assert!(told_apart.count() <= 3);
}
