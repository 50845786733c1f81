//! Lays a passage out in a column, at the largest size at which it fits.

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align, Color32, Galley, Pos2, Rangef, Rect, Ui, Vec2, pos2, vec2};
use egui_extras::syntax_highlighting::{CodeTheme, highlight};
use itertools::Itertools;
use pulldown_cmark::Alignment;

use super::sheet::{Element, Sheet};
use super::text::Pen;
use crate::teaching::lecture::theme;
use crate::teaching::lessons::{Block, Code, Item, Passage, Picture, Style, Table, Text};

/// Text gets smaller until each picture can be this many times as high as a letter.
const PICTURE_HEIGHT: f32 = 8.0;
/// A picture is enlarged at most this many times.
const PICTURE_SCALE: f32 = 2.0;
/// Kept free beside a sheet that scrolls.
const SCROLL_BAR: f32 = 10.0;

/// `contents` fills a column with text of the size that it is given. Pictures share the room that
/// is left. The sheet is taller than `room` if the least of `sizes` does not fit.
pub fn fit(
    ui: &Ui,
    room: Vec2,
    sizes: RangeInclusive<f32>,
    contents: impl Fn(&mut Column, f32),
) -> Sheet {
    let lay_out = |size: f32, width: f32, spare: f32| {
        let mut column = Column {
            ui,
            sheet: Sheet::default(),
            span: Rangef::new(0.0, width),
            gap: 0.0,
            picture_height: PICTURE_HEIGHT * size + spare,
        };
        contents(&mut column, size);
        column.sheet
    };
    let mut size = *sizes.end();
    while size >= *sizes.start() {
        let sheet = lay_out(size, room.x, 0.0);
        if sheet.height <= room.y {
            let pictures = sheet.elements.iter().filter(|it| matches!(it, Element::Picture { .. }));
            return match pictures.count() {
                0 => sheet,
                count => lay_out(size, room.x, ((room.y - sheet.height) / count as f32).floor()),
            };
        }
        size -= 1.0;
    }
    lay_out(*sizes.start(), room.x - SCROLL_BAR, 0.0)
}

/// A sheet that grows downwards.
pub struct Column<'a> {
    ui: &'a Ui,
    sheet: Sheet,
    /// From its left edge to its right.
    span: Rangef,
    /// The room above the next thing.
    gap: f32,
    picture_height: f32,
}

