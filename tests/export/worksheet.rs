//! The worksheet's solutions, made to the programs that it has students export.

use cuberace::case::Api;

use crate::{Trial, trials};

/// The exported program, with the changes that the notes give for its language.
pub fn solved(api: Api) -> Trial {
    let notes = include_str!("../../docs/worksheet/answers.md").replace("\r\n", "\n");
    let diff = notes.split("```diff\n").nth(if api.is_webgl() { 2 } else { 1 }).unwrap();
    let mut trial = trials(api, &["vbo cubes=30"], 0).remove(0);
    for change in diff.split("```").next().unwrap().split("\n\n") {
        let [before, after] = ['+', '-'].map(|left_out| {
            let lines = change.lines().filter(|line| !line.starts_with(left_out));
            lines.map(|line| format!("{}\n", &line[1..])).collect::<String>()
        });
        assert_eq!(trial.program.matches(&before).count(), 1, "{before}");
        trial.program = trial.program.replace(&before, &after);
    }
    assert!(trial.program.contains("ElementsInstanced"));
    trial
}
