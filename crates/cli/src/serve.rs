//! `avoider serve`.

use super::output::Output;
use avoider_basics::limits::{parse_memory, parse_time};
use avoider_library::{Limits, Result};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    /// The port on 127.0.0.1; 0 takes any [default: 8642, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// The longest that a game or a search may take
    #[arg(long, value_name = "SECONDS", value_parser = parse_time, default_value = "120")]
    time: Duration,
    /// The memory for all searches together, such as 4GiB [default: 4/5 of what is available]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    let limits = arguments.memory.into_iter().fold(output.watched(), Limits::memory);
    avoider_page::server::run(arguments.port, limits, arguments.time, |address| {
        let address = format!("http://{address}/");
        output.row(
            &serde_json::json!({ "address": address }),
            &format!("Open {address} in a browser. Ctrl-C stops the server."),
        )
    })?;
    output.forgive_interruption();
    Ok(())
}
