//! A second copy of each hot function, for newer processors.

/// Compiles a function twice, and runs the copy that uses POPCNT, BMI and AVX2 where the processor
/// has them. What it inlines is compiled that way too, which is why the search's small functions
/// are `#[inline(always)]`.
#[macro_export]
macro_rules! tuned {
    ($function:item) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        $function
    };
}
