#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| riposte_fuzz::shapes(data));
