//! The output layer: tables, findings, files and pages. Nothing here needs a GL driver.

mod browser;
mod calculator;
#[path = "../common/chromium.rs"]
mod chromium;
mod command;
mod comparing;
mod curves;
mod findings;
mod formats;
mod hand_ins;
mod loading;
mod marking;
mod own_paths;
mod pages;
mod pasted;
mod records;
mod students;
mod table;
