//! Writes each target's first inputs and the dictionary under `fuzz/corpus`.

use std::fs;
use std::path::Path;

use undercroft_fuzz::seeds;

fn main() -> std::io::Result<()> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
    for target in seeds::all() {
        let folder = corpus.join(target.name);
        fs::create_dir_all(&folder)?;
        for (number, input) in target.inputs.iter().enumerate() {
            fs::write(folder.join(format!("seed-{number}")), input)?;
        }
        println!("{}: {} inputs", target.name, target.inputs.len());
    }
    fs::write(corpus.join("dictionary"), seeds::dictionary())
}
