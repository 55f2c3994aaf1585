#pragma once

#include "core/base/shared.h"

#include <unordered_map>

namespace inbetween {

/// Results derived from immutable values, kept for as long as their one owner asks for them between sweeps. A key is a
/// revision, or the bytes of a `Fingerprint`. Where there is no owner to sweep, use a `Memo`.
template <class T, class Key = Revision>
class RevisionCache {
public:
    /// The result for a key, from `make()` the first time. It stays in place until it is swept.
    template <class Make>
    T& get(const Key& key, Make&& make) {
        auto found = entries_.find(key);
        if (found == entries_.end()) {
            found = entries_.emplace(key, Entry{make()}).first;
        }
        found->second.used = true;
        return found->second.value;
    }

    /// Drops what has not been asked for since the last sweep.
    void sweep() {
        std::erase_if(entries_, [](const auto& entry) { return !entry.second.used; });
        for (auto& entry : entries_) {
            entry.second.used = false;
        }
    }

private:
    struct Entry {
        T value;
        bool used = false;
    };
    std::unordered_map<Key, Entry> entries_;
};

} // namespace inbetween
