#include "ui/curves/density.h"

#include "core/base/parallel.h"
#include "core/image/image.h"
#include "ui/widgets/theme.h"

#include <QImage>
#include <QPainter>

#include <thread>

namespace inbetween {
namespace {

/// How many curves and keys fall on each part of a picture. Each thread fills one, from curves of its own.
class Tally {
public:
    Tally(const QSize& size, const PlotScale& scale, int columnWidth)
        : scale_(scale), columnWidth_(columnWidth), columns_((size.width() + columnWidth - 1) / columnWidth),
          steps_(4 * (size.height() + 3), columns_), values_(columns_ + 1), rows_(columns_ + 1),
          dots_(size.width(), size.height()) {
        steps_.setZero();
        dots_.setZero();
    }

    void add(const PlottedCurve& plotted) {
        sampleEvenly(plotted.curve(), scale_.time.origin, columnWidth_ / scale_.time.pixelsPerSecond,
                     {values_.data(), static_cast<std::size_t>(values_.size())});
        const auto zero = static_cast<float>(scale_.yOf(plotted.fit.offset));
        const auto perValue = static_cast<float>(-plotted.fit.factor * scale_.pixelsPerUnit);
        const auto bottom = static_cast<float>(height());
        rows_ = (values_ * perValue + (zero + 1)).max(0.0F).min(bottom + 1).cast<int>();
        auto steps = steps_.middleRows(Eigen::Index{plotted.hue()} * (height() + 3), height() + 3);
        for (int column = 0; column < columns_; ++column) {
            ++steps(std::min(rows_[column], rows_[column + 1]), column);
            --steps(std::max(rows_[column], rows_[column + 1]) + 1, column);
        }
        plotted.forEachKey(
            scale_.time.origin, scale_.time.timeAt(width() - 1),
            [&](const Key& key, bool chosen) {
                if (const float y = zero + key.value * perValue; y >= 0 && y < bottom) {
                    std::uint8_t& dot = dots_(static_cast<int>(scale_.time.xOf(key.time)), static_cast<int>(y));
                    dot = std::max(dot, chosen ? chosenDot : plainDot);
                }
            },
            width());
    }

    void add(const Tally& other) {
        steps_ += other.steps_;
        dots_ = dots_.max(other.dots_);
    }

    void paintLines(Raster<QRgb>& picture) const {
        Eigen::Matrix<float, 3, 4> hues;
        for (int hue = 0; hue < 4; ++hue) {
            hues.col(hue) << colourOfHue(hue).redF(), colourOfHue(hue).greenF(), colourOfHue(hue).blueF();
        }
        Eigen::Array4Xi counts = Eigen::Array4Xi::Zero(4, columns_);
        for (int y = -1; y < height(); ++y) {
            counts += steps_(Eigen::seqN(y + 1, 4, height() + 3), Eigen::all);
            for (int column = 0; y >= 0 && column < columns_; ++column) {
                if (const auto count = static_cast<float>(counts.col(column).sum()); count > 0) {
                    const float opacity = 255 * (count + 8) / (count + 20);
                    const Eigen::Vector3i ink =
                        (hues * counts.col(column).cast<float>().matrix() * (opacity / count)).cast<int>();
                    const int x = column * columnWidth_;
                    std::fill_n(&picture.at(x, y), std::min(columnWidth_, width() - x),
                                qRgba(ink[0], ink[1], ink[2], static_cast<int>(opacity)));
                }
            }
        }
    }

    void paintDots(Raster<QRgb>& picture, int side) const {
        for (int y = 0; y < height(); ++y) {
            for (int x = 0; x < width(); ++x) {
                if (dots_(x, y) == 0) {
                    continue;
                }
                const QRgb colour = (dots_(x, y) == chosenDot ? theme::selection : theme::text).rgb();
                const int from = std::max(0, x - side / 2);
                for (int row = std::max(0, y - side / 2); row < std::min(height(), y - side / 2 + side); ++row) {
                    std::fill_n(&picture.at(from, row), std::min(side, width() - from), colour);
                }
            }
        }
    }

private:
    static constexpr std::uint8_t plainDot = 1;
    static constexpr std::uint8_t chosenDot = 2;

    int width() const { return static_cast<int>(dots_.rows()); }
    int height() const { return static_cast<int>(dots_.cols()); }

    PlotScale scale_;
    int columnWidth_;
    int columns_;
    /// For each hue in turn, how many more curves cross a cell than the one above it. A hue's first row and its last
    /// two gather what is out of sight.
    Eigen::Array<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> steps_;
    Eigen::ArrayXf values_;
    Eigen::ArrayXi rows_;
    Eigen::Array<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic> dots_;
};

} // namespace

void paintDensity(QPainter& painter, const QSize& size, const PlotScale& scale, std::span<const PlottedCurve> curves) {
    const double ratio = painter.device()->devicePixelRatio();
    const PlotScale fine{
        {scale.time.origin, scale.time.pixelsPerSecond * ratio}, scale.top, scale.pixelsPerUnit * ratio};
    const QSize pixels = size * ratio;
    const int columnWidth = std::clamp(static_cast<int>(static_cast<double>(curves.size()) * ratio / 750), 1, 16);
    std::vector<std::optional<Tally>> tallies(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
    parallelFor(tallies.size(), 1, [&](std::size_t part) {
        Tally& tally = tallies[part].emplace(pixels, fine, columnWidth);
        for (std::size_t index = curves.size() * part / tallies.size();
             index < curves.size() * (part + 1) / tallies.size(); ++index) {
            tally.add(curves[index]);
        }
    });
    for (const std::optional<Tally>& other : std::span(tallies).subspan(1)) {
        tallies.front()->add(*other);
    }
    Raster<QRgb> picture(pixels.width(), pixels.height(), 0);
    tallies.front()->paintLines(picture);
    tallies.front()->paintDots(picture, static_cast<int>(3 * ratio));
    QImage image(reinterpret_cast<uchar*>(picture.pixels.data()), picture.width, picture.height,
                 QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(ratio);
    painter.drawImage(0, 0, image);
}

} // namespace inbetween
