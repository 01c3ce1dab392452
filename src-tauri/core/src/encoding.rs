//! From bytes to text, for cards, portable audits and source files alike.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector is slow, and this many bytes are plenty for it.
const LARGEST_SAMPLE: usize = 16 << 10;

pub struct Decoded<'a> {
    /// Without a byte-order mark.
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    /// Some bytes were not valid in the encoding, and became U+FFFD.
    pub is_damaged: bool,
}

/// Decodes as a browser does: by the byte-order mark, or else by the detector's guess.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    // Words in ASCII read the same in every candidate.
    let words = bytes.split_inclusive(u8::is_ascii_whitespace).filter(|word| !word.is_ascii());
    let sample: Vec<u8> = words.flatten().copied().take(LARGEST_SAMPLE).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    // The hint of a western domain settles a close call in favour of Windows-1252.
    let guess = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let (text, encoding, is_damaged) = guess.decode(bytes);
    Decoded { text, encoding, is_damaged }
}
