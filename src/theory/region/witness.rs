//! Searches for an integer point that meets all constraints of a region but one.

use super::form::Form;
use super::polyhedron::{NANOS_PER_CONSTRAINT, Overflow, Polyhedron, decreases_without_bound};
use crate::task::TaskContext;
use std::collections::VecDeque;

/// The maximum number of nodes of one branch-and-bound search.
const MAX_NODE_COUNT: usize = 500;

/// Whether an integer point is found that meets `constraints` and violates `form`. Some integer point
/// must meet `constraints`. A `false` claims nothing.
pub(super) async fn has_witness(
    parameters: &[char],
    constraints: &[Form],
    form: Form,
    context: &mut TaskContext,
) -> Result<bool, Overflow> {
    let node_cost = NANOS_PER_CONSTRAINT * (constraints.len() as u64 + 1);
    context.record_cost(node_cost).await;
    // A witness then lies far enough along a ray from an integer point.
    if decreases_without_bound(parameters, constraints, form)? {
        return Ok(true);
    }
    let mut root = Polyhedron::new(parameters, constraints)?;
    root.add_constraint(form.to_complement())?;
    // The order is breadth-first, because a branch of an unbounded polyhedron need not end.
    let mut queue = VecDeque::from([root]);
    for _ in 0..MAX_NODE_COUNT {
        let Some(mut node) = queue.pop_front() else { break };
        context.record_cost(node_cost).await;
        let Some((numerators, denominator)) = node.find_point()? else { continue };
        let Some(index) = numerators.iter().position(|numerator| numerator % denominator != 0)
        else {
            return Ok(true);
        };
        let floor =
            i64::try_from(numerators[index].div_euclid(denominator)).map_err(|_| Overflow)?;
        let excess = Form::from(parameters[index]) - floor.into();
        for bound in [-excess, excess - 1.into()] {
            let mut child = node.clone();
            child.add_constraint(bound)?;
            queue.push_back(child);
        }
    }
    Ok(false)
}
