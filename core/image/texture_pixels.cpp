#include "core/image/texture_pixels.h"

#include "core/base/memo.h"
#include "core/base/parallel.h"
#include "core/image/image_files.h"
#include "core/math/colour.h"

namespace inbetween {

namespace {

std::uint8_t greyLevel(const Rgba8& texel) {
    return static_cast<std::uint8_t>((texel[0] + texel[1] + texel[2] + 1) / 3);
}

std::uint8_t byteOf(float share) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0F, 1.0F)));
}

/// In a tangent-space normal map X and Y average out, so its mean colour is a blue that no height map has.
bool isNormalMap(const Pixels& pixels) {
    Eigen::Vector3d sum = Eigen::Vector3d::Zero();
    std::ranges::for_each(pixels.pixels, [&](const Rgba8& own) { sum += Eigen::Vector3d(own[0], own[1], own[2]); });
    return sum.z() > 1.2 * std::max(sum.x(), sum.y());
}

/// The height of white above black is a hundredth of the picture's width.
Pixels normalsOfHeights(const Pixels& heights) {
    Pixels normals(heights.width, heights.height, {});
    const float steepness = static_cast<float>(heights.width) / (100 * 255 * 2);
    const auto heightAt = [&](int x, int y) -> float {
        return greyLevel(heights.at((x + heights.width) % heights.width, (y + heights.height) % heights.height));
    };
    parallelFor(heights.height, 32, [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < heights.width; ++x) {
            const Vec3 normal(steepness * (heightAt(x - 1, y) - heightAt(x + 1, y)),
                              steepness * (heightAt(x, y + 1) - heightAt(x, y - 1)), 1);
            const Vec3 shares = (normal.normalized() + Vec3::Ones()) / 2;
            normals.at(x, y) = {byteOf(shares.x()), byteOf(shares.y()), byteOf(shares.z()), 255};
        }
    });
    return normals;
}

/// Copies one channel. `placing` takes the UVs of the new picture to those of the source.
void copyChannel(const Pixels& from, const ChannelSource& source, const Eigen::Affine2f& placing, bool isSrgb,
                 Pixels& to, int channel) {
    std::array<std::uint8_t, 256> scaled{};
    for (std::size_t byte = 0; byte < scaled.size(); ++byte) {
        const float share = static_cast<float>(byte) / 255;
        scaled[byte] = byteOf(isSrgb ? encodeSrgb(source.factor * decodeSrgb(share)) : source.factor * share);
    }
    const Eigen::Array2f size = Eigen::Array2i(to.width, to.height).cast<float>();
    const Eigen::Array2i sourceSize(from.width, from.height);
    parallelFor(to.height, 32, [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < to.width; ++x) {
            const Eigen::Array2f uv = placing * Vec2((Eigen::Array2i(x, y).cast<float>() + 0.5F) / size);
            const Eigen::Array2i texel =
                ((uv - uv.floor()) * sourceSize.cast<float>()).cast<int>().max(0).min(sourceSize - 1);
            to.at(x, y)[channel] = scaled[from.at(texel.x(), texel.y())[source.channel]];
        }
    });
}

Pixels packedPixels(const std::array<ChannelSource, 4>& sources, const Texture& lead, Encoding encoding) {
    std::array<Shared<Pixels>, 4> decoded;
    Eigen::Vector2i size(1, 1);
    for (std::size_t channel = 0; channel < sources.size(); ++channel) {
        const Texture& own = sources[channel].texture;
        if (channel > 0 && own == sources[channel - 1].texture) {
            decoded[channel] = decoded[channel - 1];
        } else {
            decoded[channel] = Shared(own.picture ? pixelsOf(own, channel < 3 ? encoding : Encoding::Linear)
                                                  : Pixels(1, 1, {255, 255, 255, 255}));
        }
        size = size.cwiseMax(Eigen::Vector2i(decoded[channel]->width, decoded[channel]->height));
    }
    Pixels pixels(size.x(), size.y(), {});
    for (int channel = 0; channel < 4; ++channel) {
        const Eigen::Affine2f placing = sources[channel].texture.uvTransform() * lead.uvTransform().inverse();
        copyChannel(*decoded[channel], sources[channel],
                    placing.matrix().allFinite() ? placing : Eigen::Affine2f::Identity(),
                    encoding == Encoding::Srgb && channel < 3, pixels, channel);
    }
    return pixels;
}

} // namespace

Pixels pixelsOf(const Texture& texture, Encoding encoding) {
    Pixels pixels = decode(*texture.picture, encoding);
    if (texture.reading == Reading::AsItIs) {
        return pixels;
    }
    if (texture.reading == Reading::Height) {
        return isNormalMap(pixels) ? pixels : normalsOfHeights(pixels);
    }
    const bool takesAlpha = texture.reading == Reading::Mask &&
                            std::ranges::any_of(pixels.pixels, [](const Rgba8& own) { return own[3] < 255; });
    for (Rgba8& texel : pixels.pixels) {
        const std::uint8_t level = takesAlpha ? texel[3] : greyLevel(texel);
        texel.fill(texture.reading == Reading::Inverted ? 255 - level : level);
    }
    return pixels;
}

Texture repacked(const std::array<ChannelSource, 4>& sources, Encoding encoding) {
    const auto* lead =
        std::ranges::find_if(sources, [](const ChannelSource& own) { return bool(own.texture.picture); });
    if (lead == sources.end()) {
        return {};
    }
    Texture packed = lead->texture;
    const auto isInPlace = [&](const ChannelSource& own) {
        return own.texture == packed && own.channel == &own - sources.data() && own.factor == 1;
    };
    if (packed.reading == Reading::AsItIs && !commonExtensionOf(*packed.picture).empty() &&
        std::ranges::all_of(sources, isInPlace)) {
        return packed;
    }
    // Materials that share their maps go on sharing the new picture.
    static Memo<Shared<Picture>> made([](const Shared<Picture>& own) { return own->file.size() / 8; });
    Fingerprint inputs;
    for (const auto& [texture, channel, factor] : sources) {
        inputs.add(texture.picture.revision()).add(texture.reading).add(texture.uvTransform()).add(channel).add(factor);
    }
    packed.picture = made.get(inputs.add(encoding), [&] {
        return makePicture(packed.picture->name, encodePng(packedPixels(sources, packed, encoding)));
    });
    packed.reading = Reading::AsItIs;
    return packed;
}

Texture repacked(const Texture& texture, Encoding encoding, const Vec3& factors) {
    return repacked({{{texture, 0, factors.x()}, {texture, 1, factors.y()}, {texture, 2, factors.z()}, {texture, 3}}},
                    encoding);
}

Texture greyOf(const Texture& texture, int channel, float factor) {
    if (texture.picture && texture.reading == Reading::Grey && factor == 1 &&
        !commonExtensionOf(*texture.picture).empty()) {
        return texture;
    }
    const ChannelSource source{texture, channel, factor};
    return repacked({source, source, source, {}}, Encoding::Linear);
}

std::string_view commonExtensionOf(const Picture& picture) {
    const std::string_view file(reinterpret_cast<const char*>(picture.file.data()), picture.file.size());
    if (file.starts_with("\xFF\xD8")) {
        return ".jpg";
    }
    return file.starts_with("\x89PNG") ? ".png" : "";
}

} // namespace inbetween
