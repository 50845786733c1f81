//! Everything that is on show, and what actions do to it. There is no GL here.

use std::time::Duration;

use super::action::{Action, HostAction};
use super::appearance::Appearance;
use super::benchmark::{BenchmarkAction, BenchmarkView};
use super::compare::{CompareView, ListedCases, ModeMessage};
use super::curve::CurveView;
use super::direction::Direction;
use super::lesson::{LessonAction, Lessons};
use super::orbit::Orbit;
use super::race::RaceView;
use super::selection::{Argument, Selection};
use super::step::{StepAction, StepView};
use super::support::Support;
use crate::dataset::case::{Api, Batching, Cubes, Panel, Setting, Theme, Value, View};
use crate::dataset::scene::SceneCache;
use crate::draw::Mode;
use crate::draw::own::Mistake;
use crate::gl::Capabilities;
use crate::teaching::arguments::WindowArgs;
use crate::units::rounded;

const NOTICE_TIME: Duration = Duration::from_secs(5);

pub struct AppState {
    pub selection: Selection,
    /// The arguments that the last change of the selection brought.
    pub changed_arguments: Vec<Argument>,
    pub lessons: Lessons,
    pub appearance: Appearance,
    /// The camera of Compare and Race.
    pub orbit: Orbit,
    pub compare: CompareView,
    pub step: StepView,
    pub race: RaceView,
    pub curve: CurveView,
    pub benchmark: BenchmarkView,
    /// The most bytes that the scenes may take.
    pub max_memory: u64,
    /// A message, and how much longer it stays.
    notice: Option<(String, Duration)>,
}

impl AppState {
    pub fn new(selection: Selection, lessons: Lessons, args: &WindowArgs) -> Self {
        let (theme, panel) = (args.theme, args.panel.unwrap_or_default());
        Self {
            selection,
            changed_arguments: Vec::new(),
            lessons,
            appearance: Appearance {
                theme,
                panel,
                text_size: args.text_size,
                ..Appearance::default()
            },
            orbit: Orbit::default(),
            compare: CompareView::default(),
            step: StepView::default(),
            race: RaceView::default(),
            curve: CurveView::default(),
            benchmark: BenchmarkView::default(),
            max_memory: args.context.max_memory,
            notice: None,
        }
    }

    /// Lets time pass.
    pub fn advance(&mut self, elapsed: Duration, scenes: &mut SceneCache) {
        self.orbit.advance(elapsed);
        if self.visible_view() == Some(View::Step) {
            self.step.load(&self.selection.flags, scenes);
            self.step.advance(elapsed);
        }
        // A frame that set a large scene up must not use up the time to read a message.
        let shown_for = elapsed.min(NOTICE_TIME / 10);
        self.notice =
            self.notice.take().and_then(|(text, left)| Some((text, left.checked_sub(shown_for)?)));
    }

    /// Carries an action out, and returns the part of it that only the host can do.
    pub fn apply(
        &mut self,
        action: Action,
        capabilities: &Capabilities,
        scenes: &mut SceneCache,
    ) -> Option<HostAction> {
        // The benchmark or a slide covers the views, and a key must not change them unseen.
        if self.benchmark.is_open && !works_during_benchmark(&action) {
            return None;
        }
        if self.lessons.shows_slide() && changes_a_view(&action) {
            return None;
        }
        let (before, view_before) = (self.selection.arguments(), self.selection.view);
        let is_lessons = matches!(action, Action::Lesson(_) | Action::Clicker(_));
        let for_host = self.change(action, Support { capabilities, scenes });
        let mut after = self.selection.arguments();
        if self.selection.view != view_before || is_lessons && after != before {
            // They would cover what has just come.
            self.appearance.options_open = false;
        }
        if after != before {
            after.retain(|argument| !before.contains(argument));
            self.changed_arguments = after;
        }
        self.advance(Duration::ZERO, scenes);
        for_host
    }

