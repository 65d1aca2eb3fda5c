//! Reads formulas as mathematicians write them, and refuses those with two common readings.

use super::expression::{Expression, Function, Operator};
use avoider_basics::names::quoted;
use num_rational::BigRational;

/// This bounds the nesting too.
const MAX_LENGTH: usize = 200;

#[derive(Clone, Debug, PartialEq)]
enum Token {
    N,
    Number(BigRational),
    Function(Function),
    Operator(Operator),
    Open,
    Close,
}

const SPELLINGS: [(&str, &[Token]); 29] = [
    ("log10", &[Token::Function(Function::Log(10))]),
    ("log2", &[Token::Function(Function::Log(2))]),
    ("log_2", &[Token::Function(Function::Log(2))]),
    ("log", &[Token::Function(Function::Ln)]),
    ("ln", &[Token::Function(Function::Ln)]),
    ("sqrt", &[Token::Function(Function::Sqrt)]),
    ("√", &[Token::Function(Function::Sqrt)]),
    ("floor", &[Token::Function(Function::Floor)]),
    ("ceil", &[Token::Function(Function::Ceil)]),
    ("⌊", &[Token::Function(Function::Floor), Token::Open]),
    ("⌈", &[Token::Function(Function::Ceil), Token::Open]),
    ("n", &[Token::N]),
    ("+", &[Token::Operator(Operator::Add)]),
    ("-", &[Token::Operator(Operator::Subtract)]),
    ("−", &[Token::Operator(Operator::Subtract)]),
    ("**", &[Token::Operator(Operator::Power)]),
    ("^", &[Token::Operator(Operator::Power)]),
    ("*", &[Token::Operator(Operator::Multiply)]),
    ("·", &[Token::Operator(Operator::Multiply)]),
    ("×", &[Token::Operator(Operator::Multiply)]),
    ("cdot", &[Token::Operator(Operator::Multiply)]),
    ("/", &[Token::Operator(Operator::Divide)]),
    ("(", &[Token::Open]),
    ("{", &[Token::Open]),
    (")", &[Token::Close]),
    ("}", &[Token::Close]),
    ("⌋", &[Token::Close]),
    ("⌉", &[Token::Close]),
    ("\\", &[]),
];

type Parsed = Result<Expression, String>;

pub fn parse(text: &str) -> Parsed {
    if text.chars().count() > MAX_LENGTH {
        return Err(format!("a formula has at most {MAX_LENGTH} characters"));
    }
    let mut tokens = tokens(&text.to_lowercase())?;
    tokens.reverse();
    let mut parser = Parser(tokens);
    let expression = parser.sum()?;
    if parser.0.is_empty() {
        Ok(expression)
    } else {
        Err("a bracket closes but never opened".into())
    }
}

fn tokens(text: &str) -> Result<Vec<Token>, String> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        if let Some((word, meaning)) = SPELLINGS.iter().find(|(word, _)| rest.starts_with(word)) {
            tokens.extend_from_slice(meaning);
            rest = &rest[word.len()..];
        } else if rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            tokens.push(Token::Number(number(&mut rest)?));
        } else if rest.starts_with(',') {
            return Err("write numbers without commas, as in 1500 or 1.5, and a bias as P:Q".into());
        } else {
            let known = "n, numbers, + - * / ^, ln, log2, log10, sqrt, floor and ceil";
            return Err(format!("{} is not understood; use {known}", quoted(rest)));
        }
        rest = rest.trim_start();
    }
    Ok(tokens)
}

/// Takes `12`, `0.59` or `2e6` off the front.
fn number(rest: &mut &str) -> Result<BigRational, String> {
    let end = rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len());
    let (digits, mut after) = rest.split_at(end);
    let malformed = || format!("{} is not a number", quoted(rest));
    let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = format!("{whole}{decimals}").parse().map_err(|_| malformed())?;
    let mut exponent = -(decimals.len() as i32);
    if let Some(power) = after.strip_prefix('e') {
        let sign = usize::from(power.starts_with(['+', '-']));
        let end = sign + power[sign..].bytes().take_while(u8::is_ascii_digit).count();
        exponent += i32::from(power[..end].parse::<i8>().map_err(|_| malformed())?);
        after = &power[end..];
    }
    *rest = after;
    Ok(BigRational::from_integer(mantissa) * BigRational::from_integer(10.into()).pow(exponent))
}

/// The tokens still to read, last first.
struct Parser(Vec<Token>);

fn binary(operator: Operator, left: Expression, right: Expression) -> Expression {
    Expression::Binary(operator, Box::new(left), Box::new(right))
}

impl Parser {
    fn operator(&mut self, wanted: &[Operator]) -> Option<Operator> {
        let next = |operator: &Operator| self.0.last() == Some(&Token::Operator(*operator));
        let operator = wanted.iter().copied().find(next)?;
        self.0.pop();
        Some(operator)
    }

    /// Whether a factor follows with no sign between, as in `2n`.
    fn juxtaposed(&self) -> bool {
        !matches!(self.0.last(), None | Some(Token::Operator(_) | Token::Close))
    }

    fn sum(&mut self) -> Parsed {
        let mut value = self.product()?;
        while let Some(operator) = self.operator(&[Operator::Add, Operator::Subtract]) {
            value = binary(operator, value, self.product()?);
        }
        Ok(value)
    }

    fn product(&mut self) -> Parsed {
        let mut value = self.factor()?;
        loop {
            let operator = match self.operator(&[Operator::Multiply, Operator::Divide]) {
                Some(operator) => operator,
                None if matches!(self.0.last(), Some(Token::Number(_))) => {
                    return Err("an operator is missing before a number".into());
                }
                None if self.juxtaposed() => Operator::Multiply,
                None => return Ok(value),
            };
            value = binary(operator, value, self.factor()?);
            if operator == Operator::Divide && self.juxtaposed() {
                return Err("a/b c may mean (a/b) c or a/(b c); add the brackets".into());
            }
        }
    }

    fn factor(&mut self) -> Parsed {
        if let Some(sign) = self.operator(&[Operator::Add, Operator::Subtract]) {
            return Ok(binary(sign, Expression::Number(BigRational::default()), self.factor()?));
        }
        let base = self.atom()?;
        match self.operator(&[Operator::Power]) {
            Some(power) => Ok(binary(power, base, self.factor()?)),
            None => Ok(base),
        }
    }

    fn atom(&mut self) -> Parsed {
        match self.0.pop() {
            Some(Token::N) => Ok(Expression::N),
            Some(Token::Number(number)) => Ok(Expression::Number(number)),
            Some(Token::Open) => {
                let inner = self.sum()?;
                self.0.pop().map(|_| inner).ok_or_else(|| "a bracket is never closed".into())
            }
            Some(Token::Function(function)) => self.call(function),
            _ => Err("a number or n is missing".into()),
        }
    }

    /// `ln n`, `ln(n)` or `ln^2 n`.
    fn call(&mut self, function: Function) -> Parsed {
        let exponent = self.operator(&[Operator::Power]).map(|_| self.atom()).transpose()?;
        let bracketed = self.0.last() == Some(&Token::Open);
        let argument = if bracketed { self.atom()? } else { self.factor()? };
        if !bracketed && matches!(self.0.last(), Some(Token::N | Token::Open)) {
            return Err("it is unclear how far the function reaches; add brackets".into());
        }
        let call = Expression::Call(function, Box::new(argument));
        Ok(match exponent {
            Some(exponent) => binary(Operator::Power, call, exponent),
            None => call,
        })
    }
}
