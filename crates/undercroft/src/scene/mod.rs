//! Turns a floor or a world into sprites, and sprites into pictures.
