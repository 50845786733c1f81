//! A class's runs in short, for a terminal.

use itertools::Itertools;

use super::run_set::RunSet;
use super::{Class, KEPT_APART, Standing, StudentRow, findings};
use crate::report::figures::times;
use crate::report::layout::{BOLD, DIM, PLAIN, TextLayout};
use crate::report::names::Names;
use crate::report::prices::several::side_by_side;
use crate::report::table::{CaseTable, Priority, TableColumn, TableRow};
use crate::units::counted;

const MOST_DISAGREEMENTS: usize = 3;

pub fn render(class: &Class, layout: TextLayout) -> String {
    let mut text = layout.paragraph("", &format!("{} · {}", class.title(), class.summary()), BOLD);
    text.extend(class.verdicts().map(|verdicts| layout.paragraph("", &verdicts, PLAIN)));
    let in_full = if layout.details { class.sets.len() } else { class.sets.len().min(1) };
    let (shown, others) = class.sets.split_at(in_full);
    text.extend(shown.iter().map(|set| format!("\n{}", found(set, layout))));
    if let Some((caption, prices)) = side_by_side(&class.files.runs, |run| run.name.clone()) {
        text += &format!("\n{}{}", layout.paragraph("", &caption, BOLD), layout.table(&prices));
    }

    let others = others.iter().map(|set| format!("{}, against {}", heading(set), set.base_name()));
    let students = class.rows.iter().filter_map(|row| student_line(row, layout.details));
    let lists = [
        ("Other scenes and settings, which --details shows", others.collect_vec()),
        (if layout.details { "Students" } else { "Students to look at" }, students.collect()),
    ];
    for (title, lines) in lists.iter().filter(|(_, lines)| !lines.is_empty()) {
        text +=
            &format!("\n{}{}", layout.paragraph("", title, BOLD), layout.list("- ", lines, PLAIN));
    }
    text += "\n";
    if class.sets.len() + class.uncompared_runs() > 1 {
        text += &layout.paragraph("", KEPT_APART, DIM);
    }
    text += &layout.paragraph("", "For charts and each student's figures, add -o FILE.html.", DIM);
    if class.paths().next().is_some() {
        let hint = "For marking their paths, add --marks FILE.csv or --sources FOLDER.";
        text += &layout.paragraph("", hint, DIM);
    }
    text
}

fn heading(set: &RunSet) -> String {
    format!("{} · {}", counted(set.members.len() as u64, "machine"), set.scene())
}

fn found(set: &RunSet, layout: TextLayout) -> String {
    let names = Names::new(&set.cases);
    let mut text = layout.paragraph("", &heading(set), BOLD);
    text += &layout.paragraph("", &format!("Median speed-up over {}", set.base_name()), PLAIN);
    text += &format!("\n{}\n", layout.table(&medians(set, &names)));
    let disagreements = findings::disagreements(set, &names);
    text += &layout.list("• ", &findings::of(set, &names, &disagreements), PLAIN);
    let most = if layout.details { usize::MAX } else { MOST_DISAGREEMENTS };
    let sentences = disagreements.into_iter().take(most).map(|one| one.sentence);
    text + &layout.list("  - ", &sentences.collect_vec(), PLAIN)
}

/// Without `always`, a student whose runs are all in order gets no line.
fn student_line(row: &StudentRow, always: bool) -> Option<String> {
    let mut remarks = row.faults.clone();
    for one in &row.runs {
        let which =
            if row.runs.len() > 1 { format!("{}: ", one.run.own_name) } else { String::new() };
        if let Standing::Alone(why) = &one.standing {
            remarks.push(format!("{which}Not compared: {why}"));
        }
        remarks.extend(one.identical.iter().map(|sentence| format!("{which}{sentence}")));
    }
    for path in &row.paths {
        let judgement = path.judgement();
        if always || !judgement.is_whole_pass {
            remarks.push(format!("{} ({}).", path.name(), judgement.verdict));
        }
    }
    if always && !row.runs.is_empty() {
        remarks.insert(0, counted(row.runs.len() as u64, "run") + ".");
    }
    (!remarks.is_empty()).then(|| format!("{}: {}", row.student.name, remarks.join(" ")))
}

fn medians(set: &RunSet, names: &Names) -> CaseTable {
    let kinds = set.kinds();
    let columns = kinds.iter().flat_map(|kind| {
        let [top, bottom] = kind.heading();
        [TableColumn::new(top, bottom, Priority::High), TableColumn::new("", "runs", Priority::Low)]
    });
    CaseTable::new(columns.collect(), names, |case| {
        let cells = kinds.iter().flat_map(|&kind| match set.typical(case, kind) {
            Some(typical) => [times(typical), set.speedups(case, kind).count().to_string()],
            None => [String::new(), "0".into()],
        });
        TableRow::new(names.row(case), &set.cases[case], cells.collect())
    })
}
