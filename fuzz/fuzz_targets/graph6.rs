#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| avoider_fuzz::graph6(input));
