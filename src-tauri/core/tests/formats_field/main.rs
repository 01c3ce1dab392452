//! Cards as they are in practice: with slips in their evidence, on other hosts, and bound for SafetyCard's validator.

#[path = "../support/mod.rs"]
mod support;
#[path = "../verify_support/mod.rs"]
mod verify_support;

mod addresses;
mod exports;
mod page;
mod slips;
mod typed;
