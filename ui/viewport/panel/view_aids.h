#pragma once

#include "ui/viewport/footage/footage_tool.h"
#include "ui/viewport/meshes/brush_tool.h"
#include "ui/viewport/meshes/mesh_tool.h"
#include "ui/viewport/meshes/mesh_wires.h"
#include "ui/viewport/meshes/operand_tool.h"
#include "ui/viewport/motion/action_line_tool.h"
#include "ui/viewport/motion/balance_tool.h"
#include "ui/viewport/motion/footprint_tool.h"
#include "ui/viewport/motion/ghost_tool.h"
#include "ui/viewport/motion/result_ghost.h"
#include "ui/viewport/paths/pen.h"
#include "ui/viewport/paths/pin_tool.h"
#include "ui/viewport/paths/point_tool.h"
#include "ui/viewport/review/sketch_tool.h"
#include "ui/viewport/rig/joint_pen.h"
#include "ui/viewport/rig/marker_tool.h"
#include "ui/viewport/rig/pose_tool.h"
#include "ui/viewport/tools/stroke_tool.h"
#include "ui/viewport/view/onion_skins.h"
#include "ui/viewport/view/trails.h"

namespace inbetween {

/// What shows and acts over the scene. All the views share it.
struct ViewAids {
    ViewAids(Workspace& workspace, const ViewOptions& options, const std::function<void()>& redraw)
        : onionSkins(workspace.session), trails(workspace.session), pen(workspace, options, redraw),
          pins(workspace.session, options), points(workspace, options, redraw), parts(workspace, options),
          brush(workspace, options, redraw), wires(workspace.session, options), joints(workspace, options, redraw),
          pose(workspace.session, options), operands(workspace.session, options), markers(workspace.session),
          sketch(workspace.session, options), actionLine(workspace, redraw), balance(workspace.session, options),
          ghosts(workspace.session, options, onionSkins), footprints(workspace.session, redraw),
          resultGhost(workspace, options, redraw), strokes(workspace, options, redraw), footage(workspace, redraw) {}

    /// In the order that they are offered the mouse.
    std::array<ViewTool*, 16> tools() {
        return {&footage, &sketch,  &strokes, &actionLine, &pen,        &joints, &markers, &brush,
                &parts,   &balance, &pose,    &ghosts,     &footprints, &pins,   &points,  &operands};
    }

    OnionSkinner onionSkins;
    Trails trails;
    Pen pen;
    PinTool pins;
    PointTool points;
    MeshTool parts;
    BrushTool brush;
    MeshWires wires;
    JointPen joints;
    PoseTool pose;
    OperandTool operands;
    MarkerTool markers;
    SketchTool sketch;
    ActionLineTool actionLine;
    BalanceTool balance;
    GhostTool ghosts;
    FootprintTool footprints;
    ResultGhost resultGhost;
    StrokeTool strokes;
    FootageTool footage;
};

} // namespace inbetween
