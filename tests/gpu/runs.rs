//! The course of a run: its rounds, its length, and the ways in which it can end.

use std::collections::HashSet;
use std::time::Duration;

use cuberace::measure::Ending;
use cuberace::results::Status;

use super::*;

const TWO_CASES: &str = "mode=instanced,indirect cubes=100";

#[test]
fn drift_cancels_out_of_ratios() {
    let drifts: [fn(f64) -> f64; 3] = [
        |ms| 1.0 + 1e-4 * ms,
        |ms| 1.5 + 0.5 * (ms / 1e3).sin(),
        |ms| if ms < 5000.0 { 1.0 } else { 2.0 },
    ];
    for slowdown in drifts {
        let costs = Costs { slowdown, cpu_per_draw: 0.05, ..costing(5.0, 0.0) };
        let results = measure(costs, "mode=vbo,vbo cubes=100", &settings());
        let [same, merged] = [1, 2].map(|number| timings(&results, number).speedup.unwrap());
        assert!((same.value - 1.0).abs() < 0.02 && !same.is_distinct(), "{same:?}");
        assert!((merged.value - 1.98).abs() < 0.05 && merged.is_distinct(), "{merged:?}");
    }
}

#[test]
fn drift_cancels_between_cases_that_do_not_fit_in_memory_together() {
    let costs = Costs { slowdown: |ms| 1.0 + 2e-4 * ms, ..costing(5.0, 0.0) };
    let modes = ["instanced"; 12].join(",");
    let settings = Settings { max_memory: 200_000, ..settings() };
    let results = measure(costs, &format!("mode={modes} cubes=100"), &settings);
    assert!(timings(&results, 11).rounds[0].round > 0, "there should be several groups");
    (1..12).for_each(|copy| assert_near(timings(&results, copy).speedup.unwrap().value, 1.0, copy));
}

#[test]
fn a_busy_machine_is_called_that() {
    let restless = |ms: f64| if (ms / 97.0).sin() > 0.0 { 2.0 } else { 1.0 };
    let busy = |slowdown| {
        let costs = Costs { slowdown, ..costing(5.0, 0.0) };
        warns(&measure(costs, TWO_CASES, &seconds(3.0)), "too busy")
    };
    assert_eq!([busy(restless), busy(|_| 1.0)], [true, false]);

    let (mut run, bench) = start(costing(5.0, 0.0), TWO_CASES, &seconds(1.0));
    run.note_other_load(Some(0.5));
    assert!(warns(&finish((run, bench)), "other programs used 50%"));
}

#[test]
fn rounds_are_shuffled_and_fill_the_budget() {
    // The machine gets steadily slower, so the times of a round show its order.
    let costs = Costs { slowdown: |ms| 1.0 + 1e-4 * ms, ..costing(5.0, 0.0) };
    let results = measure(costs, "mode=instanced,instanced,instanced cubes=100", &seconds(4.0));
    assert!((3800.0..4050.0).contains(&now_ms()), "{}", now_ms());
    let order = |round: usize| {
        let mut cases = [0, 1, 2];
        let frame_ms = |case: &usize| timings(&results, *case).rounds[round].frame_ms;
        cases.sort_by(|a, b| frame_ms(a).total_cmp(&frame_ms(b)));
        cases
    };
    let orders: HashSet<_> = (0..timings(&results, 0).rounds.len()).map(order).collect();
    assert_eq!(orders.len(), 6);
}

#[test]
fn a_frame_count_is_met_exactly() {
    for total in [1, 7, 25, 26, 1003] {
        let results = measure(costing(1.0, 30.0), TWO_CASES, &frames(total));
        for number in 0..2 {
            let rounds = &timings(&results, number).rounds;
            assert_eq!(rounds.iter().map(|round| round.frames).sum::<u32>(), total);
        }
    }
}

#[test]
fn slow_cases_still_get_three_rounds() {
    let results = measure(costing(0.0, 900.0), TWO_CASES, &seconds(1.0));
    assert_eq!(timings(&results, 0).rounds.len(), 3);
}

#[test]
fn ctrl_c_takes_effect_within_a_few_frames_and_keeps_whole_rounds() {
    let (run, mut bench) = start(costing(20.0, 1.0), TWO_CASES, &frames(100_000));
    bench.interrupted = || now_ms() > 11_000.0;
    let results = finish((run, bench));
    assert!(now_ms() < 11_100.0 && results.partial && warns(&results, "was stopped"));
    assert_eq!([0, 1].map(|number| timings(&results, number).rounds.len()), [2, 2]);
}

#[test]
fn a_round_that_is_discarded_leaves_no_trace() {
    let (mut run, mut bench) = start(costing(5.0, 0.0), TWO_CASES, &seconds(2.0));
    while run.results().results[0].timings().is_none() {
        run.step(&mut bench);
    }
    stand_in::machine(|machine| machine.costs.slowdown = |_| 50.0);
    let hidden = now_ms();
    (0..2).for_each(|_| _ = run.step(&mut bench));
    stand_in::machine(|machine| machine.costs.slowdown = |_| 1.0);
    run.discard_round(Duration::from_secs_f64((now_ms() - hidden) / 1e3));
    let results = finish((run, bench));
    for rounds in [0, 1].map(|number| &timings(&results, number).rounds) {
        assert!(rounds.len() > 10 && rounds.iter().all(|round| round.frame_ms < 6.0));
    }
}

