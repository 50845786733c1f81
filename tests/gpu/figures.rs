//! Each figure against its true value.

use cuberace::dataset::case::Value;
use cuberace::dataset::scene::Lattice;
use cuberace::draw::Mode;
use cuberace::measure::harness::{PreparedCase, Target};
use cuberace::measure::plan::Job;
use cuberace::measure::{FrameTimes, RateGoal, RateSearch, SampleLength, Sampler, SceneLimits};
use cuberace::results::{CubesAtFps, Limit, Status};

use super::*;

/// Machines with every pair of costs, each with the steady time of a frame of 100 cubes.
fn machines() -> impl Iterator<Item = (Costs, f64, String)> {
    let costs = [0.5, 2.0, 10.0, 30.0];
    let pairs = costs.into_iter().flat_map(move |cpu| costs.map(|gpu| (cpu, gpu)));
    pairs.flat_map(|(cpu, gpu): (f64, f64)| {
        let plain = costing(cpu, gpu);
        let variants = [
            ("plain", plain),
            ("threaded", Costs { threaded: true, has_timer: false, ..plain }),
            ("deferring", Costs { defers_flushes: true, ..plain }),
            ("ramping", Costs { ramp: 400.0, ..plain }),
            ("on a coarse clock", Costs { tick: 1.0, round_trip: 2.3, has_timer: false, ..plain }),
        ];
        // A GPU that is idle for most of a frame never reaches its full speed.
        // Nor does it keep that speed if a sample's two rests are most of the governor's 0.1 s.
        let fair = move |(name, _): &(&str, Costs)| *name != "ramping" || gpu >= cpu && cpu < 30.0;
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
        assert_near(timings(&results, 0).frame_ms.value, truth, name);
    }
}

#[test]
fn the_windows_timer_gives_the_larger_cost() {
    for (costs, truth, name) in machines() {
        let (mut bench, mut timer) = (stand_in::open(costs), Sampler::default());
        let target = Target::new(&bench.renderer, SIZE).unwrap();
        let mut prepared = bench.prepare(&job()).unwrap();
        let mut times = Vec::new();
        while now_ms() < 2000.0 || times.len() < 40 {
            let params = prepared.frame_params(&target, 0);
            times.extend(timer.step(&bench, &mut prepared, params, SampleLength::Brief).unwrap());
        }
        assert_near(
            FrameTimes::typical(times.iter().rev().take(20)).unwrap().frame_ms,
            truth,
            name,
        );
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
        let limits = SceneLimits { memory: 1 << 30, frame_ms: 20.0, setup_ms: 800.0 };
        let goal = RateGoal { first: 50, growth: 2.0, limits };
        let mut search = RateSearch::new(&bench, &job(), goal).unwrap();
        for _ in 0..300 {
            let params = |prepared: &mut PreparedCase| prepared.frame_params(&target, 0);
            search.step(&mut bench, Lattice::tower(10_000, 1.0), params, Some(&target)).unwrap();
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
        assert_near(timings(&results, number).frame_ms.value, truth, number);
    }
}

#[test]
fn an_upload_that_waits_for_the_gpu_shows_it() {
    let costs = Costs { cpu_per_upload: 10.0, ..costing(0.0, 10.0) };
    let flags = "mode=vbo cubes=100 batch=merged motion=vertices upload=sub-data,orphan,persistent";
    let results = measure(costs, flags, &seconds(4.0));
    for (number, truth) in [20.0, 10.0, 10.0].into_iter().enumerate() {
        assert_near(timings(&results, number).frame_ms.value, truth, number);
    }
}

#[test]
fn without_fences_a_sample_is_long_enough_to_hide_its_one_wait() {
    for (cpu, gpu) in [(0.05, 0.3), (1.3, 0.3), (2.0, 2.0), (3.0, 10.0), (30.0, 10.0)] {
        let costs = Costs { has_fences: false, has_timer: false, ..costing(cpu, gpu) };
        let costs = Costs { tick: 0.1, round_trip: 2.3, ..costs };
        let results = measure(costs, ONE_CASE, &seconds(2.0));
        assert_near(timings(&results, 0).frame_ms.value, f64::max(cpu, gpu), (cpu, gpu));
    }
}

#[test]
fn a_run_without_flags_is_not_told_to_raise_one() {
    let start = || start(Costs::default(), "mode=instanced cubes=10", &seconds(0.01));
    assert!(warns(&finish(start()), "Raise --seconds"));
    let (run, bench) = start();
    let results = finish((run.without_flags(), bench));
    assert!(warns(&results, "intervals are rough") && !warns(&results, "--seconds"));

    let (run, bench) =
        super::start(Costs::default(), "mode=vbo batch=merged cubes=16M", &frames(1));
    let results = finish((run.without_flags(), bench));
    assert!(results.results[0].reason().unwrap().ends_with("the limit is 4.00 GiB"));
}

#[test]
fn the_empty_frame_is_timed_where_a_clear_alone_is_dropped() {
    let results =
        measure(Costs { defers_flushes: true, ..Costs::default() }, ONE_CASE, &seconds(2.0));
    assert_near(results.empty_frame_ms.unwrap().value, 0.03, "the empty frame");
}

#[test]
fn each_limit_is_found_with_or_without_a_timer() {
    let plain = Costs { cpu_per_byte: 1e-7, cpu_per_vertex_call: 1e-5, ..Costs::default() };
    let slow_gpu = Costs { gpu_per_triangle: 1e-4, ..plain };
    let slow_fill = |ms| Costs { gpu_fill_per_triangle: ms, ..plain };
    let streamed = "mode=vbo batch=10 motion=streamed";
    for (costs, flags, limit) in [
        (plain, "mode=immediate batch=merged", Limit::Cpu),
        (plain, "mode=vbo batch=per-object", Limit::Cpu),
        (plain, "mode=immediate-emulated batch=merged", Limit::Cpu),
        (
            Costs { gpu_clear: 0.0, ..plain },
            "mode=vbo batch=merged motion=vertices upload=orphan",
            Limit::Cpu,
        ),
        (slow_gpu, "mode=vbo batch=merged", Limit::Vertices),
        (slow_gpu, "mode=immediate batch=merged", Limit::Vertices),
        (slow_gpu, "mode=immediate-emulated batch=merged", Limit::Vertices),
        (slow_gpu, "mode=vbo batch=per-object", Limit::Vertices),
        (slow_fill(1e-5), "mode=instanced", Limit::Pixels),
        (slow_fill(1e-4), "mode=vbo batch=per-object", Limit::Pixels),
        (Costs { gpu_per_upload: 5e-3, uploads_wait: false, ..plain }, streamed, Limit::Waiting),
        (Costs { uploads_wait: false, ..slow_gpu }, streamed, Limit::Vertices),
        // Most of its frame is the clear; and pixels are a third of this one's.
        (plain, "mode=vbo batch=merged", Limit::Unknown),
        (Costs { gpu_fill_per_triangle: 5e-5, ..slow_gpu }, "mode=instanced", Limit::Unknown),
    ] {
        for costs in [costs, Costs { threaded: true, has_timer: false, ..costs }] {
            let results = measure(costs, &format!("{flags} cubes=1000"), &seconds(0.5));
            assert_eq!(timings(&results, 0).limit, limit, "{flags}: {:?}", timings(&results, 0));
        }
    }
}

#[test]
fn an_upload_that_keeps_the_cpu_waiting_is_not_called_the_cpus_work() {
    let costs = Costs { cpu_per_upload: 10.0, ..costing(0.0, 9.0) };
    let results = measure(costs, "mode=vbo cubes=100 batch=merged motion=vertices", &seconds(1.0));
    assert_near(timings(&results, 0).submit_ms.value, 10.0, "submit");
    assert_eq!(timings(&results, 0).limit, Limit::Waiting);
}

#[test]
fn a_search_checks_the_picture_at_the_count_that_it_reports() {
    use cuberace::draw::prelude::*;
    use cuberace::paths::instanced::Instanced;
    /// Right for a small scene, and wrong for a large one.
    struct Overflowing(Instanced, bool);
    impl RenderPath for Overflowing {
        const ABOUT: About = Instanced::ABOUT;

        fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
            Self(Instanced::set_up(gl, scene), scene.case.cubes.0 > 200)
        }

        fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
            (0..=u8::from(self.1)).for_each(|_| self.0.draw(gl, pass));
        }
    }
    let bench = stand_in::open(costing(0.0, 1.0));
    let jobs = vec![Job::new(Mode::of::<Overflowing>("overflowing", ""), &job().case)];
    let run =
        Run::new(&bench, jobs, &Settings { fps: Some(50.0), ..seconds(0.5) }, host()).unwrap();
    let result = &finish((run, bench)).results[0];
    assert_eq!(result.status(), Status::WrongPicture);
    assert!(result.reason().unwrap().starts_with("at a count of 9"), "{result:?}");
}

