//! Charts as SVG.

pub mod bars;
pub mod lines;

use plotters::coord::Shift;
use plotters::prelude::*;
use textwrap::core::display_width;

use super::figures::Timed;
use super::findings::sweep::{self, Sweep};
use super::names::Names;
use super::{grid, overview};
use crate::results::Results;
use lines::Shape;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const INK: RGBColor = RGBColor(0x1c, 0x23, 0x2b);
const MUTED: RGBColor = RGBColor(0x5b, 0x66, 0x73);
const FAINT: RGBColor = RGBColor(0xe3, 0xe7, 0xec);
const FAMILY: &str = "system-ui, sans-serif";
/// Plotters divides a font's size by this on its way into the SVG.
const FONT_SCALE: f64 = 1.24;
const MARGIN: u32 = 24;
const TEXT_LINE: u32 = 19;

fn font(pixels: u32, color: RGBColor) -> TextStyle<'static> {
    (FAMILY, f64::from(pixels) * FONT_SCALE).into_font().color(&color)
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

/// A sweep's chart, for the page.
pub fn of_sweep(sweep: &Sweep, shape: Shape) -> anyhow::Result<String> {
    svg(lines::size(sweep, shape), |area| lines::draw(area, sweep, shape))
}

/// One part of a chart that stands alone, from top to bottom.
enum Block<'a> {
    Title(String),
    Text(String),
    Bars(&'a [bars::BarGroup]),
    Lines(&'a Sweep<'a>),
}

impl Block<'_> {
    fn size(&self) -> (u32, u32) {
        match self {
            Self::Title(_) => (900, 28),
            Self::Text(_) => (900, TEXT_LINE),
            Self::Bars(groups) => (bars::name_width(groups) + 720, bars::height(groups) + 28),
            Self::Lines(sweep) => {
                let (width, height) = lines::size(sweep, Shape::Wide);
                (width, height + 12)
            }
        }
    }

    fn draw(&self, area: &Area) -> anyhow::Result<()> {
        match self {
            Self::Title(line) => Ok(area.draw_text(line, &bold(18), (0, 0))?),
            Self::Text(line) => Ok(area.draw_text(line, &font(13, MUTED), (0, 0))?),
            Self::Bars(groups) => bars::draw(&area.margin(12, 0, 0, 0), groups),
            Self::Lines(sweep) => lines::draw(&area.margin(0, 12, 0, 0), sweep, Shape::Wide),
        }
    }
}

/// The run's main chart with its heading and caveats: lines if the count varies, else bars.
pub fn standalone(results: &Results) -> anyhow::Result<String> {
    let cases = &results.results;
    let names = Names::new(cases);
    let (sweeps, groups) = (sweep::find(&Timed::all(cases), &names), bars::groups(cases, &names));
    let wrapped = |text: &str, width| -> Vec<String> {
        textwrap::wrap(text, width).into_iter().map(String::from).collect()
    };
    let text = |text: &str| wrapped(text, 125).into_iter().map(Block::Text);

    let title = wrapped(&overview::renderer(results), 78);
    let mut blocks: Vec<Block> = title.into_iter().map(Block::Title).collect();
    blocks.extend(overview::label(results).iter().flat_map(|label| text(label)));
    blocks.extend(text(&overview::scene(results, &names)));
    if sweeps.is_empty() {
        blocks.push(Block::Bars(&groups));
        blocks.extend(text(&grid::bar_legend(cases, &names)));
    }
    for sweep in &sweeps {
        blocks.extend(text(&sweep.mesh));
        blocks.push(Block::Lines(sweep));
        for (number, crossover) in (1..).zip(&sweep.crossovers) {
            blocks.extend(text(&format!("{number}. {}", crossover.sentence)));
        }
    }
    blocks.extend(overview::warnings(results).iter().flat_map(|warning| text(warning)));

    let sizes = blocks.iter().map(Block::size);
    let (width, height) = sizes.fold((0, 0), |all, one| (one.0.max(all.0), all.1 + one.1));
    svg((width + 2 * MARGIN, height + 2 * MARGIN), |area| {
        let mut top = MARGIN;
        for block in &blocks {
            block.draw(&area.clone().shrink((MARGIN, top), (width, block.size().1)))?;
            top += block.size().1;
        }
        Ok(())
    })
}
