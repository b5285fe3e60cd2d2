//! A C interface to Undercroft.
