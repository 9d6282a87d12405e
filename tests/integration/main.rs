//! All integration tests, in one binary so that the library is linked once.

mod common;

mod batch;
mod blocks;
mod checker;
mod cli;
mod colours;
mod conditions;
mod conjecture3;
mod conjectures;
mod derive;
mod engine;
mod equations;
mod figures;
mod folding;
mod formulas;
mod guesses;
mod headline;
mod lean;
mod linker;
mod memory;
mod no_pass;
mod notation;
mod outcomes;
mod p_positions;
mod page;
mod paper;
mod play;
mod plot;
mod progressions;
mod resume;
mod rows;
mod rules;
mod serve;
mod statements;
mod two_heaps;
