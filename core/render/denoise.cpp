#include "core/render/denoise.h"

#include "core/base/error.h"

#ifdef INBETWEEN_DENOISER
#include <OpenImageDenoise/oidn.hpp>
#endif

namespace inbetween {

#ifdef INBETWEEN_DENOISER

bool canDenoise() {
    return true;
}

void denoise(Film& film, const Progress& progress) {
    oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);
    device.set("setAffinity", false);
    device.commit();
    oidn::FilterRef filter = device.newFilter("RT");
    const auto bind = [&](const char* name, Raster<Vec3>& raster) {
        filter.setImage(name, raster.pixels.data(), oidn::Format::Float3, raster.width, raster.height);
    };
    bind("color", film.light);
    bind("albedo", film.albedo);
    bind("normal", film.normal);
    bind("output", film.light);
    filter.set("hdr", true);
    filter.set("quality", oidn::Quality::Balanced);
    const Progress* watched = &progress;
    filter.setProgressMonitorFunction(
        [](void* state, double) { return !(*static_cast<const Progress**>(state))->cancelled(); },
        static_cast<void*>(&watched));
    filter.commit();
    filter.execute();
    progress.throwIfCancelled();
    if (const char* cause = nullptr; device.getError(cause) != oidn::Error::None) {
        throw Error(std::string("Denoising failed: ") + (cause ? cause : "no cause was given") + ".");
    }
}

#else

bool canDenoise() {
    return false;
}

void denoise(Film&, const Progress&) {}

#endif

} // namespace inbetween
