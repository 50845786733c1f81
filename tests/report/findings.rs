//! The sentences under the table claim what the figures show, and no more.

use cuberace::results::{Estimate, Limit};

use crate::records::*;

fn findings(cases: &[(&str, f64)]) -> String {
    let text = table(&run(cases));
    flowed(&text[text.find('•').unwrap()..])
}

#[test]
fn both_ways_round_the_four_corners_multiply_to_the_tables_figure() {
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..100 {
        let [a, b] = [(); 2].map(|()| 10f64.powf(3.0 * random.f64() - 1.0));
        let corners = ["immediate", "vbo", "immediate batch=merged", "vbo batch=merged"];
        let cases: Vec<_> = corners.into_iter().zip([30.0, a, b, 0.05]).collect();
        let text = findings(&cases);
        let figure = &text[text.find("→ merging").unwrap()..];
        let factor = |word: &str| word.trim_end_matches('?').strip_suffix('x')?.parse().ok();
        let factors: Vec<f64> = figure.split(' ').filter_map(factor).collect();
        let speedup = |at: usize| run(&cases).results[at].timings().unwrap().speedup.unwrap().value;
        let [merging, path, then_path, then_merging] = factors[..] else { panic!("{text}") };
        for (said, truth) in [
            (merging, speedup(2)),
            (path, speedup(1)),
            (merging * then_path, speedup(3)),
            (path * then_merging, speedup(3)),
        ] {
            assert!((said / truth - 1.0).abs() < 0.02, "{text}");
        }
    }
}

#[test]
fn a_gain_is_not_split_when_only_one_order_was_measured() {
    let text = findings(&[
        ("immediate", 24.0),
        ("immediate batch=merged", 8.0),
        ("instanced batch=merged", 1.5),
    ]);
    assert_says(
        &text,
        &["The fastest is merged instanced", "With batch=merged, per-object immediate"],
    );
    assert!(!text.contains("the path"), "{text}");
}

#[test]
fn a_base_that_leads_is_compared_with_the_slowest_case() {
    let text = findings(&[("immediate", 1.0), ("vao", 9.0), ("vbo", 3.0)]);
    assert_says(&text, &["The fastest is immediate", "as fast as vao."]);
}

#[test]
fn the_answer_is_about_the_classic_paths_unless_another_is_clearly_faster() {
    let with_vao = |ms| {
        let mut cases = gpu_run().results;
        cases[13] = timed(case("vao batch=merged"), ms);
        flowed(&table(&run_of(cases)))
    };
    let (lead, corner) = ("One of the fastest is merged vbo: 7", " vbo 5.0");
    assert_says(&with_vao(0.051), &[lead, "It makes 6 calls a frame, not 20.0k.", corner]);
    assert_says(&with_vao(0.04), &["The fastest is merged vao: ", corner]);
}

#[test]
fn the_limit_is_a_column_and_no_sentence() {
    let mut run = gpu_run();
    let text = table(&run);
    assert_eq!(["CPU", "vertices"].map(|limit| text.matches(limit).count()), [10, 6], "{text}");
    assert_says(&flowed(&details(&run)), &[Limit::RULE]);
    timings_of(&mut run).for_each(|timings| timings.limit = Limit::Unknown);
    assert!(!details(&run).contains("limited") && !table(&run).contains("limit"));
}

#[test]
fn a_large_empty_frame_is_named_once_with_the_flag_that_shows_more() {
    let mut run = gpu_run();
    let sentence = "An empty frame takes 0.0300 ms: 55% of the time of merged vbo. To see more of \
                    the difference, run bench with --raster off.";
    assert_eq!(flowed(&table(&run)).matches(sentence).count(), 1, "{}", table(&run));
    run.empty_frame_ms = Estimate::of([0.01]);
    assert!(!table(&run).contains("An empty frame"));
}

#[test]
fn a_run_that_is_too_noisy_says_that_it_does_not_know() {
    let mut noisy = run(&[("immediate", 9.0), ("vao", 1.0), ("client-arrays", 1.3)]);
    let rounds = &mut timings_of(&mut noisy).last().unwrap().rounds;
    rounds.iter_mut().zip([0.3, 3.0].iter().cycle()).for_each(|(it, by)| it.frame_ms *= by);
    let parts = ["The fastest is vao: ", "too noisy to be sure that it beats client-arrays."];
    assert_says(&flowed(&table(&noisy)), &parts);
    assert_says(&findings(&[("vbo", 2.0), ("vao", 2.02)]), &["cannot tell which is fastest"]);
}

#[test]
fn one_case_or_none_is_no_contest() {
    assert_says(&findings(&[("vbo", 2.0)]), &["Only vbo was timed"]);
    assert_says(&findings(&[]), &["No case was timed"]);
}

#[test]
fn a_case_measured_twice_shows_the_noise() {
    assert_says(
        &findings(&[("vbo", 2.0), ("vbo", 2.02)]),
        &["of vbo differ by ", "%: that is the noise"],
    );
    assert_says(&findings(&[("vbo", 2.0), ("vbo", 3.0)]), &["of vbo differ by 1.5"]);
}

#[test]
fn each_flag_gets_its_largest_effect_once() {
    let text = findings(&[
        ("vbo index=none cull=back", 4.0),
        ("vbo index=u8 cull=back", 3.0),
        ("vbo index=u16 cull=back", 1.6),
        ("vbo index=none cull=none", 4.01),
    ]);
    assert_says(
        &text,
        &["The fastest is vbo index=u16 cull=back: 2.", "cannot tell whether --cull"],
    );
    assert_eq!(text.matches('•').count(), 2, "{text}");
}
