//! A search is compiled for sets of one, two and four words.

/// Evaluates an expression with a constant that is the fewest words for so many elements.
#[macro_export]
macro_rules! with_width {
    ($elements:expr, $words:ident => $body:expr) => {
        match $elements {
            ..=64 => {
                const $words: usize = 1;
                $body
            }
            65..=128 => {
                const $words: usize = 2;
                $body
            }
            _ => {
                const $words: usize = 4;
                $body
            }
        }
    };
}
