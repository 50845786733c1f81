//! Each figure against its true value.

use cuberace::case::{Case, Value};
use cuberace::draw::Mode;
use cuberace::harness::{PreparedCase, Target};
use cuberace::measure::{FrameTimer, RateGoal, RateSearch};
use cuberace::plan::Job;
use cuberace::results::{CubesAtFps, Estimate, Limit, Status};
use cuberace::scene::Lattice;

use super::*;

const ONE_CASE: &str = "mode=instanced cubes=100";

/// Machines with every pair of costs, each with the steady time of a frame of 100 cubes.
fn machines() -> impl Iterator<Item = (Costs, f64, String)> {
    let costs = [0.5, 2.0, 10.0, 30.0];
    let pairs = costs.into_iter().flat_map(move |cpu| costs.map(|gpu| (cpu, gpu)));
    pairs.flat_map(|(cpu, gpu): (f64, f64)| {
        let plain = costing(cpu, gpu);
        let variants = [
            ("plain", plain),
            ("threaded", Costs { threaded: true, has_timer: false, ..plain }),
            ("ramping", Costs { ramp: 400.0, ..plain }),
            ("in a browser", Costs { tick: 1.0, round_trip: 2.3, has_timer: false, ..plain }),
        ];
        // A GPU that is idle for most of a frame never reaches its full speed.
        let fair = move |(name, _): &(&str, Costs)| *name != "ramping" || gpu >= cpu;
        let named = move |(name, costs)| (costs, cpu.max(gpu), format!("{cpu} and {gpu}, {name}"));
        variants.into_iter().filter(fair).map(named)
    })
}

fn job() -> Job {
    Job::fitted(Mode::parse("instanced").unwrap(), &request(ONE_CASE).first_flags())
}

#[test]
fn bench_gives_the_larger_cost() {
    for (costs, truth, name) in machines() {
        let results = measure(costs, ONE_CASE, &seconds(2.0));
        assert_near(timings(&results, 0).frame_ms.median, truth, name);
    }
}

#[test]
fn the_windows_timer_gives_the_larger_cost() {
    for (costs, truth, name) in machines() {
        let (mut bench, mut timer) = (stand_in::open(costs), FrameTimer::default());
        let target = Target::new(&bench.renderer, SIZE).unwrap();
        let mut prepared = bench.prepare(&job()).unwrap();
        let mut times = Vec::new();
        while now_ms() < 2000.0 || times.len() < 40 {
            let params = prepared.frame_params(&target, 0);
            times.extend(timer.step(&bench, &mut prepared, params).unwrap());
        }
        let recent = Estimate::of(times.iter().rev().take(20).map(|times| times.frame_ms));
        assert_near(recent.unwrap().median, truth, name);
    }
}

#[test]
fn fps_and_the_race_find_the_true_count() {
    for (costs, truth, name) in machines() {
        let fitting = 100.0 * 20.0 / truth;
        let results = measure(costs, ONE_CASE, &Settings { fps: Some(50.0), ..seconds(0.5) });
        let found = timings(&results, 0).cubes_at_fps.unwrap();
        assert_near(found.cubes.into(), fitting, &name);
        assert!(!found.at_least);

        let mut bench = stand_in::open(costs);
        let target = Target::new(&bench.renderer, SIZE).unwrap();
        let goal = RateGoal {
            budget_ms: 20.0,
            first: 50,
            growth: 2.0,
            max_memory: 1 << 30,
            max_setup_ms: 800.0,
        };
        let mut search = RateSearch::new(&bench, &job(), goal).unwrap();
        for _ in 0..300 {
            let params = |prepared: &mut PreparedCase| prepared.frame_params(&target, 0);
            search.step(&mut bench, Lattice::tower(10_000, 1.0), params).unwrap();
        }
        assert_near(search.answer().expect(&name).cubes.into(), fitting, name);
    }
}

