//! The sentences under the table claim what the figures show, and no more.

use cuberace::results::Limit;

use crate::records::*;

fn findings(cases: &[(&str, f64)]) -> String {
    let text = table(&run(cases));
    flowed(&text[text.find('•').unwrap()..])
}

#[test]
fn both_routes_to_a_gain_are_given_and_each_multiplies_to_the_tables_figure() {
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..100 {
        let [a, b] = [(); 2].map(|()| 10f64.powf(3.0 * random.f64() - 1.0));
        let corners = ["immediate", "vbo", "immediate batch=merged", "vbo batch=merged"];
        let cases: Vec<_> = corners.into_iter().zip([30.0, a, b, 0.05]).collect();
        let text = findings(&cases);
        let sentence = text.split('•').find(|sentence| sentence.contains("from merging")).unwrap();
        let factor =
            |word: &str| word.trim_matches(['(', ')', '?']).strip_suffix('x')?.parse().ok();
        let factors: Vec<f64> = sentence.split(' ').filter_map(factor).collect();
        let speedup =
            |at: usize| run(&cases).results[at].timings().unwrap().speedup.unwrap().median;
        let [whole, merging, then_path, path, then_merging] = factors[..] else { panic!("{text}") };
        for (said, truth) in [
            (whole, speedup(3)),
            (merging, speedup(2)),
            (path, speedup(1)),
            (merging * then_path, whole),
            (path * then_merging, whole),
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
    assert_says(&text, &["The fastest is merged instanced", "Changing --batch"]);
    assert!(!text.contains("from the path"), "{text}");
}

#[test]
fn a_sentence_that_is_not_against_the_base_says_so() {
    let parts = ["The fastest is immediate", "as fast as vbo (the slowest case, not the base)"];
    assert_says(&findings(&[("immediate", 1.0), ("vbo", 3.0)]), &parts);
}

#[test]
fn the_limit_is_named_only_as_the_results_have_it() {
    let mut run = default_run(|at| 1.0 + at as f64);
    timings_of(&mut run).for_each(|timings| timings.limit = Limit::Unknown);
    assert!(!details(&run).contains("limit"));
    timings_of(&mut run).take(2).for_each(|timings| timings.limit = Limit::Gpu);
    assert_says(&flowed(&table(&run)), &["The limit is the GPU in 2 cases and unknown in 14."]);
}

#[test]
fn a_winner_is_named_only_when_clear_of_every_other_case() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut winners = 0;
    for _ in 0..200 {
        let run = default_run(|_| 10.0 + 20.0 * random.f64());
        let beats_all = run.results.iter().find(|best| {
            let mut others = run.results.iter().filter(|other| other.case != best.case);
            others.all(|other| {
                best.timings().unwrap().speedup_over(other.timings().unwrap()).low > 1.05
            })
        });
        let expected = beats_all.map_or("No clear winner".into(), |best| {
            format!("The fastest is {} {}:", best.case.batch, best.case.mode)
        });
        assert_says(&flowed(&table(&run)), &[&expected]);
        winners += usize::from(beats_all.is_some());
    }
    assert!((20..180).contains(&winners), "the runs should go both ways: {winners}");
}

#[test]
fn one_case_or_none_is_no_contest() {
    assert_says(&findings(&[("vbo", 2.0)]), &["Only vbo was timed"]);
    assert_says(&findings(&[]), &["No case was timed"]);
}

#[test]
fn a_case_measured_twice_shows_the_noise() {
    assert_says(&findings(&[("vbo", 2.0), ("vbo", 2.02)]), &["No clear winner", "is the noise"]);
    assert_says(&findings(&[("vbo", 2.0), ("vbo", 3.0)]), &["Two measurements of vbo differ"]);
}

#[test]
fn each_flag_gets_its_effect() {
    let cases = [("vbo index=none", 4.0), ("vbo index=u8", 4.01), ("vbo index=u16", 1.6)];
    let parts = [
        "--index from none to u16: 2.",
        "Changing --index from none to u8 makes no clear difference.",
    ];
    assert_says(&findings(&cases), &parts);
}

#[test]
fn a_sweep_names_its_crossover_and_compares_no_two_counts() {
    let text = findings(&[
        ("immediate cubes=1", 1.0),
        ("vbo cubes=1", 2.0),
        ("immediate cubes=100", 3.0),
        ("vbo cubes=100", 3.01),
        ("immediate cubes=10k", 90.0),
        ("vbo cubes=10k", 30.0),
    ]);
    let parts = [
        "At 1 cube, the fastest is immediate",
        "At 100 cubes, no clear winner",
        "vbo becomes faster than immediate between 1 and 10,000 cubes.",
    ];
    assert_says(&text, &parts);
    assert!(!text.contains("Changing"), "{text}");
}
