#pragma once

#include "core/commands/framework/table_builder.h"

namespace inbetween {

// Each adds the rows of one subject.

void addObjectCommands(TableBuilder& table);
void addTransformCommands(TableBuilder& table);
void addValueCommands(TableBuilder& table);
void addKeyCommands(TableBuilder& table);
void addCurveCommands(TableBuilder& table);
void addClipCommands(TableBuilder& table);
void addLayerCommands(TableBuilder& table);
void addStripCommands(TableBuilder& table);
void addSoundCommands(TableBuilder& table);
void addSequenceCommands(TableBuilder& table);
void addLinkCommands(TableBuilder& table);
void addSketchCommands(TableBuilder& table);
void addMeshCommands(TableBuilder& table);
void addDeformerCommands(TableBuilder& table);
void addPathCommands(TableBuilder& table);
void addSkeletonCommands(TableBuilder& table);
void addCharacterCommands(TableBuilder& table);
void addIkCommands(TableBuilder& table);
void addPoseCommands(TableBuilder& table);
void addBodyPosingCommands(TableBuilder& table);
void addMotionPhysicsCommands(TableBuilder& table);
void addCleanUpCommands(TableBuilder& table);
void addWalkCommands(TableBuilder& table);
void addSimulationCommands(TableBuilder& table);
void addStrandCommands(TableBuilder& table);
void addCrowdCommands(TableBuilder& table);
void addTriggerCommands(TableBuilder& table);
void addShapeCommands(TableBuilder& table);
void addLookCommands(TableBuilder& table);
void addPlateCommands(TableBuilder& table);
void addTrackingCommands(TableBuilder& table);
void addFaceCommands(TableBuilder& table);
void addSpeechCommands(TableBuilder& table);
void addArrayCommands(TableBuilder& table);

} // namespace inbetween
