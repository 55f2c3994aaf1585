#pragma once

#include <QKeySequence>
#include <QList>
#include <QMap>

namespace inbetween {

enum class Flavour : std::uint8_t { Blender, Maya };

/// Which keys run which commands: one of two standard sets, with the artist's changes to each. It is kept in the
/// user's settings.
class Keymap {
public:
    Keymap();

    Flavour flavour() const { return flavour_; }
    void setFlavour(Flavour flavour);
    QList<QKeySequence> keysFor(const QString& command) const;
    void assign(const QString& command, const QList<QKeySequence>& keys);
    /// Drops the changes to this flavour.
    void reset();

private:
    QString group() const;
    void load();

    Flavour flavour_;
    QMap<QString, QString> keys_;
};

} // namespace inbetween
