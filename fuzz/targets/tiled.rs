#![cfg_attr(fuzzing, no_main)]
undercroft_fuzz::target!(tiled);
