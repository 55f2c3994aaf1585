#include "core/edit/procedural/live_shapes.h"

#include "core/edit/drivers.h"
#include "core/edit/meshes.h"
#include "core/edit/objects.h"
#include "core/edit/paths/paths.h"
#include "core/edit/values.h"
#include "core/evaluate/placer.h"
#include "core/features/framework/catalogue.h"
#include "core/features/generators/primitives.h"
#include "core/features/scene/scene.h"
#include "core/features/scene/surface.h"
#include "core/features/shapes/card.h"
#include "core/features/shapes/cloud_surface.h"
#include "core/features/shapes/coons_patch.h"
#include "core/features/shapes/extrusion.h"
#include "core/features/shapes/koch_curve.h"
#include "core/features/shapes/lathe.h"
#include "core/features/shapes/lettering.h"
#include "core/features/shapes/metaballs.h"
#include "core/features/shapes/outline_morph.h"
#include "core/features/shapes/patch.h"
#include "core/features/shapes/plant.h"
#include "core/features/shapes/relief.h"
#include "core/features/shapes/scatter.h"
#include "core/features/shapes/shape_morph.h"
#include "core/features/shapes/sierpinski.h"
#include "core/features/shapes/solid.h"
#include "core/features/shapes/sweep.h"
#include "core/features/shapes/terrain.h"
#include "core/features/shapes/voxels.h"

namespace inbetween {
namespace {

/// What a recipe works on.
struct Bench {
    Document& document;
    const EditContext& context;
    const ObjectIds& selected;

    ObjectIds chosen(ObjectKind kind) const {
        ObjectIds ids = selected;
        std::erase_if(ids, [&](ObjectId id) { return document.object(id).kind != kind; });
        return ids;
    }

    /// They are hidden, since the new shape stands for them.
    ObjectIds consumed(std::size_t fewest, std::size_t most, const char* advice) const {
        ObjectIds ids = chosen(ObjectKind::Mesh);
        if (ids.size() < fewest || ids.size() > most) {
            throw Error(advice);
        }
        std::ranges::for_each(ids,
                              [this](ObjectId id) { setStored(document, transformChannel(id, "visible"), false); });
        return ids;
    }

    ObjectId drawn(const std::string& name, std::initializer_list<Vec3> points, PathType type = PathType::Centripetal,
                   bool closed = false) const {
        Path path{.type = type, .closed = closed};
        std::ranges::for_each(
            points, [&](const Vec3& point) { path.points.push_back({static_cast<int>(path.points.size()), point}); });
        const std::string unique = uniqueName(objectNames(document), std::string(name));
        const ObjectId id = addPath(document, Settings::of(path));
        renameObject(document, id, unique);
        return id;
    }

    ObjectId pathOr(const std::function<ObjectId()>& make) const {
        return chosen(ObjectKind::Path).empty() ? make() : chosen(ObjectKind::Path).front();
    }

    /// With a new material of each colour. With none it has those of what it is made from.
    ObjectId add(const Settings& shape, std::initializer_list<std::pair<const char*, Vec3>> colours,
                 std::string_view name = {}) const {
        Object object = spatialObject(std::string(name.empty() ? shape.schema().label : name), ObjectKind::Mesh);
        object.add(shape);
        ObjectIds materials;
        for (const auto& [label, colour] : colours) {
            Object material{label ? std::string(label) : object.name, ObjectKind::Material};
            material.add(Material{.colour = {colour}, .roughness = label ? 0.85F : 0.5F});
            materials.push_back(addObject(document, std::move(material)));
        }
        if (!materials.empty()) {
            object.add(Surface{ObjectList(std::move(materials))});
        }
        return addObject(document, std::move(object));
    }

