#include "core/io/frames/seal.h"

#include "core/base/memo.h"
#include "core/io/system/mapped_file.h"

#include <boost/crc.hpp>

#include <fstream>
#include <iomanip>
#include <sstream>

namespace inbetween {

namespace {

constexpr std::string_view sealPrefix = "Inbetween shot ";
constexpr std::size_t sealDigits = 16;
constexpr std::size_t crcBytes = 4;

/// Where the digits start.
std::optional<std::size_t> findSeal(std::string_view bytes) {
    const std::size_t prefix = bytes.find(sealPrefix);
    const bool fits = prefix != std::string_view::npos && prefix + sealPrefix.size() + sealDigits <= bytes.size();
    return fits ? std::optional(prefix + sealPrefix.size()) : std::nullopt;
}

/// The hash leaves out the digits and, since a PNG has their checksum there, the four bytes after them.
std::string digitsFor(std::string_view bytes, std::size_t place, std::uint64_t digest) {
    const std::hash<std::string_view> hash;
    Fingerprint print;
    print.add(digest).add(bytes.size()).add(hash(bytes.substr(0, place)));
    print.add(hash(bytes.substr(std::min(place + sealDigits + crcBytes, bytes.size()))));
    std::ostringstream digits;
    digits.imbue(std::locale::classic());
    digits << std::hex << std::setfill('0') << std::setw(sealDigits) << hash(print.bytes());
    return digits.str();
}

std::string bigEndian(std::size_t number, std::size_t width) {
    std::string bytes;
    while (width-- > 0) {
        bytes += static_cast<char>(number >> (8 * width));
    }
    return bytes;
}

void fillSeal(std::string& bytes, std::uint64_t digest) {
    const std::size_t place = findSeal(bytes).value();
    bytes.replace(place, sealDigits, digitsFor(bytes, place, digest));
}

/// A tEXt chunk before IEND (ISO/IEC 15948, 11.3.4.3). Its CRC covers its type and its data.
void sealPng(std::string& bytes, std::uint64_t digest) {
    constexpr std::size_t endChunkBytes = 12;
    const std::string chunk = std::string("tEXtComment") + '\0' + blankSeal();
    const std::size_t start = bytes.size() - endChunkBytes;
    bytes.insert(start, bigEndian(chunk.size() - 4, 4) + chunk + bigEndian(0, crcBytes));
    fillSeal(bytes, digest);
    boost::crc_32_type crc;
    crc.process_bytes(&bytes[start + 4], chunk.size());
    bytes.replace(start + 4 + chunk.size(), crcBytes, bigEndian(crc.checksum(), crcBytes));
}

/// A COM segment after the JFIF one, which must come first. A segment's length counts its own two bytes.
void sealJpeg(std::string& bytes, std::uint64_t digest) {
    const std::size_t jfifBytes = 256U * static_cast<unsigned char>(bytes[4]) + static_cast<unsigned char>(bytes[5]);
    bytes.insert(4 + jfifBytes, "\xFF\xFE" + bigEndian(blankSeal().size() + 2, 2) + blankSeal());
    fillSeal(bytes, digest);
}

} // namespace

std::string blankSeal() {
    return std::string(sealPrefix) + std::string(sealDigits, '0');
}

std::string sealedPicture(std::string bytes, std::uint64_t digest) {
    if (bytes.starts_with("\x89PNG")) {
        sealPng(bytes, digest);
    } else if (bytes.starts_with("\xFF\xD8")) {
        sealJpeg(bytes, digest);
    } else {
        fillSeal(bytes, digest);
    }
    return bytes;
}

bool sealVideo(const std::filesystem::path& path, std::uint64_t digest) {
    std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
    if (MappedFile(path).bytes().starts_with("GIF")) {
        // ffmpeg stores no comment in a GIF, so a comment extension goes before the trailer (GIF89a, section 24).
        file.seekp(-1, std::ios::end) << "\x21\xFE" << bigEndian(blankSeal().size(), 1) << blankSeal() << '\0' << ';'
                                      << std::flush;
    }
    const MappedFile video(path);
    const std::optional<std::size_t> place = findSeal(video.bytes());
    return place && file.seekp(static_cast<std::streamoff>(*place))
                        << digitsFor(video.bytes(), *place, digest) << std::flush;
}

bool isSealedWith(const std::filesystem::path& path, std::uint64_t digest) {
    const MappedFile file(path);
    const std::optional<std::size_t> place = findSeal(file.bytes());
    return place && file.bytes().substr(*place, sealDigits) == digitsFor(file.bytes(), *place, digest);
}

} // namespace inbetween
