//! Prose fields hold inline Markdown; the window shows and takes plain text.
