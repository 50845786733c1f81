//! What a class sees: the window's views, the lessons, and a case's calls as code to read.

pub mod arguments;
pub mod export;
pub mod lecture;
pub mod lessons;
pub mod listing;
