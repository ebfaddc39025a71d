//! The CRC-32 of zlib and PNG, eight bytes at a time (Kounavis and Berry, "A Systematic Approach to
//! Building High Performance Software-Based CRC Generators", 2005).

const POLYNOMIAL: u32 = 0xedb8_8320;

/// `TABLES[k][byte]` is the remainder of `byte` followed by `k` zero bytes.
static TABLES: [[u32; 256]; 8] = {
    let mut tables = [[0; 256]; 8];
    let mut byte = 0;
    while byte < 256 {
        let (mut remainder, mut bit) = (byte as u32, 0);
        while bit < 64 {
            remainder = (remainder >> 1) ^ ((remainder & 1) * POLYNOMIAL);
            tables[bit / 8][byte] = remainder;
            bit += 1;
        }
        byte += 1;
    }
    tables
};

pub(super) fn crc32(bytes: &[u8]) -> u32 {
    let (words, tail) = bytes.as_chunks::<8>();
    let mut crc = u32::MAX;
    for word in words {
        let mixed = (u64::from_le_bytes(*word) ^ u64::from(crc)).to_be_bytes();
        crc = TABLES.iter().zip(mixed).fold(0, |sum, (table, byte)| sum ^ table[byte as usize]);
    }
    !tail.iter().fold(crc, |crc, &byte| (crc >> 8) ^ TABLES[0][(crc as u8 ^ byte) as usize])
}
