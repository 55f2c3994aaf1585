#include "core/features/deformers/subdivision.h"

namespace inbetween {
namespace {

Fingerprint& addRules(Fingerprint& inputs, const SubdivisionRules& rules) {
    return inputs.add(rules.scheme).add(rules.level).add(rules.keepsCorners);
}

/// Meshes with the same faces share one, however they were made.
std::shared_ptr<const Refinement> refinementOf(const Mesh& cage, const SubdivisionRules& rules, TopologyCache& cache) {
    Fingerprint stamps;
    addRules(stamps.add('r'), rules)
        .add(cage.triangles.revision())
        .add(cage.creases.revision())
        .add(cage.uvs.values.revision())
        .add(cage.faceMaterials.revision());
    return *cache.get(stamps, [&] {
        Fingerprint faces;
        addRules(faces.add('R'), rules)
            .add(cage.points.size())
            .addAll(cage.faceStarts.span())
            .addAll(cage.cornerPoints.span())
            .addAll(cage.triangles.span())
            .addAll(cage.creases.span())
            .addAll(cage.uvs.values.span())
            .addAll(cage.uvs.indices.span())
            .addAll(cage.secondUvs.values.span())
            .addAll(cage.secondUvs.indices.span())
            .addAll(cage.faceMaterials.span());
        return cache.get(faces, [&] { return refine(cage, rules); });
    });
}

/// The refined mesh with the cage's colours, and with its weights, shapes and masks if `whole`.
std::shared_ptr<const Mesh> withCarriedValues(const Refinement& refinement, const Mesh& cage, bool whole,
                                              TopologyCache& cache) {
    Mesh carried{.colours = cage.colours, .alphas = cage.alphas};
    if (whole) {
        carried = {.colours = cage.colours,
                   .alphas = cage.alphas,
                   .skin = cage.skin,
                   .dualShares = cage.dualShares,
                   .shapes = cage.shapes,
                   .masks = cage.masks};
    }
    Fingerprint stamps;
    stamps.add('v')
        .add(refinement.mesh.triangles.revision())
        .add(carried.colours.revision())
        .add(carried.alphas.revision())
        .add(carried.skin.influences.revision());
    std::ranges::for_each(carried.shapes,
                          [&](const Shape& shape) { stamps.add(shape.revision()).add(shape.inBetweens.size()); });
    std::ranges::for_each(carried.masks, [&](const Buffer<float>& mask) { stamps.add(mask.revision()); });
    return cache.get(stamps, [&] {
        std::ranges::for_each(refinement.levels,
                              [&](const Stencils& level) { carryPointValues(carried, level, carried); });
        Mesh mesh = refinement.mesh;
        mesh.colours = carried.colours;
        mesh.alphas = carried.alphas;
        mesh.skin = carried.skin;
        mesh.dualShares = carried.dualShares;
        mesh.shapes = carried.shapes;
        mesh.masks = carried.masks;
        return mesh;
    });
}

} // namespace

Shared<Mesh> Subdivision::remesh(const DeformContext& context) const {
    const Mesh& mesh = context.mesh;
    const SubdivisionRules own = rules(context.forRender);
    if (!enabled || own.level == 0 || (display == SubdivisionDisplay::Cage && !context.forRender)) {
        return {};
    }
    checkFaceLimit(mesh, own);
    const std::shared_ptr<const Refinement> refinement = refinementOf(mesh, own, context.cache);
    return Shared(withPoints(*withCarriedValues(*refinement, mesh, !context.isLast, context.cache),
                             refinement->pointsFrom(mesh.points)));
}

void Subdivision::checkChange(const Subdivision* before, const std::function<Shared<Mesh>()>& source) const {
    for (const bool forRender : {false, true}) {
        if (!before || before->scheme != scheme || before->rules(forRender).level < rules(forRender).level) {
            checkFaceLimit(*source(), rules(forRender));
        }
    }
}

Schema Subdivision::describe() {
    using S = Subdivision;
    return schema<S>(
        "subdivision", "Subdivision",
        {property<&S::scheme>(
             "scheme", "Scheme",
             "Catmull-Clark suits quads, and Loop triangles. Butterfly passes through the cage's points")
             .oneOf({{"catmullClark", "Catmull-Clark"},
                     {"loop", "Loop"},
                     {"dooSabin", "Doo-Sabin"},
                     {"butterfly", "Butterfly"}}),
         property<&S::level>("level", "Level", "How many times faces are split in the viewport")
             .between(0, 5)
             .inSteps(),
         property<&S::renderLevel>("renderLevel", "Render level", "How many times faces are split in renders")
             .between(0, 5)
             .inSteps(),
         property<&S::display>("display", "Shows", "What the viewport shows. The keys are 1, 2 and 3")
             .oneOf({{"cage", "Cage"}, {"both", "Both"}, {"smooth", "Smooth"}}),
         property<&S::keepsCorners>("keepsCorners", "Keep corners", "Whether the corners of an open edge stay sharp")
             .when<&S::roundsCorners>(),
         property<&S::enabled>("enabled", "Enabled", "Whether it acts at all")});
}

} // namespace inbetween
