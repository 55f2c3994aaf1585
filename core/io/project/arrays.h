#pragma once

#include "core/io/project/project_file.h"
#include "core/io/project/project_source.h"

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
    ArrayWriter(ProjectArrays& arrays, ArrayHashes& hashes, std::filesystem::path file)
        : arrays_(&arrays), hashes_(&hashes), file_(std::move(file)) {}

    /// The project's, from which linked footage is named. It may have none.
    const std::filesystem::path& file() const { return file_; }

    /// The name that the array is kept under; null for an empty one.
    template <class T>
    Json save(const Buffer<T>& array) {
        return array.empty()
                   ? Json()
                   : Json(nameFor(array.revision(), {reinterpret_cast<const char*>(array.data()), array.bytes()}));
    }

private:
    std::string nameFor(Revision revision, std::string_view bytes);

    ProjectArrays* arrays_;
    ArrayHashes* hashes_;
    std::filesystem::path file_;
};

/// The last field of a project, up to its closing brace.
void appendDataSection(const ProjectArrays& arrays, std::string& text);

class ArrayReader {
public:
    ArrayReader(const ProjectSource& source, std::filesystem::path file);

    const std::filesystem::path& file() const { return file_; }
    bool holds(const std::string& name) const { return standIns_.contains(name); }

    template <class T>
    Buffer<T> load(const Json& name) {
        return name.is_null() ? Buffer<T>() : once<Buffer<T>>(name, [&] {
            const std::string bytes = bytesOf(name.get<std::string>(), sizeof(T));
            std::vector<T> items(bytes.size() / sizeof(T));
            std::ranges::copy(bytes, reinterpret_cast<char*>(items.data()));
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

    const ProjectSource* source_;
    std::filesystem::path file_;
    std::map<std::string, const Json*> standIns_;
    std::map<std::pair<std::type_index, std::string>, std::any> made_;
};

} // namespace inbetween
