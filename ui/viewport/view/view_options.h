#pragma once

#include "core/edit/meshes.h"
#include "core/modelling/brush.h"
#include "ui/viewport/view/gizmo.h"

#include <set>

namespace inbetween {

enum class GizmoAxes : std::uint8_t { World, Local, Gimbal };

enum class OnionSkins : std::uint8_t { Off, ByFrames, ByKeys };

/// What all the views share.
struct ViewOptions {
    Tool tool = Tool::Move;
    GizmoAxes axes = GizmoAxes::World;
    Shading shading = Shading::Solid;
    bool xray = false;
    bool snap = false;
    bool grid = true;
    bool bones = true;
    bool paths = true;
    bool frameGuide = true;
    bool safeFrames = false;
    bool sketch = true;
    bool sketchGhosts = true;
    int sketchPen = 0;
    bool lockCamera = false; ///< Whether navigating moves the camera that is looked through.
    OnionSkins onionSkins = OnionSkins::Off;
    int onionCount = 3; ///< On each side of the playhead.
    int onionStep = 2;  ///< Frames.
    bool trails = false;
    bool balance = false;
    bool posesBothSides = false;
    bool motionGhosts = true;
    Spread spread{};
    bool snapToSurface = false;
    bool checkMesh = false;
    BrushMode brushMode = BrushMode::Add;
    float brushRadius = 40; ///< Pixels.
    float brushStrength = 1;
    bool lattices = true;
    bool controls = true;
    bool idleBones = false; ///< Whether the joints that controls pose show too.
    std::array<bool, 7> pickable{true, true, true, true, true, true, true}; ///< By kind of object.
    std::set<ObjectId> isolated{};                                          ///< Empty when everything shows.

    bool shows(const PlacedObject& object) const {
        const bool asControl = controls && object.wireColour;
        const bool isWanted = !object.idle || (object.kind == ObjectKind::Joint && (idleBones || tool == Tool::Pose));
        return object.visible && isWanted && (bones || asControl || object.kind != ObjectKind::Joint) &&
               (asControl || !object.wireColour || object.kind != ObjectKind::Empty) &&
               (paths || object.kind != ObjectKind::Path) && (lattices || object.kind != ObjectKind::Lattice) &&
               (isolated.empty() || isolated.contains(object.id));
    }
};

} // namespace inbetween
