//! What a sweep's file keeps of the user's own strategies and tests, so that it is not resumed with others.

use avoider_basics::rng::mix;
use std::io::Read;
use std::sync::OnceLock;

/// Digests of the user's code, with no hyphen in them.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct OwnCode {
    /// What compiled it. Instructions from two compilers cannot be compared.
    pub compiler: String,
    /// If these differ, the code has been changed.
    pub instructions: String,
    /// All else that it can reach. This also differs after harmless changes, as of a cache.
    pub data: String,
}

impl OwnCode {
    /// A closure cannot be looked into, but it is part of the running program.
    pub(super) fn of_this_program() -> OwnCode {
        static DIGEST: OnceLock<u64> = OnceLock::new();
        let digest = DIGEST.get_or_init(|| {
            let program =
                std::env::current_exe().and_then(std::fs::File::open).map(std::io::BufReader::new);
            // A program that cannot be read is never taken for the same one.
            let unknown = |_| std::process::id().into();
            program.map_or_else(unknown, |bytes| {
                bytes
                    .bytes()
                    .map_while(Result::ok)
                    .fold(0, |hash, byte| mix(hash ^ u64::from(byte)))
            })
        });
        OwnCode {
            compiler: "rust".into(),
            instructions: "0".into(),
            data: format!("{digest:016x}"),
        }
    }

    /// The end of a grid's fingerprint.
    pub(super) fn suffix(&self) -> String {
        format!("-{}-{}-{}", self.compiler, self.instructions, self.data)
    }

    /// Whether a fingerprint shows other instructions.
    pub(super) fn differs_from(&self, fingerprint: &str) -> bool {
        matches!(Vec::from_iter(fingerprint.rsplit('-'))[..], [_, instructions, compiler, ..] if compiler == self.compiler && instructions != self.instructions)
    }
}
