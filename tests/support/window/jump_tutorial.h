#pragma once

#include "core/edit/motion/body_reading.h"
#include "core/motion/inertia.h"
#include "core/motion/support.h"
#include "tests/support/window/desk.h"
#include "ui/viewport/motion/balance_tool.h"

namespace inbetween {

/// The steps of the second tutorial, on the rigged character that a window has open. It counts clicks and drags.
class JumpTutorial {
public:
    explicit JumpTutorial(Desk& desk) : desk_(&desk) {}

    void setUp() {
        choose({"Animate", "Clips and layers", "New clip"});
        choose({"Pose", "Pose both sides alike"});
        press("tool.pose");
        press("key.auto");
        look("View: Front");
        const Vec3 shoulder = placeOf(BodyPart::UpperArm);
        pull(BodyPart::Hand, shoulder + 0.95F * arm() * Vec3(0.25F, -1, 0.05F).normalized() - placeOf(BodyPart::Hand));
        look("View: Side");
    }

    void poseTheJump() {
        const Vec3 hips = placeOf(BodyPart::Hips);
        const Vec3 head = placeOf(BodyPart::Head) - hips;
        const Vec3 foot = placeOf(BodyPart::Foot);
        const auto swingArms = [this](float up, float forward) {
            const Vec3 shift = placeOf(BodyPart::UpperArm) + 0.9F * arm() * Vec3(0, up, forward).normalized() -
                               placeOf(BodyPart::Hand);
            pull(BodyPart::Hand, {0, shift.y(), shift.z()});
        };
        const auto lean = [&, this](float degrees) {
            pull(BodyPart::Head, placeOf(BodyPart::Hips) + fromAxisAngle({Vec3::UnitX(), radians(degrees)}) * head -
                                     placeOf(BodyPart::Head));
        };
        const auto putHips = [&, this](float up, float forward) {
            pull(BodyPart::Hips, hips + leg() * Vec3(0, up, forward) - placeOf(BodyPart::Hips));
        };

        goTo(11);
        putHips(-0.38F, -0.2F);
        lean(45);
        swingArms(-0.6F, -1);
        goTo(16);
        putHips(-0.02F, 0.02F);
        lean(8);
        swingArms(1, 0.9F);
        goTo(24);
        carry(leg() * Vec3(0, 0.6F, 0.55F));
        pull(BodyPart::Foot, leg() * Vec3(0, 0.45F, 0.1F));
        goTo(32);
        carry(hips + leg() * Vec3(0, -0.1F, 0.95F) - placeOf(BodyPart::Hips));
        pull(BodyPart::Foot, foot + leg() * Vec3(0, -0.02F, 1.15F) - placeOf(BodyPart::Foot));
        swingArms(0.1F, 1);
        goTo(36);
        putHips(-0.42F, 0.95F);
        lean(42);
        swingArms(-0.7F, 1);
        goTo(48);
        putHips(-0.01F, 1.15F);
        lean(0);
        swingArms(-1, 0.1F);
    }

    void addPhysics() {
        choose({"Motion", "Correct flights"});
        press("Adjust Keep the height");
        hands::click(desk_->viewport(), desk_->pixelOf(centre()) + QPointF(BalanceTool::ringRadius, 0));
        ++gestures;
        choose({"Motion", "Overlap and settle"});
    }

    int gestures = 0;

private:
    Character character() const {
        return {desk_->document(), desk_->session.context().request(), onlyCharacter(desk_->document())};
    }
    Body body() const { return bodyOf(desk_->document(), desk_->session.context().request(), character()); }
    float leg() const { return body().legLength(); }
    float arm() const { return body().limbLength(body().anatomy.limbs.back()); }
    Vec3 placeOf(BodyPart part) const {
        const Character own = character();
        return desk_->session.frame()
            .find(own.joints[*own.anatomy.find({part, part >= BodyPart::Shoulder ? BodySide::Left : BodySide::Centre})])
            ->pivot;
    }

    void choose(const QStringList& entries) {
        hands::menu(entries);
        gestures += static_cast<int>(entries.size());
    }
    void press(const QString& name) {
        hands::click(name);
        ++gestures;
    }
    void goTo(int frame) {
        desk_->scrubTo(frame);
        ++gestures;
    }
    /// Zooming out counts as three turns of the wheel.
    void look(const QString& view) {
        choose({"View", "Look from", view});
        desk_->viewport().navigator().frameBox({leg() * Vec3(-0.5F, 0, -0.5F), leg() * Vec3(0.5F, 3, 1.5F)});
        gestures += 3;
    }
    void drag(const Vec3& place, const QPointF& beside, const Vec3& shift) {
        hands::drag(desk_->viewport(), desk_->pixelOf(place) + beside, desk_->pixelOf(place + shift) + beside);
        ++gestures;
    }
    void pull(BodyPart part, const Vec3& shift) { drag(placeOf(part), {}, shift); }
    void carry(const Vec3& shift) { drag(centre(), {BalanceTool::ringRadius, 0}, shift); }
    Vec3 centre() const {
        Placer placer(desk_->document(), desk_->session.context().request());
        return centreOfMass(body(), bodyPoseOf(placer, character()));
    }

    Desk* desk_;
};

} // namespace inbetween
