#pragma once

#include "core/base/shared.h"
#include "core/io/project/json.h"

#include <any>
#include <bit>
#include <cstring>
#include <map>
#include <typeindex>

// Large arrays are kept out of the readable part of a project, once each, under a hash of their bytes.

namespace inbetween {

static_assert(std::endian::native == std::endian::little, "Arrays are saved as they lie in memory");

class ArrayWriter {
public:
    /// The name that the array is kept under; null for an empty one.
    template <class T>
    Json save(const Buffer<T>& array) {
        return array.empty() ? Json() : Json(nameFor(array.revision(), std::as_bytes(array.span())));
    }

    Json section() const { return texts_; }

private:
    const std::string& nameFor(Revision revision, std::span<const std::byte> bytes);

    std::map<Revision, std::string> names_;
    std::map<std::string, std::string> texts_;
};

class ArrayReader {
public:
    explicit ArrayReader(const Json& project);

    bool holds(const std::string& name) const { return texts_.contains(name); }

    template <class T>
    Buffer<T> load(const Json& name) {
        return name.is_null() ? Buffer<T>() : once<Buffer<T>>(name, [&] {
            const std::string bytes = bytesOf(name.get<std::string>(), sizeof(T));
            std::vector<T> items(bytes.size() / sizeof(T));
            std::memcpy(static_cast<void*>(items.data()), bytes.data(), bytes.size());
            return Buffer(std::move(items));
        });
    }

    /// What `make` gave the first time for the same JSON, so that what was shared when saved is shared again.
    template <class T, class Make>
    T once(const Json& json, Make&& make) {
        const std::pair key(std::type_index(typeid(T)), json.dump());
        auto found = made_.find(key);
        if (found == made_.end()) {
            found = made_.emplace(key, make()).first;
        }
        return std::any_cast<T>(found->second);
    }

private:
    std::string bytesOf(const std::string& name, std::size_t itemSize) const;

    std::map<std::string, const Json*> texts_;
    std::map<std::pair<std::type_index, std::string>, std::any> made_;
};

} // namespace inbetween