#[test]
fn a_reset_keeps_the_finished_rounds() {
    let (mut run, mut bench) =
        start(Costs { reset_at: 3000.0, ..costing(1.0, 5.0) }, TWO_CASES, &settings());
    while run.step(&mut bench).is_none() {}
    let results = run.results();
    assert!(run.ending() == Some(Ending::ContextLost) && now_ms() < 3100.0);
    assert!(results.partial && warns(&results, "the GPU was reset"));
    (0..2).for_each(|number| assert_near(timings(&results, number).frame_ms.value, 5.0, number));
}

#[test]
fn one_pause_decides_nothing() {
    for at in (0..12).map(|step| 1.8f64.powi(step)) {
        let costs = Costs { pause: Some((at, 4000.0)), ..costing(0.0, 0.02) };
        let results = measure(costs, "mode=instanced,indirect cubes=50k", &settings());
        (0..2).for_each(|number| assert_near(timings(&results, number).frame_ms.value, 10.0, at));
    }
}

#[test]
fn no_submission_takes_much_over_a_second() {
    // A million triangles a second: the largest cube count and the finest mesh are both too much.
    let slow = Costs { gpu_per_triangle: 1e-3, ..Costs::default() };
    for (flags, status) in [
        ("mode=instanced cubes=70k", Status::Ok),
        ("mode=instanced cubes=200k", Status::Skipped),
        ("mode=instanced cubes=1 subdivide=500", Status::Skipped),
    ] {
        let results = measure(slow, flags, &frames(1));
        assert_eq!(results.results[0].status(), status, "{flags}");
        assert!(stand_in::machine(|machine| machine.longest_submission) < 1000.0, "{flags}");
    }
}

#[test]
fn the_reference_drawing_goes_in_pieces_and_can_be_stopped() {
    // The case is one quick draw, and its reference is twenty seconds of them.
    let (run, mut bench) = start(
        Costs { cpu_per_draw: 0.1, ..Costs::default() },
        "mode=instanced cubes=200k",
        &frames(1),
    );
    bench.interrupted = || now_ms() > 3000.0;
    assert!(finish((run, bench)).partial && now_ms() < 4000.0, "{}", now_ms());
}

#[test]
fn a_long_run_says_its_length_at_the_start_and_its_progress_is_true() {
    let slow = Costs { gpu_per_triangle: 1e-3, ..Costs::default() };
    for (flags, settings) in [
        ("mode=vbo,instanced,indirect cubes=60k batch=merged", settings()),
        ("mode=instanced,indirect cubes=1000", frames(2000)),
        // Here the lead-in frames and the warm-ups are a large part.
        ("mode=instanced cubes=3000 motion=objects", frames(1000)),
    ] {
        let (mut run, mut bench) = start(slow, flags, &settings);
        let (mut announced, mut seen) = (None, Vec::new());
        while run.step(&mut bench).is_none() {
            let progress = run.progress(&bench);
            announced = announced.or(progress.overrun.map(|total| (now_ms(), total)));
            seen.push((now_ms(), progress.done));
        }
        let ((when_ms, total), end_ms) = (announced.expect(flags), now_ms());
        assert!(when_ms < 0.1 * end_ms, "{when_ms} of {end_ms}");
        assert!((total.as_secs_f64() * 1e3 / end_ms - 1.0).abs() < 0.25, "{total:?} for {end_ms}");
        assert!(seen.iter().all(|(ms, done)| (ms / end_ms - done).abs() < 0.15), "{flags}");
    }
}

#[test]
fn a_time_limit_costs_the_heaviest_cases() {
    let slow = Costs { gpu_per_triangle: 1e-3, ..Costs::default() };
    let (run, bench) = start(slow, "mode=instanced,indirect cubes=100,1000,70k", &seconds(5.0));
    let results = finish((run.within(Duration::from_secs(10)), bench));
    let timed: Vec<bool> = results.results.iter().map(|case| case.status() == Status::Ok).collect();
    assert!(timed == [true, true, true, true, false, false] && now_ms() < 10e3, "{timed:?}");
}

#[test]
fn a_slow_first_case_is_not_taken_for_a_long_run() {
    let costs = Costs { cpu_per_draw: 0.4, ..Costs::default() };
    let flags = "mode=vbo,instanced,indirect,instanced,indirect,instanced,indirect,instanced,indirect,\
                 instanced,indirect,instanced,indirect,instanced,indirect cubes=100";
    let (mut run, mut bench) = start(costs, flags, &settings());
    while run.step(&mut bench).is_none() {
        assert_eq!(run.progress(&bench).overrun, None);
    }
    assert!(now_ms() < 11e3, "{}", now_ms());
}
