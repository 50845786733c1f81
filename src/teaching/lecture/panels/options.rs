//! The panel with a menu for every scene flag that matters to what is on show.

use egui::{Button, ComboBox, Grid, RichText, ScrollArea, TextStyle, Ui, vec2};
use itertools::Itertools;

use super::command::CommandLine;
use super::screen::FormFactor;
use super::widgets::{aside, button, title_row, toggle};
use crate::dataset::case::{Case, CountFlag, Detail, Flag, MeshName, Raster, Setting, Value, View};
use crate::measure::plan::{Job, why_unused};
use crate::report::sanitize;
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::curve::CurveCases;
use crate::teaching::lecture::selection::Selection;
use crate::teaching::lecture::step::IndexReader;
use crate::teaching::lecture::support::Support;
use crate::teaching::lecture::theme::{self, SMALL};

const MENU_WIDTH: f32 = 132.0;
/// The flags that change what Step shows.
const STEP_FLAGS: &[Flag] = &[
    Flag::Mesh,
    Flag::Subdivide,
    Flag::Index,
    Flag::Layout,
    Flag::PositionType,
    Flag::Primitive,
    Flag::Cull,
    Flag::FrontFace,
];

/// The headings of the panel, in order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, strum::Display)]
enum Group {
    Objects,
    Materials,
    Motion,
    Arrays,
    Drawing,
}

impl Group {
    fn of(flag: Flag) -> Self {
        use Flag::*;
        match flag {
            Batch | Cubes | Mesh | Subdivide | Meshes => Self::Objects,
            Materials | Change | Order => Self::Materials,
            Motion | Usage | Upload => Self::Motion,
            Index | Layout | PositionType => Self::Arrays,
            Primitive | Pipeline | Style | Cull | FrontFace => Self::Drawing,
        }
    }
}

pub fn show(
    ui: &mut Ui,
    selection: &Selection,
    support: Support,
    command: CommandLine,
    actions: &mut Actions,
) {
    let is_wide = FormFactor::of(ui) == FormFactor::Wide;
    if is_wide {
        // Small enough for every flag to be in sight above a lesson's caption.
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (22.0, 1.0);
        for style in [TextStyle::Body, TextStyle::Button] {
            ui.style_mut().text_styles.insert(style, theme::regular(SMALL));
        }
    }
    title_row(ui, "Scene options", |ui| {
        button(ui, "Close", Action::ToggleOptions, actions);
        if ui.available_width() > 230.0 {
            aside(ui, "press a grey choice for the reason");
        }
    });
    let (flags, idle): (Vec<Flag>, Vec<Flag>) =
        offered(selection).partition(|&flag| has_effect(selection, flag));
    let groups = flags.into_iter().into_group_map_by(|&flag| Group::of(flag));
    // With room, a group's heading stands beside several menus a row; else it stands above one.
    let across = ((ui.available_width() - 70.0) / (MENU_WIDTH + 85.0)) as usize;
    let start_row = |ui: &mut Ui, at: usize| {
        if across < 2 {
            ui.end_row();
        } else if at > 0 && at.is_multiple_of(across) {
            ui.end_row();
            ui.label("");
        }
    };
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        Grid::new("flags").spacing(vec2(6.0, 2.0)).show(ui, |ui| {
            for (group, flags) in groups.into_iter().sorted() {
                let heading = RichText::new(group.to_string()).font(theme::bold(SMALL));
                ui.label(heading.color(theme::of(ui).accent));
                for (at, &flag) in flags.iter().enumerate() {
                    start_row(ui, at);
                    ui.label(flag.to_string());
                    flag_menu(ui, flag, MENU_WIDTH, selection, support, actions);
                }
                if group == Group::Drawing {
                    start_row(ui, flags.len());
                    view_option(ui, selection, actions);
                }
                ui.end_row();
            }
        });
        if !idle.is_empty() {
            let text = format!("No effect here, so not shown: {}.", idle.iter().format(", "));
            ui.label(RichText::new(text).size(SMALL).weak());
        }
        // A wide screen has it among the controls.
        if !is_wide {
            command.show_whole(ui);
        }
    });
}

/// The one option of a view that is no scene flag.
fn view_option(ui: &mut Ui, selection: &Selection, actions: &mut Actions) {
    if selection.view == View::Step {
        bytes_button(ui, selection.detail, actions);
    } else {
        ui.label("raster");
        raster_menu(ui, selection.raster, actions);
    }
}

/// The flags that the view leaves to this panel.
fn offered(selection: &Selection) -> impl Iterator<Item = Flag> {
    Flag::ALL.iter().copied().filter(|&flag| match selection.view {
        View::Step => STEP_FLAGS.contains(&flag),
        View::Curve if flag == selection.along.flag() => false,
        _ => flag != Flag::Cubes,
    })
}

/// Whether a flag means something to any case on show.
fn has_effect(selection: &Selection, flag: Flag) -> bool {
    let uses = |job: &Job| why_unused(job.mode, &job.case, flag).is_none();
    match selection.view {
        View::Step => true,
        View::Curve => CurveCases::new(selection).jobs.iter().any(uses),
        View::Compare | View::Race => {
            selection.modes().iter().any(|&mode| uses(&selection.job(mode)))
        }
    }
}

