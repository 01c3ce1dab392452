#![no_main]

mod exercise;

// One binary serves every reader, since linking each takes longer than a short run.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static READER: std::sync::LazyLock<String> =
        std::sync::LazyLock::new(|| std::env::var("READER").expect("READER is not set"));
    exercise::exercise(&READER, bytes);
});
