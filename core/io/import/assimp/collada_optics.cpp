#include "core/io/import/assimp/collada_optics.h"

#include "core/io/import/assimp/collada_channels.h"
#include "core/io/import/lamp_units.h"

namespace inbetween {

ColladaOptic readColladaCamera(pugi::xml_node camera, double metres, DraftNode& node) {
    const pugi::xml_node optics = camera.child("optics").child("technique_common").first_child();
    Camera& lens = node.camera.emplace();
    lens.projection =
        std::string_view(optics.name()) == "orthographic" ? Projection::Orthographic : Projection::Perspective;
    lens.near = static_cast<float>(metres * optics.child("znear").text().as_double(lens.near / metres));
    lens.far = static_cast<float>(metres * optics.child("zfar").text().as_double(lens.far / metres));
    // It gives its extent down the picture; or else across it, with the picture's shape.
    const pugi::xml_node down = optics.child(lens.isPerspective() ? "yfov" : "ymag");
    const pugi::xml_node extent = down.empty() ? optics.child(lens.isPerspective() ? "xfov" : "xmag") : down;
    const double aspect = down.empty() ? std::max(optics.child("aspect_ratio").text().as_double(1.5), 1e-3) : 1;
    ColladaOptic optic{extent, "height", [=](double half) { return 2 * metres * half / aspect; }};
    if (lens.isPerspective()) {
        optic = {extent, "focalLength", [aspect](double angle) {
                     return aspect * Camera::sensorHeight /
                            (2 * std::tan(std::clamp(angle, 0.1, 179.0) * std::numbers::pi / 360));
                 }};
    }
    if (!extent.empty()) {
        (lens.isPerspective() ? lens.focalLength : lens.height) =
            static_cast<float>(optic.convert(extent.text().as_double()));
    }
    return optic;
}

void readColladaLight(pugi::xml_node light, double metres, DraftNode& node, Warnings& warnings) {
    const std::map<std::string_view, LightType> types{
        {"point", LightType::Point}, {"spot", LightType::Spot}, {"directional", LightType::Sun}};
    const pugi::xml_node given = light.child("technique_common").first_child();
    std::vector<double> numbers = numbersIn(given.child("color"));
    if (!types.contains(given.name())) {
        warnOnce(warnings, "The ambient light %1 was left out.", inQuotes(node.name));
        return;
    }
    numbers.resize(3, 1);
    const Vec3 colour = Vec3d(numbers.data()).cast<float>();
    const float strength = std::max(colour.maxCoeff(), 1e-6F);
    Light& lamp = node.light.emplace(Light{types.at(given.name()), {colour / strength}});
    lamp.coneAngle = radians(given.child("falloff_angle").text().as_float(180));
    if (!light.child("extra").find_child_by_attribute("profile", "blender").empty()) { // Its colour is in watts.
        lamp.intensity = strength * intensityOfBlenderWatt(lamp.type);
        lamp.softness = given.child("falloff_exponent").text().as_float(lamp.softness);
        return;
    }
    // Its light is divided by a polynomial in the distance, of which the first term that is not zero is taken.
    const std::array terms{given.child("constant_attenuation").text().as_double(1),
                           given.child("linear_attenuation").text().as_double(),
                           given.child("quadratic_attenuation").text().as_double()};
    const auto* term = std::ranges::find_if(terms, [](double own) { return own > 0; });
    node.lampDecay = term == terms.end() ? 0 : static_cast<int>(term - terms.begin());
    lamp.intensity =
        static_cast<float>(pi * strength * std::pow(metres, node.lampDecay) / (term == terms.end() ? 1 : *term));
}

} // namespace inbetween
