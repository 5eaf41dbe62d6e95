//! What the linker is told beyond its defaults.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // The default of 1 MB would overflow on a source that is within the limits on nesting.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
        if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
            // `scripts/lib/prune.mjs` reads these.
            println!("cargo::rustc-link-arg=--emit-relocs");
            println!("cargo::rustc-link-arg=--demangle");
        }
    }
    println!("cargo::rerun-if-env-changed=TARGET");
}
