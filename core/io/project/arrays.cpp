#include "core/io/project/arrays.h"

#include <charconv>

namespace inbetween {
namespace {

constexpr std::string_view base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string toBase64(std::span<const std::byte> bytes) {
    std::string text;
    text.reserve(bytes.size() / 3 * 4 + 4);
    std::uint32_t bits = 0;
    unsigned count = 0;
    for (const std::byte byte : bytes) {
        bits = bits << 8U | std::to_integer<std::uint32_t>(byte);
        for (count += 8; count >= 6; count -= 6) {
            text += base64Digits[bits >> (count - 6) & 63U];
        }
    }
    if (count > 0) {
        text += base64Digits[bits << (6 - count) & 63U];
    }
    return text.append((4 - text.size() % 4) % 4, '=');
}

std::string fromBase64(std::string_view text) {
    static const auto values = [] {
        std::array<std::uint8_t, 256> table{};
        for (std::size_t value = 0; value < base64Digits.size(); ++value) {
            table[static_cast<std::uint8_t>(base64Digits[value])] = static_cast<std::uint8_t>(value);
        }
        return table;
    }();
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    std::uint32_t bits = 0;
    unsigned count = 0;
    for (const char digit : text.substr(0, text.find('='))) {
        bits = bits << 6U | values[static_cast<std::uint8_t>(digit)];
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes += static_cast<char>(bits >> count);
        }
    }
    return bytes;
}

/// FNV-1a, in hexadecimal.
std::string hashOf(std::span<const std::byte> bytes) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const std::byte byte : bytes) {
        hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3U;
    }
    std::array<char, 16> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), hash, 16).ptr};
}

} // namespace

const std::string& ArrayWriter::nameFor(Revision revision, std::span<const std::byte> bytes) {
    std::string& name = names_[revision];
    if (name.empty()) {
        const std::string text = toBase64(bytes);
        name = hashOf(bytes);
        while (texts_.try_emplace(name, text).first->second != text) {
            name += '+';
        }
    }
    return name;
}

ArrayReader::ArrayReader(const Json& project) {
    if (const auto section = project.find("data"); section != project.end() && section->is_object()) {
        for (auto item = section->begin(); item != section->end(); ++item) {
            texts_[item.key()] = &*item;
        }
    }
}

std::string ArrayReader::bytesOf(const std::string& name, std::size_t itemSize) const {
    const auto found = texts_.find(name);
    if (found == texts_.end()) {
        throw Error("its array " + inQuotes(name) + " is missing.");
    }
    std::string bytes = fromBase64(found->second->get_ref<const std::string&>());
    if (bytes.size() % itemSize != 0 || !name.starts_with(hashOf(std::as_bytes(std::span(bytes))))) {
        throw Error("its array " + inQuotes(name) + " is damaged.");
    }
    return bytes;
}

} // namespace inbetween
