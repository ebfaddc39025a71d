#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

const NUMBERS: [f32; 12] =
    [0.0, 1.0, 0.5, 1e-45, 1e-30, 1e-10, 1e4, 1e10, 3e19, 1e30, f32::MAX, f32::INFINITY];

fuzz_target!(|data: &[u8]| riposte_fuzz::snapshot(data));

// Most of libFuzzer's own changes move bytes, after which no section has its length. So half stay in place.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let random = (u64::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 16) as usize;
    let (kind, choice, place) = (random % 8, random / 8 % 256, random / 2048);
    if kind >= 4 || size < 4 {
        return fuzzer_mutate(data, size, max_size);
    }
    let bytes = &mut data[place % (size - 3)..][..4];
    match kind {
        0 => bytes[0] = choice as u8 % 8,
        1 => bytes.fill(if choice < 128 { 0 } else { 255 }),
        _ => {
            let number = NUMBERS[choice / 2 % NUMBERS.len()] * [1.0, -1.0][choice % 2];
            bytes.copy_from_slice(&number.to_le_bytes());
        }
    }
    size
});
