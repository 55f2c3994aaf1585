#include "core/render/denoise.h"

#include "core/base/error.h"
#include "core/render/noise_filter.h"

#ifdef INBETWEEN_DENOISER
#include <OpenImageDenoise/oidn.hpp>
#endif

namespace inbetween {

#ifdef INBETWEEN_DENOISER

struct Denoiser::Network {
    Network() {
        device.set("setAffinity", false);
        device.commit();
        filter = device.newFilter("RT");
        filter.set("hdr", true);
        filter.set("maxMemoryMB", 1024);
    }

    oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);
    oidn::FilterRef filter;
};

bool hasNeuralDenoiser() {
    return true;
}

void Denoiser::clean(RenderPasses& passes, Effort effort, const Progress& progress) {
    if (passes.behind && passes.behind->hasShadows()) {
        clean(passes.behind->through, Effort::Quick, progress);
    }
    network_ = network_ ? std::move(network_) : std::make_unique<Network>();
    oidn::FilterRef& filter = network_->filter;
    const auto bind = [&](const char* name, Raster<Vec3>& raster) {
        filter.setImage(name, raster.pixels.data(), oidn::Format::Float3, raster.width, raster.height);
    };
    bind("color", passes.light);
    bind("albedo", passes.albedo);
    bind("normal", passes.normal);
    bind("output", passes.light);
    filter.set("quality", effort == Effort::Quick ? oidn::Quality::Fast : oidn::Quality::Balanced);
    const Progress* watched = &progress;
    filter.setProgressMonitorFunction(
        [](void* state, double) { return !(*static_cast<const Progress**>(state))->cancelled(); },
        static_cast<void*>(&watched));
    filter.commit();
    filter.execute();
    const char* cause = nullptr;
    const oidn::Error failure = network_->device.getError(cause);
    progress.throwIfCancelled();
    if (failure != oidn::Error::None) {
        throw cause ? Error("Denoising failed: %1.", cause) : Error("Denoising failed, and no cause was given.");
    }
}

#else

struct Denoiser::Network {};

bool hasNeuralDenoiser() {
    return false;
}

void Denoiser::clean(RenderPasses& passes, Effort, const Progress&) {
    filterNoise(passes);
}

#endif

Denoiser::Denoiser() = default;
Denoiser::~Denoiser() = default;

} // namespace inbetween
