//! The files that flags such as `--report` name. All are tried before any work is done.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use undercroft_disk::{Conflicts, Inputs, Kind, OutputFile};

#[derive(clap::Args)]
pub struct Force {
    /// Replace output files that were edited, are read-only, or that undercroft did not write
    #[arg(long)]
    pub force: bool,
}

impl Force {
    /// A file for each flag that was given.
    pub fn claim<const N: usize>(
        &self,
        inputs: &Inputs,
        flags: [(&str, Kind, &Option<PathBuf>); N],
    ) -> Result<[Option<OutputFile>; N]> {
        let mut files = [const { None::<OutputFile> }; N];
        let mut in_the_way = Vec::new();
        for (index, (flag, kind, path)) in flags.into_iter().enumerate() {
            let Some(path) = path else { continue };
            if let Some(what) = inputs.at(path) {
                bail!("{} is {what}; choose another file for {flag}", path.display());
            }
            let file = match OutputFile::claim(path, kind, self.force) {
                Ok(file) => file,
                // All are named together, since `--force` would replace them all.
                Err(error) => {
                    in_the_way.push(error.downcast::<Conflicts>()?);
                    continue;
                }
            };
            let collides = |it: &Option<_>| it.as_ref().is_some_and(|it| file.collides_with(it));
            if let Some(other) = files.iter().position(collides).map(|index| flags[index].0) {
                bail!("{other} and {flag} would both write {}; give each its own", path.display());
            }
            files[index] = Some(file);
        }
        if in_the_way.is_empty() { Ok(files) } else { Err(offer_force(&in_the_way, "file")) }
    }
}

/// `place` is what the user could choose another of.
pub fn offer_force(conflicts: &[Conflicts], place: &str) -> anyhow::Error {
    let lines = conflicts.iter().map(|it| format!("\n{it}")).collect::<String>();
    anyhow!(
        "nothing was written, since this would be lost:{}\n\
         help: choose another {place}, move these away, or give them up with --force",
        lines.replace('\n', "\n  ")
    )
}
