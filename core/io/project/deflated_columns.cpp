#include "core/io/project/deflated_columns.h"

#include "core/base/error.h"

#include <zlib.h>

#include <cstdint>
#include <cstring>
#include <utility>

namespace inbetween {
namespace {

/// Calls `work` with a whole number of the items' size.
template <class Work>
void withItemType(std::size_t itemSize, Work&& work) {
    if (itemSize == 2) {
        work(std::uint16_t());
    } else if (itemSize == 4) {
        work(std::uint32_t{0});
    } else {
        work(std::uint64_t{0});
    }
}

template <class Item>
void splitIntoPlanes(std::string_view bytes, char* planes) {
    const std::size_t count = bytes.size() / sizeof(Item);
    Item last = 0;
    Item lastStep = 0;
    for (std::size_t index = 0; index < count; ++index) {
        Item item = 0;
        std::memcpy(&item, &bytes[index * sizeof item], sizeof item);
        const Item step = item - std::exchange(last, item);
        const Item change = sizeof item == 8 ? step - std::exchange(lastStep, step) : step;
        const Item zigzag = (change << 1U) ^ -(change >> (8 * sizeof item - 1));
        for (std::size_t plane = 0; plane < sizeof item; ++plane) {
            planes[plane * count + index] = static_cast<char>(zigzag >> (8 * plane));
        }
    }
}

template <class Item>
void joinPlanes(std::string_view planes, char* bytes) {
    const std::size_t count = planes.size() / sizeof(Item);
    Item item = 0;
    Item step = 0;
    for (std::size_t index = 0; index < count; ++index) {
        Item zigzag = 0;
        for (std::size_t plane = 0; plane < sizeof item; ++plane) {
            zigzag |= static_cast<Item>(static_cast<std::uint8_t>(planes[plane * count + index])) << (8 * plane);
        }
        const Item change = (zigzag >> 1U) ^ -(zigzag & 1U);
        step = sizeof item == 8 ? step + change : change;
        item += step;
        std::memcpy(bytes + index * sizeof item, &item, sizeof item);
    }
}

} // namespace

std::string deflateColumn(std::string_view bytes, std::size_t itemSize) {
    std::string planes(bytes.size(), '\0');
    withItemType(itemSize, [&](auto item) { splitIntoPlanes<decltype(item)>(bytes, planes.data()); });
    // Captured numbers do not repeat, so looking for more than runs would only take time.
    z_stream stream{};
    if (deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS, 8, Z_RLE) != Z_OK) {
        throw std::bad_alloc();
    }
    std::string deflated(deflateBound(&stream, planes.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(planes.data());
    stream.avail_in = planes.size();
    stream.next_out = reinterpret_cast<Bytef*>(deflated.data());
    stream.avail_out = deflated.size();
    deflate(&stream, Z_FINISH);
    deflated.resize(stream.total_out);
    deflateEnd(&stream);
    return deflated;
}

std::string inflateColumn(std::string_view deflated, std::size_t itemSize, std::size_t count) {
    std::string planes(itemSize * count, '\0');
    uLongf size = planes.size();
    if (uncompress(reinterpret_cast<Bytef*>(planes.data()), &size, reinterpret_cast<const Bytef*>(deflated.data()),
                   deflated.size()) != Z_OK ||
        size != planes.size()) {
        throw Error("its keys are damaged.");
    }
    std::string bytes(planes.size(), '\0');
    withItemType(itemSize, [&](auto item) { joinPlanes<decltype(item)>(planes, bytes.data()); });
    return bytes;
}

} // namespace inbetween
