#include "core/features/deformers/skin.h"
#include "core/figure/voxel_solid.h"
#include "core/geometry/primitives.h"
#include "core/rigging/role_guessing.h"
#include "core/session/typed_command.h"
#include "tests/support/puppet.h"

namespace inbetween {
namespace {

std::vector<Facet3> facetsOfMesh(const Mesh& mesh, const Vec3& shift = Vec3::Zero()) {
    std::vector<Facet3> facets;
    for (const auto& [corners, face] : mesh.triangles) {
        facets.push_back(
            {mesh.pointAt(corners[0]) + shift, mesh.pointAt(corners[1]) + shift, mesh.pointAt(corners[2]) + shift});
    }
    return facets;
}

/// Skeletons from lines of joints. A name that has % is made for both sides.
struct SkeletonSketch {
    struct Node {
        std::string name;
        std::string parent;
        Vec3 place;
    };

    void add(const std::string& parent, const std::vector<std::string>& names, const std::vector<Vec3>& places) {
        for (const bool isLeft :
             names.front().find('%') == std::string::npos ? std::vector{true} : std::vector{true, false}) {
            const auto sided = [&](std::string name) {
                const std::size_t mark = name.find('%');
                return mark == std::string::npos ? name : name.replace(mark, 1, isLeft ? sides[0] : sides[1]);
            };
            for (std::size_t index = 0; index < names.size(); ++index) {
                nodes.push_back({sided(names[index]), sided(index > 0 ? names[index - 1] : parent),
                                 places.at(index).cwiseProduct(Vec3(isLeft ? 1 : -1, 1, 1))});
            }
        }
    }

    std::map<std::string, std::string> guessed() const {
        std::vector<RestJoint> joints;
        const std::function<void(const Node&, std::size_t)> list = [&](const Node& node, std::size_t parent) {
            const std::size_t own = joints.size();
            joints.push_back({node.name, parent, node.place});
            std::ranges::for_each(nodes,
                                  [&](const Node& child) { child.parent == node.name ? list(child, own) : void(); });
        };
        list(nodes.front(), 0);
        std::map<std::string, std::string> names;
        for (const Role& role : guessRoles(joints)) {
            names[joints[names.size()].name] = roleName(role);
        }
        return names;
    }

