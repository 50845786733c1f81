//! Each case's speed-up and frame time as bars. The page draws them with CSS, so that they fit
//! any screen and break across printed pages; [`draw`] puts them into an SVG file.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use serde::Serialize;

use super::{Area, FAINT, INK, MUTED, bold, font, ink, text_width};
use crate::palette::mode_color;
use crate::report::figures::{Timed, marked_times, number};
use crate::report::grid;
use crate::report::names::Names;
use crate::results::{CaseResult, Estimate};

/// The bars of one workload and batching.
#[derive(Serialize)]
pub struct BarGroup {
    heading: String,
    /// Where a speed-up of 1 lies.
    unity: f64,
    rows: Vec<BarRow>,
}

#[derive(Serialize)]
struct BarRow {
    name: String,
    color: [u8; 3],
    /// The status of a case without bars.
    note: Option<String>,
    speedup: Option<Bar>,
    frame: Option<Bar>,
}

/// Lengths are from 0 to 1, on a scale shared by the cases of one workload.
#[derive(Serialize)]
struct Bar {
    length: f64,
    /// The part drawn in full colour.
    solid: f64,
    low: f64,
    high: f64,
    /// Whether the interval goes on past the end of the scale, and so gets no cap.
    open: bool,
    label: String,
}

/// The value at the end of a scale: the highest interval, unless that would dwarf the bars.
fn full_scale(estimates: impl Iterator<Item = Estimate>) -> f64 {
    estimates.map(|e| e.high.min(1.5 * e.median)).fold(f64::MIN_POSITIVE, f64::max)
}

fn bar(estimate: Estimate, solid: f64, scale: f64, label: String) -> Bar {
    let part = |value: f64| (value / scale).clamp(0.0, 1.0);
    let [length, low, high] = [estimate.median, estimate.low, estimate.high].map(part);
    Bar { length, solid: part(solid).min(length), low, high, open: estimate.high > scale, label }
}

pub fn groups(results: &[CaseResult], names: &Names) -> Vec<BarGroup> {
    let timed = Timed::all(results);
    let groups = names.groups().into_iter().map(|group| {
        let first = &results[group.members[0]].case;
        let peers: Vec<_> = timed.iter().filter(|c| c.result.case.same_workload(first)).collect();
        let fastest = full_scale(peers.iter().filter_map(|case| case.timings.speedup)).max(1.0);
        let slowest = full_scale(peers.iter().map(|case| case.frame_ms));
        let row = |&index: &usize| {
            let result = &results[index];
            let case = Timed::new(index, result);
            let submit_ms = case.map_or(0.0, |case| case.timings.submit_ms.median);
            BarRow {
                name: names.row(index).into(),
                color: mode_color(&result.case.mode),
                note: case.is_none().then(|| grid::status(result)),
                speedup: case.and_then(|case| case.timings.speedup).map(|ratio| {
                    let distinct = ratio.is_distinct() || peers[0].index == index;
                    bar(ratio, ratio.median, fastest, marked_times(ratio.median, distinct))
                }),
                frame: case.map(|Timed { frame_ms, .. }| {
                    let label = format!("{} of {}", number(submit_ms), number(frame_ms.median));
                    bar(frame_ms, submit_ms, slowest, label)
                }),
            }
        };
        let rows = group.members.iter().map(row).collect();
        BarGroup { heading: group.heading, unity: 1.0 / fastest, rows }
    });
    groups.collect()
}

const LINE: i32 = 26;

/// The pixels that [`draw`] needs from top to bottom.
pub fn height(groups: &[BarGroup]) -> u32 {
    (1 + groups.iter().map(|group| 1 + group.rows.len() as u32).sum::<u32>()) * LINE as u32
}

/// The pixels that the column of names needs.
pub fn name_width(groups: &[BarGroup]) -> u32 {
    let names = groups.iter().flat_map(|group| &group.rows).map(|row| row.name.as_str());
    text_width(names).max(180) + 30
}

/// Draws the names and, beside them, the speed-ups and the frame times.
pub fn draw(area: &Area, groups: &[BarGroup]) -> anyhow::Result<()> {
    let middle =
        |size: u32, color: RGBColor| font(size, color).pos(Pos::new(HPos::Left, VPos::Center));
    let (names, panels) = area.split_horizontally(name_width(groups));
    let (left, right) = panels.split_horizontally(panels.dim_in_pixel().0 * 47 / 100);
    left.draw_text("Speed-up", &middle(13, MUTED), (0, LINE / 2))?;
    right.draw_text("Submit time (dark) of frame time, ms", &middle(13, MUTED), (0, LINE / 2))?;
    let mut y = LINE / 2;
    for group in groups {
        y += LINE;
        area.draw_text(&group.heading, &bold(13).pos(Pos::new(HPos::Left, VPos::Center)), (0, y))?;
        for row in &group.rows {
            y += LINE;
            names.draw_text(&row.name, &middle(13, INK), (12, y))?;
            if let Some(note) = &row.note {
                left.draw_text(note, &middle(13, MUTED), (0, y))?;
            }
            for (panel, bar, room) in [(&left, &row.speedup, 80), (&right, &row.frame, 130)] {
                let Some(bar) = bar else { continue };
                let x = |part: f64| (part * f64::from(panel.dim_in_pixel().0 - room)) as i32;
                let block = |to: f64, style: ShapeStyle| {
                    Rectangle::new([(0, y - 8), (x(to), y + 8)], style)
                };
                let [red, green, blue] = row.color;
                let color = RGBColor(red, green, blue);
                panel.draw(&block(bar.length, color.mix(0.3).filled()))?;
                panel.draw(&block(bar.solid, color.filled()))?;
                panel.draw(&block(bar.length, ink(row.color).stroke_width(1)))?;
                let (low, high) = (x(bar.low), x(bar.high));
                let whisker =
                    [(low, y - 4), (low, y + 4), (low, y), (high, y), (high, y - 4), (high, y + 4)];
                panel.draw(&PathElement::new(&whisker[..if bar.open { 4 } else { 6 }], INK))?;
                panel.draw_text(&bar.label, &middle(13, INK), (high + 8, y))?;
            }
        }
        let rule = [(0, y + LINE / 2 + 2), (area.dim_in_pixel().0 as i32, y + LINE / 2 + 2)];
        area.draw(&PathElement::new(rule, FAINT))?;
    }
    Ok(())
}
