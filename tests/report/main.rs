//! The output layer: tables, findings, files and pages. Nothing here needs a GL driver.

mod findings;
mod formats;
mod loading;
mod records;
mod table;
