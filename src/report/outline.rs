//! What a report says about one run, whatever its format and whichever kind of run it is.

use super::figures::TimedCase;
use super::findings::corners::Corners;
use super::names::Names;
use super::own_paths::Judgement;
use super::prices::{self, PriceTable};
use super::table::CaseTable;
use super::{columns, findings, overview};
use crate::results::Results;

/// A run in words and cells. A format only lays these out, and adds its charts.
pub struct Outline {
    /// What drew.
    pub renderer: String,
    /// The user's name for the run.
    pub label: Option<String>,
    /// The context and the computer.
    pub machine: String,
    /// What was measured.
    pub subject: String,
    /// What the figures show, the main finding first.
    pub findings: Vec<String>,
    /// Merging against the path, in lines for a font whose letters all have one width.
    pub corners: Option<[String; 3]>,
    /// Why rows have no figures.
    pub reasons: Vec<String>,
    /// The same, where there is little room.
    pub brief_reasons: Vec<String>,
    /// What to know before trusting the figures.
    pub warnings: Vec<String>,
    /// A row for each case or price.
    pub(super) table: CaseTable,
    /// What its columns mean, if it has figures.
    pub(super) legend: Option<String>,
    /// What its marks mean, if it has any.
    pub(super) mark_note: Option<String>,
    /// The heavier scenes that an older method measured.
    pub(super) follow_ups: Option<CaseTable>,
    pub(super) judgements: Vec<Judgement>,
    /// If the run is a price list.
    pub(super) prices: Option<PriceTable>,
}

impl Outline {
    /// That of a comparison or of a price list.
    pub fn of(results: &Results) -> Self {
        let (renderer, label) = (overview::renderer(results), overview::label(results));
        let (machine, warnings) = (overview::machine(results), overview::warnings(results));
        if let Some(table) = PriceTable::of(results) {
            return Self {
                renderer,
                label,
                machine,
                subject: prices::subject(results),
                findings: prices::findings(results),
                corners: None,
                reasons: prices::reasons(results),
                brief_reasons: prices::reasons(results),
                warnings,
                table: prices::text::cells(&table),
                legend: Some(prices::LEGEND.into()),
                mark_note: None,
                follow_ups: None,
                judgements: Vec::new(),
                prices: Some(table),
            };
        }
        let (cases, names) = (&results.results, &Names::new(&results.results));
        Self {
            renderer,
            label,
            machine,
            subject: overview::scene(results, names),
            findings: findings::of(results, names),
            corners: Corners::find(cases, names).map(|corners| corners.lines(names)),
            reasons: overview::reasons(results, names),
            brief_reasons: overview::brief_reasons(results, names),
            warnings,
            table: columns::of_cases(cases, names, results.settings.fps),
            legend: (!TimedCase::all(cases).is_empty()).then(|| columns::base_note(cases, names)),
            mark_note: columns::mark_note(cases),
            follow_ups: columns::of_follow_ups(&results.follow_ups),
            judgements: Judgement::all(results),
            prices: None,
        }
    }

    /// A sentence on each path that the user wrote.
    pub fn verdicts(&self) -> impl Iterator<Item = String> {
        self.judgements.iter().map(Judgement::sentence)
    }
}
