#pragma once

#include "core/base/shared.h"

#include <algorithm>
#include <array>

namespace inbetween {

/// A map from ids to immutable values, in id order. Entries live in pages that copies share, so a copy costs one
/// pointer, a change copies one page and the list of them, and comparing two related maps skips the pages they share.
template <class Key, class T>
class IdMap {
    static constexpr std::uint32_t pageSize = 64;
    using Entries = std::array<Shared<T>, pageSize>;
    struct Page {
        std::uint32_t number;
        std::shared_ptr<Entries> entries;
    };

public:
    struct Entry {
        Key id;
        const T& value;
    };

    class Iterator {
    public:
        Iterator(const Page* page, const Page* end) : page_(page), end_(end) { skipGaps(); }
        Entry operator*() const { return {Key{page_->number * pageSize + slot_}, *(*page_->entries)[slot_]}; }
        Iterator& operator++() {
            step();
            skipGaps();
            return *this;
        }
        bool operator==(const Iterator&) const = default;

    private:
        void step() {
            if (++slot_ == pageSize) {
                slot_ = 0;
                ++page_;
            }
        }
        void skipGaps() {
            while (page_ != end_ && !(*page_->entries)[slot_]) {
                step();
            }
        }

        const Page* page_;
        const Page* end_;
        std::uint32_t slot_ = 0;
    };

    Iterator begin() const { return {pages().data(), pages().data() + pages().size()}; }
    Iterator end() const { return {pages().data() + pages().size(), pages().data() + pages().size()}; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Revision revision() const { return revision_; }
    bool operator==(const IdMap& other) const { return revision_ == other.revision_; }

    /// Null when absent. The value lasts until this entry is set or erased.
    const T* find(Key id) const {
        const auto page = std::ranges::lower_bound(pages(), id.value / pageSize, {}, &Page::number);
        const bool found = page != pages().end() && page->number == id.value / pageSize;
        return found ? (*page->entries)[id.value % pageSize].get() : nullptr;
    }

    void set(Key id, T value) { assign(id, Shared<T>(std::move(value))); }

    void erase(Key id) {
        if (find(id)) {
            assign(id, {});
        }
    }

    /// Calls `visit(id, then, now)` for each entry that differs from `earlier`; a side that lacks it is null.
    template <class Visit>
    void forEachChangeSince(const IdMap& earlier, Visit&& visit) const {
        static const Entries none;
        if (*this == earlier) {
            return;
        }
        auto then = earlier.pages().begin();
        auto now = pages().begin();
        while (then != earlier.pages().end() || now != pages().end()) {
            const std::uint32_t thenNumber = then == earlier.pages().end() ? UINT32_MAX : then->number;
            const std::uint32_t nowNumber = now == pages().end() ? UINT32_MAX : now->number;
            const std::uint32_t number = std::min(thenNumber, nowNumber);
            const Entries& before = thenNumber == number ? *(then++)->entries : none;
            const Entries& after = nowNumber == number ? *(now++)->entries : none;
            for (std::uint32_t slot = 0; &before != &after && slot < pageSize; ++slot) {
                if (before[slot] != after[slot]) {
                    visit(Key{number * pageSize + slot}, before[slot].get(), after[slot].get());
                }
            }
        }
    }

    /// What a copy with one changed page costs, leaving out the values.
    std::size_t overheadBytes() const { return pages().size() * sizeof(Page) + sizeof(Entries); }

private:
    const std::vector<Page>& pages() const {
        static const std::vector<Page> none;
        return pages_ ? *pages_ : none;
    }

    void assign(Key id, Shared<T> value) {
        const std::uint32_t number = id.value / pageSize;
        if (!pages_ || pages_.use_count() > 1) {
            pages_ = std::make_shared<std::vector<Page>>(pages());
        }
        auto page = std::ranges::lower_bound(*pages_, number, {}, &Page::number);
        if (page == pages_->end() || page->number != number) {
            page = pages_->insert(page, {number, std::make_shared<Entries>()});
        } else if (page->entries.use_count() > 1) {
            page->entries = std::make_shared<Entries>(*page->entries);
        }
        Shared<T>& entry = (*page->entries)[id.value % pageSize];
        size_ = size_ + (value ? 1 : 0) - (entry ? 1 : 0);
        entry = std::move(value);
        revision_ = newRevision();
    }

    std::shared_ptr<std::vector<Page>> pages_;
    std::size_t size_ = 0;
    Revision revision_ = Revision::None;
};

} // namespace inbetween
