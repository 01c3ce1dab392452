fn main() {
    // `include_dir!` cannot tell cargo about the folders that it embeds.
    println!("cargo:rerun-if-changed=../../rubric");
    println!("cargo:rerun-if-changed=sample");
}
