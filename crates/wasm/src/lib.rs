//! The page's routes as a WebAssembly module. It answers as `avoider serve` does, one request at a
//! time. `docs/site.md` describes the whole.

mod host;

use avoider_library::{Error, Limits, Result};
use avoider_page::routes::{Call, Handler, ROUTES, Session};
use serde_json::json;
use std::sync::LazyLock;
use std::time::Duration;

/// The longest that a game or a search may take.
const TIME: Duration = Duration::from_secs(120);

static SESSION: LazyLock<Session> = LazyLock::new(|| Session::new(TIME));

/// To be called once, before anything else.
#[unsafe(no_mangle)]
pub extern "C" fn start() {
    std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
}

/// Reads a path and gives its route's number, or else replies with a refusal and gives -1. This is a
/// step of its own so that a file that is too large is never read.
#[unsafe(no_mangle)]
pub extern "C" fn admit(path_bytes: usize, body_bytes: u64) -> i32 {
    let path = host::read(path_bytes);
    let Some(number) = ROUTES.iter().position(|route| route.path.as_bytes() == path) else {
        refuse(404, "there is no such page");
        return -1;
    };
    let most = ROUTES[number].most_bytes;
    if body_bytes > most as u64 {
        refuse(413, &format!("this is too large: the page takes {} MiB here", most >> 20));
        return -1;
    }
    number as i32
}

/// Reads the body of a request that was admitted, and replies within so many bytes of memory.
#[unsafe(no_mangle)]
pub extern "C" fn answer(route: usize, body_bytes: usize, memory: usize) {
    let body = host::read(body_bytes);
    let limits = Limits::default().time(TIME).memory(memory as u64);
    if let Err(error) = run(ROUTES[route].handler, &Call { body: &body, limits, session: &SESSION })
    {
        refuse(if let Error::Input(_) = error { 400 } else { 422 }, &error.to_string());
    }
}

/// Fails only if the reply has not begun.
fn run(handler: Handler, call: &Call) -> Result<()> {
    match handler {
        Handler::Fixed(reply) => host::reply(200, &reply()),
        Handler::Once(reply) => host::reply(200, &reply(call)?),
        Handler::Stream { check, run } => {
            check(call.body)?;
            host::begin_lines();
            if let Err(error) = run(call, &|event| host::line(&event)) {
                host::line(&json!({ "error": error.to_string() }));
            }
        }
    }
    Ok(())
}

fn refuse(status: u16, reason: &str) {
    host::reply(status, &json!({ "error": reason }));
}