#[test]
fn a_search_that_ends_at_the_memory_limit_says_at_least() {
    let settings = Settings { fps: Some(10.0), max_memory: 1 << 20, ..seconds(0.5) };
    let results = measure(Costs::default(), ONE_CASE, &settings);
    let CubesAtFps { cubes, at_least } = timings(&results, 0).cubes_at_fps.unwrap();
    assert!(at_least && cubes > 1000, "{cubes}");
}

#[test]
fn a_gpu_that_slows_down_beside_other_cases_is_brought_back_up() {
    let costs = Costs { cpu_per_draw: 0.3, ramp: 400.0, ..costing(0.0, 2.0) };
    let results = measure(costs, "mode=vbo,vao,instanced cubes=100", &settings());
    for (number, truth) in [30.0, 30.0, 2.0, 2.0, 2.0].into_iter().enumerate() {
        assert_near(timings(&results, number).frame_ms.median, truth, number);
    }
}

#[test]
fn an_upload_that_waits_for_the_gpu_shows_it() {
    let costs = Costs { cpu_per_upload: 10.0, ..costing(0.0, 10.0) };
    let flags = "mode=vbo cubes=100 batch=merged motion=vertices upload=sub-data,orphan,persistent";
    let results = measure(costs, flags, &seconds(4.0));
    for (number, truth) in [20.0, 10.0, 10.0].into_iter().enumerate() {
        assert_near(timings(&results, number).frame_ms.median, truth, number);
    }
}

#[test]
fn a_default_run_goes_on_until_the_rate_is_true() {
    for ramp in [0.0, 300.0] {
        let flags = "mode=vbo,instanced,indirect";
        let results = measure(Costs { ramp, ..Costs::default() }, flags, &settings());
        let (shared, heavier) = results.results.split_at(4);
        assert!(
            shared.iter().all(|case| case.case.cubes == Case::default().cubes && !case.follow_up)
        );
        assert!(shared[1..].iter().all(|case| case.triangles_per_s().unwrap() < 2.5e9));
        assert_eq!(heavier.len(), 3, "one for each merged case, and none for the others");
        for case in heavier {
            assert!(case.follow_up);
            assert_near(case.triangles_per_s().unwrap(), 5e9, &case.case);
        }
        assert!(now_ms() < 10_500.0 && !warns(&results, "too light"), "{:?}", results.warnings);
    }
}

#[test]
fn a_count_that_is_given_is_kept_and_called_too_light() {
    let results = measure(Costs::default(), "mode=instanced,indirect cubes=10k", &seconds(1.0));
    assert!(results.results.len() == 2 && warns(&results, "an empty frame takes 0.0300 ms"));
    // Here the empty frame is a small part of the time, and so is not given as the cause.
    let results = measure(costing(0.0, 2.0), "mode=instanced,indirect cubes=100", &seconds(1.0));
    assert!(warns(&results, "too light") && !warns(&results, "empty"), "{:?}", results.warnings);
}

#[test]
fn a_limit_is_named_only_on_evidence() {
    let limit = |costs| timings(&measure(costs, ONE_CASE, &seconds(1.0)), 0).limit;
    assert_eq!(limit(costing(1.0, 10.0)), Limit::Gpu);
    assert_eq!(limit(costing(10.0, 1.0)), Limit::Driver);
    assert_eq!(limit(Costs { threaded: true, ..costing(10.0, 0.0) }), Limit::Driver);
    assert_eq!(limit(Costs { has_timer: false, ..costing(1.0, 10.0) }), Limit::Unknown);
    assert_eq!(limit(costing(10.0, 10.0)), Limit::Unknown);
    assert_eq!(limit(Costs::default()), Limit::Unknown);
}

