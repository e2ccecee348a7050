//! What a Yusha player sees and presses: screens, widgets and text mode.
