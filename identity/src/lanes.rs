//! Sixteen bytes of text, compared all at once: by SIMD in the released wasm, and elsewhere as an
//! array that the optimiser vectorises.
//!
//! With memchr and plain loops in its place, a warm transform takes 13% longer.

use std::ops::{BitAnd, BitOr, Not};

/// Sixteen bytes. A comparison gives 0xFF in each lane where it holds, and 0 in the others.
#[derive(Clone, Copy)]
pub struct Lanes(ops::Vector);

impl Lanes {
    /// How many there are.
    pub const COUNT: usize = 16;

    /// The bytes from `at` on, with zeros past the end.
    #[inline(always)]
    pub fn at(bytes: &[u8], at: usize) -> Self {
        match bytes.get(at..at.wrapping_add(Self::COUNT)).and_then(<[u8]>::first_chunk) {
            Some(chunk) => Self(ops::from(u128::from_le_bytes(*chunk))),
            None => Self::padded(bytes.get(at..).unwrap_or_default()),
        }
    }

    /// Two loads that overlap cover any length, with no loop.
    // This crate is built for size. So marked, it is built with its callers, but not copied into each.
    #[inline]
    #[cold]
    fn padded(rest: &[u8]) -> Self {
        let length = rest.len();
        let (low, high) = if let (Some(first), Some(last)) = (rest.first_chunk(), rest.last_chunk())
        {
            (u64::from_le_bytes(*first), u64::from_le_bytes(*last) >> 8 >> ((15 - length) * 8))
        } else if let (Some(first), Some(last)) = (rest.first_chunk(), rest.last_chunk()) {
            let [first, last] = [u32::from_le_bytes(*first), u32::from_le_bytes(*last)];
            (u64::from(first) | u64::from(last) << ((length - 4) * 8), 0)
        } else if length > 0 {
            let byte = |at: usize| u64::from(rest[at]) << (at * 8);
            (byte(0) | byte(length / 2) | byte(length - 1), 0)
        } else {
            (0, 0)
        };
        Self(ops::from(u128::from(high) << 64 | u128::from(low)))
    }

    /// The first place from `at` on where `test` holds, or else the length.
    #[inline(always)]
    pub fn find(bytes: &[u8], mut at: usize, test: impl Fn(Self) -> Self) -> usize {
        while at < bytes.len() {
            let found = test(Self::at(bytes, at)).bits();
            if found != 0 {
                return bytes.len().min(at + found.trailing_zeros() as usize);
            }
            at += Self::COUNT;
        }
        bytes.len()
    }

    /// Where the byte is `byte`.
    #[inline(always)]
    pub fn is(self, byte: u8) -> Self {
        Self(ops::is(self.0, byte))
    }

    /// Where the byte is from `low` to `high`.
    #[inline(always)]
    pub fn within(self, low: u8, high: u8) -> Self {
        Self(ops::within(self.0, low, high - low))
    }

    /// Where the byte is an ASCII letter or digit.
    #[inline(always)]
    pub fn alphanumeric(self) -> Self {
        self.within(b'a', b'z') | self.within(b'A', b'Z') | self.within(b'0', b'9')
    }

    /// The top bit of each lane, the first lane's lowest. Of text, it is set outside ASCII.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        ops::bits(self.0)
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(ops::or(self.0, other.0))
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(ops::and(self.0, other.0))
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(ops::not(self.0))
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod ops {
    use std::arch::wasm32::{u8x16_bitmask, u8x16_eq, u8x16_le, u8x16_splat, u8x16_sub, u64x2};
    pub use std::arch::wasm32::{v128 as Vector, v128_and as and, v128_not as not, v128_or as or};

    #[inline(always)]
    pub fn from(bytes: u128) -> Vector {
        u64x2(bytes as u64, (bytes >> 64) as u64)
    }

    #[inline(always)]
    pub fn is(bytes: Vector, byte: u8) -> Vector {
        u8x16_eq(bytes, u8x16_splat(byte))
    }

    #[inline(always)]
    pub fn within(bytes: Vector, low: u8, more: u8) -> Vector {
        u8x16_le(u8x16_sub(bytes, u8x16_splat(low)), u8x16_splat(more))
    }

    #[inline(always)]
    pub fn bits(bytes: Vector) -> u32 {
        u8x16_bitmask(bytes).into()
    }
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod ops {
    pub type Vector = u128;

    #[inline(always)]
    pub fn from(bytes: u128) -> Vector {
        bytes
    }

    #[inline(always)]
    pub fn is(bytes: Vector, byte: u8) -> Vector {
        within(bytes, byte, 0)
    }

    #[inline(always)]
    pub fn within(bytes: Vector, low: u8, more: u8) -> Vector {
        let mut lanes = bytes.to_le_bytes();
        for lane in &mut lanes {
            *lane = if lane.wrapping_sub(low) <= more { 0xFF } else { 0 };
        }
        u128::from_le_bytes(lanes)
    }

    #[inline(always)]
    pub fn or(one: Vector, other: Vector) -> Vector {
        one | other
    }

    #[inline(always)]
    pub fn and(one: Vector, other: Vector) -> Vector {
        one & other
    }

    #[inline(always)]
    pub fn not(bytes: Vector) -> Vector {
        !bytes
    }

    #[inline(always)]
    pub fn bits(bytes: Vector) -> u32 {
        // The product has the eight top bits side by side in its last byte.
        let gather =
            |half: u64| (half & 0x8080_8080_8080_8080).wrapping_mul(0x2_0408_1020_4081) >> 56;
        (gather(bytes as u64) | gather((bytes >> 64) as u64) << 8) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::Lanes;

    #[test]
    fn agrees_with_a_loop_at_every_length_and_place() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let bytes: Vec<u8> = (0..random.usize(..40)).map(|_| random.u8(..)).collect();
            let (at, low) = (random.usize(..44), random.u8(..));
            let high = random.u8(low..);
            let bits = |test: &dyn Fn(u8) -> bool| -> u32 {
                let byte = |lane| bytes.get(at + lane).copied().unwrap_or(0);
                (0..16).map(|lane| u32::from(test(byte(lane))) << lane).sum()
            };
            let (lanes, is_within) = (Lanes::at(&bytes, at), |it| (low..=high).contains(&it));
            assert_eq!(lanes.bits(), bits(&|it| it >= 0x80));
            assert_eq!((!lanes.is(low)).bits(), bits(&|it| it != low));
            assert_eq!(lanes.within(low, high).bits(), bits(&is_within));
            let found = (at..bytes.len()).find(|&at| is_within(bytes[at])).unwrap_or(bytes.len());
            assert_eq!(Lanes::find(&bytes, at, |it| it.within(low, high)), found);
        }
    }
}
