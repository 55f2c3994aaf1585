#include "core/image/orientation.h"

#include <libexif/exif-data.h>

#include <memory>

namespace inbetween {

int exifOrientationOf(std::span<const std::uint8_t> file) {
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
        exif_data_new_from_data(file.data(), static_cast<unsigned>(file.size())), exif_data_unref);
    const ExifEntry* entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    const int orientation = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                                ? exif_get_short(entry->data, exif_data_get_byte_order(data.get()))
                                : 1;
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

Pixels upright(const Pixels& stored, int orientation) {
    // Each says on which side of the scene the first row lies, and on which the first column.
    const bool isTransposed = orientation >= 5;
    const bool reversesColumns = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool reversesRows = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Pixels shown(isTransposed ? stored.height : stored.width, isTransposed ? stored.width : stored.height, {});
    for (int row = 0; row < stored.height; ++row) {
        for (int column = 0; column < stored.width; ++column) {
            (isTransposed ? shown.at(row, column) : shown.at(column, row)) = stored.at(
                reversesColumns ? stored.width - 1 - column : column, reversesRows ? stored.height - 1 - row : row);
        }
    }
    return shown;
}

} // namespace inbetween
