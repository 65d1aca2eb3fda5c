//! What can be seen of one name.

use avoider_families::labels::Label;

/// From `12`, `0.5`, `a`, `A` and `a1` to `Anna`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub enum Form {
    Number,
    Decimal,
    Letter,
    Capital,
    Code,
    Word,
}

fn form(text: &str) -> Form {
    match text.chars().filter(|c| c.is_alphabetic()).count() {
        0 if text.contains('.') => Form::Decimal,
        0 => Form::Number,
        _ if text.contains(|c: char| c.is_ascii_digit()) => Form::Code,
        1 if text.contains(char::is_uppercase) => Form::Capital,
        1 => Form::Letter,
        _ => Form::Word,
    }
}

pub struct Name<'a> {
    pub label: &'a Label,
    /// Its text, or nothing for a whole number.
    pub text: &'a str,
    pub form: Form,
    /// How often it is written.
    pub uses: u32,
}

impl<'a> Name<'a> {
    pub fn of(label: &'a Label) -> Name<'a> {
        let text = if let Label::Text(text) = label { text } else { "" };
        Name { label, text, form: form(text), uses: 0 }
    }

    pub fn is_lone(&self) -> bool {
        self.uses == 1
    }

    /// The letters that it starts with.
    pub fn stem(&self) -> &'a str {
        self.text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
    }

    /// Whether it has this stem, or none, or is a letter within so many of it.
    pub fn is_near(&self, stem: &str, distance: usize) -> bool {
        match (self.stem().as_bytes(), stem.as_bytes()) {
            ([own], [other]) => usize::from(own.abs_diff(*other)) <= distance,
            (own, other) => own.is_empty() || own == other,
        }
    }

    /// Its place among the whole numbers, or the code of its one letter.
    pub fn rank(&self) -> Option<i128> {
        if let &[letter] = self.text.as_bytes() {
            Some(letter.into())
        } else {
            self.label.number().map(i128::from)
        }
    }

    pub fn value(&self) -> Option<f64> {
        let spelt = self.text.parse().ok().filter(|value: &f64| value.is_finite());
        self.label.number().map(|number| number as f64).or(spelt)
    }

    /// What all spellings of a number or a word have in common.
    pub fn meaning(&self) -> Option<String> {
        let word =
            (self.form == Form::Word && self.text.len() > 2).then(|| self.text.to_lowercase());
        self.value().map(|value| (value + 0.0).to_string()).or(word)
    }

    pub fn is_bit(&self) -> bool {
        matches!(self.meaning().as_deref(), Some("0" | "1" | "true" | "false"))
    }

    /// Whether it looks like `[1, 2]`, or is lone and looks like `1 2`. A tuple is a name.
    pub fn is_list(&self) -> bool {
        let items = Vec::from_iter(
            self.text.split([',', ' ', ';', '|']).filter(|item| !item.is_empty()).map(form),
        );
        let is_bare = self.is_lone() && !self.text.starts_with('(') && !items.contains(&Form::Word);
        items.len() > 1 && (is_bare || self.text.starts_with(['[', '{']))
    }
}

impl std::fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&avoider_basics::names::quoted(&self.label.to_string()))
    }
}