    fn change(&mut self, action: Action, support: Support) -> Option<HostAction> {
        let (selection, appearance) = (&mut self.selection, &mut self.appearance);
        let (view, in_lesson) = (selection.view, self.lessons.is_open());
        if in_lesson && matches!(action, Action::ToggleOptions | Action::ToggleLargeCode) {
            appearance.all_controls = true;
        }
        match action {
            Action::Mode(mode) => self.choose(mode, support),
            Action::Listed(at) => selection.show_listed(at),
            Action::Set(setting) => selection.set(setting),
            Action::Raster(raster) => {
                (selection.raster, selection.lists.rasters) = (raster, Vec::new())
            }
            Action::Along(along) => selection.along = along,
            Action::Cubes(direction) => {
                selection.set(Setting::Cubes(next_count(selection.flags.cubes, direction)))
            }
            Action::ToggleBatch => {
                selection.set(Setting::Batch(following::<Batching>(selection.flags.batch)))
            }
            Action::View(view) => selection.view = view,
            Action::NextView => selection.view = following(view),
            Action::Pause if view == View::Step => self.step.apply(StepAction::TogglePlay),
            Action::Pause => self.orbit.paused ^= true,
            Action::Restart | Action::MeasureAll if view == View::Curve => {
                self.curve = CurveView::default()
            }
            Action::Restart => {
                self.orbit = Orbit::default();
                self.step.restart();
                self.race.lanes.clear();
            }
            Action::Steer(steering) if view == View::Step => self.step.orbit.steer(steering),
            Action::Steer(steering) => self.orbit.steer(steering),
            Action::MeasureAll if view == View::Compare => self.measure_again(),
            // As it is shown, so that the command is short and gives the same time.
            Action::Budget(ms) => selection.race_ms = rounded(ms).parse().unwrap_or(ms),
            Action::Step(action) if view == View::Step => self.step.apply(action),
            Action::MeasureAll | Action::Step(_) => {}
            Action::ToggleDetail => selection.detail = following(selection.detail),
            Action::Lesson(action) => self.move_in_lesson(action, support),
            Action::Clicker(direction) => {
                let in_lesson = self.lessons.current().is_some();
                let in_step =
                    self.step.for_clicker(direction, in_lesson).filter(|_| self.clicker_is_steps());
                let action =
                    in_step.map_or(Action::Lesson(LessonAction::Move(direction)), Action::Step);
                return self.change(action, support);
            }
            Action::Blank(blank) => appearance.blank = blank,
            Action::Benchmark(action) => self.benchmark.apply(action),
            Action::Panel(panel) => {
                (appearance.panel, appearance.options_open, self.compare.code.page) =
                    (panel, false, 0)
            }
            Action::ToggleOptions => {
                (appearance.options_open, appearance.large_code) = (!appearance.options_open, false)
            }
            Action::ToggleLargeCode => appearance.large_code ^= true,
            Action::CodeTab(tab) => self.compare.code.chosen_tab = tab,
            Action::ToggleAllLines => self.compare.code.shows_all ^= true,
            Action::TogglePanels if in_lesson => appearance.all_controls ^= true,
            Action::TogglePanels => appearance.panels_hidden ^= true,
            Action::ToggleTheme => appearance.theme = following(appearance.theme),
            Action::TextSize(None) => appearance.text_size = 0,
            Action::TextSize(Some(direction)) => {
                let step = if direction == Direction::Forward { 1 } else { -1 };
                appearance.text_size = Some(appearance.text_size + step)
                    .filter(|it| WindowArgs::TEXT_SIZES.contains(it))
                    .unwrap_or(appearance.text_size);
            }
            Action::ToggleDialog(dialog) => {
                appearance.dialog = (appearance.dialog != Some(dialog)).then_some(dialog)
            }
            Action::CloseDialog => appearance.dialog = None,
            Action::Notify(text) => self.notify(text),
            Action::Escape if appearance.dialog.is_some() => appearance.dialog = None,
            Action::Escape if self.benchmark.is_open => {
                self.benchmark.apply(BenchmarkAction::Close)
            }
            Action::Escape if appearance.large_code && view == View::Compare => {
                appearance.large_code = false
            }
            Action::Escape if appearance.options_open => appearance.options_open = false,
            // A clicker sends it to end the show.
            Action::Escape if self.lessons.is_open() => return Some(HostAction::LeaveFullScreen),
            Action::Escape => return Some(HostAction::LeaveFullScreenOrQuit),
            Action::Host(action) => return Some(action),
        }
        None
    }

