#pragma once

#include "core/io/project/editor_state.h"
#include "ui/state/workspace.h"

#include <filesystem>

namespace inbetween {

class Navigator;

/// Reads where the artist is in the editor, and goes back there.
class EditorMemory {
public:
    EditorMemory(Workspace& workspace, Navigator& navigator) : workspace_(&workspace), navigator_(&navigator) {}

    EditorState capture() const;
    /// The part that `EditorSession::open` does not see to.
    void restore(const EditorState& state) const;

    /// Keeps the state with the editor's own settings, so that merely looking at a project never rewrites its file.
    void rememberFor(const std::filesystem::path& project) const;
    /// Nothing if the project's file has been written since, for it then holds a later state.
    static std::optional<EditorState> recalledFor(const std::filesystem::path& project);

private:
    QList<QAction*> rememberedSwitches() const;

    Workspace* workspace_;
    Navigator* navigator_;
};

} // namespace inbetween
