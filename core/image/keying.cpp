#include "core/image/keying.h"

#include "core/base/parallel.h"
#include "core/image/image_files.h"
#include "core/math/colour.h"

namespace inbetween {
namespace {

Vec3 linearOf(const Rgba8& pixel) {
    static const std::array<float, 256> levels = [] {
        std::array<float, 256> own{};
        std::ranges::generate(own, [byte = 0.0F]() mutable { return decodeSrgb(byte++ / 255); });
        return own;
    }();
    return {levels[pixel[0]], levels[pixel[1]], levels[pixel[2]]};
}

/// Over the mean of the other two. That is linear, so the opacity of an edge comes out as it was mixed.
float excessOf(const Vec3& colour, int channel) {
    return colour[channel] - (colour.sum() - colour[channel]) / 2;
}

/// Over the greater of the other two, which spares yellows and cyans.
float spillOf(const Vec3& colour, int channel) {
    return std::max(colour[channel] - std::max(colour[(channel + 1) % 3], colour[(channel + 2) % 3]), 0.0F);
}

Rgba8 keyedPixel(const Rgba8& pixel, const KeySettings& key, int channel) {
    Vec3 colour = linearOf(pixel);
    const float spill = spillOf(colour, channel);
    if (spill == 0) {
        return pixel;
    }
    // The screen is darker in its folds and corners, so a pixel that is as pure as the screen is measured by that.
    const float bySize = spill / std::max(spillOf(key.screen, channel), 1e-3F);
    const float purity = spill / colour[channel] * key.screen[channel] / std::max(spillOf(key.screen, channel), 1e-3F);
    const bool isDarkScreen = purity > 0.9F && bySize > 0.3F;
    const float raw = isDarkScreen ? 0 : std::max(1 - bySize, 0.0F);
    const float opacity =
        std::clamp((raw - key.clearBelow) / std::max(key.solidAbove - key.clearBelow, 1e-3F), 0.0F, 1.0F);
    const Vec3 unmixed = ((colour - (1 - raw) * key.screen) / std::max(raw, 0.1F)).cwiseMax(0).cwiseMin(1);
    colour = opacity < 1 ? unmixed : colour;
    colour[channel] -= key.despill * spillOf(colour, channel);
    const auto byte = [](float share) { return static_cast<std::uint8_t>(std::lround(255 * share)); };
    return opacity == 0 ? Rgba8{64, 64, 64, 0}
                        : Rgba8{byte(encodeSrgb(colour.x())), byte(encodeSrgb(colour.y())),
                                byte(encodeSrgb(colour.z())), byte(opacity * static_cast<float>(pixel[3]) / 255)};
}

class KeyedSource : public PictureSource {
public:
    KeyedSource(Shared<Picture> picture, KeySettings key) : picture_(std::move(picture)), key_(std::move(key)) {}

    Shared<Picture> read() const override {
        Pixels pixels = decode(*resolved(picture_));
        return Shared(Picture{.name = picture_->name, .pixels = Shared(keyed(std::move(pixels), key_))});
    }

    void identify(Fingerprint& print) const override {
        print.add(key_.screen).add(key_.clearBelow).add(key_.solidAbove).add(key_.despill).add(key_.crop);
        picture_->source ? picture_->source->identify(print) : void(print.add(hashOf(picture_->file)));
    }

private:
    Shared<Picture> picture_;
    KeySettings key_;
};

} // namespace

Pixels keyed(Pixels pixels, const KeySettings& key) {
    int channel = 0;
    key.screen.maxCoeff(&channel);
    const Vec2 size(pixels.width, pixels.height);
    const Eigen::AlignedBox2f kept(key.crop.head<2>().cwiseProduct(size), size - key.crop.tail<2>().cwiseProduct(size));
    parallelFor(pixels.height, 8, [&](std::size_t y) {
        for (int x = 0; x < pixels.width; ++x) {
            Rgba8& pixel = pixels.at(x, static_cast<int>(y));
            pixel = kept.contains(Vec2(Vec2(x, y).array() + 0.5F)) ? keyedPixel(pixel, key, channel) : Rgba8{};
        }
    });
    return pixels;
}

Shared<Picture> keyedPicture(const Shared<Picture>& picture, const KeySettings& key) {
    return Shared(Picture{.name = picture->name, .source = std::make_shared<const KeyedSource>(picture, key)});
}

std::optional<Vec3> screenColourOf(const Pixels& pixels) {
    const std::size_t stride = 1 + pixels.pixels.size() / 20011;
    std::vector<Vec3> most;
    int screen = 1;
    for (const int channel : {1, 2}) {
        std::vector<Vec3> found;
        for (std::size_t index = 0; index < pixels.pixels.size(); index += stride) {
            if (const Vec3 colour = linearOf(pixels.pixels[index]);
                spillOf(colour, channel) > 0.35F * colour[channel] + 0.01F) {
                found.push_back(colour);
            }
        }
        if (found.size() > most.size()) {
            most = std::move(found);
            screen = channel;
        }
    }
    if (most.size() * stride * 10 < pixels.pixels.size()) {
        return std::nullopt;
    }
    const auto middle = most.begin() + std::ssize(most) / 2;
    std::ranges::nth_element(most, middle, {}, [screen](const Vec3& colour) { return excessOf(colour, screen); });
    return *middle;
}

} // namespace inbetween
