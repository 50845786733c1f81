//! The probe that hands each call to a function, and none to a driver.

use std::cell::Cell;

use super::{Call, Observer, Probe};

/// The probe behind listings. With no driver it needs no context, so it can stand for any.
pub struct Tracer<'a> {
    on_call: &'a dyn Fn(Call),
    last_name: Cell<u32>,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(on_call: &'a dyn Fn(Call)) -> Self {
        Self { on_call, last_name: Cell::new(0) }
    }
}

impl Probe for Tracer<'_> {
    const HAS_DRIVER: bool = false;

    #[inline(always)]
    fn observer(&self) -> Option<&Observer> {
        None
    }

    #[inline(always)]
    fn on_call(&self) -> Option<&dyn Fn(Call)> {
        Some(self.on_call)
    }

    /// Counts from 1, through all kinds of object.
    fn made_up_name(&self) -> u32 {
        self.last_name.update(|last| last + 1);
        self.last_name.get()
    }
}
