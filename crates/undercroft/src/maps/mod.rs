//! Reads Tiled and LDtk files as layers, tiles and objects.
