//! What a host tells the lecture of a path that its user is writing.

use super::App;
use crate::draw::Mode;
use crate::draw::own::Mistake;

impl App {
    /// Takes what came of a saved file: the mode to show from now on, if it can run, and what is
    /// wrong with it, if anything.
    pub fn show_own_path(&mut self, file_name: &str, mode: Option<Mode>, mistake: Option<Mistake>) {
        if let Some(mode) = mode {
            self.state.replace_mode(mode);
        }
        match mistake {
            Some(mistake) => self.state.show_mode_message(file_name, mistake),
            None => self.notify(format!("{file_name} is loaded.")),
        }
    }

    /// The flags with which `bench` checks a path as the lecture would now draw it.
    pub fn own_path_flags(&self) -> Vec<String> {
        let api = ["--api".into(), self.device().driver.api.to_string()];
        [api.to_vec(), self.state.selection.flags.flag_arguments()].concat()
    }
}
