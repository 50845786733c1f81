//! Runs the benchmark.

use crate::harness::SceneColors;
use crate::lecture::Host;
use crate::lecture::benchmark::BenchmarkView;
use crate::measure::{Bench, Run};
use crate::paths::MODES;

#[derive(Default)]
pub struct BenchmarkRun {}

impl BenchmarkRun {
    pub fn update(&mut self, bench: &mut Bench, view: &mut BenchmarkView, host: &mut dyn Host) {
        bench.renderer.scene_colors.set(SceneColors::DARK);
        self.finish(bench, view, host);
    }

    pub fn finish(&mut self, bench: &mut Bench, view: &mut BenchmarkView, host: &mut dyn Host) {
        if !view.is_running() {
            return;
        }
        let jobs = crate::plan::Request { modes: MODES.to_vec(), ..Default::default() }.jobs();
        let results = Run::new(bench, jobs, &Default::default(), host.machine()).map(|mut run| {
            while run.step(bench).is_none() {}
            run.results()
        });
        view.end(results, host);
    }
}
