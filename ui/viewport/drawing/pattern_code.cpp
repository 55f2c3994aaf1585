#include "ui/viewport/drawing/pattern_code.h"

#include "core/procedural/pattern.h"

#include <QByteArrayList>

namespace inbetween {

QByteArray patternCode(const Pattern& pattern) {
    const auto value = [](std::size_t index) -> QByteArray {
        const QByteArray number = QByteArray::number(static_cast<int>(index));
        return index < Pattern::InputCount ? QByteArray("given[" + number + "]") : QByteArray("v" + number);
    };
    QByteArray code = "vec3[3] pattern(vec3 given[" + QByteArray::number(int{Pattern::InputCount}) + "]) {\n";
    std::size_t index = Pattern::InputCount;
    for (const auto& [function, arguments, number] : pattern.steps()) {
        code += "vec3 " + value(index++) + " = ";
        if (function) {
            QByteArrayList given;
            std::ranges::transform(std::span(arguments).first(function->arity), std::back_inserter(given), value);
            code += "own_" + QByteArrayView(function->name).toByteArray() + "(" + given.join(", ") + ");\n";
        } else {
            code += "vec3(" + QByteArray::number(number, 'e', 9) + ");\n";
        }
    }
    return code + "return vec3[](" + value(pattern.valueOf(Pattern::Colour)) + ", " +
           value(pattern.valueOf(Pattern::Roughness)) + ", " + value(pattern.valueOf(Pattern::Bump)) + ");\n}\n";
}

void setPatternValues(Instances& call, const Material& material, double time) {
    call.set("patternTime", static_cast<float>(time));
    call.set("patternColour", toVariant(material.colour2.rgb));
    call.set("patternNumbers", toVariant(Vec4(material.scale, material.amount, material.speed, material.depth)));
}

} // namespace inbetween
