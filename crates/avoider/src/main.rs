//! The `avoider` command.

fn main() -> std::process::ExitCode {
    avoider_cli::run(std::env::args_os()).into()
}
