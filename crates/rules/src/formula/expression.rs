//! A formula as a tree, and its value to some precision.

use super::interval::{Failure, Interval};
use num_rational::BigRational;

#[derive(Clone, Debug)]
pub enum Expression {
    N,
    Number(BigRational),
    Call(Function, Box<Expression>),
    Binary(Operator, Box<Expression>, Box<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Ln,
    Log(u32),
    Sqrt,
    Floor,
    Ceil,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

impl Expression {
    pub fn evaluate(&self, n: u64, bits: u32) -> Result<Interval, Failure> {
        let value = match self {
            Expression::N => Interval::integer(n),
            Expression::Number(number) => Interval::exact(number.clone()),
            Expression::Call(function, argument) => {
                let x = argument.evaluate(n, bits)?;
                match function {
                    Function::Ln => x.ln(bits)?,
                    Function::Log(base) => x.log(*base, bits)?,
                    Function::Sqrt => x.sqrt(bits)?,
                    Function::Floor => x.floor(),
                    Function::Ceil => x.ceil(),
                }
            }
            Expression::Binary(operator, left, right) => {
                let x = left.evaluate(n, bits)?;
                let y = right.evaluate(n, bits)?;
                match operator {
                    Operator::Add => x.add(&y),
                    Operator::Subtract => x.add(&y.negate()),
                    Operator::Multiply => x.multiply(&y),
                    Operator::Divide => x.multiply(&y.invert()?),
                    Operator::Power => x.power(&y, bits)?,
                }
            }
        };
        value.trim(bits)
    }
}
