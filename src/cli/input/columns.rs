//! Selects the cells of a table row that hold the set.

use super::FatalError;
use anyhow::{Context, Result, ensure};
use std::{fmt, str::FromStr};

/// One entry of `--columns`.
#[derive(Clone)]
pub enum Column {
    Name(String),
    /// 0-based, although the argument is 1-based.
    Index(usize),
}

impl FromStr for Column {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        ensure!(!text.is_empty(), "expected a column's name, or its number from 1");
        Ok(match text.parse::<usize>() {
            Ok(number) => Self::Index(number.checked_sub(1).context("columns count from 1")?),
            Err(_) => Self::Name(text.into()),
        })
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Index(index) => write!(f, "{}", index + 1),
        }
    }
}

impl Column {
    /// The column's index in `header`, if present. An exact match takes precedence over a
    /// case-insensitive one.
    pub fn find_index(&self, header: &[String]) -> Result<Option<usize>, FatalError> {
        let name = match self {
            Self::Index(index) => return Ok(Some(*index)),
            Self::Name(name) => name,
        };
        let has_exact_match = header.contains(name);
        let mut indices = (0..header.len()).filter(|&index| match has_exact_match {
            true => header[index] == *name,
            false => header[index].eq_ignore_ascii_case(name),
        });
        match (indices.next(), indices.next()) {
            (Some(first), Some(second)) => Err(FatalError(format!(
                "columns {} and {} are both named {name}: give --columns a number",
                first + 1,
                second + 1
            ))),
            (index, _) => Ok(index),
        }
    }
}

/// The `cells` at `indices`.
pub fn select_cells<'a>(cells: &'a [String], indices: &[usize]) -> Result<Vec<&'a str>> {
    let select_cell = |&index: &usize| {
        let cell = cells.get(index).map(String::as_str);
        cell.with_context(|| format!("the row ends before column {}", index + 1))
    };
    indices.iter().map(select_cell).collect()
}
