#include "app/commands.h"
#include "core/inbetween.h"

namespace inbetween {

void runConvert(const std::string& from, const std::string& to) {
    const Project project(from);
    printWarnings(project.warnings());
    project.save(to);
}

} // namespace inbetween
