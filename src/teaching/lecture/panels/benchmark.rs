//! The benchmark's screen: its progress, then its results and the file to hand in.

use egui::{
    Align, Frame, Layout, ProgressBar, RichText, ScrollArea, Sense, TextEdit, Ui, UiBuilder, vec2,
};
use itertools::Itertools;

use super::bar_chart::{self, BarRow, ROW_HEIGHT};
use super::screen::FormFactor;
use super::widgets::{GAP, ROUNDING, button, main_button};
use crate::report::palette;
use crate::report::{self, Outline, PriceRow, PriceTable, sanitize};
use crate::results::{CaseResult, Driver, Results, Status};
use crate::teaching::lecture::action::{Action, Actions, HostAction};
use crate::teaching::lecture::benchmark::{BenchmarkAction, BenchmarkView, RunState};
use crate::teaching::lecture::host::BenchmarkKind;
use crate::teaching::lecture::selection::objects;
use crate::teaching::lecture::theme::{self, BODY, SMALL};
use crate::units::rounded;

pub fn show(ui: &mut Ui, view: &BenchmarkView, driver: &Driver, actions: &mut Actions) {
    let act = Action::Benchmark;
    ui.horizontal(|ui| {
        ui.add_space(4.0);
        ui.label(RichText::new(format!("The {}", view.kind.name())).font(theme::bold(20.0)));
        if !view.is_running() {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                button(ui, "Close", act(BenchmarkAction::Close), actions);
                button(ui, "Run again", act(BenchmarkAction::Run), actions);
            });
        }
    });
    match &view.state {
        RunState::NotStarted => {}
        RunState::Running { done, doing } => progress(ui, view.kind, *done, doing, driver, actions),
        RunState::Stopping => progress(ui, view.kind, 1.0, "stopping", driver, actions),
        RunState::Failed(why) => section(ui, |ui| warning(ui, &format!("It could not run: {why}"))),
        RunState::Ended(results) if results.results.iter().all(|case| case.timings().is_none()) => {
            ScrollArea::vertical().show(ui, |ui| section(ui, |ui| sentences(ui, results)));
        }
        RunState::Ended(results) if FormFactor::of(ui) == FormFactor::Wide => {
            let (left, right) = ui.available_rect_before_wrap().split_left_right_at_fraction(0.56);
            let mut column = |rect, contents: &mut dyn FnMut(&mut Ui)| {
                let mut ui = ui.new_child(UiBuilder::new().max_rect(rect));
                ScrollArea::vertical().id_salt(rect.left() as i32).show(&mut ui, contents);
            };
            column(left.with_max_x(left.right() - GAP), &mut |ui| {
                section(ui, |ui| charts(ui, results))
            });
            column(right, &mut |ui| {
                section(ui, |ui| hand_in(ui, view, actions));
                section(ui, |ui| sentences(ui, results));
            });
        }
        RunState::Ended(results) => {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                section(ui, |ui| hand_in(ui, view, actions));
                section(ui, |ui| charts(ui, results));
                section(ui, |ui| sentences(ui, results));
            });
        }
    }
}

fn section(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::NONE.fill(theme::of(ui).card).corner_radius(ROUNDING);
    frame.inner_margin(12.0).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(theme::bold(BODY)));
}

fn warning(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(sanitize(text)).color(theme::of(ui).warning));
}

fn progress(
    ui: &mut Ui,
    kind: BenchmarkKind,
    done: f32,
    doing: &str,
    driver: &Driver,
    actions: &mut Actions,
) {
    let all = ui.available_rect_before_wrap();
    let place =
        egui::Align2::CENTER_CENTER.align_size_within_rect(all.size().min(vec2(620.0, 260.0)), all);
    section(&mut ui.new_child(UiBuilder::new().max_rect(place)), |ui| {
        ui.spacing_mut().item_spacing.y = 12.0;
        let what = match kind {
            BenchmarkKind::Comparison => "Timing every mode",
            BenchmarkKind::Prices => "Measuring the prices",
        };
        ui.heading(sanitize(&format!("{what} on {}", driver.renderer)));
        ui.label("The scenes are drawn off screen. For true figures, leave the computer alone until it ends.");
        ui.add(ProgressBar::new(done).desired_height(14.0)).accessible_name("Progress");
        ui.weak(format!("{:.0}%, {doing}", 100.0 * done));
        button(ui, "Stop", Action::Benchmark(BenchmarkAction::Stop), actions);
    });
}