    /// Long code has its pages turned first.
    fn move_in_lesson(&mut self, action: LessonAction, support: Support) {
        if let LessonAction::Move(direction) = action
            && self.shows_code_in_pages()
            && self.compare.code.turn_page(direction)
        {
            return;
        }
        if let Some(next) = self.lessons.apply(action, support) {
            self.selection.change_to(next);
            self.appearance.panel = self.lessons.panel();
            self.step.present();
            // What a step shows does not depend on the way to it.
            self.compare.bars.clear();
            self.compare.code.clear();
        }
        let appearance = &mut self.appearance;
        (appearance.all_controls, appearance.large_code, appearance.panels_hidden) =
            Default::default();
    }

    fn shows_code_in_pages(&self) -> bool {
        self.presents() && self.shows_listed_code() && !self.lessons.shows_question()
    }

    fn measure_again(&mut self) {
        if self.selection.lists.is_empty() && !self.presents() {
            // It times the whole scene, and the picture should show what is timed.
            self.orbit.zoom = 1.0;
            return self.compare.toggle_measure_all();
        }
        self.compare.listed.forget(&self.selection.listed());
    }

    /// Whether the screen has only a lesson's slide, or its scene, its panel and its caption.
    pub fn presents(&self) -> bool {
        self.lessons.is_open() && !self.appearance.all_controls && !self.benchmark.is_open
    }

    /// The cases that Compare measures in rounds, in place of a bar for each mode.
    pub fn cases_to_measure(&self) -> Option<ListedCases> {
        let (cases, panel) = (self.selection.listed(), self.appearance.panel);
        let is_wanted = match self.presents() {
            true => panel == Panel::Bars || self.shows_listed_code() && cases.each().len() > 1,
            false => !self.selection.lists.is_empty(),
        };
        is_wanted.then_some(cases)
    }

    /// Whether the case in the picture is timed. A step shows those times only in its graph.
    pub fn times_the_picture(&self) -> bool {
        !self.presents() || self.appearance.panel == Panel::Graph
    }

    /// Whether the code is that of the listed cases, side by side.
    pub fn shows_listed_code(&self) -> bool {
        let is_wanted = match self.presents() {
            true => matches!(self.appearance.panel, Panel::Code | Panel::SetUp),
            false => self.appearance.large_code && !self.selection.lists.is_empty(),
        };
        is_wanted && self.visible_view() == Some(View::Compare)
    }

    /// Writes that code, if it is on show.
    pub fn list_code(&mut self, capabilities: &Capabilities, scenes: &mut SceneCache) {
        if self.shows_listed_code() {
            self.compare.code.list(&self.selection.listed().jobs, capabilities, scenes);
        }
    }

    fn choose(&mut self, mode: Mode, support: Support) {
        let takes_several = self.selection.view.has_several_modes();
        let refusal = support.refusal(&self.selection.job(mode));
        let chosen = &mut self.selection.compared_modes;
        if takes_several && chosen.contains(&mode) {
            if chosen.len() > 1 {
                chosen.retain(|&other| other != mode);
            }
        } else if let Some(why) = refusal {
            self.notify(format!("{mode}: {why}"));
        } else if takes_several {
            let all = self.selection.all_modes.iter().copied();
            *chosen = all.filter(|other| *other == mode || chosen.contains(other)).collect();
        } else {
            self.selection.mode = mode;
            if !self.selection.lists.modes.contains(&mode) {
                self.selection.lists.modes.clear();
            }
        }
    }

