//! An explanation, in plain text.

use crate::{Explanation, Step};
use avoider_library::text::layout::paragraph;

const WIDTH: usize = 100;
/// Deeper cases are indented no further.
const MOST_INDENTED: u32 = 20;

/// A step's lines. Those after the first are indented further.
fn wrapped(step: &Step) -> Vec<String> {
    let indent = "  ".repeat(step.depth.min(MOST_INDENTED) as usize);
    let text = step.label().into_iter().chain([step.text.clone()]).collect::<Vec<_>>().join(" ");
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                *line += &format!(" {word}")
            }
            Some(_) => lines.push(format!("{indent}    {word}")),
            None => lines.push(format!("{indent}{word}")),
        }
    }
    lines
}

/// The text that the command prints.
pub fn describe(explanation: &Explanation) -> String {
    let gap = (!explanation.steps.is_empty()).then(String::new);
    let steps = explanation.steps.iter().flat_map(wrapped);
    paragraph(
        explanation.summary().into_iter().chain(gap).chain(steps).collect(),
        &explanation.notes,
    )
}
