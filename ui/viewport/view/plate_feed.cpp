#include "ui/viewport/view/plate_feed.h"

#include "core/base/error.h"
#include "core/image/image_files.h"
#include "core/image/mip_map.h"

namespace inbetween {

Shared<Picture> PlateFeed::pixelsOf(const Shared<Picture>& wanted) {
    constexpr std::chrono::milliseconds patience(60);
    if (wanted && wanted != loaded_ && !isLoading_) {
        isLoading_ = true;
        isLate_ = false;
        job_ = new Job(this, [this, wanted](Progress&) -> std::function<void()> {
            return [this, wanted, pixels = plateForDrawing(*wanted)] {
                loaded_ = wanted;
                pixels_ = pixels;
                isLate_ ? redraw_() : void();
            };
        });
        connect(job_, &Job::ended, this, [this] { isLoading_ = false; });
        isLate_ = !job_->finishWithin(patience);
    }
    return wanted ? pixels_ : Shared<Picture>();
}

Shared<Picture> plateForDrawing(const Picture& picture) {
    constexpr int longestSide = 4096;
    if (picture.source) {
        try {
            if (Shared<Picture> read = picture.source->read();
                read->pixels && std::max(read->pixels->width, read->pixels->height) <= longestSide) {
                return read;
            }
        } catch (const Error&) {
            return Shared(Picture{.pixels = Shared(Pixels(1, 1, {96, 0, 96, 255}))}); // Opening and rendering say why.
        }
    }
    Pixels pixels = decode(picture);
    while (std::max(pixels.width, pixels.height) > longestSide) {
        pixels = halved(pixels, Encoding::Srgb);
    }
    return Shared(Picture{.pixels = Shared(std::move(pixels))});
}

} // namespace inbetween
