#pragma once

#include "core/animation/key.h"
#include "core/base/shared.h"

#include <array>
#include <memory>
#include <vector>

namespace inbetween {

/// A curve's keys, in one of two forms. While they are edited they are a vector. A long take that is stored is
/// *packed*: its times and values are columns, which curves and versions of it share, and the rest of each key is
/// worked out as it is read. So a constant list gives keys by value. A copy is never packed, since it is made to be
/// edited.
class KeyList {
public:
    class ConstIterator;
    using Iterator = std::vector<Key>::iterator;
    using value_type = Key;

    KeyList() = default;
    KeyList(std::vector<Key> keys) : keys_(std::move(keys)) {}
    KeyList(std::initializer_list<Key> keys) : keys_(keys) {}
    KeyList(const KeyList& other) : keys_(other.copy()) {}
    KeyList(KeyList&&) noexcept = default;
    KeyList& operator=(KeyList other) noexcept;
    ~KeyList() = default;

    std::size_t size() const { return packed_ ? packed_->values.size() : keys_.size(); }
    bool empty() const { return size() == 0; }
    Key operator[](std::size_t index) const { return packed_ ? packed_->keyAt(index) : keys_[index]; }
    Key front() const { return (*this)[0]; }
    Key back() const { return (*this)[size() - 1]; }
    ConstIterator begin() const;
    ConstIterator end() const;
    /// These two are quicker than reading the whole key.
    double timeAt(std::size_t index) const { return packed_ ? packed_->times[index] : keys_[index].time; }
    float valueAt(std::size_t index) const { return packed_ ? packed_->values[index] : keys_[index].value; }
    bool hasTimesOf(const KeyList& other) const;
    std::vector<Key> copy() const;
    bool operator==(const KeyList& other) const;

    std::vector<Key>& edit();
    operator std::vector<Key>&() { return edit(); }
    Key& operator[](std::size_t index) { return packed_ ? edit()[index] : keys_[index]; }
    Key& front() { return edit().front(); }
    Key& back() { return edit().back(); }
    Iterator begin() { return edit().begin(); }
    Iterator end() { return edit().end(); }
    void push_back(const Key& key) { edit().push_back(key); } // NOLINT(readability-identifier-naming)

    /// Packs it without loss, if it is long and most of its keys are of one kind. `earlier` may lend it columns.
    void pack(const KeyList* earlier = nullptr);
    bool isPacked() const { return packed_ != nullptr; }
    /// Empty unless it is packed.
    Buffer<double> packedTimes() const { return packed_ ? packed_->times : Buffer<double>(); }
    /// Its memory, without a packed list's times, and without what it shares with another.
    std::size_t bytesBeyond(const KeyList* other) const;

private:
    struct Packed {
        /// As the columns give it.
        Key usualKeyAt(std::size_t index) const;
        Key keyAt(std::size_t index) const;

        Key usual;
        Buffer<double> times;
        Buffer<float> values;
        Buffer<std::array<float, 2>> slopes{};                 ///< Only if the usual key's are set by hand.
        std::vector<std::pair<std::size_t, Key>> exceptions{}; ///< In order.
    };

    std::vector<Key> keys_;
    std::unique_ptr<const Packed> packed_;
};

class KeyList::ConstIterator {
public:
    using iterator_category = std::random_access_iterator_tag;
    using value_type = Key;
    using difference_type = std::ptrdiff_t;
    using reference = Key;
    struct pointer { // NOLINT(readability-identifier-naming)
        Key key;
        const Key* operator->() const { return &key; }
    };

    ConstIterator() = default;
    ConstIterator(const KeyList& list, difference_type index) : list_(&list), index_(index) {}

    Key operator*() const { return (*list_)[index_]; }
    pointer operator->() const { return {**this}; }
    Key operator[](difference_type steps) const { return (*list_)[index_ + steps]; }
    ConstIterator& operator+=(difference_type steps) { return *this = *this + steps; }
    ConstIterator& operator-=(difference_type steps) { return *this += -steps; }
    ConstIterator& operator++() { return *this += 1; }
    ConstIterator& operator--() { return *this -= 1; }
    ConstIterator operator++(int) { return std::exchange(*this, *this + 1); }
    ConstIterator operator--(int) { return std::exchange(*this, *this - 1); }
    ConstIterator operator+(difference_type steps) const { return {*list_, index_ + steps}; }
    ConstIterator operator-(difference_type steps) const { return *this + -steps; }
    friend ConstIterator operator+(difference_type steps, const ConstIterator& from) { return from + steps; }
    difference_type operator-(const ConstIterator& other) const { return index_ - other.index_; }
    bool operator==(const ConstIterator& other) const { return index_ == other.index_; }
    auto operator<=>(const ConstIterator& other) const { return index_ <=> other.index_; }

private:
    const KeyList* list_ = nullptr;
    difference_type index_ = 0;
};

inline KeyList::ConstIterator KeyList::begin() const {
    return {*this, 0};
}

inline KeyList::ConstIterator KeyList::end() const {
    return {*this, static_cast<std::ptrdiff_t>(size())};
}

/// A long list is shared with any equal one that was asked for lately, as all the curves of a take have the same times.
Buffer<double> sharedTimes(std::vector<double> times);

} // namespace inbetween
