//! The sentences under the table claim what the figures show, and no more.

use crate::records::*;

fn findings(cases: &[(&str, f64)]) -> String {
    let text = table(&run(cases));
    flowed(&text[text.find('•').unwrap()..])
}

#[test]
fn a_gain_is_split_into_batching_and_path() {
    let cases = [("immediate", 24.0), ("immediate batch=merged", 8.0), ("vbo batch=merged", 1.5)];
    let parts = ["The fastest is merged vbo", "batching gives 3.0", "the path gives 5."];
    assert_says(&findings(&cases), &parts);
}

#[test]
fn the_first_case_can_win() {
    assert_says(&findings(&[("immediate", 1.0), ("vbo", 3.0)]), &["The fastest is immediate"]);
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
        let expected = beats_all.map_or("There is no clear winner".into(), |best| {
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
    assert_says(&findings(&[("vbo", 2.0), ("vbo", 2.02)]), &["no clear winner", "is the noise"]);
    assert_says(&findings(&[("vbo", 2.0), ("vbo", 3.0)]), &["Two measurements of vbo differ"]);
}

#[test]
fn each_flag_gets_its_effect() {
    let cases = [("vbo index=none", 4.0), ("vbo index=u8", 4.01), ("vbo index=u16", 1.6)];
    let parts = ["index=none, index=u16 is 2.", "index=u8 is within noise"];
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
        "At 100 cubes, there is no clear winner",
        "vbo overtakes immediate between 1 and 10,000 cubes.",
    ];
    assert_says(&text, &parts);
    assert!(!text.contains("Against"), "{text}");
}
