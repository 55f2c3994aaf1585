#include "core/io/project/arrays.h"

#include "core/base/parallel.h"

#include <boost/beast/core/detail/base64.hpp>

#include <charconv>

namespace inbetween {
namespace {

/// FNV-1a, in hexadecimal.
std::string hashOf(std::string_view bytes) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const char byte : bytes) {
        hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001B3U;
    }
    std::array<char, 16> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), hash, 16).ptr};
}

} // namespace

std::string ArrayWriter::nameFor(Revision revision, std::string_view bytes) {
    for (std::string name = hashes_->get(revision, [&] { return hashOf(bytes); });; name += '+') {
        const std::string_view kept = arrays_->try_emplace(name, bytes).first->second;
        if (kept.data() == bytes.data() || kept == bytes) {
            return name;
        }
    }
}

void appendDataSection(const ProjectArrays& arrays, std::string& text) {
    namespace base64 = boost::beast::detail::base64;
    std::size_t size = text.size() + 32;
    for (const auto& [name, bytes] : arrays) {
        size += name.size() + base64::encoded_size(bytes.size()) + 10;
    }
    text.reserve(size);
    text += " \"data\":{";
    for (const auto& [name, bytes] : arrays) {
        text += (text.back() == '{' ? "\n  \"" : ",\n  \"") + name + "\":\"";
        const std::size_t start = text.size();
        text.resize(start + base64::encoded_size(bytes.size()));
        parallelRanges((bytes.size() + 2) / 3, 1U << 16U, [&, all = bytes](std::size_t begin, std::size_t end) {
            const std::string_view own = all.substr(3 * begin, 3 * (end - begin));
            base64::encode(&text[start + 4 * begin], own.data(), own.size());
        });
        text += '"';
    }
    text += "\n }\n}\n";
}

ArrayReader::ArrayReader(const ProjectSource& source, std::filesystem::path file)
    : source_(&source), file_(std::move(file)) {
    const Json& project = source.outline();
    if (const auto section = project.find("data"); section != project.end()) {
        for (const Json& entry : *section) {
            if (entry.is_object() && !entry.empty()) {
                standIns_[entry.begin().key()] = &entry.front();
            }
        }
    }
}

std::string ArrayReader::bytesOf(const std::string& name, std::size_t itemSize) const {
    const auto found = standIns_.find(name);
    if (found == standIns_.end()) {
        throw Error("its array %1 is missing.", inQuotes(name));
    }
    std::string bytes = source_->array(*found->second);
    if (bytes.size() % itemSize != 0 || !name.starts_with(hashOf(bytes))) {
        throw Error("its array %1 is damaged.", inQuotes(name));
    }
    return bytes;
}

} // namespace inbetween