    /// Takes a mode that was just loaded, in place of the one from the same file if there is one.
    /// That one's figures go, and so does a message about the file.
    pub fn replace_mode(&mut self, mode: Mode) {
        self.compare.message.take_if(|message| message.file_name == mode.file_name);
        let is_outdated = |old: &&Mode| old.file_name == mode.file_name && **old != mode;
        if let Some(&old) = self.selection.all_modes.iter().find(is_outdated) {
            self.compare.bars.forget(old);
            self.compare.visits.forget(old);
        }
        self.selection.put_mode(mode);
    }

    /// Shows a path's mistake, such as a compiler's errors, in place of Compare's code,
    /// until [`replace_mode`](Self::replace_mode) gets that file. The last good mode goes on drawing.
    pub fn show_mode_message(&mut self, file_name: &str, mistake: Mistake) {
        self.compare.message = Some(ModeMessage::new(file_name, mistake));
        let appearance = &mut self.appearance;
        (appearance.panel, appearance.options_open, appearance.panels_hidden) =
            (Panel::Code, false, false);
        if self.visible_view() != Some(View::Compare) {
            self.notify(format!("{file_name} has a mistake. The Compare view shows it."));
        }
    }

    /// `None` while the benchmark or a slide covers the views.
    pub fn visible_view(&self) -> Option<View> {
        (!self.benchmark.is_open && !self.lessons.shows_slide()).then_some(self.selection.view)
    }

    /// What the clicker does now, if that is not to move through the lesson.
    pub fn clicker_hint(&self) -> Option<&'static str> {
        self.step.clicker_hint().filter(|_| self.clicker_is_steps())
    }

    fn clicker_is_steps(&self) -> bool {
        self.visible_view() == Some(View::Step) && !self.lessons.shows_question()
    }

    /// The arguments that reproduce what is on show on a context of this kind.
    pub fn arguments(&self, api: Api) -> Vec<Argument> {
        let (mut arguments, theme) = (self.selection.arguments(), self.appearance.theme);
        arguments.extend((theme != Theme::default()).then(|| Argument::new("theme", theme)));
        let text_size = self.appearance.text_size;
        arguments.extend((text_size != 0).then(|| Argument::new("text-size", text_size)));
        arguments
            .extend((!matches!(api, Api::Compat | Api::Webgl2)).then(|| Argument::new("api", api)));
        arguments
    }

    pub fn notify(&mut self, text: String) {
        self.notice = Some((text, NOTICE_TIME));
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|(text, _)| text.as_str())
    }
}

fn works_during_benchmark(action: &Action) -> bool {
    use Action::*;
    // No letter key: a student may start to type a name before clicking its field.
    matches!(
        action,
        Benchmark(_) | TextSize(_) | CloseDialog | Escape | Host(HostAction::SaveResults)
    )
}

fn changes_a_view(action: &Action) -> bool {
    use Action::*;
    !works_during_benchmark(action)
        && !matches!(
            action,
            Lesson(_) | Clicker(_) | Blank(_) | ToggleDialog(_) | ToggleTheme | Notify(_) | Host(_)
        )
}

/// The next of an option's values, and after the last the first.
fn following<T: Value + PartialEq + Copy>(value: T) -> T {
    let all = T::choices();
    *all.iter().skip_while(|&&other| other != value).nth(1).unwrap_or(&all[0])
}

/// The next count in the series 1, 2, 5, 10, 20, 50 and so on.
fn next_count(Cubes(count): Cubes, direction: Direction) -> Cubes {
    let mut series =
        (0..8).flat_map(|power| [1, 2, 5].map(|step| (step * 10u32.pow(power)).min(Cubes::MAX)));
    Cubes(match direction {
        Direction::Forward => series.find(|&step| step > count).unwrap_or(Cubes::MAX),
        Direction::Back => series.rfind(|&step| step < count).unwrap_or(1),
    })
}
