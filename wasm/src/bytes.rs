//! The C functions that every copy, fill and comparison of bytes is compiled to.
//!
//! Most pieces are a few bytes long. For the instructions `memory.copy` and `memory.fill` an engine
//! leaves the wasm, which costs more than such a piece does, so the release is built without them.
//! Rust's own stand-ins go byte by byte.

#[cfg(not(test))]
type Block = std::arch::wasm32::v128;
#[cfg(test)]
type Block = u128;

/// Copies the first and the last `T` of `length` bytes, which covers up to two of them.
///
/// # Safety
/// As for [`memmove`], and `length` is at least the size of `T`.
#[inline(always)]
unsafe fn copy_ends<T>(to: *mut u8, from: *const u8, length: usize) {
    let last = length - size_of::<T>();
    // SAFETY: both values lie within `length` bytes, and both are read before either is written.
    unsafe {
        let head = from.cast::<T>().read_unaligned();
        let tail = from.add(last).cast::<T>().read_unaligned();
        to.cast::<T>().write_unaligned(head);
        to.add(last).cast::<T>().write_unaligned(tail);
    }
}

/// # Safety
/// As for [`memmove`].
#[inline(always)]
unsafe fn copy(to: *mut u8, from: *const u8, length: usize) {
    // SAFETY: each branch has checked that `length` is at least the size of its type.
    unsafe {
        if length > 16 {
            if length <= 32 {
                copy_ends::<Block>(to, from, length)
            } else {
                copy_long(to, from, length)
            }
        } else if length >= 8 {
            copy_ends::<u64>(to, from, length);
        } else if length >= 4 {
            copy_ends::<u32>(to, from, length);
        } else if length > 0 {
            let middle = *from.add(length / 2);
            copy_ends::<u8>(to, from, length);
            *to.add(length / 2) = middle;
        }
    }
}

/// # Safety
/// As for [`memmove`], and `length` is more than 32.
#[inline(always)]
unsafe fn copy_long(to: *mut u8, from: *const u8, length: usize) {
    // SAFETY: every step lies within `length` bytes. The loop runs away from the overlap, if there is
    // one, and the block at which it ends was read beforehand.
    unsafe {
        let read = |at: usize| {
            let low = from.add(at).cast::<Block>();
            [low.read_unaligned(), low.add(1).read_unaligned()]
        };
        let write = |at: usize, [low, high]: [Block; 2]| {
            to.add(at).cast::<Block>().write_unaligned(low);
            to.add(at + 16).cast::<Block>().write_unaligned(high);
        };
        let is_forward = to.addr().wrapping_sub(from.addr()) >= length;
        let (mut at, step, end) =
            if is_forward { (0, 32, length - 32) } else { (length - 32, -32, 0) };
        let last = read(end);
        for _ in 0..(length - 1) / 32 {
            write(at, read(at));
            at = at.wrapping_add_signed(step);
        }
        write(end, last);
    }
}

/// # Safety
/// `length` bytes can be read at `from` and written at `to`.
#[cfg_attr(not(test), unsafe(no_mangle))]
#[inline(never)]
unsafe extern "C" fn memmove(to: *mut u8, from: *const u8, length: usize) -> *mut u8 {
    // SAFETY: the caller's promise is the same.
    unsafe { copy(to, from, length) };
    to
}

/// # Safety
/// As for [`memmove`].
#[cfg_attr(not(test), unsafe(no_mangle))]
#[inline(never)]
unsafe extern "C" fn memcpy(to: *mut u8, from: *const u8, length: usize) -> *mut u8 {
    // SAFETY: the caller's promise is the same.
    unsafe { copy(to, from, length) };
    to
}

/// # Safety
/// `length` bytes can be written at `to`.
#[cfg_attr(not(test), unsafe(no_mangle))]
#[inline(never)]
unsafe extern "C" fn memset(to: *mut u8, byte: i32, length: usize) -> *mut u8 {
    // SAFETY: every write lies within `length` bytes, and any sixteen bytes are a `Block`.
    unsafe {
        if let Some(last) = length.checked_sub(16) {
            let block: Block = std::mem::transmute([u64::from(byte as u8) * (u64::MAX / 255); 2]);
            let write = |at| to.add(at).cast::<Block>().write_unaligned(block);
            (0..length / 16).for_each(|block| write(block * 16));
            write(last);
        } else {
            // A plain loop would be compiled to a call of this function.
            (0..length).for_each(|at| to.add(at).write_volatile(byte as u8));
        }
    }
    to
}

/// # Safety
/// `length` bytes can be read at both places.
#[cfg_attr(not(test), unsafe(no_mangle))]
#[inline(never)]
unsafe extern "C" fn memcmp(one: *const u8, other: *const u8, length: usize) -> i32 {
    let mut at = 0;
    // SAFETY: every read lies within `length` bytes.
    unsafe {
        let word = |from: *const u8, at| from.add(at).cast::<u64>().read_unaligned();
        while length - at >= 8 && word(one, at) == word(other, at) {
            at += 8;
        }
        while at < length && *one.add(at) == *other.add(at) {
            at += 1;
        }
        if at < length { i32::from(*one.add(at)) - i32::from(*other.add(at)) } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn do_as_slices_do_at_every_length_and_overlap() {
        let bytes: Vec<u8> = (0..=255).collect();
        for (length, to) in (0..=100).flat_map(|length| (0..=150).map(move |to| (length, to))) {
            let (mut ours, mut theirs, from) = (bytes.clone(), bytes.clone(), 70);
            let start = ours.as_mut_ptr();
            // SAFETY: no range ends after 250.
            unsafe {
                memmove(start.add(to), start.add(from), length);
                theirs.copy_within(from..from + length, to);
                assert_eq!(ours, theirs);

                let order = memcmp(start, bytes.as_ptr(), length);
                assert_eq!(order.cmp(&0), theirs[..length].cmp(&bytes[..length]));

                memset(start.add(to), 0x1AB, length);
                theirs[to..to + length].fill(0xAB);
                memcpy(start.add(from), bytes.as_ptr().add(to), length / 2);
                theirs[from..from + length / 2].copy_from_slice(&bytes[to..to + length / 2]);
                assert_eq!(ours, theirs);
            }
        }
    }
}
