fn main() -> std::process::ExitCode {
    undercroft_studio::run()
}