    template <class T>
    ObjectId addPlain(const T& shape, std::string_view name = {}) const {
        return add(Settings::of(shape), {{nullptr, Material().colour.rgb}}, name);
    }
};

template <ObjectId (*Make)(const Bench&)>
ObjectId onBench(Document& document, const EditContext& context, const ObjectIds& selected) {
    return Make({document, context, selected});
}

ObjectId addSweep(const Bench& bench) {
    const ObjectIds paths = bench.chosen(ObjectKind::Path);
    Sweep sweep{bench.pathOr([&] {
        return bench.drawn("Sweep path", {{-2, 0.3F, 0}, {-0.7F, 1.3F, 0.6F}, {0.7F, 0.4F, -0.6F}, {2, 1.2F, 0}});
    })};
    if (paths.size() > 1) {
        sweep.profile = SweepProfile::Drawn;
        sweep.drawn = paths[1];
    }
    return bench.addPlain(sweep);
}

/// A drawn profile is spun about the line through its first point that it runs along most.
ObjectId addLathe(const Bench& bench) {
    const ObjectId path = bench.pathOr([&] {
        return bench.drawn("Lathe profile",
                           {{0, 0, 0}, {0.4F, 0.03F, 0}, {0.62F, 0.6F, 0}, {0.24F, 1.25F, 0}, {0.36F, 1.6F, 0}});
    });
    Placer placer(bench.document, bench.context.request());
    const Rail& rail = *placer.courseOf(path).rail;
    Lathe lathe{path};
    if (!rail.spline().closed()) {
        (rail.pointAt(rail.length()) - rail.pointAt(0)).cwiseAbs().maxCoeff(&lathe.axis);
        lathe.centre = rail.pointAt(0).cast<float>();
    } else {
        lathe.axis = std::abs(Extrusion::wayOf(outlineOf(rail.spline(), 2)).y()) > 0.7F ? 0 : 1;
    }
    return bench.addPlain(lathe);
}

ObjectId addExtrusion(const Bench& bench) {
    return bench.addPlain(Extrusion{bench.pathOr([&] {
        return bench.drawn("Outline",
                           {{-1, 0, 0.4F},
                            {0.1F, 0, 0.4F},
                            {0.1F, 0, 0.9F},
                            {1.2F, 0, 0},
                            {0.1F, 0, -0.9F},
                            {0.1F, 0, -0.4F},
                            {-1, 0, -0.4F}},
                           PathType::Linear, true);
    })});
}

template <PatchKind Kind>
ObjectId addPatch(const Bench& bench) {
    constexpr int side = Kind == PatchKind::BSpline ? 6 : 4;
    Patch patch{.kind = Kind, .columns = side, .rows = side};
    patch.lay([](int column, int row) {
        const Vec2 place = 3 * Vec2(column, row) / (side - 1) - Vec2::Constant(1.5F);
        return Vec4(place.x(), place.cwiseAbs().maxCoeff() < 0.7F ? 1 : 0.05F, -place.y(), 1);
    });
    return bench.addPlain(patch);
}

ObjectId addNurbsVase(const Bench& bench) {
    Patch patch{PatchKind::Nurbs, PatchRows::Arcs, 8, 4};
    patch.lay([](int column, int row) {
        const float weight = column % 2 == 0 ? 1 : std::sqrt(0.5F);
        const float radius = std::array{0.35F, 1.0F, 0.1F, 0.4F}.at(row) / weight;
        const float turn = pi / 4 * static_cast<float>(column);
        return Vec4(radius * std::cos(turn), 0.6F * static_cast<float>(row), -radius * std::sin(turn), weight);
    });
    return bench.addPlain(patch, "Vase");
}

ObjectId addCoonsPatch(const Bench& bench) {
    ObjectIds paths = bench.chosen(ObjectKind::Path);
    const std::array<Vec3, 5> corners{Vec3(-1.5F, 0, 1.5F), Vec3(1.5F, 0, 1.5F), Vec3(1.5F, 0, -1.5F),
                                      Vec3(-1.5F, 0, -1.5F), Vec3(-1.5F, 0, 1.5F)};
    for (int side = 0; side < 4 && bench.chosen(ObjectKind::Path).empty(); ++side) {
        paths.push_back(bench.drawn(
            "Rim", {corners[side], (corners[side] + corners[side + 1]) / 2 + Vec3(0, side % 2 == 0 ? 1 : 0.2F, 0),
                    corners[side + 1]}));
    }
    return bench.addPlain(CoonsPatch{ObjectList(paths)});
}

ObjectId addMetaballs(const Bench& bench) {
    Metaballs balls{.count = 3};
    balls.adapt({});
    return bench.addPlain(balls);
}

template <VoxelStyle Style>
ObjectId addVoxels(const Bench& bench) {
    const ObjectId source =
        bench.consumed(1, 1, translatable("Select the one mesh that is to be made of voxels.")).front();
    Placer placer(bench.document, bench.context.request());
    const Operand operand = operandOf({placer, source, {}}, source);
    operand.requireFaces();
    const float side = transformed(boundsOf(operand.mesh->points), placer.worldOf(source)).sizes().maxCoeff();
    return bench.add(
        Settings::of(Voxels{source, Style, std::clamp(side / (Style == VoxelStyle::Blocks ? 16 : 48), 1e-4F, 1e4F)}),
        {});
}

ObjectId addCloudSurface(const Bench& bench) {
    return bench.addPlain(CloudSurface{
        bench.consumed(1, 1, translatable("Select one cloud of points, such as an imported scan.")).front()});
}

template <class T>
ObjectId addAsItIs(const Bench& bench) {
    return bench.addPlain(T());
}

template <SolidOperation Operation>
ObjectId addSolid(const Bench& bench) {
    const ObjectIds operands = bench.consumed(
        2, SIZE_MAX, translatable("Select two closed meshes or more. A difference cuts the others from the first."));
    Placer placer(bench.document, bench.context.request());
    std::ranges::for_each(operands, [&](ObjectId id) { operandOf({placer, id, {}}, id).requireClosed(); });
    return bench.add(
        Settings::of(Solid{Operation, ObjectList(operands)}), {},
        std::string(schemaOf<Solid>().find("operation")->choices.at(static_cast<std::size_t>(Operation)).label));
}

ObjectId addTerrain(const Bench& bench) {
    return bench.add(Settings::of(Terrain{.road = bench.pathOr([] { return ObjectId(); })}),
                     {{"Ground", Vec3::Ones()}});
}

ObjectId addKochCurve(const Bench& bench) {
    const float root = std::numbers::sqrt3_v<float>;
    return addPath(bench.document,
                   Settings::of(KochCurve{{{0, {-1.5F, 0, root / 2}}, {1, {1.5F, 0, root / 2}}, {2, {0, 0, -root}}}}));
}

template <int Form>
ObjectId addSierpinski(const Bench& bench) {
    return bench.addPlain(Sierpinski{Form});
}

template <int Preset>
ObjectId addPlant(const Bench& bench) {
    Plant plant;
    plant.preset = Preset;
    plant.adapt(Plant());
    plant.size = Preset < 2 ? 3 : 1.5F;
    return bench.add(Settings::of(plant),
                     {{"Bark", Preset < 3 ? Vec3(0.12F, 0.07F, 0.04F) : Vec3(0.12F, 0.2F, 0.04F)},
                      {"Leaves", Preset == 1 ? Vec3(0.03F, 0.14F, 0.05F) : Vec3(0.12F, 0.34F, 0.04F)}},
                     std::string(schemaOf<Plant>().find("preset")->choices.at(Preset).label));
}

ObjectId addScatter(const Bench& bench) {
    const ObjectIds meshes = bench.chosen(ObjectKind::Mesh);
    const ObjectId path = bench.pathOr([] { return ObjectId(); });
    if (meshes.empty() || (meshes.size() == 1 && !path)) {
        throw Error(translatable("Select the mesh to copy, and then Shift+click the surface or the path."));
    }
    Scatter scatter{.original = meshes.front(),
                    .over = ScatterOver::Path,
                    .path = path,
                    .count = 10,
                    .sizeSpread = 0,
                    .turnSpread = 0};
    if (meshes.size() > 1) {
        scatter = {.original = meshes.front(), .surface = meshes.back(), .path = path, .aside = path ? 1.0F : 0.0F};
    }
    // A dense mesh starts with as many copies as fit.
    Placer placer(bench.document, bench.context.request());
    const std::size_t faces = operandOf({placer, meshes.front(), {}}, meshes.front()).mesh->faceCount();
    scatter.count =
        static_cast<int>(std::clamp<double>(mostMadeFaces / static_cast<double>(faces + 1), 1, scatter.count));
    setStored(bench.document, transformChannel(meshes.front(), "visible"), false);
    return bench.add(Settings::of(scatter), {});
}

ObjectId addMorph(const Bench& bench) {
    if (const ObjectIds paths = bench.chosen(ObjectKind::Path); paths.size() == 2) {
        return addPath(bench.document, Settings::of(OutlineMorph{paths[0], paths[1]}));
    }
    const ObjectIds ends = bench.consumed(2, 2, translatable("Select two closed meshes, or two closed paths."));
    return bench.addPlain(ShapeMorph{ends[0], ends[1]});
}

ObjectId addLettering(const Bench& bench) {
    Lettering lettering{"Title"};
    lettering.adapt({});
    return bench.addPlain(lettering);
}

ObjectId addCard(const Bench& bench) {
    ObjectIds cameras = bench.chosen(ObjectKind::Camera);
    if (const ObjectId shot = outputOf(bench.document).camera; bench.document.objects.find(shot)) {
        cameras.push_back(shot);
    }
    std::ranges::copy(objectsOfKind(bench.document, ObjectKind::Camera), std::back_inserter(cameras));
    return bench.addPlain(
        Card{cameras.empty() ? addCamera(bench.document, Affine(Eigen::Translation3f(0, 1, 6))) : cameras.front(), 9});
}

} // namespace

std::span<const ShapeRecipe> shapeRecipes() {
    static constexpr std::array<ShapeRecipe, 29> recipes{
        {{"sweep.path", "Sweep along a path", onBench<addSweep>},
         {"sweep.lathe", "Lathe", onBench<addLathe>},
         {"sweep.extrusion", "Extrude a path", onBench<addExtrusion>},
         {"patch.bezier", "Bézier patch", onBench<addPatch<PatchKind::Bezier>>},
         {"patch.bSpline", "B-spline patch", onBench<addPatch<PatchKind::BSpline>>},
         {"patch.nurbs", "NURBS patch", onBench<addPatch<PatchKind::Nurbs>>},
         {"patch.vase", "Round NURBS", onBench<addNurbsVase>},
         {"patch.coons", "Coons patch", onBench<addCoonsPatch>},
         {"implicit.metaballs", "Metaballs", onBench<addMetaballs>},
         {"implicit.blocks", "Voxelise as blocks", onBench<addVoxels<VoxelStyle::Blocks>>},
         {"implicit.smooth", "Voxelise as a smooth surface", onBench<addVoxels<VoxelStyle::Smooth>>},
         {"implicit.cloud", "Surface from a point cloud", onBench<addCloudSurface>},
         {"implicit.relief", "Surface from a depth image", onBench<addAsItIs<Relief>>},
         {"solid.union", "Union", onBench<addSolid<SolidOperation::Union>>},
         {"solid.intersection", "Intersection", onBench<addSolid<SolidOperation::Intersection>>},
         {"solid.difference", "Difference", onBench<addSolid<SolidOperation::Difference>>},
         {"fractal.terrain", "Terrain", onBench<addTerrain>},
         {"fractal.koch", "Koch curve", onBench<addKochCurve>},
         {"fractal.triangle", "Sierpinski triangle", onBench<addSierpinski<0>>},
         {"fractal.tetrahedron", "Sierpinski tetrahedron", onBench<addSierpinski<1>>},
         {"plant.tree", "Tree", onBench<addPlant<0>>},
         {"plant.pine", "Pine", onBench<addPlant<1>>},
         {"plant.bush", "Bush", onBench<addPlant<2>>},
         {"plant.fern", "Fern", onBench<addPlant<3>>},
         {"plant.weed", "Weed", onBench<addPlant<4>>},
         {"scatter.copies", "Scatter copies", onBench<addScatter>},
         {"morph.shapes", "Morph two shapes", onBench<addMorph>},
         {"text.title", "Text", onBench<addLettering>},
         {"plane.card", "Card that fills the camera", onBench<addCard>}}};
    return recipes;
}

ObjectId addShape(Document& document, const EditContext& context, std::string_view recipe, const ObjectIds& selected) {
    const auto found = std::ranges::find(shapeRecipes(), recipe, &ShapeRecipe::id);
    if (found == shapeRecipes().end()) {
        throw Error("There is no shape called %1.", inQuotes(recipe));
    }
    return found->add(document, context, selected);
}

void makeDrawn(Document& document, const EditContext& context, ObjectId path) {
    Placer placer(document, context.request());
    const Outline outline =
        outlineOf(placer.courseOf(path).rail->spline().transformed(safeInverse(placer.worldOf(path))), 8);
    Path drawn{.type = PathType::Linear, .closed = outline.closed};
    std::ranges::for_each(outline.points, [&](const Vec3d& point) {
        drawn.points.push_back({static_cast<int>(drawn.points.size()), point.cast<float>()});
    });
    const FeatureId tracer = tracerOf(document.object(path))->id;
    forgetChannels(document, path, [tracer](const Channel& channel) { return channel.feature == tracer; });
    document.update(path, [&](Object& object) { object.set(tracer, Settings::of(drawn)); });
}

} // namespace inbetween
