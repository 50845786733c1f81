//! What a real GPU does just after a wait, and how much of a run counts.

use cuberace::dataset::case::Motion;
use cuberace::results::CaseResult;

use super::*;

const MOVING: &str = "mode=vbo batch=merged motion=objects upload=orphan";

/// Much like an NVIDIA H100 beside a Xeon, as `docs/results/h100` has it.
pub fn like_an_h100() -> Costs {
    Costs {
        cpu_per_draw: 4e-5,
        cpu_per_uniform: 3e-5,
        cpu_per_vertex_call: 2.5e-5,
        cpu_per_byte: 0.375 / 1.92e6,
        stall_after_wait: 2.5,
        gpu_per_triangle: 1e3 / 1.46e9,
        gpu_fill_per_triangle: 0.087 / 120e3,
        gpu_clear: 0.13,
        uploads_wait: false,
        round_trip: 0.01,
        ..Costs::default()
    }
}

/// The part of the time so far that went into the frames of a run's samples.
fn counted_share(results: &Results) -> f64 {
    let samples = results.results.iter().filter_map(CaseResult::timings).flat_map(|it| &it.rounds);
    samples.map(|sample| f64::from(sample.frames) * sample.frame_ms).sum::<f64>() / now_ms()
}

#[track_caller]
fn assert_every_sample_near(timings: &Timings, truth: f64) {
    for sample in &timings.rounds {
        assert!((sample.frame_ms / truth - 1.0).abs() <= 0.02, "{sample:?} for {truth}");
    }
}

#[test]
fn the_stall_after_a_wait_is_in_no_sample() {
    for threaded in [false, true] {
        let results = measure(Costs { threaded, ..like_an_h100() }, MOVING, &seconds(2.0));
        assert_every_sample_near(timings(&results, 0), 0.38);
    }
}

#[test]
fn a_slow_lone_frame_is_in_no_sample() {
    let costs = Costs { lone_frame_factor: 1.9, ..costing(25.0, 5.7) };
    let results = measure(costs, "mode=display-list batch=merged cubes=100", &seconds(3.0));
    assert_every_sample_near(timings(&results, 0), 25.0);
}

#[test]
fn the_first_sample_waits_for_the_gpus_clock_too() {
    let costs = Costs { ramp: 400.0, ..costing(0.0, 2.0) };
    assert_every_sample_near(timings(&measure(costs, ONE_CASE, &seconds(2.0)), 0), 2.0);
}

#[test]
fn a_gpu_that_is_only_a_little_slower_than_the_cpu_still_sets_the_time() {
    for (cpu, gpu) in [0.3, 2.0, 10.0, 80.0].map(|gpu| (0.93 * gpu, gpu)) {
        let results = measure(costing(cpu, gpu), ONE_CASE, &seconds(1.0));
        assert_near(timings(&results, 0).frame_ms.value, gpu, gpu);
    }
}

#[test]
fn two_thirds_of_a_run_count_at_any_number_of_cases() {
    let many = "mode=vbo,vao,instanced,indirect batch=merged cubes=1,3,10,30,100,300,1k,2k,3k \
                cull=back,front,none";
    for (flags, settings, cases) in [
        (MOVING, seconds(2.0), 1),
        ("mode=instanced", seconds(2.0), 1),
        ("cubes=10k", settings(), 16),
        (many, settings(), 108),
    ] {
        let results = measure(like_an_h100(), flags, &settings);
        assert_eq!(results.results.len(), cases);
        assert!(counted_share(&results) >= 2.0 / 3.0, "{} of {flags}", counted_share(&results));
    }
}

#[test]
fn submit_is_a_part_of_its_frame_on_an_unsteady_machine() {
    let slowdown = |ms: f64| 1.0 + fastrand::Rng::with_seed((ms / 7.0) as u64).f64();
    let costs = Costs { slowdown, lone_frame_factor: 1.5, ..like_an_h100() };
    let results = measure(costs, "mode=vbo,vao,display-list cubes=3k", &seconds(2.0));
    for timings in results.results.iter().filter_map(CaseResult::timings) {
        assert!(timings.submit_ms.value <= timings.frame_ms.value, "{timings:?}");
        assert!(timings.rounds.iter().all(|sample| sample.submit_ms <= sample.frame_ms));
    }
}

#[test]
fn a_timer_that_reads_too_little_is_not_shown() {
    let gpu_times = |timer_reads| {
        let results = measure(Costs { timer_reads, ..like_an_h100() }, "mode=vbo", &seconds(1.0));
        [0, 1].map(|number| timings(&results, number).gpu_ms.is_some())
    };
    assert_eq!([1.0, 0.6, 3.0].map(gpu_times), [[true; 2], [false; 2], [false; 2]]);
}

#[test]
fn what_moves_differs_from_each_timed_frame_to_the_next() {
    use cuberace::draw::prelude::*;
    use cuberace::measure::plan::Job;
    /// It works only if the scene has moved since its last frame.
    struct Skipping(Vec<u8>);
    impl RenderPath for Skipping {
        const ABOUT: About =
            About { since: "any", summary: "", data: Data::Calls, needs: &[], instead: &[] };

        fn set_up(_: &Gl<impl Probe>, _: &Scene) -> Self {
            Self(Vec::new())
        }

        fn draw(&mut self, _: &Gl<impl Probe>, pass: &Pass) {
            let scene = pass.scene();
            let data = [scene.arrays[0].bytes(), cast_slice(scene.translations())].concat();
            if std::mem::replace(&mut self.0, data) != self.0 {
                stand_in::machine(|machine| machine.now += 1.0);
            }
        }
    }
    for motion in [Motion::Objects, Motion::Vertices] {
        let bench = stand_in::open(Costs::default());
        let case = cuberace::dataset::case::Case { motion, ..request("cubes=5").first_flags() };
        let jobs = vec![Job::new(Mode::of::<Skipping>("skipping", ""), &case)];
        let run = Run::new(&bench, jobs, &Settings { verify: false, ..seconds(1.0) }, host());
        assert_every_sample_near(timings(&finish((run.unwrap(), bench)), 0), 1.0);
    }
}
