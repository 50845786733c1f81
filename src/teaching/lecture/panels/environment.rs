//! What panels know of the context and the host.

use crate::results::Driver;
use crate::teaching::lecture::support::Support;

/// What the lecture runs on.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub support: Support<'a>,
    pub driver: &'a Driver,
    pub is_window: bool,
}
