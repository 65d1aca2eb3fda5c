//! Each report in words, as the command line prints it and Python shows it.

mod criteria;
mod explain;
mod isolate;
pub(crate) mod layout;
mod play;
mod refute;
mod solve;
mod sweep;
pub(crate) mod tournament;
mod verify;

pub use criteria::describe as criteria;
pub use explain::describe as explain;
pub use isolate::describe as isolate;
pub use play::describe as play;
pub use refute::describe as refute;
pub use solve::describe as solve;
pub use verify::describe as verify;
