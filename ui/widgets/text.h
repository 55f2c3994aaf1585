#pragma once

#include "core/base/text.h"
#include "core/base/translation.h"

#include <QString>

#include <filesystem>
#include <string_view>

class QLabel;

namespace inbetween {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A whole label or sentence in the artist's language. Arguments are those of `translate`, or QStrings.
template <class... Arguments>
QString uiText(std::string_view english, const Arguments&... arguments) {
    [[maybe_unused]] const auto plain = []<class T>(const T& argument) -> TextArgument {
        if constexpr (std::is_constructible_v<TextArgument, T>) {
            return argument;
        } else {
            return QString(argument).toStdString();
        }
    };
    return toQt(translate(english, plain(arguments)...));
}

inline QString pathText(const std::filesystem::path& path) {
    return toQt(path.native());
}

/// Text for a tooltip, which would otherwise guess whether it is markup.
QString plainTip(const QString& text);
/// Text for a menu or a button, which would otherwise take & for a mnemonic.
QString plainCaption(QString text);
/// A label that never reads its text as markup. `role` is its name in the style sheet.
QLabel* plainLabel(const QString& text, const QString& role = {});
/// With no more decimals than it needs.
QString shortNumber(double number, int mostDecimals = 3);
/// The form for a count, which is %1.
inline QString uiCount(std::string_view one, std::string_view many, std::size_t count) {
    return uiText(count == 1 ? one : many, withCommas(static_cast<double>(count)));
}

} // namespace inbetween
