#include "core/edit/meshes.h"
#include "core/evaluate/stack.h"
#include "core/features/deformers/axial_deformers.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/deformers/lattice.h"
#include "core/features/deformers/subdivision.h"
#include "core/features/framework/catalogue.h"
#include "core/geometry/primitives.h"
#include "tests/support/meshes.h"
#include "tests/support/window/desk.h"

#include <QLabel>

namespace inbetween {

using namespace hands;

namespace {

/// The editor close to a selected cube with sides of one metre.
struct CubeDesk : Desk {
    CubeDesk() {
        menu({"Add", "Add cube"});
        cube = session.active();
        viewport().navigator().frameBox({Vec3::Constant(-0.8F), Vec3::Constant(0.8F)});
    }

    void clickAt(const Vec3& point, Qt::KeyboardModifiers modifiers = {}) const {
        click(viewport(), pixelOf(point), modifiers);
    }
    Mesh shown() const { return *session.frame().find(cube)->mesh(); }
    Mesh stored() const { return *storedMeshOf(document().object(cube)); }
    float top() const { return session.frame().find(cube)->bounds.max().y(); }

    ObjectId cube;
};

} // namespace

TEST_CASE_METHOD(CubeDesk, "a lattice is added, its points are dragged and keyed, and scrubbing plays them") {
    menu({"Deform", "Lattice"});
    const ObjectId lattice = session.active();
    click("key.set");
    scrubTo(21);
    menu({"View", "Look from", "View: Front"});
    drag(viewport(), pixelOf(Vec3(-0.7F, 0.7F, 0)), pixelOf(Vec3(0.7F, 0.4F, 0)));
    REQUIRE(session.focus().points.size() == 9);
    dragArrow(1, 0.4F);
    click("key.set");
    const float raised = top();
    CHECK(raised == Approx(0.88).margin(0.03));
    scrubTo(11);
    CHECK(top() == Approx((raised + 0.5) / 2));
    scrubTo(1);
    CHECK(top() == 0.5F);

    drag(viewport(), pixelOf(Vec3(0.52F, -0.52F, 0)), pixelOf(Vec3(0.8F, -0.52F, 0)));
    CHECK(session.frame().find(lattice)->bounds.max().x() == Approx(0.8).margin(0.02));
    keys("Ctrl+Z");
    enter("Points in Y", "5");
    CHECK(document().object(lattice).find<Lattice>()->offsets.size() == 45);
    reopen();
    scrubTo(21);
    CHECK(top() == Approx(raised).margin(1e-4));
}

TEST_CASE_METHOD(CubeDesk, "a cage is edited under a live subdivision") {
    viewport().setFocus();
    keys("3");
    CHECK(shown().faceCount() == 96);
    keys("Tab");
    click("part.face");
    clickAt({0, 0.5F, 0});
    const std::size_t before = steps();
    click("meshEdit.extrude");
    enter("Adjust Distance", "0.5");
    CHECK(shown().faceCount() == 160);
    CHECK(steps() == before + 1);
    CHECK(volumeOf(stored()) == Approx(1.5));
    const float smoothTop = top();
    dragArrow(1, -0.2F);
    CHECK(top() == Approx(smoothTop - 0.19).margin(0.04));
    click("meshEdit.crease");
    CHECK(top() == Approx(boundsOf(stored().points).max().y()));

    click("part.edge");
    doubleClick(viewport(), pixelOf(Vec3(0, 0.5F, 0.5F)));
    CHECK(session.focus().parts->edges.size() == 4);
    clickAt({0.5F, 0, 0.5F});
    pickAt(viewport(), pixelOf(Vec3(0.5F, 0, 0.5F)), {"Loop cut"});
    CHECK(hasPoint(stored(), {-0.5F, 0, -0.5F}));
    keys("Ctrl+Z");
    CHECK(stored().faceCount() == 10);
    click("mesh.done");
    keys("1");
    CHECK(shown().faceCount() == 10);
    keys("2");
    reopen();
    CHECK(session.frame().find(cube)->showsCage);
    CHECK(stored().creases.size() == 4);
}

TEST_CASE_METHOD(CubeDesk, "points move softly and in mirror, and the check reports a deleted face") {
    click("mesh.edit");
    click("mesh.mirror");
    menu({"Mesh", "Soft selection", "Soft selection: Soft by distance"});
    enter("Soft radius", "1.3");
    clickAt({0.5F, 0.5F, 0.5F});
    dragArrow(1, 0.3F);
    const Mesh cage = stored();
    const float lift = top() - 0.5F;
    CHECK(hasPoint(cage, {-0.5F, 0.5F + lift, 0.5F}));
    CHECK(hasPoint(cage, {0.5F, 0.5F + lift * fadeOut(1 / 1.3F), -0.5F}));
    click("part.face");
    clickAt({0, 0, 0.5F});
    keys("Del");
    menu({"Mesh", "Check"});
    CHECK(dynamic_cast<QLabel&>(widget("Mesh report")).text().startsWith("4 boundary edges"));
}

TEST_CASE_METHOD(CubeDesk, "a deformer is set by its handle, masked by painting, and reordered") {
    enter("Divisions", "8");
    menu({"View", "Look from", "View: Front"});
    menu({"Deform", "Taper"});
    drag(viewport(), pixelOf(Vec3(0.25F, 0.5F, 0)), pixelOf(Vec3(0.75F, 0.5F, 0)));
    CHECK(document().object(cube).find<Taper>()->factor == Approx(1.5).margin(0.02));
    click("Paint a mask");
    CHECK(session.frame().find(cube)->bounds.max().x() == 0.5F);
    drag(viewport(), pixelOf(Vec3(0.48F, 0.2F, 0.5F)), pixelOf(Vec3(0.48F, 0.48F, 0.5F)));
    CHECK(session.frame().find(cube)->bounds.max().x() == Approx(0.75).margin(0.02));
    CHECK(session.frame().find(cube)->bounds.min().x() == -0.5F);
    const QImage heat = picture(viewport());
    const QColor cold = heat.pixelColor(pixelOf(Vec3(-0.31F, -0.31F, 0.5F)).toPoint());
    const QColor hot = heat.pixelColor(pixelOf(Vec3(0.62F, 0.31F, 0.5F)).toPoint());
    CHECK(cold.blue() > cold.red());
    CHECK(hot.red() > hot.blue());
    click("mesh.done");
    menu({"Deform", "Bend"});
    click("Bend earlier");
    CHECK(stackOf(document().object(cube)).front() == document().object(cube).featureOf<Bend>()->id);
    click("Remove Bend");
    CHECK(stackOf(document().object(cube)).size() == 1);
}

TEST_CASE_METHOD(CubeDesk, "a blend shape is made by editing, and its slider is keyed") {
    menu({"Deform", "New blend shape"});
    clickAt({0.5F, 0.5F, 0.5F});
    dragArrow(1, 0.4F);
    const float lifted = top();
    click("mesh.done");
    CHECK(boundsOf(stored().points).max().y() == 0.5F);
    click("Key Shape");
    scrubTo(21);
    click(widget("slider bar"), {1, 10});
    click("Key Shape");
    scrubTo(11);
    CHECK(top() == Approx((lifted + 0.5) / 2));
}

TEST_CASE_METHOD(CubeDesk, "a subdivision level past the face limit is refused with the count") {
    enter("Divisions", "30");
    menu({"Deform", "Subdivide"});
    enter("Level", "5");
    CHECK(document().object(cube).find<Subdivision>()->level == 2);
    CHECK(dynamic_cast<QLabel&>(widget("Notice")).text().contains("5,529,600"));
}

} // namespace inbetween
