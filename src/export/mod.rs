//! Exports results as CSV, JSON, LaTeX, Lean and plain text.

pub mod conjectures;
pub mod csv;
pub(crate) mod document;
pub mod games;
pub mod json;
pub mod lean;
pub(crate) mod notation;
pub mod region;
pub mod report;
pub mod table;
mod tabular;
pub mod theorem;
