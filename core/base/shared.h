#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace inbetween {

/// Stamps one state of one value. Stamps are never reused, so caches are keyed on them and not on addresses.
enum class Revision : std::uint64_t { None = 0 }; // NOLINT(performance-enum-size)

Revision newRevision();

/// An immutable value that copies share. Two are equal when they share it.
template <class T>
class Shared {
public:
    Shared() = default;
    explicit Shared(T value) : value_(std::make_shared<const T>(std::move(value))), revision_(newRevision()) {}

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }
    const T* get() const { return value_.get(); }
    explicit operator bool() const { return value_ != nullptr; }
    Revision revision() const { return revision_; }
    bool operator==(const Shared& other) const { return revision_ == other.revision_; }

private:
    std::shared_ptr<const T> value_;
    Revision revision_ = Revision::None;
};

/// An immutable array that copies share. Two are equal when they share it, or both are empty.
template <class T>
class Buffer {
public:
    using value_type = T;

    Buffer() = default;
    explicit Buffer(std::vector<T> items) {
        if (!items.empty()) {
            owner_ = Shared<std::vector<T>>(std::move(items));
            items_ = *owner_;
        }
    }
    // A move would leave the span pointing into an array that is no longer owned.
    Buffer(const Buffer&) = default;
    Buffer& operator=(const Buffer&) = default;

    const T& operator[](std::size_t index) const { return items_[index]; }
    const T* data() const { return items_.data(); }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size(); }
    std::size_t size() const { return items_.size(); }
    std::size_t bytes() const { return items_.size_bytes(); }
    bool empty() const { return items_.empty(); }
    std::span<const T> span() const { return items_; }
    std::vector<T> copy() const { return {begin(), end()}; }
    Revision revision() const { return owner_.revision(); }
    bool operator==(const Buffer& other) const { return owner_ == other.owner_; }

private:
    Shared<std::vector<T>> owner_;
    std::span<const T> items_;
};

} // namespace inbetween
