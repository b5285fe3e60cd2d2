use crate::measure::Report;

pub fn run(_report: &mut Report) -> anyhow::Result<()> {
    anyhow::bail!("nothing is measured under this topic yet")
}