#[test]
fn a_paths_own_work_is_its_program_time() {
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
    assert_near(timings(&results, 0).program_ms.unwrap(), 5.0, "program");
}

#[test]
fn submit_time_includes_the_drivers_thread_and_not_the_gpu() {
    for has_timer in [true, false] {
        let costs = Costs { threaded: true, has_timer, ..costing(4.0, 10.0) };
        let results = measure(costs, ONE_CASE, &seconds(1.0));
        assert_near(timings(&results, 0).submit_ms.value, 4.0, has_timer);
        let gpu_ms = timings(&results, 0).gpu_ms.map(|time| time.value.round());
        assert_eq!(gpu_ms, has_timer.then_some(10.0));
    }
}

#[test]
fn a_submit_time_under_a_tick_of_the_clock_is_still_true() {
    let in_a_browser = |gpu_ms| {
        let costs = Costs { tick: 1.0, round_trip: 2.3, cpu_per_draw: 0.1, ..costing(0.0, gpu_ms) };
        let costs = Costs { has_timer: false, has_fences: false, frames_in_flight: 5000, ..costs };
        measure(costs, ONE_CASE, &seconds(3.0))
    };
    let results = in_a_browser(0.3);
    let a_draw_and_a_flush_ms = timings(&results, 0).submit_ms.value;
    assert!((0.095..0.115).contains(&a_draw_and_a_flush_ms), "{a_draw_and_a_flush_ms}");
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
    let off = Settings { raster: cuberace::dataset::case::Raster::Off, ..seconds(1.0) };
    assert_near(timings(&measure(costing(0.0, 5.0), ONE_CASE, &off), 0).frame_ms.value, 5.0, "off");
}

#[test]
fn buffers_that_the_driver_freed_between_turns_are_not_timed() {
    let costs = Costs { reallocation: 10.0, ..costing(15.0, 0.0) };
    let results =
        measure(costs, "mode=client-arrays batch=merged cubes=100,1000,1001", &settings());
    assert_near(timings(&results, 0).frame_ms.value, 15.0, "the steady state");
}
