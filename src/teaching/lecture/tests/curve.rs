use itertools::Itertools;

use super::Fixture;
use super::panels::{PHONE, PHONE_SIDEWAYS, PROJECTOR, open, press};
use crate::dataset::case::{CountFlag, Value};
use crate::teaching::lecture::curve::CurveCases;

#[test]
fn every_count_has_a_curve_that_ends_at_the_scenes_own_size() {
    for along in CountFlag::choices() {
        let lecture = Fixture::new(&format!("--view curve --along {along} --mode vbo --cubes 250"));
        let jobs = CurveCases::new(&lecture.state.selection).jobs;
        let counts = jobs.iter().map(|job| along.of(&job.case)).collect_vec();
        let expected = if along == CountFlag::Subdivide { [1, 2, 4, 8] } else { [1, 10, 100, 250] };
        assert_eq!(counts, expected, "{along}");
    }
}

#[test]
fn the_count_is_chosen_with_buttons_on_any_screen() {
    for size in [PROJECTOR, PHONE, PHONE_SIDEWAYS] {
        let mut screen = open("--mode vbo,vao", size);
        for name in ["Curve", "along", "meshes"] {
            press(&mut screen, name);
        }
        assert_eq!(screen.state().command(), "--view curve --along meshes --mode vbo,vao");
    }
}
