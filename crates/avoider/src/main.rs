//! The `avoider` command.

fn main() -> std::process::ExitCode {
    avoider::cli::run(std::env::args_os()).into()
}
