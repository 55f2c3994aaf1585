#include "core/commands/subjects.h"

namespace inbetween {

std::span<const Command> commandTable() {
    static const std::vector<Command> rows = [] {
        TableBuilder table;
        for (const auto add :
             {addObjectCommands,        addTransformCommands, addValueCommands,    addKeyCommands,
              addCurveCommands,         addClipCommands,      addLayerCommands,    addStripCommands,
              addSoundCommands,         addSequenceCommands,  addLinkCommands,     addSketchCommands,
              addMeshCommands,          addDeformerCommands,  addPathCommands,     addSkeletonCommands,
              addCharacterCommands,     addIkCommands,        addPoseCommands,     addBodyPosingCommands,
              addMotionPhysicsCommands, addCleanUpCommands,   addWalkCommands,     addSimulationCommands,
              addStrandCommands,        addCrowdCommands,     addTriggerCommands,  addShapeCommands,
              addLookCommands,          addPlateCommands,     addTrackingCommands, addFaceCommands,
              addSpeechCommands,        addArrayCommands}) {
            add(table);
        }
        return std::move(table.rows);
    }();
    return rows;
}

} // namespace inbetween
