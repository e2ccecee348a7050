//! Yusha's native shell: window, keyboard, speaker and storage.
