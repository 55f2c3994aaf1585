#include "core/features/scene/scene.h"
#include "core/io/import/fbx/fbx_source.h"
#include "core/io/import/lamp_units.h"

namespace inbetween {

// Cameras and lights.

namespace {

/// The size of a camera's picture, and how its film is fitted to that.
struct FilmGate {
    explicit FilmGate(const FbxObject& camera)
        : film(std::max(camera.number("FilmWidth", 0.816), 1e-6), std::max(camera.number("FilmHeight", 0.612), 1e-6)),
          size(camera.number("AspectWidth", camera.number("AspectW")),
               camera.number("AspectHeight", camera.number("AspectH"))) {
        constexpr double fixedWidth = 3;
        constexpr double fixedHeight = 4;
        const double mode = camera.number("AspectRatioMode");
        if (mode == fixedWidth || mode == fixedHeight) {
            size = mode == fixedWidth ? Eigen::Vector2d(size.x(), size.prod()) : Eigen::Vector2d(size.prod(), size.y());
        }
        const double filmAspect = film.x() / film.y();
        aspect = size.minCoeff() > 0 ? size.x() / size.y() : filmAspect;
        constexpr double horizontal = 2;
        constexpr double fill = 3;
        constexpr double overscan = 4;
        const double fit = camera.number("GateFit");
        fitsWidth =
            fit == horizontal || (fit == fill && aspect > filmAspect) || (fit == overscan && aspect < filmAspect);
    }

