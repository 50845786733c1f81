//! The price list against the stand-in's own prices.

use cuberace::report::{self, TextLayout};
use cuberace::results::{Item, Price, Processor, TimeKind, cost_ms};

use super::*;

/// The true prices, in nanoseconds.
const TRUTH: [(Item, f64); 13] = [
    (Item::VertexCall, 4.0),
    (Item::Draw, 100.0),
    (Item::Uniform, 60.0),
    (Item::SecondUniform, 25.0),
    (Item::Buffer, 300.0),
    (Item::Vao, 170.0),
    (Item::Texture, 220.0),
    (Item::Program, 500.0),
    (Item::Upload, 400.0),
    (Item::Byte, 0.1),
    (Item::Fence, 50_000.0),
    (Item::Triangle, 0.2),
    (Item::Pixel, 0.02),
];

fn priced() -> Costs {
    let ms = |item| TRUTH.iter().find(|it| it.0 == item).unwrap().1 / 1e6;
    Costs {
        // A vertex has two calls: its colour and its position.
        cpu_per_vertex_call: 2.0 * ms(Item::VertexCall),
        cpu_per_draw: ms(Item::Draw),
        cpu_per_uniform: ms(Item::SecondUniform),
        cpu_per_draw_with_new_uniforms: ms(Item::Uniform) - ms(Item::SecondUniform),
        cpu_per_buffer_change: ms(Item::Buffer),
        cpu_per_vao_change: ms(Item::Vao),
        cpu_per_texture_change: ms(Item::Texture),
        cpu_per_program_change: ms(Item::Program),
        cpu_per_upload: ms(Item::Upload),
        cpu_per_byte: ms(Item::Byte),
        cpu_per_fence: ms(Item::Fence),
        gpu_per_triangle: ms(Item::Triangle),
        gpu_per_pixel: ms(Item::Pixel),
        uploads_wait: false,
        ..Costs::default()
    }
}

/// A short run of `costs`, with other cases beside its own.
fn price_list(costs: Costs, others: &[&str]) -> Results {
    price_list_in(Some(3.0), costs, others)
}

fn price_list_in(seconds: Option<f64>, costs: Costs, others: &[&str]) -> Results {
    let bench = stand_in::open(costs);
    let settings = Settings { verify: false, seconds, ..Settings::default() };
    let mut run = Run::of_costs(&bench, &settings, host()).unwrap();
    run.also_time(&bench, others.iter().flat_map(|flags| request(flags).jobs())).unwrap();
    finish((run, bench))
}

fn price(results: &Results, item: Item) -> &Price {
    results.prices.iter().find(|price| price.item == item).unwrap()
}

#[track_caller]
fn assert_true_prices(results: &Results, truth: impl IntoIterator<Item = (Item, f64)>) {
    for (item, truth) in truth {
        let price = price(results, item);
        assert_near(price.distinct_ns().map_or(0.0, |ns| ns.value), truth, price);
    }
}

#[test]
fn every_price_is_the_machines_own() {
    for costs in [priced(), Costs { threaded: true, defers_flushes: true, ..priced() }] {
        assert_true_prices(&price_list(costs, &[]), TRUTH);
    }
}

#[test]
fn a_slow_gpu_does_not_change_the_prices_of_the_cpu() {
    let results = price_list(Costs { gpu_per_triangle: 2e-5, ..priced() }, &[]);
    let slow = |(item, ns)| (item, if item == Item::Triangle { 20.0 } else { ns });
    assert_true_prices(&results, TRUTH.map(slow));
    assert_eq!(price(&results, Item::Byte).time, TimeKind::Submit);
}

#[test]
fn a_case_that_takes_next_to_no_time_leaves_a_price_to_frame_times() {
    // The GPU is the limit of this pair's `vbo`, which is about 100 times as fast as its `immediate`.
    assert_eq!(price(&price_list(priced(), &[]), Item::VertexCall).time, TimeKind::Frame);
}

#[test]
fn the_prices_predict_other_scenes() {
    let others = [
        "mode=vbo batch=per-object cubes=3k meshes=500",
        "mode=vao batch=per-object cubes=2k materials=5 change=program order=mixed",
        "mode=vbo batch=per-object cubes=2k materials=3 order=mixed",
        "mode=vbo batch=10 cubes=5k motion=streamed",
        "mode=vbo batch=merged cubes=5k motion=vertices upload=orphan",
        "mode=immediate batch=per-object cubes=1k mesh=tetrahedron",
    ];
    let results = price_list(priced(), &others);
    for result in results.results.iter().rev().take(others.len()) {
        let predicted = cost_ms(&results.prices, &result.counts, Processor::Cpu);
        assert_near(predicted, result.timings().unwrap().frame_ms.value, &result.case);
    }
}

#[test]
fn what_costs_nothing_is_within_noise_on_an_unsteady_machine() {
    let slowdown = |ms: f64| 1.0 + 0.2 * (ms / 37.0).sin();
    let results = price_list(Costs { cpu_per_texture_change: 0.0, slowdown, ..priced() }, &[]);
    assert_eq!(price(&results, Item::Texture).distinct_ns(), None);
    assert!(price(&results, Item::Program).distinct_ns().is_some());
    let text = report::for_terminal(&results, TextLayout::new(80, false));
    let line = text.lines().find(|line| line.contains("a change of texture")).unwrap();
    assert!(line.contains("within noise"), "{text}");
}

#[test]
fn intervals_hold_the_true_prices_on_an_unsteady_machine() {
    fn swinging<const MS: u32>(ms: f64) -> f64 {
        1.0 + 0.2 * (ms / f64::from(MS)).sin()
    }
    // Like a driver whose threads share a core at some times, and not at others.
    fn of_two_speeds<const MS: u32>(ms: f64) -> f64 {
        if fastrand::Rng::with_seed(ms as u64 / u64::from(MS)).f64() < 0.6 { 1.2 } else { 0.8 }
    }
    let slowdowns = [
        swinging::<11>,
        swinging::<23>,
        swinging::<37>,
        swinging::<53>,
        swinging::<89>,
        swinging::<151>,
        of_two_speeds::<20>,
        of_two_speeds::<150>,
    ];
    let mut missed = Vec::new();
    for (machine, slowdown) in slowdowns.into_iter().enumerate() {
        let results = price_list_in(None, Costs { slowdown, ..priced() }, &[]);
        for (item, truth) in TRUTH {
            let ns = price(&results, item).ns.unwrap();
            missed.extend((!(ns.low..=ns.high).contains(&truth)).then_some((machine, item, ns)));
        }
        // An interval that holds every value would be no use.
        assert!(price(&results, Item::Program).distinct_ns().is_some(), "{:?}", results.prices);
    }
    // Of 104 true 95% intervals, about five miss. Chance gives more than nine in 1 set of 30.
    assert!(missed.len() <= 9, "{missed:#?}");
}