impl Column<'_> {
    /// Leaves at least this much room, if something follows.
    pub fn gap(&mut self, gap: f32) {
        self.gap = self.gap.max(gap);
    }

    pub fn job(&mut self, job: LayoutJob) {
        let label = job.text.clone();
        self.paragraph(job, label);
    }

    pub fn plain(&mut self, text: &str, pen: Pen) {
        self.job(LayoutJob::single_section(text.into(), pen.format(Style::default())));
    }

    pub fn text(&mut self, text: &Text, pen: Pen) {
        self.paragraph(pen.job(text), text.plain_text());
    }

    pub fn passage(&mut self, passage: &Passage, pen: Pen) {
        for (at, block) in passage.0.iter().enumerate() {
            self.gap(if at > 0 { 0.4 * pen.size } else { 0.0 });
            match block {
                Block::Heading(text) => self.text(text, Pen { is_bold: true, ..pen }),
                Block::Paragraph(text) => self.text(text, pen),
                Block::Code(code) => self.code(code, pen),
                Block::Picture(picture) => self.picture(picture, pen),
                Block::Table(table) => self.table(table, pen),
                Block::List(items) => self.list(items, pen),
                Block::Quote(quote) => self.quote(quote, pen),
                Block::Rule => {
                    let rect = self.place(vec2(self.span.span(), 1.0));
                    self.fill(rect, 0.0, theme::of(self.ui).line);
                }
            }
        }
    }

    fn paragraph(&mut self, job: LayoutJob, label: String) {
        if !job.text.is_empty() {
            let galley = self.galley(job, self.span.span());
            let at = self.place(galley.size()).min;
            self.sheet.elements.push(Element::Text { at, galley, label });
        }
    }

    /// It gets smaller to keep its lines whole. Only at the least size do they wrap.
    fn code(&mut self, code: &Code, pen: Pen) {
        let (ui, padding) = (self.ui, vec2(0.5, 0.35) * pen.size);
        let (text, width) = (code.text(), self.span.span() - 2.0 * padding.x);
        let language = if code.language == "glsl" { "c" } else { &code.language };
        let job = |size| {
            let theme = if ui.visuals().dark_mode { CodeTheme::dark } else { CodeTheme::light };
            let mut job = highlight(ui.ctx(), ui.style(), &theme(size), &text, language);
            // Its greys are too faint for a projector.
            for egui::text::LayoutSection { format, .. } in &mut job.sections {
                format.font_id = egui::FontId::monospace(size);
                format.color = format.color.lerp_to_gamma(pen.color, 0.35);
            }
            job
        };
        let wanted = (0.8 * pen.size).max(pen.size.min(17.0));
        let fitting = wanted * width / self.galley(job(wanted), f32::INFINITY).size().x;
        let least = (0.5 * pen.size).max(pen.least);
        let galley = self.galley(job(wanted.min(0.99 * fitting).floor().max(least)), width);
        let rect = self.place(vec2(self.span.span(), galley.size().y + 2.0 * padding.y));
        self.fill(rect, 6.0, theme::of(ui).raised);
        self.sheet.elements.push(Element::Text { at: rect.min + padding, galley, label: text });
    }

    fn picture(&mut self, picture: &Picture, pen: Pen) {
        let label = picture.plain_text();
        let Some(pixels) = picture.pixels.clone() else {
            return self.plain(&label, Pen { color: theme::of(self.ui).muted, ..pen });
        };
        let size = vec2(pixels.width() as f32, pixels.height() as f32);
        let scale = (vec2(self.span.span(), self.picture_height) / size).min_elem();
        let rect = self.place(size * scale.min(PICTURE_SCALE));
        let rect = rect.translate(vec2((self.span.span() - rect.width()) / 2.0, 0.0));
        self.sheet.elements.push(Element::Picture { rect, pixels, label });
    }

    fn table(&mut self, table: &Table, pen: Pen) {
        let (colors, columns) = (theme::of(self.ui), table.alignments.len());
        let job = |size, row: usize, cell| Pen { size, is_bold: row == 0, ..pen }.job(cell);
        // A table gets smaller before it would break a word.
        let widths_at = |size: f32| {
            let mut widths = vec![Rangef::point(size); columns];
            for (row, cells) in table.rows.iter().enumerate() {
                for (cell, width) in cells.iter().zip(&mut widths) {
                    let galley = self.galley(job(size, row, cell), f32::INFINITY);
                    width.min = width.min.max(widest_word(&galley) + size + 2.0);
                    width.max = width.max.max(galley.size().x + size + 2.0);
                }
            }
            widths
        };
        let least_width: f32 = widths_at(pen.size).iter().map(|width| width.min).sum();
        let scale = (0.98 * self.span.span() / least_width).min(0.85);
        let size = (scale * pen.size).floor().max(pen.least);
        let (widths, padding) = (share(self.span.span(), &widths_at(size)), vec2(0.5, 0.15) * size);
        for (row, cells) in table.rows.iter().enumerate() {
            let galley = |((cell, width), alignment): ((_, &f32), &Alignment)| {
                let halign = match alignment {
                    Alignment::Right => Align::RIGHT,
                    Alignment::Center => Align::Center,
                    Alignment::Left | Alignment::None => Align::LEFT,
                };
                self.galley(LayoutJob { halign, ..job(size, row, cell) }, width - 2.0 * padding.x)
            };
            let galleys =
                cells.iter().zip(&widths).zip(&table.alignments).map(galley).collect_vec();
            let height = galleys.iter().map(|galley| galley.size().y).fold(size, f32::max);
            let rect = self.place(vec2(widths.iter().sum(), height + 2.0 * padding.y));
            let (line, color) = if row == 0 { (2.0, colors.accent) } else { (1.0, colors.line) };
            self.fill(rect.with_min_y(rect.bottom() - line), 0.0, color);
            let mut corner = rect.min + padding;
            for ((galley, cell), width) in galleys.into_iter().zip(cells).zip(&widths) {
                let at =
                    corner + vec2(galley.job.halign.to_factor() * (width - 2.0 * padding.x), 0.0);
                self.sheet.elements.push(Element::Text { at, galley, label: cell.plain_text() });
                corner.x += width;
            }
        }
    }

    fn list(&mut self, items: &[Item], pen: Pen) {
        let accent = theme::of(self.ui).accent;
        let number = |item: &Item| {
            let format = Pen { color: accent, ..pen }.format(Style::default());
            let job = LayoutJob::single_section(format!("{}.", item.number?), format);
            Some(self.galley(job, f32::INFINITY))
        };
        let numbers = items.iter().map(number).collect_vec();
        let widths = numbers.iter().flatten().map(|number| number.size().x + 0.4 * pen.size);
        let indent = widths.fold(pen.size, f32::max);
        for (item, number) in items.iter().zip(numbers) {
            let at = self.place(Vec2::ZERO).min;
            match number {
                Some(galley) => {
                    let label = galley.text().into();
                    self.sheet.elements.push(Element::Text { at, galley, label })
                }
                None => {
                    let (middle, size) = (at + pen.size * vec2(0.3, 0.72), 0.32 * pen.size);
                    self.fill(Rect::from_center_size(middle, Vec2::splat(size)), size, accent)
                }
            }
            self.indented(indent, &item.body, pen);
            self.sheet.height = self.sheet.height.max(at.y + pen.size);
            self.gap(0.4 * pen.size);
        }
    }

    fn quote(&mut self, quote: &Passage, pen: Pen) {
        let top = self.place(Vec2::ZERO).min;
        self.indented(0.8 * pen.size, quote, pen);
        let bar = Rect::from_min_max(top, pos2(top.x + 0.15 * pen.size, self.sheet.height));
        self.fill(bar, 2.0, theme::of(self.ui).highlight);
    }

    fn indented(&mut self, indent: f32, passage: &Passage, pen: Pen) {
        let outer = self.span;
        self.span.min += indent.min(outer.span() / 8.0);
        self.passage(passage, pen);
        self.span = outer;
    }

    /// The place of the next thing.
    fn place(&mut self, size: Vec2) -> Rect {
        let top = self.sheet.height + std::mem::take(&mut self.gap);
        self.sheet.height = top + size.y;
        Rect::from_min_size(Pos2::new(self.span.min, top), size)
    }

    fn fill(&mut self, rect: Rect, rounding: f32, color: Color32) {
        self.sheet.elements.push(Element::Fill { rect, rounding, color });
    }

    fn galley(&self, mut job: LayoutJob, width: f32) -> Arc<Galley> {
        job.wrap.max_width = width;
        self.ui.painter().layout_job(job)
    }
}

fn widest_word(galley: &Galley) -> f32 {
    let words = galley.rows.iter().flat_map(|row| row.glyphs.split(|glyph| glyph.chr == ' '));
    words.map(|word| word.iter().map(|glyph| glyph.advance_width).sum()).fold(0.0, f32::max)
}

/// Widths for columns that each need the least of their range, and can use the most.
fn share(room: f32, widths: &[Rangef]) -> Vec<f32> {
    let total = |part: fn(&Rangef) -> f32| widths.iter().map(part).sum::<f32>();
    let (least, most) = (total(|width| width.min), total(|width| width.max));
    let width = |width: &Rangef| match room {
        _ if most <= room => width.max,
        _ if least < room => width.min + width.span() * (room - least) / (most - least),
        _ => width.min * room / least,
    };
    widths.iter().map(width).collect()
}
