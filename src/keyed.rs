//! A small map for results per strip or per kind of mark, whose keys depend on the pass rule.

use std::ops::{Index, IndexMut};

/// An insertion-ordered map with a few keys, such as a game's strips.
///
/// # Panics
/// Indexing panics if the key is absent. [`get`](Self::get) returns `None` instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keyed<K, V>(Vec<(K, V)>);

impl<K: Copy + PartialEq, V> Keyed<K, V> {
    /// The value for `key`, or `None` if the key is absent.
    pub fn get(&self, key: K) -> Option<&V> {
        self.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// Each key with its value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> + Clone {
        self.0.iter().map(|(key, value)| (*key, value))
    }

    /// The keys, in order.
    pub fn keys(&self) -> impl Iterator<Item = K> + Clone {
        self.iter().map(|entry| entry.0)
    }

    /// The values, in order.
    pub fn values(&self) -> impl Iterator<Item = &V> + Clone {
        self.iter().map(|entry| entry.1)
    }
}

impl<K, V> FromIterator<(K, V)> for Keyed<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<K: Copy + PartialEq, V> Index<K> for Keyed<K, V> {
    type Output = V;

    fn index(&self, key: K) -> &V {
        self.get(key).expect("key must be a strip or mark of the pass rule")
    }
}

impl<K: Copy + PartialEq, V> IndexMut<K> for Keyed<K, V> {
    fn index_mut(&mut self, key: K) -> &mut V {
        let entry = self.0.iter_mut().find(|entry| entry.0 == key);
        &mut entry.expect("key must be a strip or mark of the pass rule").1
    }
}
