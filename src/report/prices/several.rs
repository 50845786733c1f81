//! Several price lists in one table.

use itertools::Itertools;

use super::{PriceRow, PriceTable};
use crate::report::class::run_set::RunKind;
use crate::report::collection::NamedRun;
use crate::report::figures::number;
use crate::report::sanitize;
use crate::report::table::{CaseTable, Priority, TableColumn, TableRow, TableSection};
use crate::report::text::group_by;
use crate::results::median;
use crate::units::counted;

/// With more lists than this, those of a kind share a column.
const MOST_COLUMNS: usize = 2;

/// A caption, and a row for each price; `None` if no run is a price list. `name` heads a
/// run's column.
pub fn side_by_side(
    runs: &[NamedRun],
    name: fn(&NamedRun) -> String,
) -> Option<(String, CaseTable)> {
    let lists = runs.iter().filter(|run| run.identical.is_none_or(|first| first == run.index));
    let lists = lists.filter_map(|run| Some((run, PriceTable::of(&run.results)?))).collect_vec();
    let column = |top: &str, bottom: &str| TableColumn::new(top, bottom, Priority::High);
    let (caption, columns): (_, Vec<(TableColumn, Vec<&PriceTable>)>) = match lists.len() {
        ..=MOST_COLUMNS => {
            let own =
                lists.iter().map(|(run, list)| (column("", &sanitize(&name(run))), vec![list]));
            ("Prices in nanoseconds".into(), own.collect())
        }
        count => {
            let kinds = group_by(&lists, |(run, _)| RunKind::of(&run.results));
            let shared = kinds.into_iter().map(|(kind, lists)| {
                let [top, bottom] = kind.heading();
                (column(top, bottom), lists.into_iter().map(|(_, list)| list).collect())
            });
            let count = counted(count as u64, "price list");
            (format!("Prices in nanoseconds: the medians of {count}"), shared.collect())
        }
    };
    // Some lists have fewer prices.
    let (_, fullest) = lists.iter().max_by_key(|(_, list)| list.rows().count())?;
    let sections = fullest.groups.iter().map(|group| {
        let row = |&PriceRow { name, .. }| TableRow {
            name: name.into(),
            color: group.color,
            cells: columns.iter().map(|(_, lists)| cell(name, lists)).collect(),
            note: None,
            bar: None,
        };
        TableSection { heading: group.heading.into(), rows: group.rows.iter().map(row).collect() }
    });
    let sections = sections.collect();
    Some((caption, CaseTable { columns: columns.into_iter().map(|it| it.0).collect(), sections }))
}

/// The median of a price in the lists that have a figure for it, or else why the first has none.
fn cell(name: &str, lists: &[&PriceTable]) -> String {
    let rows = || lists.iter().flat_map(|list| list.rows()).filter(|row| row.name == name);
    let figure = median(rows().filter_map(|row| Some(row.ns?.value))).map(number);
    figure.or_else(|| Some(rows().next()?.figure.clone())).unwrap_or_default()
}
