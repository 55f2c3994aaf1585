#include "core/document/history.h"
#include "core/edit/objects/copying.h"
#include "core/edit/objects/parenting.h"
#include "core/edit/transforms.h"
#include "core/evaluate/queries/picking.h"
#include "core/features/framework/layer_settings.h"
#include "tests/support/stage.h"

namespace inbetween {

TEST_CASE_METHOD(Stage3d, "parenting keeps the world matrix, even where that takes shear") {
    const ObjectId parent = cube({1, 2, 3});
    const ObjectId child = cube({-2, 0, 1});
    set(parent, "scale", {1, 3, -0.5F});
    set(parent, "euler", {0.3F, 0, 1});
    set(child, "euler", {0, 0.7F, 0.2F});
    const Mat4 before = world(child).matrix();
    setParent(document, at(1), std::array{child}, parent);
    CHECK(gap(world(child).matrix(), before) < 1e-5F);
    CHECK_THROWS_WITH(setParent(document, at(1), std::array{parent}, child), ContainsSubstring("loop"));
    setParent(document, at(1), std::array{child}, {});
    CHECK(gap(world(child).matrix(), before) < 1e-5F);
}

TEST_CASE_METHOD(Stage3d, "a keyed object keeps its whole motion under a still parent") {
    const ObjectId parent = cube({5, 0, 0});
    const ObjectId child = cube();
    key(child, "position", 1, {0, 0, 0});
    key(child, "position", 9, {0, 4, 0});
    setParent(document, at(1), std::array{child}, parent);
    CHECK(gap(position(child, 9), Vec3(0, 4, 0)) < 1e-6F);
}

TEST_CASE_METHOD(Stage3d, "an object turns about its pivot") {
    const ObjectId door = cube();
    movePivots(document, at(1), std::array{door}, {1, 0, 0});
    set(door, "euler", {0, pi, 0});
    CHECK(gap(position(door), Vec3(2, 0, 0)) < 1e-6F);
}

TEST_CASE_METHOD(Stage3d, "copies have their own children and keys, and deleting leaves nothing behind") {
    const ObjectId child = cube();
    key(child, "position", 1, {0, 1, 0});
    const ObjectIds group{groupObjects(document, at(1), std::array{child})};
    const ObjectIds copies = GENERATE(true, false) ? duplicateObjects(document, group)
                                                   : merge(document, extractObjects(document, at(1), group)).roots;
    const ObjectId copy = childrenByParent(document).at(copies.at(0)).at(0);
    CHECK(document.object(copy).name == "Cube");
    key(child, "position", 1, {0, 7, 0});
    CHECK(position(copy).y() == 1);
    deleteObjects(document, std::array{group[0], copies[0]});
    CHECK(document.objects.size() == 1);
    CHECK(document.clips.front().base.tracks.empty());
}

TEST_CASE_METHOD(Stage3d, "no frame depends on the documents or times evaluated before it") {
    RandomValues random;
    Evaluator reused;
    ObjectIds cubes{cube()};
    for (int step = 0; step < 80; ++step) {
        const ObjectId chosen = cubes[random.integer(0, static_cast<int>(cubes.size()) - 1)];
        const int frameNumber = random.integer(1, 9);
        if (step % 8 == 0) {
            cubes.push_back(cube(random.vector(2)));
            setParent(document, at(frameNumber), std::array{cubes.back()}, chosen);
        } else if (step % 3 == 0) {
            moveObjects(document, at(frameNumber), std::array{chosen}, random.vector(1));
        } else {
            key(chosen, step % 2 == 0 ? "position" : "euler", frameNumber, random.vector(1));
        }
        const Frame shown = reused.evaluate(document, at(frameNumber).request());
        for (const PlacedObject& fresh : frame(frameNumber).objects) {
            REQUIRE(shown.find(fresh.id)->world.matrix() == fresh.world.matrix());
        }
    }
}

TEST_CASE_METHOD(Stage3d, "a ray picks the nearest surface") {
    cube({0, 0, -3});
    const ObjectId nearer = cube();
    const auto pick = pickSurface(frame(), {{0, 0, 4}, -Vec3::UnitZ()}, [](const PlacedObject&) { return true; });
    CHECK(pick.value().object == nearer);
    CHECK(pick.value().distance == Approx(3.5));
}

TEST_CASE_METHOD(Stage3d, "history returns documents exactly, and drops the oldest beyond its budget") {
    const ObjectId object = cube();
    History history(document, 100'000);
    Document previous;
    for (int frameNumber = 1; frameNumber <= 100; ++frameNumber) {
        previous = document;
        key(object, "position", frameNumber, {0, 1, 0});
        history.record("Key", document);
    }
    CHECK(history.steps().size() < 30);
    history.goTo(history.position() - 1);
    CHECK(history.document() == previous);
    history.record("Other", emptyDocument());
    CHECK(!history.canRedo());
}

TEST_CASE("a feature that is made in code holds what its saved copy would") {
    const Settings layer = Settings::of(LayerSettings{.weight = 3});
    CHECK(layer.as<LayerSettings>()->weight == 1);
    CHECK(Settings::of(Light{.intensity = -2}).as<Light>()->intensity == 0);
}

} // namespace inbetween
