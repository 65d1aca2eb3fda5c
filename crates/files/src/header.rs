//! The first line of a record or a proof.

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

/// Keys in their order, each with its value as JSON text. A tree of values would take twenty times the memory,
/// and a header may list millions of numbers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Header(IndexMap<String, Box<RawValue>>);

impl Header {
    /// Sets a key. A new one comes last.
    pub fn insert(&mut self, key: &str, value: impl Serialize) {
        self.0.insert(key.into(), to_raw_value(&value).expect("a header is plain data"));
    }

    /// The value of a key, if it is there.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> serde_json::Result<Option<T>> {
        self.0.get(key).map(|value| serde_json::from_str(value.get())).transpose()
    }

    /// Keeps the keys that pass a test.
    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|key, _| keep(key));
    }

    /// Puts the keys in the order of the alphabet.
    pub fn sort_keys(&mut self) {
        self.0.sort_keys();
    }
}

impl std::fmt::Display for Header {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}
