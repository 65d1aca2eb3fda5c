//! What the checker asks of the program around it. No answer of the host's can make it accept a false proof.

use crate::graph::Graph;
use crate::refusal::{Checked, Refusal};
use crate::witness::Witness;

/// The host also provides the stack: 64 MiB are enough.
pub trait Host {
    /// The bytes that the check may use.
    fn memory(&self) -> u64;

    /// Once this is true it stays true. Searches then give up, and nothing is accepted.
    fn is_stopped(&self) -> bool;

    /// Is told how many bytes have been read.
    fn has_read(&self, bytes: u64);

    /// A guess at a witness for or against a graph's being in the family with this name. It is tested.
    fn suggest(&self, family: &str, graph: &Graph) -> Option<Witness>;

    fn go_on(&self) -> Checked {
        if self.is_stopped() { Err(Refusal::Stopped) } else { Ok(()) }
    }

    /// Refuses to keep more than half of the memory in one list.
    fn afford(&self, bytes: usize) -> Checked {
        if bytes as u64 > self.memory() / 2 { Err(Refusal::OutOfMemory) } else { Ok(()) }
    }
}
