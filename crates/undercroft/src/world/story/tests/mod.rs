//! Every event, condition and action, played in a world.
