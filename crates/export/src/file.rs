//! What both kinds of file have.

/// Stands near the beginning of each file, and tells it from files that others made.
pub const MARK: &str = "A picture by Counterplay";

pub(crate) fn compressed(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 3)
}
