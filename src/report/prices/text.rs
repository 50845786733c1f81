//! A price list for a terminal and as CSV.

use super::{LEGEND, PriceRow, PriceTable};
use crate::report::BarScale;
use crate::report::csv::without_formulas;
use crate::report::layout::{BOLD, DIM, TextLayout};
use crate::report::table::{CaseTable, Priority, TableColumn, TableRow, TableSection};
use crate::results::Results;

pub fn cells(prices: &PriceTable) -> CaseTable {
    let scale = BarScale::new(prices.values());
    let sections = prices.groups.iter().map(|group| {
        let row = |row: &PriceRow| TableRow {
            name: row.name.into(),
            color: group.color,
            cells: vec![row.figure.clone(), row.interval.clone()],
            note: None,
            bar: row.ns.map(|ns| scale.fraction(ns.value)),
        };
        TableSection { heading: group.heading.into(), rows: group.rows.iter().map(row).collect() }
    });
    let columns = vec![
        TableColumn::new("", "ns", Priority::Always),
        TableColumn::new("", "95% interval", Priority::Always),
    ];
    CaseTable { columns, sections: sections.collect() }
}

/// The table and its legend, with ANSI styles.
pub fn for_terminal(prices: &PriceTable, layout: TextLayout) -> String {
    let mut text = layout.table(&cells(prices));
    let mut legend = vec![LEGEND];
    legend
        .extend(BarScale::new(prices.values()).is_logarithmic().then_some("Bars are logarithmic."));
    legend.extend((!layout.details).then_some("--details shows the bench command for each."));
    text += &layout.paragraph("", &legend.join(" "), DIM);
    if layout.details {
        for row in prices.rows() {
            text += &layout.paragraph("", row.name, BOLD);
            // On one line, so that it can be copied.
            text += &format!("  {}\n", row.command);
            text.extend(
                (!row.working.is_empty()).then(|| layout.paragraph("  ", &row.working, DIM)),
            );
        }
        text += "\n";
    }
    text
}

/// A row for each price of each run. A run from a collection has its file's name.
pub fn as_csv<'a>(
    runs: impl IntoIterator<Item = (&'a str, &'a Results)>,
) -> anyhow::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let heading =
        "file item ns ns_low ns_high samples distinct time command label renderer api software cpu";
    writer.write_record(heading.split(' '))?;
    for (file, run) in runs {
        for price in &run.prices {
            let figures = price.ns.map(|ns| [ns.value, ns.low, ns.high, ns.samples as f64]);
            let mut row = vec![without_formulas(file), price.item.to_string()];
            row.extend(figures.map(|all| all.map(|it| it.to_string())).unwrap_or_default());
            row.extend([price.distinct_ns().is_some().to_string(), price.time.to_string()]);
            let (command, gl) = (super::command::repeating(price, run), &run.gl);
            let label = run.label.as_deref().unwrap_or_default();
            let (api, software) = (gl.api.to_string(), gl.software.to_string());
            row.extend(
                [&command, label, &gl.renderer, &api, &software, &run.host.cpu]
                    .map(without_formulas),
            );
            writer.write_record(row)?;
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