pub fn flag_menu(
    ui: &mut Ui,
    flag: Flag,
    width: f32,
    selection: &Selection,
    support: Support,
    actions: &mut Actions,
) {
    let is_step = selection.view == View::Step;
    let flags = &selection.flags;
    let current = if is_step {
        IndexReader::case_for(flags, support.scenes).get(flag)
    } else {
        flags.get(flag)
    };
    menu(ui, &flag.to_string(), flag.about(), &name_of(&current, support), width, |ui| {
        // If the scene is already refused, only a new reason greys a choice out.
        let standing = refusal(selection, flags, support);
        for setting in choices(flag, support) {
            let why = refusal(selection, &flags.with(setting.clone()), support);
            let why = why.filter(|why| Some(why) != standing.as_ref());
            let (name, chosen) = (name_of(&setting, support), setting == current);
            choice(ui, &name, chosen, why, Action::Set(setting), actions);
        }
    });
}

pub fn along_menu(ui: &mut Ui, current: CountFlag, actions: &mut Actions) {
    let about = "The count along the bottom of the chart";
    menu(ui, "along", about, &current.to_string(), 110.0, |ui| {
        for along in CountFlag::choices() {
            choice(ui, &along.to_string(), along == current, None, Action::Along(along), actions);
        }
    });
}

fn raster_menu(ui: &mut Ui, current: Raster, actions: &mut Actions) {
    let about = "With off, timed frames fill one pixel, which leaves the cost of the vertices";
    menu(ui, "raster", about, &current.to_string(), MENU_WIDTH, |ui| {
        for raster in Raster::choices() {
            choice(
                ui,
                &raster.to_string(),
                raster == current,
                None,
                Action::Raster(raster),
                actions,
            );
        }
    });
}

fn menu(
    ui: &mut Ui,
    name: &str,
    about: &str,
    value: &str,
    width: f32,
    choices: impl FnOnce(&mut Ui),
) {
    let (style, height) = (ui.style().clone(), 0.6 * ui.ctx().content_rect().height());
    let menu = ComboBox::from_id_salt(name).width(width).height(height).truncate();
    let shown = menu.selected_text(sanitize(value)).show_ui(ui, |ui| {
        ui.set_style(style);
        ui.set_width(width.max(220.0));
        ui.add(egui::Label::new(RichText::new(about).size(SMALL).weak()).wrap());
        choices(ui);
    });
    shown.response.accessible_name(name);
}

/// A choice that is refused is grey, and pressing it gives the reason.
fn choice(
    ui: &mut Ui,
    name: &str,
    chosen: bool,
    why_not: Option<String>,
    action: Action,
    actions: &mut Actions,
) {
    let text = RichText::new(sanitize(name));
    let grey = theme::of(ui).muted.gamma_multiply(0.6);
    let text = if why_not.is_some() { text.color(grey) } else { text };
    if ui.add(Button::selectable(chosen, text)).clicked() {
        actions.push(why_not.map_or(action, |why| Action::Notify(format!("{name}: {why}"))));
    }
}

/// A model goes by its file's name, or by its path if another model has that name too.
fn name_of(setting: &Setting, support: Support) -> String {
    match setting {
        Setting::Mesh(MeshName::File(path))
            if support
                .scenes
                .files()
                .any(|it| it != path && it.file_name() == path.file_name()) =>
        {
            path.display().to_string()
        }
        _ => setting.to_string(),
    }
}

fn choices(flag: Flag, support: Support) -> Vec<Setting> {
    let counts: &[u32] = match flag {
        Flag::Subdivide => &[1, 2, 3, 4, 8, 16, 32, 64],
        Flag::Batch | Flag::Meshes | Flag::Materials => &[1, 10, 100, 1000, 10_000],
        _ => &[],
    };
    // A flag takes no count that is past its limit.
    let counts = counts.iter().filter_map(|count| flag.parse(&count.to_string()).ok());
    let files = support.scenes.files().filter(|_| flag == Flag::Mesh);
    let files = files.map(|file| Setting::Mesh(MeshName::File(file.into())));
    flag.choices().into_iter().chain(counts).unique().sorted().chain(files).collect()
}

/// Why these flags cannot be shown in the present view, if they cannot.
fn refusal(selection: &Selection, flags: &Case, support: Support) -> Option<String> {
    if selection.view == View::Step {
        return IndexReader::refusal(support.scenes, flags);
    }
    let changed = Selection { flags: flags.clone(), ..selection.clone() };
    true_of_all(changed.modes().iter().map(|&mode| support.refusal(&changed.job(mode))))
}

/// One of the reasons, if every mode has one.
fn true_of_all<T>(reasons: impl Iterator<Item = Option<T>>) -> Option<T> {
    reasons.collect::<Option<Vec<_>>>()?.pop()
}

/// Shows or hides the memory, the strides and the offsets.
pub fn bytes_button(ui: &mut Ui, detail: Detail, actions: &mut Actions) {
    toggle(ui, "Bytes", detail == Detail::Full, Action::ToggleDetail, actions);
}
