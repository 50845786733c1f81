//! The pages in headless Chromium, at a desktop's width and a phone's.

use cuberace::report::{Format, render};
use serde::Deserialize;

use crate::chromium;
use crate::records::*;

/// Lays out each page in a frame of each width, and writes down what it finds.
const INSPECTOR: &str = include_str!("inspector.html");

/// One page at one width.
#[derive(Debug, Deserialize)]
struct Seen {
    width: u32,
    content_width: u32,
    heading: String,
    /// The elements that could run or fetch something.
    active_elements: usize,
    picture_width: u32,
    /// The pixels across of each speed-up's bar.
    bars: Vec<f64>,
    dots: usize,
    visible_charts: usize,
}

fn inspect(pages: &[String]) -> Vec<[Seen; 2]> {
    chromium::inspect(INSPECTOR, pages, &["--disable-gpu"])
}

#[test]
fn pages_show_their_figures_and_fit_a_desktop_and_a_phone() {
    let label = "<script>document.body.remove()</script>".repeat(4);
    let mut single = run(&[("immediate", 9.0), ("vbo", 3.0)]);
    single.picture = Some(jpeg(32));
    let mut random = fastrand::Rng::with_seed(9);
    let class = collection((0..200).map(|_| default_run(|_| 1.0 + 9.0 * random.f64())));

    let seen = inspect(&[
        render(&single, Format::Html).unwrap(),
        render(&with_text_everywhere(sweep(), &label), Format::Html).unwrap(),
        html(&class),
    ]);
    let speedup = single.results[1].timings().unwrap().speedup.unwrap().value;
    let (desktop, phone): (Vec<Seen>, Vec<Seen>) = seen.into_iter().map(Into::into).unzip();
    for screen in [desktop, phone] {
        let [single, sweep, class] = [0, 1, 2].map(|page| &screen[page]);
        for page in [single, sweep, class] {
            assert!(page.content_width <= page.width && page.active_elements == 0, "{page:?}");
        }
        assert_eq!((single.picture_width, single.bars.len()), (32, 2));
        assert!((single.bars[1] / single.bars[0] / speedup - 1.0).abs() < 0.02, "{single:?}");
        assert_eq!((&sweep.heading, sweep.visible_charts), (&label, 1));
        assert_eq!((&*class.heading, class.dots), ("200 students", 200 * 16));
    }
}
