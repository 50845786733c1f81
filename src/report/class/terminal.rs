//! A class's runs in short, for a terminal.

use itertools::Itertools;

use super::run_set::RunSet;
use super::{Class, findings};
use crate::report::figures::times;
use crate::report::layout::{BOLD, DIM, PLAIN, TextLayout};
use crate::report::names::Names;
use crate::report::table::{CaseTable, Priority, TableColumn, TableRow};
use crate::units::counted;

const MOST_DISAGREEMENTS: usize = 3;

pub fn render(class: &Class, layout: TextLayout) -> String {
    let mut text = String::new();
    for set in &class.sets {
        let names = Names::new(&set.cases);
        let machines = counted(set.members.len() as u64, "machine");
        text += &layout.paragraph("", &format!("{machines} · {}", set.scene()), BOLD);
        text += &layout.paragraph("", &format!("Median speed-up over {}", set.base_name()), PLAIN);
        text += &format!("\n{}\n", layout.table(&medians(set, &names)));
        let disagreements = findings::disagreements(set, &names);
        text += &layout.list("• ", &findings::of(set, &names, &disagreements), PLAIN);
        let most = if layout.details { usize::MAX } else { MOST_DISAGREEMENTS };
        let sentences = disagreements.into_iter().take(most).map(|one| one.sentence);
        text += &layout.list("  - ", &sentences.collect_vec(), PLAIN);
        text += "\n";
    }
    if !class.uncompared.is_empty() {
        text += &layout.paragraph("", "Not compared", BOLD);
        text += &format!("{}\n", layout.list("- ", &class.uncompared, PLAIN));
    }
    text.extend(class.kept_apart().map(|why| layout.paragraph("", why, DIM)));
    text + &layout.paragraph("", "For charts and each machine's figures, add -o FILE.html.", DIM)
}

fn medians(set: &RunSet, names: &Names) -> CaseTable {
    let kinds = set.kinds();
    let columns = kinds.iter().flat_map(|kind| {
        let [top, bottom] = kind.heading();
        [TableColumn::new(top, bottom, Priority::High), TableColumn::new("", "runs", Priority::Low)]
    });
    CaseTable::new(columns.collect(), names, |case| {
        let cells = kinds.iter().flat_map(|&kind| match set.typical(case, kind) {
            Some(typical) => [times(typical.median), typical.samples.to_string()],
            None => [String::new(), "0".into()],
        });
        TableRow::new(names.row(case), &set.cases[case], cells.collect())
    })
}
