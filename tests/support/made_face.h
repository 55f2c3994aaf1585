#pragma once

#include "core/commands/arrays.h"
#include "core/commands/shots/sounds.h"
#include "core/edit/face/lip_sync.h"
#include "core/session/session.h"
#include "core/session/typed_command.h"
#include "tests/support/test_command.h"

namespace inbetween {

/// Adds a sheet of 5 by 2 points called Head, from -2 to 2 along X. Each shape lifts point `n` by `n + 1` tenths.
inline void addMadeFace(Session& session, std::initializer_list<const char*> shapes) {
    CreateMesh sheet{"Head"};
    for (Index column = 0; column < 5; ++column) {
        const float x = static_cast<float>(column) - 2;
        sheet.points.insert(sheet.points.end(), {{x, 0, 0}, {x, 1, 0}});
        sheet.faces.insert(sheet.faces.end(), column < 4 ? 1 : 0,
                           {2 * column, 2 * column + 2, 2 * column + 3, 2 * column + 1});
    }
    session.perform(sheet);
    for (float lift = 0; Vec3 & point : sheet.points) {
        point.z() = lift += 0.1F;
    }
    for (const char* shape : shapes) {
        session.perform(SetMeshPoints{{}, shape, sheet.points});
    }
}

/// Has the active face say "map", with each sound a quarter of a second long, from half a second into a sound at
/// frame 1.
inline void sayMap(Session& session) {
    session.perform(AddSound{.sound = Sound{"map"}});
    session.perform(testCommand("Say", [](Draft& draft) {
        const std::vector<Phoneme> phonemes{{Phone::M, 0.5, 0.75}, {Phone::AE, 0.75, 1}, {Phone::P, 1, 1.25}};
        setSpeech(draft.document, draft.context, 0, {draft.active(), "map", Buffer(phonemes)});
    }));
}

} // namespace inbetween
