#include "ui/curves/density.h"

#include "core/base/parallel.h"
#include "core/image/image.h"
#include "ui/widgets/theme.h"

#include <QImage>
#include <QPainter>

namespace inbetween {
namespace {

/// An upright slice of the picture, which one thread draws.
class DensitySlice {
public:
    DensitySlice(Raster<QRgb>& picture, const PlotScale& scale, int left, int right, int columnWidth)
        : picture_(&picture), scale_(scale), left_(left), right_(right), columnWidth_(columnWidth),
          columns_((right - left + columnWidth - 1) / columnWidth),
          steps_(columns_, picture.height + 3, Eigen::Array4i::Zero()), values_(columns_ + 1), rows_(columns_ + 1),
          dots_(right - left, picture.height, 0) {}

    void add(const PlottedCurve& plotted) {
        sampleEvenly(plotted.curve(), scale_.time.timeAt(left_), columnWidth_ / scale_.time.pixelsPerSecond,
                     {values_.data(), static_cast<std::size_t>(values_.size())});
        // The first row and the last two gather what is out of sight.
        const auto zero = static_cast<float>(scale_.yOf(plotted.fit.offset));
        const auto perValue = static_cast<float>(-plotted.fit.factor * scale_.pixelsPerUnit);
        rows_ = (values_ * perValue + (zero + 1)).max(0.0F).min(static_cast<float>(picture_->height + 1)).cast<int>();
        const int hue = plotted.hue();
        for (int column = 0; column < columns_; ++column) {
            ++steps_.at(column, std::min(rows_[column], rows_[column + 1]))[hue];
            --steps_.at(column, std::max(rows_[column], rows_[column + 1]) + 1)[hue];
        }
        plotted.forEachKey(scale_.time.timeAt(left_), scale_.time.timeAt(right_), [&](const Key& key, bool chosen) {
            const int x = std::clamp(static_cast<int>(scale_.time.xOf(key.time)) - left_, 0, dots_.width - 1);
            if (const float y = zero + key.value * perValue; y >= 0 && y < static_cast<float>(dots_.height)) {
                dots_.at(x, static_cast<int>(y)) |= chosen ? chosenDot : plainDot;
            }
        });
    }

    void paintLines() {
        Eigen::Matrix<float, 3, 4> hues;
        for (int hue = 0; hue < 4; ++hue) {
            hues.col(hue) << colourOfHue(hue).redF(), colourOfHue(hue).greenF(), colourOfHue(hue).blueF();
        }
        for (int y = 0; y < picture_->height; ++y) {
            for (int column = 0; column < columns_; ++column) {
                const Eigen::Array4i& counts = steps_.at(column, y + 1) += steps_.at(column, y);
                if (const auto count = static_cast<float>(counts.sum()); count > 0) {
                    const float opacity = 255 * (count + 8) / (count + 20);
                    const Eigen::Vector3i ink = (hues * counts.cast<float>().matrix() * (opacity / count)).cast<int>();
                    const int x = left_ + column * columnWidth_;
                    std::fill_n(&picture_->at(x, y), std::min(columnWidth_, right_ - x),
                                qRgba(ink[0], ink[1], ink[2], static_cast<int>(opacity)));
                }
            }
        }
    }

    void paintDots(int side) {
        for (const auto& [kind, colour] :
             {std::pair(plainDot, theme::text.rgb()), {chosenDot, theme::selection.rgb()}}) {
            for (int y = 0; y < dots_.height; ++y) {
                for (int x = 0; x < dots_.width; ++x) {
                    if ((dots_.at(x, y) & kind) == 0) {
                        continue;
                    }
                    const int from = std::max(left_, left_ + x - side / 2);
                    for (int row = std::max(0, y - side / 2); row < std::min(dots_.height, y - side / 2 + side);
                         ++row) {
                        std::fill_n(&picture_->at(from, row), std::min(side, right_ - from), colour);
                    }
                }
            }
        }
    }

private:
    static constexpr std::uint8_t plainDot = 1;
    static constexpr std::uint8_t chosenDot = 2;

    Raster<QRgb>* picture_;
    PlotScale scale_;
    int left_;
    int right_;
    int columnWidth_;
    int columns_;
    Raster<Eigen::Array4i> steps_; ///< How many more curves of each hue cross a cell than the one above it.
    Eigen::ArrayXf values_;
    Eigen::ArrayXi rows_;
    Raster<std::uint8_t> dots_;
};

} // namespace

void paintDensity(QPainter& painter, const QSize& size, const PlotScale& scale, std::span<const PlottedCurve> curves) {
    constexpr int slices = 4;
    const double ratio = painter.device()->devicePixelRatio();
    const PlotScale fine{
        {scale.time.origin, scale.time.pixelsPerSecond * ratio}, scale.top, scale.pixelsPerUnit * ratio};
    Raster<QRgb> picture((size * ratio).width(), (size * ratio).height(), 0);
    const int columnWidth = std::clamp(static_cast<int>(static_cast<double>(curves.size()) * ratio / 1200), 1, 12);
    parallelFor(slices, 1, [&](std::size_t index) {
        const int place = static_cast<int>(index);
        DensitySlice slice(picture, fine, picture.width * place / slices, picture.width * (place + 1) / slices,
                           columnWidth);
        for (const PlottedCurve& plotted : curves) {
            slice.add(plotted);
        }
        slice.paintLines();
        slice.paintDots(static_cast<int>(3 * ratio));
    });
    QImage image(reinterpret_cast<uchar*>(picture.pixels.data()), picture.width, picture.height,
                 QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(ratio);
    painter.drawImage(0, 0, image);
}

} // namespace inbetween
