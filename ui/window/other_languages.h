#pragma once

#include <QHash>
#include <QStringList>

namespace inbetween {

/// Finds what a label that shows would be in the other languages, so that a search can match any of them.
class OtherLanguages {
public:
    OtherLanguages();

    /// All of them, with spaces between.
    QString labelsFor(const QString& shown) const;

private:
    QMultiHash<QString, QString> others_; ///< By the text that shows.
};

} // namespace inbetween
