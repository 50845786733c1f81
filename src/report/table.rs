//! A table as cells of text, which the terminal, Markdown and the pages each lay out.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::names::{CaseGroup, Names};
use crate::report::palette::mode_color;
use crate::results::CaseResult;

/// A table whose rows are cases.
#[derive(Serialize)]
pub struct CaseTable {
    /// Without the column of names.
    pub columns: Vec<TableColumn>,
    pub sections: Vec<TableSection>,
}

#[derive(Clone)]
pub struct TableColumn {
    /// In two lines.
    pub heading: [String; 2],
    /// A short heading, if the column may stand where there is room for few.
    pub short: Option<&'static str>,
    pub priority: Priority,
}

/// How long a column stays when a terminal is too narrow for all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Always,
    High,
    Medium,
    Low,
    /// It explains the others, and is shown in a table of its own.
    Detail,
}

/// The rows under one heading, which may be empty.
#[derive(Clone, Serialize)]
pub struct TableSection {
    pub heading: String,
    pub rows: Vec<TableRow>,
}

#[derive(Clone, Serialize)]
pub struct TableRow {
    pub name: String,
    pub color: [u8; 3],
    /// One a column, or none if there is a `note`.
    pub cells: Vec<String>,
    /// Stands in place of the cells.
    pub note: Option<String>,
    /// The length of a bar after the last cell, from 0 to 1.
    pub bar: Option<f64>,
}

impl TableRow {
    /// A row of cells without a bar.
    pub fn new(name: &str, result: &CaseResult, cells: Vec<String>) -> Self {
        let color = mode_color(&result.case.mode);
        Self { name: name.into(), color, cells, note: None, bar: None }
    }
}

impl TableColumn {
    pub fn new(top: &str, bottom: &str, priority: Priority) -> Self {
        Self { heading: [top.into(), bottom.into()], short: None, priority }
    }

    /// The heading on one line.
    pub fn title(&self) -> String {
        let [top, bottom] = &self.heading;
        let joint = if top.is_empty() || bottom.starts_with(['/', '-']) { "" } else { " " };
        format!("{top}{joint}{bottom}")
    }
}

impl Serialize for TableColumn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.title())
    }
}

impl CaseTable {
    /// A row for each case that `names` groups, under the heading of its group.
    pub fn new(columns: Vec<TableColumn>, names: &Names, row: impl Fn(usize) -> TableRow) -> Self {
        Self::of_groups(columns, names.groups(), row)
    }

    /// A row for each case of `groups`.
    pub fn of_groups(
        columns: Vec<TableColumn>,
        groups: Vec<CaseGroup>,
        row: impl Fn(usize) -> TableRow,
    ) -> Self {
        let sections = groups.into_iter().map(|group| TableSection {
            heading: group.heading,
            rows: group.members.into_iter().map(&row).collect(),
        });
        Self { columns, sections: sections.collect() }
    }

    pub fn rows(&self) -> impl Iterator<Item = &TableRow> {
        self.sections.iter().flat_map(|section| &section.rows)
    }

    /// Splits the columns in two, by their place and themselves. The first table keeps the bars
    /// and the rows without figures. There is no second if it would be empty.
    pub fn split(&self, stays: impl Fn(usize, &TableColumn) -> bool) -> (Self, Option<Self>) {
        let (first, second): (Vec<usize>, Vec<usize>) =
            (0..self.columns.len()).partition(|&at| stays(at, &self.columns[at]));
        let mut rest = self.select(&second);
        for section in &mut rest.sections {
            section.rows.retain(|row| !row.cells.is_empty());
            section.rows.iter_mut().for_each(|row| row.bar = None);
        }
        rest.sections.retain(|section| !section.rows.is_empty());
        (self.select(&first), Some(rest).filter(|rest| !rest.sections.is_empty()))
    }

    /// A table for each section.
    pub fn by_section(&self) -> impl Iterator<Item = Self> {
        let alone =
            |it: &TableSection| Self { columns: self.columns.clone(), sections: vec![it.clone()] };
        self.sections.iter().map(alone)
    }

    /// The comparison itself, and the figures that explain it.
    pub fn split_off_details(&self) -> (Self, Option<Self>) {
        self.split(|_, column| column.priority != Priority::Detail)
    }

    fn select(&self, places: &[usize]) -> Self {
        let row = |row: &TableRow| TableRow {
            cells: places.iter().filter_map(|&at| row.cells.get(at).cloned()).collect(),
            ..row.clone()
        };
        let sections = self.sections.iter().map(|section| TableSection {
            heading: section.heading.clone(),
            rows: section.rows.iter().map(row).collect(),
        });
        let columns = places.iter().map(|&at| self.columns[at].clone()).collect_vec();
        Self { columns, sections: sections.collect() }
    }
}
