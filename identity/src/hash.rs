//! A small hash that is the same natively and in wasm, so both give the same matches.

/// Folds `value` into `state`. The order of values matters.
pub(crate) fn mix(state: u64, value: u64) -> u64 {
    let spread =
        (state.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (spread ^ (spread >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9) ^ (spread >> 32)
}

/// The hash of a text.
pub(crate) fn of_text(text: &str) -> u64 {
    of_bytes(text.as_bytes())
}

/// The hash of a text's bytes.
pub(crate) fn of_bytes(mut bytes: &[u8]) -> u64 {
    let mut state = 0xCBF2_9CE4_8422_2325_u64;
    // The crate is built for size, where an iterator would cost a call for each byte.
    while let [byte, rest @ ..] = bytes {
        (state, bytes) = ((state ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01B3), rest);
    }
    mix(state, 0)
}
