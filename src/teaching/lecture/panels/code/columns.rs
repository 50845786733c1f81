//! One function of the listed cases, side by side, each under its figures.

use egui::{Align2, Rect, Ui, UiBuilder, vec2};
use itertools::Itertools;

use super::rows::{Rows, Style};
use crate::dataset::case::Panel;
use crate::report::sanitize;
use crate::teaching::lecture::compare::CodeTab;
use crate::teaching::lecture::panels::screen::{FormFactor, is_large};
use crate::teaching::lecture::panels::widgets::{columns, empty_message, fitted, rows, text_width};
use crate::teaching::lecture::state::AppState;
use crate::teaching::lecture::theme;

const SCROLL_BAR: f32 = 6.0;
const LARGER: [f32; 3] = [1.4, 1.25, 1.1];

pub fn show(ui: &mut Ui, state: &AppState, size: f32) {
    let (code, cases) = (&state.compare.code, state.selection.listed());
    let all = ui.available_rect_before_wrap().expand2(if is_large(ui) {
        vec2(6.0, 5.0)
    } else {
        vec2(0.0, 0.0)
    });
    let places = match (code.listed.len(), FormFactor::of(ui)) {
        (1, _) => vec![all],
        (_, FormFactor::Portrait) => rows(all, [1.0; 2]).into(),
        _ => columns(all, [1.0; 2]).into(),
    };
    let (names, bars) = (cases.names(), state.compare.listed.bars_of(&cases));
    let first = cases.jobs.len().saturating_sub(code.listed.len());
    let figures = |at: usize| match (bars, state.compare.listed.progress) {
        (Some(bars), _) => bars[at].counts().into_iter().chain([bars[at].time()]).join(" · "),
        (None, Some(done)) => format!("measuring, {:.0}%", 100.0 * done),
        (None, None) => String::new(),
    };
    let (colors, line) = (theme::of(ui), 1.3 * size);
    let (bold, regular) = (theme::bold(size), theme::regular(size));
    let fits_one_line = |(at, place): (usize, &Rect)| {
        let width = text_width(ui, &names[at], bold.clone())
            + text_width(ui, &figures(at), regular.clone());
        width + size <= place.width()
    };
    let head = line * if (first..names.len()).zip(&places).all(fits_one_line) { 1.0 } else { 2.0 };
    let mut pages = 1;
    for ((at, text), place) in (first..names.len()).zip(&code.listed).zip(&places) {
        let (name, mode) = (sanitize(&names[at]), cases.jobs[at].mode);
        fitted(ui, place.min, Align2::LEFT_TOP, &name, bold.clone(), colors.text, place.width());
        let corner = place.right_top() + vec2(0.0, head - line);
        fitted(
            ui,
            corner,
            Align2::RIGHT_TOP,
            &figures(at),
            regular.clone(),
            colors.text,
            place.width(),
        );
        let body = place.with_min_y(place.top() + head + 5.0);
        ui.painter().hline(place.x_range(), body.top() - 3.0, (2.0, theme::mode_color(mode)));
        let text = match text {
            Ok(text) => text,
            Err(why) => {
                empty_message(ui, body, why);
                continue;
            }
        };
        let syntax = if code.chosen_tab == CodeTab::WebGl { "js" } else { "c" };
        let style = Style { syntax, size, counts: (places.len() == 1).then_some(mode) };
        let lines = text.function(state.appearance.panel == Panel::SetUp);
        let width = body.width() - if is_large(ui) { 0.0 } else { SCROLL_BAR };
        let rows_at = |size| Rows::new(ui, text, lines.clone(), Style { size, ..style }, width);
        // A short function that has the screen to itself fills it.
        let larger = LARGER.iter().filter(|_| is_large(ui) && places.len() == 1);
        let fitting = larger.map(|factor| rows_at(factor * size)).find(|it| it.fits(body.height()));
        let rows = fitting.unwrap_or_else(|| rows_at(size));
        if is_large(ui) {
            pages = pages.max(rows.page(ui, body, code.page));
        } else {
            let ui = &mut ui.new_child(UiBuilder::new().id_salt(at).max_rect(body));
            rows.scroll(ui, (&name, state.appearance.panel == Panel::SetUp), 0);
        }
    }
    code.pages.set(pages);
}
