//! Biases as users give them: `3`, `2:5`, `1:0.59n`, `theorem-1.2`.

use crate::formula::Formula;
use crate::{linear, paper};
use avoider_basics::names::{normalize, quoted, unknown};
use avoider_basics::{Error, Result, ensure};
use num_traits::{Signed, ToPrimitive};

/// A bias (p:q) whose value may depend on the number of vertices.
#[derive(Clone, Debug)]
pub struct Bias([Part; 2]);

#[derive(Clone, Debug)]
enum Part {
    Formula(Formula),
    Theorem12,
}

impl std::str::FromStr for Bias {
    type Err = Error;

    fn from_str(text: &str) -> Result<Bias> {
        ensure!(text.matches(':').count() <= 1, Input, "a bias is Q or P:Q, not {}", quoted(text));
        // The literature writes (1:b).
        let inner = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let wrapped =
            inner.filter(|inner| inner.contains(':')).and_then(|inner| inner.parse().ok());
        if let Some(bias) = wrapped {
            return Ok(bias);
        }
        let (p, q) = text.split_once(':').unwrap_or(("1", text));
        let q = match normalize(q).replace('-', "").as_str() {
            "theorem1.1" => Part::Formula(paper::THEOREM_1_1_BIAS.parse()?),
            "linear" => Part::Formula(format!("{}n", linear::FACTOR).parse()?),
            "theorem1.2" => Part::Theorem12,
            name if name.starts_with("th") || name.starts_with("lin") => {
                return Err(unknown("bias", q, ["theorem-1.2", "theorem-1.1", "linear"]));
            }
            _ => Part::Formula(q.parse()?),
        };
        Ok(Bias([Part::Formula(p.parse()?), q]))
    }
}

impl Bias {
    /// `[p, q]` at `n`, each rounded up. What users should know about the choice goes to `notes`.
    pub fn at(&self, n: u32, notes: &mut Vec<String>) -> Result<[u64; 2]> {
        Ok([self.0[0].at(n, notes)?, self.0[1].at(n, notes)?])
    }
}

impl Part {
    fn at(&self, n: u32, notes: &mut Vec<String>) -> Result<u64> {
        let Part::Formula(formula) = self else { return paper::theorem_1_2_bias(n, notes) };
        let value = formula.ceiling(n.into())?;
        let text = quoted(&formula.to_string());
        ensure!(value.is_positive(), Input, "a bias is at least 1, but {text} gives {value}");
        Ok(value.to_u64().unwrap_or_else(|| {
            notes.push(format!("{text} is shown as 2^64 - 1; either is the whole board"));
            u64::MAX
        }))
    }
}
