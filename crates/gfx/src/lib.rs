//! CPU pixels for Yusha: images, sprites, text and nine-slice windows.
