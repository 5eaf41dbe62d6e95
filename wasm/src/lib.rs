//! The WebAssembly face of the Vivarium transformer.
//!
//! A call crosses the boundary once in each direction. The loader writes three texts into the
//! buffer that [`input`] gives it, and [`call`] answers with a table of where the result's texts
//! lie. Only numbers pass, so an instance needs no glue, and one that has trapped is simply replaced.

use std::cell::{Cell, RefCell};

pub use viv_wasm_calls::{self as calls, VERSION};

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    /// The last answer and its table, which live until the next call.
    static ANSWER: Cell<(Vec<String>, Vec<usize>)> = Cell::default();
    static PANIC: Cell<String> = Cell::default();
}

/// The address of at least `size` bytes, for the texts of the next call.
#[unsafe(export_name = "viv_input")]
pub extern "C" fn input(size: usize) -> usize {
    ANSWER.take();
    INPUT.with_borrow_mut(|input| {
        if input.len() < size {
            if input.is_empty() {
                std::panic::set_hook(Box::new(|panic| PANIC.set(panic.to_string())));
            }
            *input = vec![0; size];
        }
        input.as_mut_ptr() as usize
    })
}

/// Runs a call. The input holds its name, its JSON and its text, with these lengths.
///
/// Returns the address of a table: 1 for success or 0, a count, and that many addresses with lengths.
#[unsafe(export_name = "viv_call")]
pub extern "C" fn call(name: usize, json: usize, text: usize) -> usize {
    answer(INPUT.with_borrow(|input| {
        let mut rest = input.as_slice();
        let mut next = |length| {
            let bytes = rest.split_off(..length).ok_or("The input is shorter than was said.")?;
            str::from_utf8(bytes).map_err(|_| "The input is not UTF-8.")
        };
        calls::dispatch(next(name)?, next(json)?, next(text)?)
    }))
}

/// After a trap: a table as [`call`] gives, with the message of the panic if there was one.
#[unsafe(export_name = "viv_panic")]
pub extern "C" fn panic_message() -> usize {
    answer(Err(PANIC.take()))
}

fn answer(answer: calls::Answer) -> usize {
    let is_ok = answer.is_ok();
    let texts = answer.unwrap_or_else(|message| vec![message]);
    let mut table = vec![usize::from(is_ok), texts.len()];
    table.extend(texts.iter().flat_map(|text| [text.as_ptr() as usize, text.len()]));
    let address = table.as_ptr() as usize;
    ANSWER.set((texts, table));
    address
}