    Eigen::Vector2d film; ///< Inches.
    Eigen::Vector2d size;
    double aspect = 1;
    bool fitsWidth = false;
};

void bindLens(FbxSource& source, const FbxObject& camera, const FilmGate& gate, double spanOverHeight,
              std::size_t node) {
    constexpr double horizontalAngle = 1;
    constexpr double focalLength = 3;
    const double mode = camera.number("ApertureMode", 2);
    const char* angle = mode == 0 ? "FieldOfViewY" : "FieldOfView";
    const double filmHeight = millimetresPerInch * (gate.fitsWidth ? gate.film.x() / spanOverHeight : gate.film.y());
    FbxBinding lens{{&camera, "FocalLength"},
                    {node, "focalLength", 0, {}, DraftPart::Camera},
                    {camera.number("FocalLength", 35), 0, 0}};
    lens.factor[0] = Camera::sensorHeight / filmHeight;
    double ours = lens.stored[0] * lens.factor[0];
    if (mode != focalLength && camera.find(angle)) {
        const auto convert = [widening = mode == horizontalAngle ? gate.aspect : 1](double own) {
            return widening * Camera::sensorHeight /
                   (2 * std::tan(std::clamp(own, 0.1, 179.0) * std::numbers::pi / 360));
        };
        const Vec3d stored(camera.number(angle), 0, 0);
        ours = convert(stored[0]);
        lens.factor[0] = ours / std::max(lens.stored[0], 1e-3);
        if (source.isAnimated({&camera, angle}, stored)) {
            lens = {.address = {&camera, angle}, .target = lens.target, .stored = stored, .convert = convert};
        }
    }
    source.draft.nodes[node].camera->focalLength = static_cast<float>(ours);
    source.bindings.push_back(lens);
}

/// Gives our value for a number that is the file's times a factor, and has its keys follow.
float bindNumber(FbxSource& source, const FbxAddress& address, double absent, double factor, DraftTrack target) {
    const double stored = address.first->number(address.second, absent);
    source.bindings.push_back({address, std::move(target), {stored, 0, 0}, 1, Vec3d::Constant(factor)});
    return static_cast<float>(stored * factor);
}

void aim(FbxSource& source, const FbxObject& model, const Quat& turn, DraftNode& node) {
    node.aim = Affine(turn);
    if (const auto target = source.places.find(model.sourceFor("LookAtProperty", "Model"));
        target != source.places.end()) {
        node.target = target->second;
    }
}

/// The first of some names for one property that a light has.
std::string firstPresent(const FbxObject& light, std::initializer_list<const char*> names) {
    const auto* found = std::ranges::find_if(names, [&](const char* name) { return light.findOwn(name); });
    return found == names.end() ? *names.begin() : *found;
}

} // namespace

void addFbxCamera(FbxSource& source, const FbxObject& model, const FbxObject& camera, std::size_t node) {
    const FilmGate gate(camera);
    const bool isBlenders = source.file.author == FbxAuthor::Blender;
    // Blender fits its film to the longer side, whatever it writes.
    const double spanOverHeight = isBlenders ? std::max(gate.aspect, 1.0) : gate.aspect;
    const double metres = source.file.metres();
    Camera& lens = source.draft.nodes[node].camera.emplace();
    const auto target = [node](const char* property) { return DraftTrack{node, property, 0, {}, DraftPart::Camera}; };
    bindLens(source, camera, gate, spanOverHeight, node);
    if (camera.number("CameraProjectionType") == 1) {
        lens.projection = Projection::Orthographic;
        const double unit = isBlenders ? 1 : fbxOrthographicUnit * metres;
        lens.height = bindNumber(source, {&camera, "OrthoZoom"}, 1, gate.fitsWidth ? unit / spanOverHeight : unit,
                                 target("height"));
    }
    if (camera.findOwn("NearPlane") || camera.findOwn("FarPlane")) {
        lens.near = bindNumber(source, {&camera, "NearPlane"}, 10, metres, target("near"));
        lens.far = bindNumber(source, {&camera, "FarPlane"}, 4000, metres, target("far"));
    }
    if (camera.number("UseDepthOfField") != 0) {
        lens.depthOfField = true;
        lens.focusDistance = bindNumber(source, {&camera, "FocusDistance"}, 200, isBlenders ? metres / 1000 : metres,
                                        target("focusDistance"));
    }
    constexpr double fixedResolution = 2;
    if (!source.draft.frameSize && camera.number("AspectRatioMode") == fixedResolution && gate.size.minCoeff() >= 16 &&
        gate.size.maxCoeff() <= Output::largestSide) {
        source.draft.frameSize = gate.size.cast<int>();
    }
    if (camera.number("FilmOffsetX") != 0 || camera.number("FilmOffsetY") != 0) {
        warnOnce(*source.warnings, "The lens shift of %1 was left out.", inQuotes(model.name));
    }
    aim(source, model, fbxCameraAim(), source.draft.nodes[node]);
}

void addFbxLight(FbxSource& source, const FbxObject& model, const FbxObject& light, std::size_t node) {
    const double type = light.number("LightType");
    if (type < 0 || type >= fbxLightTypes.size()) {
        warnOnce(*source.warnings, "The volume light %1 was left out.", inQuotes(model.name));
        return;
    }
    DraftNode& own = source.draft.nodes[node];
    Light& lamp = own.light.emplace(Light{fbxLightTypes.at(static_cast<std::size_t>(type))});
    const auto target = [node](const char* property) { return DraftTrack{node, property, 0, {}, DraftPart::Light}; };
    const auto decay = static_cast<int>(std::clamp(light.number("DecayType"), 0.0, 3.0));
    // Blender writes a hundred times its watts. For others, 100 lights a white surface to white, one unit away.
    const bool isInWatts =
        source.file.author == FbxAuthor::Blender || (source.file.author == FbxAuthor::Inbetween && decay == 2);
    const double unit =
        isInWatts ? intensityOfBlenderWatt(lamp.type) : pi * std::pow(source.file.metres(), lamp.isSun() ? 0 : decay);
    own.lampDecay = isInWatts ? 2 : decay;
    lamp.intensity = bindNumber(source, {&light, "Intensity"}, 100, light.number("CastLight", 1) != 0 ? unit / 100 : 0,
                                target("intensity"));
    const Vec3d colour = light.vector("Color", Vec3d::Ones());
    lamp.colour = {colour.cast<float>()};
    source.bindings.push_back({{&light, "Color"}, target("colour"), colour, 3});
    if (lamp.isSpot()) {
        lamp.coneAngle = bindNumber(source, {&light, firstPresent(light, {"OuterAngle", "ConeAngle", "Cone angle"})},
                                    45, radians(1), target("coneAngle"));
        const double inner = light.number(firstPresent(light, {"InnerAngle", "HotSpot"}), degrees(lamp.coneAngle));
        lamp.softness = 1 - radians(static_cast<float>(inner)) / std::max(lamp.coneAngle, 1e-3F);
    }
    aim(source, model, fbxLightAim(), own);
}

} // namespace inbetween
