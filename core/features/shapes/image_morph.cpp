#include "core/features/shapes/image_morph.h"

#include "core/features/framework/deformer.h"
#include "core/image/image_files.h"
#include "core/procedural/assembly.h"

namespace inbetween {
namespace {

Vec4 pairOf(const Vec3& first, const Vec3& second) {
    return {first.x(), first.y(), second.x(), second.y()};
}

constexpr int largestMorph = 4096;

} // namespace

std::map<int, LinePair> ImageMorph::lines() const {
    std::map<int, LinePair> whole;
    for (const auto& [id, start] : firstLines) {
        const std::array others{findElement(secondLines, id), findElement(firstLines, id + 1),
                                findElement(secondLines, id + 1)};
        if (id % 2 == 0 && std::ranges::count(others, nullptr) == 0) {
            whole[id / 2] = {pairOf(start, *others[0]), pairOf(*others[1], *others[2])};
        }
    }
    return whole;
}

Raster<Vec4> ImageMorph::net() const {
    Raster<Vec4> pairs(cells + 1, cells + 1, Vec4::Zero());
    const std::vector<Vec3> firsts = denseOffsets(firstNet, pairs.pixels.size());
    const std::vector<Vec3> seconds = denseOffsets(secondNet, pairs.pixels.size());
    for (int point = 0; point < std::ssize(pairs.pixels); ++point) {
        const Vec3 rest = Eigen::Vector3i(point % pairs.width, point / pairs.width, 0).cast<float>() / cells;
        pairs.pixels[point] = pairOf(rest + firsts[point], rest + seconds[point]);
    }
    return pairs;
}

void ImageMorph::adapt(const ImageMorph& before) {
    if (cells == before.cells) {
        return;
    }
    const Raster<Vec4> old = before.net();
    firstNet = secondNet = restOffsets(static_cast<std::size_t>(cells + 1) * (cells + 1));
    for (int point = 0; point < std::ssize(firstNet); ++point) {
        const Vec2 rest = Eigen::Vector2i(point % (cells + 1), point / (cells + 1)).cast<float>() / cells;
        const Vec4 pair = pairInNet(old, rest * before.cells);
        firstNet[point].value.head<2>() = pair.head<2>() - rest;
        secondNet[point].value.head<2>() = pair.tail<2>() - rest;
    }
}

void ImageMorph::check() const {
    refuseSize("That would need %1 pixels, and the limit is %2.", static_cast<double>(size) * size,
               largestMorph * largestMorph);
}

Shared<Picture> ImageMorph::pictureAt(TopologyCache& cache) const {
    if (!first.picture || !second.picture) {
        return {};
    }
    const int side = std::min(size, largestMorph);
    const auto decoded = [&](const Shared<Picture>& picture) {
        return cache.get(Fingerprint().add('i').add(picture.revision()).add(side),
                         [&] { return shrunkToward(decode(*picture), side); });
    };
    const std::shared_ptr<const Pixels> from = decoded(first.picture);
    const std::shared_ptr<const Pixels> to = decoded(second.picture);
    std::vector<LinePair> pairs;
    std::ranges::transform(lines(), std::back_inserter(pairs), [](const auto& entry) { return entry.second; });
    const Raster<Vec4> grid = net();
    const Fingerprint inputs = Fingerprint()
                                   .add('m')
                                   .add(first.picture.revision())
                                   .add(second.picture.revision())
                                   .add(side)
                                   .add(amount)
                                   .add(method)
                                   .addAll<LinePair>(pairs)
                                   .addAll<Vec4>(grid.pixels);
    return *cache.get(inputs, [&] {
        // It has the first one's shape, and no more pixels than either can fill.
        const int longer = std::max(from->width, from->height);
        const int wanted = std::min(side, std::max({longer, to->width, to->height}));
        const int width = std::max(from->width * wanted / longer, 1);
        const int height = std::max(from->height * wanted / longer, 1);
        const Warp warp =
            usesNet() ? warpByNet(grid, amount, width, height) : warpByLines(pairs, amount, width, height);
        return Shared(Picture{"Morph", {}, Shared(morphed(*from, *to, warp, amount, width, height))});
    });
}

void ImageMorph::shade(Material& material, const ShadingContext& context) const {
    material.isBackdrop = isBackdrop();
    const Shared<Picture> picture = pictureAt(context.cache);
    if (!picture) {
        return;
    }
    Texture& map = use == MorphUse::Colour ? material.colourMap : material.emissionMap;
    map.picture = picture;
    if (isBackdrop()) {
        const float excess =
            context.aspect * static_cast<float>(picture->pixels->height) / static_cast<float>(picture->pixels->width);
        const Vec2 scale = Vec2(excess, 1 / excess).cwiseMin(1);
        map = {picture, (1 - scale.array()) / 2, scale, 0, Wrap::Clamp, Wrap::Clamp};
    }
}

Schema ImageMorph::describe() {
    using M = ImageMorph;
    return schema<M>(
        "imageMorph", "Image morph",
        {property<&M::first>("first", "From", "The first picture").asWhole(),
         property<&M::second>("second", "To", "The second picture").asWhole(),
         property<&M::amount>("amount", "Amount", "From the first at 0 to the second at 1").between(0, 1),
         property<&M::method>("method", "Marked by", "Pairs of lines along features, or a net over each picture")
             .oneOf({{"lines", "Lines"}, {"net", "Net"}}),
         property<&M::cells>("cells", "Cells", "Along each side of the net")
             .between(2, 24)
             .unkeyed()
             .when<&M::usesNet>(),
         property<&M::use>("use", "Used as", "A backdrop glows, and is cropped to the shape of the frame")
             .oneOf({{"colour", "Colour"}, {"glow", "Glow"}, {"backdrop", "Backdrop"}}),
         property<&M::size>("size", "Size", "The most along its longer side")
             .in(Unit::PixelCount)
             .between(16, 1e5F)
             .unkeyed(),
         property<&M::firstLines>("firstLines", "First line end", "In the first picture").between(-4, 4).unlisted(),
         property<&M::secondLines>("secondLines", "Second line end", "In the second picture").between(-4, 4).unlisted(),
         property<&M::firstNet>("firstNet", "First net point", "In the first picture").between(-4, 4).unlisted(),
         property<&M::secondNet>("secondNet", "Second net point", "In the second picture").between(-4, 4).unlisted()});
}

} // namespace inbetween
