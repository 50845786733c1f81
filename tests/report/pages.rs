//! The HTML page and the SVG chart, as text.

use cuberace::report::{Format, render, render_collection};
use cuberace::results::Estimate;

use crate::records::*;

#[test]
fn a_sweep_gets_lines_and_other_runs_get_bars() {
    for format in [Format::Html, Format::Svg] {
        let lines = render(&sweep(), format).unwrap();
        assert_says(&lines, &["triangles a second (higher"]);
        let bars = render(&default_run(|at| 20.0 - at as f64), format).unwrap();
        assert!(bars.contains("95% interval") && !bars.contains("(higher is faster"));
    }
}

#[test]
fn users_text_stays_text() {
    let markup = "\"'><mark>&x;\0]]>";
    let runs = [sweep(), default_run(|at| 1.0 + at as f64), default_run(|at| 20.0 - at as f64)];
    let mut runs = runs.map(|run| with_text_everywhere(run, markup));
    runs[2].label = Some(format!("{markup} 2"));
    let mut texts = vec![html(&collection(runs.clone()))];
    texts.push(html(&collection(runs[1..].to_vec())));
    texts.push(render_collection(&collection(runs.clone()), Format::Svg).unwrap());
    for run in &runs {
        texts.extend([Format::Html, Format::Svg].map(|format| render(run, format).unwrap()));
    }
    for text in texts {
        assert!(text.contains("&lt;mark&gt;&amp;x;"), "{text}");
        assert!(["<mark", "&x;", "\0", "<img"].iter().all(|raw| !text.contains(raw)), "{text}");
    }
}

#[test]
fn no_figures_however_odd_stop_a_chart() {
    let odd = [0.0, -1.0, 1e-300, 1e300, f64::INFINITY, f64::NAN, 1.0];
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..150 {
        let mut run = if round % 2 == 0 { sweep() } else { random_run(&mut random) };
        for result in timings_of(&mut run).filter(|_| round % 3 != 0) {
            let [value, low, high] = [(); 3].map(|()| odd[random.usize(..odd.len())]);
            let estimate = Estimate { value, low, high, samples: round % 4 };
            match random.u8(..6) {
                0 => result.frame_ms = estimate,
                1 => result.submit_ms = estimate,
                2 => result.speedup = Some(estimate),
                4 => result.rounds.iter_mut().for_each(|sample| sample.frame_ms = value),
                _ => result.rounds.clear(),
            }
        }
        assert!(render(&run, Format::Svg).unwrap().ends_with("</svg>\n"));
        assert!(render(&run, Format::Html).unwrap().ends_with("</html>\n"));
        assert!(table(&run).contains('•'));
    }
}
