//! Each report in words, as the command line prints it and Python shows it.

mod criteria;
mod isolate;
#[doc(hidden)]
pub mod layout;
pub mod play;
mod solve;
mod sweep;
#[doc(hidden)]
pub mod tournament;
mod verify;

pub use criteria::describe as criteria;
pub use isolate::describe as isolate;
pub use play::describe as play;
pub use solve::describe as solve;
pub use verify::describe as verify;
