//! Charts as SVG.

pub mod bars;
pub mod dots;
pub mod lines;
pub mod prices;
mod rows;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use textwrap::core::display_width;

use super::class::Class;
use super::curves::Curves;
use super::names::Names;
use super::outline::Outline;
use crate::results::Results;
use crate::units::counted;
use bars::BarChart;
use dots::DotChart;
use lines::{LegendPlace, LineChart};
use prices::PriceChart;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const INK: RGBColor = RGBColor(0x1c, 0x23, 0x2b);
const MUTED: RGBColor = RGBColor(0x5b, 0x66, 0x73);
const FAINT: RGBColor = RGBColor(0xe3, 0xe7, 0xec);
const FAMILY: &str = "system-ui, sans-serif";
/// Plotters divides a font's size by this on its way into the SVG.
const FONT_SCALE: f64 = 1.24;
const MARGIN: u32 = 24;
const GAP: u32 = 10;
const TEXT_LINE: u32 = 19;

fn font(pixels: u32, color: RGBColor) -> TextStyle<'static> {
    (FAMILY, f64::from(pixels) * FONT_SCALE).into_font().color(&color)
}

/// For text that starts at a point and is level with it.
fn label_font(color: RGBColor) -> TextStyle<'static> {
    font(13, color).pos(Pos::new(HPos::Left, VPos::Center))
}

fn bold(pixels: u32) -> TextStyle<'static> {
    (FAMILY, f64::from(pixels) * FONT_SCALE, FontStyle::Bold).into_font().color(&INK)
}

/// A mode's colour for thin lines: yellow is darkened, as it would vanish on white.
fn ink(color: [u8; 3]) -> RGBColor {
    let is_pale = color[0] > 200 && color[1] > 200;
    let [red, green, blue] = color.map(|level| if is_pale { level / 5 * 4 } else { level });
    RGBColor(red, green, blue)
}

/// Enough pixels for the longest of some names in the widest of the usual fonts.
fn text_width<'a>(texts: impl Iterator<Item = &'a str>) -> u32 {
    texts.map(display_width).max().unwrap_or(0).min(400) as u32 * 15 / 2
}

fn svg(size: (u32, u32), draw: impl FnOnce(&Area) -> anyhow::Result<()>) -> anyhow::Result<String> {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, size).into_drawing_area();
    area.fill(&WHITE)?;
    draw(&area)?;
    area.present()?;
    drop(area);
    Ok(text)
}

/// A line chart, for the page.
pub fn of_lines(chart: &LineChart, place: LegendPlace) -> anyhow::Result<String> {
    svg(chart.size(place), |area| chart.draw(area, place))
}

/// One part of a chart that stands alone, from top to bottom.
enum ChartPart {
    Title(String),
    Text(String),
    Bars(BarChart),
    Dots(DotChart),
    Lines(LineChart),
    Prices(PriceChart),
}

impl ChartPart {
    fn title(text: &str) -> Vec<Self> {
        textwrap::wrap(text, 78).into_iter().map(|line| Self::Title(line.into())).collect()
    }

    fn text(text: &str) -> Vec<Self> {
        textwrap::wrap(text, 125).into_iter().map(|line| Self::Text(line.into())).collect()
    }

    fn size(&self) -> (u32, u32) {
        let spaced = |(width, height): (u32, u32)| (width, height + 2 * GAP);
        match self {
            Self::Title(_) => (900, 28),
            Self::Text(_) => (900, TEXT_LINE),
            Self::Bars(chart) => spaced(chart.size()),
            Self::Dots(chart) => spaced(chart.size()),
            Self::Prices(chart) => spaced(chart.size()),
            Self::Lines(chart) => spaced(chart.size(LegendPlace::Beside)),
        }
    }

    fn draw(&self, area: &Area) -> anyhow::Result<()> {
        let spaced = area.margin(GAP, GAP, 0, 0);
        match self {
            Self::Title(line) => Ok(area.draw_text(line, &bold(18), (0, 0))?),
            Self::Text(line) => Ok(area.draw_text(line, &font(13, MUTED), (0, 0))?),
            Self::Bars(chart) => chart.draw(&spaced),
            Self::Dots(chart) => chart.draw(&spaced),
            Self::Prices(chart) => chart.draw(&spaced),
            Self::Lines(chart) => chart.draw(&spaced, LegendPlace::Beside),
        }
    }
}

fn stacked(parts: &[ChartPart]) -> anyhow::Result<String> {
    let sizes = parts.iter().map(ChartPart::size);
    let (width, height) = sizes.fold((0, 0), |all, one| (one.0.max(all.0), all.1 + one.1));
    svg((width + 2 * MARGIN, height + 2 * MARGIN), |area| {
        let mut top = MARGIN;
        for part in parts {
            part.draw(&area.clone().shrink((MARGIN, top), (width, part.size().1)))?;
            top += part.size().1;
        }
        Ok(())
    })
}

/// A run's main chart with its heading and warnings: lines if a count varies, else bars.
pub fn of_run(results: &Results) -> anyhow::Result<String> {
    let cases = &results.results;
    let names = Names::new(cases);
    let run = Outline::of(results);
    let mut parts = ChartPart::title(&run.renderer);
    let heading = run.label.into_iter().chain([run.subject]);
    parts.extend(heading.flat_map(|line| ChartPart::text(&line)));
    let mut notes = Vec::new();
    if let Some(chart) = run.prices.as_ref().map(PriceChart::new) {
        notes.push(chart.legend.clone());
        parts.push(ChartPart::Prices(chart));
    } else if let Some(curves) = Curves::find(cases, &names) {
        parts.push(ChartPart::Lines(LineChart::new(&curves)));
    } else {
        let chart = BarChart::new(cases, &names);
        notes.extend([chart.legend.clone()].into_iter().chain(run.mark_note));
        parts.push(ChartPart::Bars(chart));
    }
    notes.extend(run.warnings);
    parts.extend(notes.iter().flat_map(|note| ChartPart::text(note)));
    stacked(&parts)
}

/// A dot chart for each set of runs that can be compared.
pub fn of_class(class: &Class) -> anyhow::Result<String> {
    let mut parts = Vec::new();
    for set in &class.sets {
        let chart = DotChart::new(set, &Names::new(&set.cases));
        let (base, machines) = (set.base_name(), counted(set.members.len() as u64, "machine"));
        parts.extend(ChartPart::title(&format!("Speed-up over {base} on {machines}")));
        parts.extend([set.scene(), chart.legend()].iter().flat_map(|line| ChartPart::text(line)));
        parts.push(ChartPart::Dots(chart));
    }
    let uncompared = class.uncompared_runs() as u64;
    if uncompared > 0 {
        let runs = counted(uncompared, "run");
        parts.extend(ChartPart::text(&format!("{runs} could not be compared. The page says why.")));
    }
    stacked(&parts)
}
