#include "ui/curves/crowded_curves.h"

#include "core/base/parallel.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

/// A part of the picture's width, which is narrow enough for its counts to stay in the processor's cache.
class CurveStrip {
public:
    static constexpr int width = 96;

    /// Curves are sampled at every `stride` pixels, which divides the width.
    CurveStrip(int left, int height, const PlotScale& scale, int stride)
        : scale_(scale), left_(left), height_(height), stride_(stride), steps_(std::size_t{hues} * rows() * width) {}

    [[gnu::flatten]] void add(const PlottedCurve& plotted) {
        const int count = width / stride_;
        std::array<float, width + 1> heights{};
        sampleEvenly(plotted.curve(), scale_.time.timeAt(left_), stride_ / scale_.time.pixelsPerSecond,
                     std::span(heights).first(count + 1));
        const auto zero = static_cast<float>(scale_.yOf(plotted.fit.offset)) + 1;
        const auto perValue = static_cast<float>(-plotted.fit.factor * scale_.pixelsPerUnit);
        const auto rowAt = [&](int sample) {
            const float y = heights[sample] * perValue + zero;
            return static_cast<int>(one * std::min(y > 0 ? y : 0, static_cast<float>(height_ + 1)));
        };
        int* column = &steps_[static_cast<std::size_t>(plotted.hue()) * rows() * width];
        const int pitch = rows();
        const int stride = stride_;
        for (int sample = 0, from = rowAt(0); sample < count; ++sample) {
            const int to = rowAt(sample + 1);
            const int rise = (to - from) / stride;
            // Each column is covered from the top of the line in it, for as many pixels as the line falls or rises
            // there.
            const int length = std::max(std::abs(rise), one);
            for (int step = 0, top = from + std::min(rise, 0); step < stride; ++step, top += rise, column += pitch) {
                ++column[top >> fractionBits];
                --column[(top + length) >> fractionBits];
            }
            from = to;
        }
    }

    void paint(QRgb* pixels, int pictureWidth) const {
        Eigen::Matrix4f inks = Eigen::Matrix4f::Ones();
        for (int hue = 0; hue < hues; ++hue) {
            inks.col(hue).head<3>() << colourOfHue(hue).redF(), colourOfHue(hue).greenF(), colourOfHue(hue).blueF();
        }
        for (int x = 0; x < std::min(width, pictureWidth - left_); ++x) {
            Eigen::Vector4i counts = Eigen::Vector4i::Zero();
            for (int y = -1; y < height_; ++y) {
                for (int hue = 0; hue < hues; ++hue) {
                    counts[hue] += steps_[(static_cast<std::size_t>(hue) * width + x) * rows() + y + 1];
                }
                if (const auto count = static_cast<float>(counts.sum()); count > 0 && y >= 0) {
                    const Eigen::Vector4i ink =
                        (inks * counts.cast<float>() * (255 * (count + 6) / (count + 11) / count)).cast<int>();
                    pixels[y * pictureWidth + left_ + x] = qRgba(ink[0], ink[1], ink[2], ink[3]);
                }
            }
        }
    }

private:
    static constexpr int hues = 4;
    static constexpr int fractionBits = 8; ///< Of a row, in fixed point.
    static constexpr int one = 1 << fractionBits;

    /// The first and the last two gather what is out of sight.
    int rows() const { return height_ + 3; }

    PlotScale scale_;
    int left_;
    int height_;
    int stride_;
    /// For each hue and each column, how many more curves cross a pixel than the one above it.
    std::vector<int> steps_;
};

/// Of keys that are too close together to tell apart, it takes a sample.
void paintKeys(QImage& picture, const PlotScale& scale, std::span<const PlottedCurve> curves, bool chosenOnes) {
    const int side = static_cast<int>((curves.size() > 1000 ? 2 : 3) * picture.devicePixelRatio());
    auto* pixels = reinterpret_cast<QRgb*>(picture.bits());
    const int width = picture.width();
    const QRgb colour = (chosenOnes ? theme::selection : theme::text).rgb();
    for (const PlottedCurve& plotted : curves) {
        if (plotted.chosen.size() == (chosenOnes ? 0 : plotted.curve().keys.size())) {
            continue;
        }
        const auto paintKey = [&](const Key& key, bool chosen) {
            const QPointF corner = plotted.pointOf(scale, key) - QPointF(side - 1, side - 1) / 2;
            if (chosen == chosenOnes && QRectF(0, 0, width - side, picture.height() - side).contains(corner)) {
                for (int row = 0; row < side; ++row) {
                    std::fill_n(&pixels[(static_cast<int>(corner.y()) + row) * width + static_cast<int>(corner.x())],
                                side, colour);
                }
            }
        };
        plotted.forEachKey(scale.time.origin, scale.time.timeAt(width), paintKey, std::max(width / 6, 1));
    }
}

PlotScale inPixels(const PlotScale& scale, double pixelRatio) {
    return {{scale.time.origin, scale.time.pixelsPerSecond * pixelRatio}, scale.top, scale.pixelsPerUnit * pixelRatio};
}

} // namespace

QImage crowdedPicture(const QSize& size, double pixelRatio, const PlotScale& scale,
                      std::span<const PlottedCurve> curves) {
    const PlotScale fine = inPixels(scale, pixelRatio);
    QImage picture(size * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(0);
    auto* pixels = reinterpret_cast<QRgb*>(picture.bits());
    const int stride = static_cast<int>(std::bit_floor(std::min<std::size_t>(1 + curves.size() / 1000, 8)));
    parallelFor((picture.width() + CurveStrip::width - 1) / CurveStrip::width, 1, [&](std::size_t index) {
        CurveStrip strip(static_cast<int>(index) * CurveStrip::width, picture.height(), fine, stride);
        std::ranges::for_each(curves, [&](const PlottedCurve& plotted) { strip.add(plotted); });
        strip.paint(pixels, picture.width());
    });
    paintKeys(picture, fine, curves, false);
    paintKeys(picture, fine, curves, true);
    return picture;
}

void paintChosenKeys(QImage& picture, const PlotScale& scale, std::span<const PlottedCurve> curves) {
    paintKeys(picture, inPixels(scale, picture.devicePixelRatio()), curves, true);
}

} // namespace inbetween