#[test]
fn a_path_that_is_slow_by_itself_is_limited_by_the_program() {
    use cuberace::draw::prelude::*;
    struct Slow;
    impl RenderPath for Slow {
        const ABOUT: About =
            About { since: "any", summary: "", data: Data::Calls, needs: &[], instead: &[] };

        fn set_up(_: &Gl<impl Probe>, _: &Scene) -> Self {
            Self
        }

        fn draw(&mut self, _: &Gl<impl Probe>, _: &Pass) {
            stand_in::machine(|machine| machine.now += 5.0);
        }
    }
    let bench = stand_in::open(Costs::default());
    let jobs = vec![Job::new(Mode::of::<Slow>("slow", ""), &job().case)];
    let run = cuberace::measure::Run::new(
        &bench,
        jobs,
        &Settings { verify: false, ..seconds(1.0) },
        host(),
    )
    .unwrap();
    let results = finish((run, bench));
    assert_eq!(timings(&results, 0).limit, Limit::Program);
    assert_near(timings(&results, 0).program_ms.unwrap(), 5.0, "program");
}

#[test]
fn submit_time_includes_the_drivers_thread_and_not_the_gpu() {
    for has_timer in [true, false] {
        let costs = Costs { threaded: true, has_timer, ..costing(4.0, 10.0) };
        let results = measure(costs, ONE_CASE, &seconds(1.0));
        assert_near(timings(&results, 0).submit_ms.median, 4.0, has_timer);
        let gpu_ms = timings(&results, 0).gpu_ms.map(|time| time.median.round());
        assert_eq!(gpu_ms, has_timer.then_some(10.0));
    }
}

#[test]
fn a_submit_time_under_a_tick_of_the_clock_is_still_true() {
    let in_a_browser = |gpu_ms| {
        let costs = Costs { tick: 1.0, round_trip: 2.3, cpu_per_draw: 0.1, ..costing(0.0, gpu_ms) };
        let costs = Costs { has_timer: false, frames_in_flight: 5000, ..costs };
        measure(costs, ONE_CASE, &seconds(3.0))
    };
    let results = in_a_browser(0.3);
    assert_near(timings(&results, 0).submit_ms.median, 0.105, "a draw and a flush");
    assert!(!warns(&results, "clock") && warns(&in_a_browser(60.0), "may really be shorter"));
}

#[test]
fn set_up_includes_what_the_driver_puts_off() {
    let results = measure(Costs { deferred: 20.0, ..costing(1.0, 5.0) }, ONE_CASE, &seconds(1.0));
    assert_near(timings(&results, 0).setup_ms.unwrap(), 20.0, "set-up");
}

#[test]
fn a_counter_that_leaves_instances_out_is_not_believed() {
    let costs = Costs { counts_instances: false, ..Costs::default() };
    let results = measure(costs, "cubes=20", &Settings { frames: Some(1), ..settings() });
    assert!(results.results.iter().all(|case| case.status() == Status::Ok), "{results:?}");
}

#[test]
fn a_tiny_picture_is_called_too_small_to_check() {
    let tiny = Settings { size: Size { width: 2, height: 2 }, frames: Some(1), ..settings() };
    let results = measure(Costs::default(), ONE_CASE, &tiny);
    assert!(
        warns(&results, "2x2 is too small to check") && results.results[0].status() == Status::Ok
    );
}

#[test]
fn raster_off_keeps_the_vertex_work_where_a_driver_could_drop_it() {
    let off = Settings { raster: cuberace::case::Raster::Off, ..seconds(1.0) };
    assert_near(
        timings(&measure(costing(0.0, 5.0), ONE_CASE, &off), 0).frame_ms.median,
        5.0,
        "off",
    );
}

#[test]
fn buffers_that_the_driver_freed_between_turns_are_not_timed() {
    let costs = Costs { reallocation: 10.0, ..costing(15.0, 0.0) };
    let results =
        measure(costs, "mode=client-arrays batch=merged cubes=100,1000,1001", &settings());
    assert_near(timings(&results, 0).frame_ms.median, 15.0, "the steady state");
}
