//! What a Vivarium profile permits a source to import.