fn hand_in(ui: &mut Ui, view: &BenchmarkView, actions: &mut Actions) {
    title(ui, "The file to hand in");
    ui.horizontal(|ui| {
        let mut name = view.name.clone();
        let size = vec2((ui.available_width() - 130.0).max(40.0), ui.spacing().interact_size.y);
        let field = TextEdit::singleline(&mut name).hint_text("Your name").char_limit(200);
        let field =
            ui.add_sized(size, field.align(egui::Align2::LEFT_CENTER)).accessible_name("Your name");
        actions.extend(field.changed().then_some(Action::Benchmark(BenchmarkAction::Name(name))));
        let save = Action::Host(HostAction::SaveResults);
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            actions.push(save.clone());
        }
        main_button(ui, "Save the file", save, actions);
    });
    match &view.saved {
        Some(Ok(place)) => _ = ui.label(sanitize(&format!("Saved {place}"))),
        Some(Err(why)) => warning(ui, &format!("The file was not saved: {why}")),
        None => {}
    }
    if view.results().is_some_and(|results| results.partial) {
        warning(ui, "This run ended early. Run it again before you hand it in.");
    }
}

/// A chart for each scene and batching, all on one axis.
fn charts(ui: &mut Ui, results: &Results) {
    if let Some(prices) = PriceTable::of(results) {
        return price_chart(ui, &prices);
    }
    let cases = || results.results.iter().filter(|result| result.status() != Status::Unsupported);
    let axis = bar_chart::scale_for(cases().filter_map(|result| row(result).ms));
    let heading = |CaseResult { case, .. }: &&CaseResult| {
        format!("{}, {}", objects(&case.mesh, case.cubes.0), case.batch)
    };
    ui.label(RichText::new("Milliseconds a frame. Shorter is faster.").size(SMALL).weak());
    for (heading, cases) in &cases().chunk_by(heading) {
        title(ui, &heading);
        bars(ui, &cases.map(row).collect_vec(), &axis);
    }
}

fn price_chart(ui: &mut Ui, prices: &PriceTable) {
    let axis = bar_chart::scale_for(prices.values());
    let legend = "Nanoseconds for one, with the 95% interval. A million of them are 1 ms.";
    ui.label(RichText::new(legend).size(SMALL).weak());
    let rows = prices.groups.iter().flat_map(|group| {
        let [red, green, blue] = group.color;
        group.rows.iter().map(move |PriceRow { name, ns, figure, interval, .. }| BarRow {
            name: name.to_string(),
            color: egui::Color32::from_rgb(red, green, blue),
            ms: ns.map(|ns| ns.value),
            text: if interval.is_empty() {
                figure.clone()
            } else {
                format!("{figure} ({interval})")
            },
            is_chosen: false,
        })
    });
    bars(ui, &rows.collect_vec(), &axis);
    ui.collapsing("The commands that repeat them", |ui| {
        for row in prices.rows() {
            title(ui, row.name);
            ui.add(
                egui::Label::new(RichText::new(&row.command).monospace().size(12.0))
                    .selectable(true),
            );
            ui.label(RichText::new(&row.working).size(SMALL).weak());
        }
    });
}

fn bars(ui: &mut Ui, rows: &[BarRow], axis: &report::BarScale) {
    let height = if FormFactor::of(ui) == FormFactor::Wide { 31.0 } else { 24.0 };
    let size = vec2(ui.available_width(), height * rows.len() as f32 + ROW_HEIGHT);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    bar_chart::show(ui, rect, rows, axis);
}

fn row(result: &CaseResult) -> BarRow {
    let [red, green, blue] = palette::mode_color(&result.case.mode);
    let ms = result.timings().map(|timings| timings.frame_ms.value);
    let text = ms.map_or(result.status().to_string(), rounded);
    let (name, color) = (result.case.mode.to_string(), egui::Color32::from_rgb(red, green, blue));
    BarRow { name, color, ms, text, is_chosen: false }
}

fn sentences(ui: &mut Ui, results: &Results) {
    let run = Outline::of(results);
    title(ui, &run.renderer);
    for line in run.label.iter().chain([&run.subject]) {
        ui.label(RichText::new(line).size(SMALL).weak());
    }
    for sentence in run.findings.iter().chain(&run.brief_reasons).cloned().chain(run.verdicts()) {
        ui.add_space(4.0);
        ui.label(sentence);
    }
    if let Some(lines) = run.corners {
        ui.add_space(4.0);
        let text = RichText::new(lines.join("\n")).monospace().size(12.0);
        ScrollArea::horizontal().show(ui, |ui| ui.add(egui::Label::new(text).extend()));
    }
    for text in run.warnings {
        ui.add_space(4.0);
        warning(ui, &text);
    }
}
