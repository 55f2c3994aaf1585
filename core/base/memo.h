#pragma once

#include "core/base/shared.h"

#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>

namespace inbetween {

/// The bytes of all that a result depends on: numbers, and the revisions of large values.
class Fingerprint {
public:
    /// `T` has no padding and no pointers.
    template <class T>
    Fingerprint& add(const T& item) {
        bytes_.append(reinterpret_cast<const char*>(&item), sizeof(T));
        return *this;
    }
    template <class T>
    Fingerprint& addAll(std::span<const T> items) {
        add(items.size());
        bytes_.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
        return *this;
    }
    const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
};

/// Hashes the contents, so equal arrays give equal hashes whatever their revisions. `T` has no padding and no pointers.
template <class T>
std::size_t hashOf(const Buffer<T>& buffer) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(buffer.data()), buffer.bytes()});
}

/// Remembers the recent results of a pure function, for all threads, in at most twice `capacity` bytes. It evicts
/// by size, since unlike a `RevisionCache` it has no owner that could say when a result is no longer needed.
template <class T>
class Memo {
public:
    static constexpr std::size_t capacity = std::size_t{16} << 20U;

    explicit Memo(std::size_t (*bytesOf)(const T&)) : bytesOf_(bytesOf) {}

    /// Two threads may both make a result that neither found.
    template <class Make>
    T get(const Fingerprint& inputs, Make&& make) {
        std::unique_lock lock(mutex_);
        if (const auto found = recent_.find(inputs.bytes()); found != recent_.end()) {
            return found->second;
        }
        auto old = older_.extract(inputs.bytes());
        lock.unlock();
        T result = old ? std::move(old.mapped()) : make();
        const std::size_t bytes = bytesOf_(result) + inputs.bytes().size();
        lock.lock();
        filled_ += bytes;
        if (filled_ > capacity) {
            older_ = std::exchange(recent_, {});
            filled_ = bytes;
        }
        recent_.emplace(inputs.bytes(), result);
        return result;
    }

private:
    std::size_t (*bytesOf_)(const T&);
    std::mutex mutex_;
    std::unordered_map<std::string, T> recent_;
    std::unordered_map<std::string, T> older_;
    std::size_t filled_ = 0;
};

} // namespace inbetween
