#include "core/base/error.h"
#include "core/base/files.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/objects.h"
#include "core/edit/rig/skeleton.h"
#include "core/edit/values.h"
#include "core/features/deformers/lattice.h"
#include "core/features/generators/stored_mesh.h"
#include "core/features/rig/ik.h"
#include "core/features/scene/scene.h"
#include "core/io/project/project_file.h"
#include "tests/workloads/gltf_scenes.h"

#include <iostream>

// Writes the scenes of the benchmarks. The projects keep the Z-up numbers of their twins in Blender.

namespace inbetween {
namespace {

constexpr std::array keyedFrames{1, 24, 48};

Document blankWorkload() {
    Document document = emptyDocument();
    document.clips.front().range = {1, 48};
    return document;
}

void keyVector(Document& document, int frame, const Channel& channel, const Vec3& value) {
    setKey(document, {document.clips.front().id, document.rate.timeOf(frame)}, channel, Numbers<Vec3>::read(value, 0));
}

Mesh smoothTorus(Index around, Index across) {
    std::vector<Vec3> points;
    std::vector<Index> starts{0};
    std::vector<Index> corners;
    for (Index i = 0; i < around; ++i) {
        for (Index j = 0; j < across; ++j) {
            const float u = 2 * pi * static_cast<float>(i) / static_cast<float>(around);
            const float v = 2 * pi * static_cast<float>(j) / static_cast<float>(across);
            points.emplace_back((1 + std::cos(v) / 4) * std::cos(u), (1 + std::cos(v) / 4) * std::sin(u),
                                std::sin(v) / 4);
            const Index nextI = (i + 1) % around;
            const Index nextJ = (j + 1) % across;
            corners.insert(corners.end(),
                           {i * across + j, nextI * across + j, nextI * across + nextJ, i * across + nextJ});
            starts.push_back(corners.size());
        }
    }
    Mesh mesh{Buffer(points), Buffer(starts), Buffer(corners)};
    mesh.normals = {mesh.points, mesh.cornerPoints};
    return withPoints(finished(mesh), points);
}

/// A torus inside a 4 by 4 by 4 B-spline lattice whose points are all keyed.
Document torusInLattice(Index around, Index across, int level) {
    Document document = blankWorkload();
    const ObjectId lattice = addObject(document, spatialObject("Lattice", ObjectKind::Lattice));
    const FeatureId points =
        addFeature(document, lattice, Lattice{4, 4, 4, LatticeBasis::BSpline, {3, 3, 1}, 0.5F, restOffsets(64)});
    for (const int frame : keyedFrames) {
        for (int point = 0; point < 64; ++point) {
            keyVector(document, frame, {lattice, points, std::string(offsetsKey), point},
                      {0, 0, 0.2F * std::sin(static_cast<float>(point + frame))});
        }
    }
    const ObjectId torus = addObject(document, spatialObject("Torus", ObjectKind::Mesh));
    addFeature(document, torus, StoredMesh{Shared(smoothTorus(around, across))});
    addFeature(document, torus, LatticeDeformer{{}, lattice});
    if (level > 0) {
        addFeature(document, torus, Subdivision{.level = level});
    }
    return document;
}

/// A hundred chains of ten unit bones, each of which reaches for a keyed target.
Document reachingChains() {
    Document document = blankWorkload();
    for (int chain = 0; chain < 100; ++chain) {
        const auto x = static_cast<float>(chain);
        const ObjectId target = addObject(document, spatialObject("Target", ObjectKind::Empty));
        for (const int frame : keyedFrames) {
            const auto time = static_cast<float>(frame);
            keyVector(document, frame, transformChannel(target, "position"),
                      {x + 4 * std::sin(time + x), 4 * std::cos(time), 6});
        }
        const ObjectId top = addJoint(document, {}, {x, 0, 0});
        ObjectId end = top;
        for (int bone = 0; bone < 10; ++bone) {
            end = addJointAt(document, {document.clips.front().id}, end, {x, 0, static_cast<float>(bone + 1)});
        }
        addFeature(document, top, Ik{{1, end}, IkSolver::Jacobian, target, {}, 0, false});
    }
    return document;
}

} // namespace
} // namespace inbetween

int main(int count, char** arguments) try {
    using namespace inbetween;
    if (count != 2 && count != 3) {
        std::cerr << "usage: write_workloads FOLDER [SCALE]\nFiles that are there already are left. SCALE multiplies "
                     "the cubes and the walkers.\n";
        return 2;
    }
    const std::filesystem::path folder = arguments[1];
    const int scale = count == 3 ? std::stoi(arguments[2]) : 1;
    std::filesystem::create_directories(folder);
    const auto write = [&](const char* name, const std::function<std::string()>& bytes) {
        if (!std::filesystem::exists(folder / name)) {
            writeFileAtomically(folder / name, bytes());
        }
    };
    write("objects.glb", [&] { return keyedCubes(1000 * scale); });
    write("crowd.glb", [&] { return walkers(50 * scale); });
    if (scale == 1) {
        write("heavy.glb", [] { return hillside(1000); });
        write("lattice.inb", [] { return projectText(torusInLattice(800, 250, 0)); });
        write("subdivision.inb", [] { return projectText(torusInLattice(80, 40, 3)); });
        write("ik.inb", [] { return projectText(reachingChains()); });
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
