#pragma once

#include "core/image/image.h"

#include <QImage>

namespace inbetween {

inline QImage toImage(const Pixels& pixels) {
    return QImage(pixels.pixels.front().data(), pixels.width, pixels.height, QImage::Format_RGBA8888).copy();
}

inline Pixels toPixels(const QImage& image) {
    const QImage bytes = image.convertToFormat(QImage::Format_RGBA8888);
    Pixels pixels(bytes.width(), bytes.height(), {});
    std::copy_n(bytes.constBits(), bytes.sizeInBytes(), pixels.pixels.front().data());
    return pixels;
}

} // namespace inbetween
