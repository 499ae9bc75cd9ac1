//! Cargo does not notice by itself when a file in an embedded folder changes.

fn main() {
    for folder in ["problem_banks", "starter", "templates", "web"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
