//! Loads and checks a Yusha game folder.