    std::array<std::string, 2> sides{"L", "R"};
    std::vector<Node> nodes{};
};

} // namespace

TEST_CASE("overlapping boxes fill their union, though one is open and one is inside out") {
    std::vector<Facet3> facets = facetsOfMesh(boxMesh(Vec3::Ones(), 1));
    facets.resize(facets.size() - 2);
    for (Facet3 facet : facetsOfMesh(boxMesh(Vec3::Ones(), 1), {0.5F, 0.5F, 0})) {
        std::swap(facet[0], facet[1]);
        facets.push_back(facet);
    }
    const VoxelSolid solid(facets, {Vec3::Constant(-0.61F), Vec3::Constant(1.1F)}, 0.02F);
    float volume = 0;
    for (std::size_t cell = 0; cell < solid.size(); ++cell) {
        volume += solid.depthOf(cell) > 0 ? 8e-6F : 0;
    }
    CHECK(volume == Approx(1.75).margin(0.05));
    CHECK(solid.depthAt({-0.3F, -0.2F, 0}) == Approx(0.2).margin(0.02));
}

TEST_CASE("a skeleton is fitted to a figure in any pose, in one piece or many, whichever way it faces") {
    const auto [drop, inPieces, heading] =
        GENERATE(table<float, bool, float>({{0, false, 0}, {45, true, 90}, {78, false, 180}}));
    INFO(drop);
    Puppet puppet({.armDrop = radians(drop), .inPieces = inPieces});
    const Affine placing =
        Eigen::Translation3f(3, 1, 0) * Eigen::AngleAxisf(radians(heading), Vec3::UnitY()) * Eigen::Scaling(2.0F);
    for (const ObjectId mesh : puppet.meshes) {
        puppet.document.update(mesh, [&](Object& object) { object.offset = placing; });
    }
    const Box bare = puppet.frame().bounds();
    puppet.rig();
    for (const auto& [name, place] : puppet.joints) {
        INFO(name);
        CHECK((placing.inverse() * puppet.position(puppet.named(name)) - place).norm() < 0.025F * 1.8F);
    }
    CHECK(!puppet.named("LeftIndexProximal"));
    CHECK(gap(puppet.frame().bounds().min(), bare.min()) + gap(puppet.frame().bounds().max(), bare.max()) < 1e-4F);
    CHECK(puppet.frame().problems.empty());
}

TEST_CASE("a hand with a thumb and three fingers gets those, in order") {
    const Puppet& puppet = riggedPuppet();
    const auto frontOf = [&](const char* name) { return puppet.position(puppet.named(name)).z(); };
    CHECK(frontOf("LeftThumbDistalTip") == Approx(0.09).margin(0.015));
    CHECK(frontOf("LeftIndexDistalTip") == Approx(0.045).margin(0.01));
    CHECK(frontOf("RightMiddleDistalTip") == Approx(0).margin(0.01));
    CHECK(frontOf("RightRingDistalTip") == Approx(-0.045).margin(0.01));
    CHECK(!puppet.named("LeftLittleProximal"));
}

TEST_CASE("what is no figure is refused with the reason, or gets markers that are dragged in pairs") {
    Session session;
    const auto type = [&](std::string_view id, const std::vector<std::string>& words) {
        performTyped(session, id, words);
    };
    type(GENERATE("add.mesh.sphere", "add.mesh.cube", "add.mesh.torus", "add.mesh.cone"), {});
    CHECK_THROWS_WITH(type("rig.auto", {}), ContainsSubstring("does not look like a figure"));
    type("rig.auto", {"review=true"});
    type("rig.moveMarker", {"object=LeftLowerArm", "position=0.3,0.1,0.05"});
    const Stage3d marked{session.document()};
    CHECK(gap(marked.position(objectNamed(marked.document, "RightLowerArm")), Vec3(-0.3F, 0.1F, 0.05F)) < 1e-5F);
    type("rig.auto", {});
    CHECK(session.document().object(session.active()).name == "Body");
    CHECK(session.document().object(objectsOfKind(session.document(), ObjectKind::Mesh).front()).find<Skin>());
}

TEST_CASE("roles are read from the names that other programs give") {
    using Names = std::vector<std::string>;
    const auto [left, right, trunk, arm, finger, leg] =
        GENERATE(table<std::string, std::string, Names, Names, Names, Names>({
            {"Left",
             "Right",
             {"mixamorig:Hips", "mixamorig:Spine", "mixamorig:Spine1", "mixamorig:Neck", "mixamorig:Head"},
             {"mixamorig:%Shoulder", "mixamorig:%Arm", "mixamorig:%ForeArm", "mixamorig:%Hand"},
             {"mixamorig:%HandPinky1", "mixamorig:%HandPinky2"},
             {"mixamorig:%UpLeg", "mixamorig:%Leg", "mixamorig:%Foot", "mixamorig:%ToeBase"}},
            {"l",
             "r",
             {"pelvis", "spine_01", "spine_02", "neck_01", "head"},
             {"clavicle_%", "upperarm_%", "lowerarm_%", "hand_%"},
             {"pinky_01_%", "pinky_02_%"},
             {"thigh_%", "calf_%", "foot_%", "ball_%"}},
            {"Left",
             "Right",
             {"Hips", "Spine", "Chest", "Neck", "Head"},
             {"%Shoulder", "%UpperArm", "%LowerArm", "%Hand"},
             {"%LittleProximal", "%LittleIntermediate"},
             {"%UpperLeg", "%LowerLeg", "%Foot", "%Toes"}},
            {"Left",
             "Right",
             {"Hips", "lowerback", "Chest", "Neck", "Head"},
             {"%Collar", "%Shoulder", "%Elbow", "%Wrist"},
             {"%Pinky", "%Pinky2"},
             {"%Hip", "%Knee", "%Ankle", "%Toe"}},
            {"L",
             "R",
             {"spine", "spine.001", "spine.002", "spine.003", "spine.004"},
             {"shoulder.%", "upper_arm.%", "forearm.%", "hand.%"},
             {"f_pinky.01.%", "f_pinky.02.%"},
             {"thigh.%", "shin.%", "foot.%", "toe.%"}},
        }));
    SkeletonSketch sketch{{left, right}};
    sketch.add("", trunk, {{0, 1, 0}, {0, 1.15F, 0}, {0, 1.3F, 0}, {0, 1.5F, 0}, {0, 1.6F, 0}});
    // By its shape, this long collar bone would be taken for an upper arm.
    sketch.add(trunk[2], arm, {{0.02F, 1.45F, 0}, {0.4F, 1.45F, 0}, {0.6F, 1.45F, 0}, {0.7F, 1.45F, 0}});
    sketch.add(arm[3], finger, {{0.8F, 1.45F, 0}, {0.83F, 1.45F, 0}});
    sketch.add(trunk[0], leg, {{0.1F, 0.9F, 0}, {0.1F, 0.5F, 0}, {0.1F, 0.1F, 0}, {0.1F, 0, 0.1F}});
    const std::map<std::string, std::string> guessed = sketch.guessed();
    const auto rolesOf = [&, side = right](Names names) {
        for (std::string& name : names) {
            name = guessed.at(name.find('%') == std::string::npos ? name : name.replace(name.find('%'), 1, side));
        }
        return names;
    };
    CHECK(rolesOf(trunk) == Names{"Hips", "Spine 1", "Spine 2", "Neck", "Head"});
    CHECK(rolesOf(arm) == Names{"Right shoulder", "Right upper arm", "Right forearm", "Right hand"});
    CHECK(rolesOf(finger) == Names{"Right little finger 1", "Right little finger 2"});
    CHECK(rolesOf(leg) == Names{"Right thigh", "Right shin", "Right foot", "Right toes"});
}

TEST_CASE("roles are found from the shape alone, on six legs with a tail and ears") {
    SkeletonSketch sketch{{"a", "b"}};
    sketch.add("", {"j1", "j2", "j3", "j4", "j5"},
               {{0, 1, -1}, {0, 1, 0}, {0, 1, 1}, {0, 1.2F, 1.3F}, {0, 1.4F, 1.5F}});
    sketch.add("j1", {"t1", "t2"}, {{0, 1, -1.3F}, {0, 1, -1.7F}});
    sketch.add("j5", {"e%1", "e%2"}, {{0.1F, 1.5F, 1.5F}, {0.15F, 1.7F, 1.5F}});
    for (const auto& [root, z] : {std::pair<std::string, float>("j1", -1), {"j2", 0}, {"j3", 1}}) {
        sketch.add(root, {root + "%1", root + "%2", root + "%3", root + "%4"},
                   {{0.2F, 0.9F, z}, {0.2F, 0.5F, z}, {0.2F, 0.1F, z}, {0.2F, 0, z + 0.15F}});
    }
    const std::map<std::string, std::string> guessed = sketch.guessed();
    for (const auto& [name, role] : std::map<std::string, std::string>{{"j1", "Hips"},
                                                                       {"j3", "Spine 2"},
                                                                       {"j5", "Head"},
                                                                       {"t2", "Tail 2"},
                                                                       {"ea2", "Left ear 2"},
                                                                       {"j1b3", "Right foot"},
                                                                       {"j2a1", "Left thigh 2"},
                                                                       {"j3a3", "Left hand"}}) {
        CHECK(guessed.at(name) == role);
    }
}

} // namespace inbetween
