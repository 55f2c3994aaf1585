#pragma once

#include "core/edit/objects/id_table.h"

namespace inbetween {

// Composing puts a link's source into a document, with the project's edits over it. It has two steps, since a project's
// own clips are read between them.

/// Adds the objects under `root`, and the link itself. Gives the channels that have moved, for `composeClips`.
IdTable composeObjects(Document& document, ObjectId root, const Shared<LinkSource>& source, LinkRecord record);

/// Adds the link's clips, other than those that the project holds itself, and takes keys along to where their channels
/// have moved.
void composeClips(Document& document, ObjectId root, const IdTable& moved);

/// Takes out a link and all that it gave. What names those, and the project's keys on them, are left dangling.
void withdrawLink(Document& document, ObjectId root);

/// Withdraws a link, if the root has one, and composes it afresh.
void recompose(Document& document, ObjectId root, const Shared<LinkSource>& source, LinkRecord record);

} // namespace inbetween
