//! The default stack of 1 MB would overflow on a source that is within the limits on nesting.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
    }
    println!("cargo::rerun-if-env-changed=TARGET");
}
