//! Turns model-written TSX into JavaScript that a Vivarium sandbox runs.
