#pragma once

#include "core/base/files.h"
#include "core/io/export/model_export.h"
#include "core/io/scene_files.h"
#include "tests/support/lab.h"

namespace inbetween {

/// A stage that holds what was read from a file.
struct Import : Lab {
    void open(const std::string& name, std::string_view bytes) {
        writeFileAtomically(folder / name, bytes);
        document = readScene(folder / name, warnings);
    }
    void openFixture(const std::string& name) { document = readScene(sourcePath("tests/fixtures/" + name), warnings); }

    ObjectId named(const std::string& name) const { return objectNamed(document, name); }
    Material material(const std::string& name) const { return frame().materials.at(named(name)); }
    /// The first, in its own space.
    Shared<Mesh> mesh() const {
        const Frame shown = frame();
        return std::ranges::find(shown.objects, ObjectKind::Mesh, &PlacedObject::kind)->mesh();
    }

    ScratchFolder folder;
    Warnings warnings;
};

/// A document as it reads back from an export.
struct Exported : Import {
    Exported(const Document& source, const std::string& name, ModelExport job = {}) {
        job.path = folder / name;
        Progress progress;
        report = exportModel(source, job, progress);
        document = readScene(namedFilesOf(source, job).front(), warnings);
    }

    ExportReport report;
};

} // namespace inbetween
