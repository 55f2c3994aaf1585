#pragma once

#include "core/base/error.h"
#include "core/edit/objects/id_table.h"

namespace inbetween {

/// Adds a link under a name that no other object has, and gives its root. The source must have been read.
ObjectId addLink(Document& document, const Shared<LinkSource>& source, const std::string& name);

/// Composes a link from a source again, and keeps the project's keys and overrides.
void relink(Document& document, ObjectId root, const Shared<LinkSource>& source);

/// Gives the copy of a link's root a link of its own, in place of any plain copies of its objects. The ids that it
/// takes for the rest of them are added to the table.
void copyLink(const Document& from, ObjectId root, Document& to, IdTable& table);

/// Removes a link, whose root is gone, with its materials and its clips and the strips that play them.
void removeLink(Document& document, ObjectId root);

/// Its objects and clips become the project's own. Throws an Error while its source is missing.
void makeLocal(Document& document, ObjectId root);
Document withLinksMadeLocal(Document document);

/// The link that an object is the root of or comes from, or the null id.
ObjectId linkAround(const Document& document, ObjectId object);

/// Whether the project has another value for a linked object's property than its source.
bool isOverridden(const Document& document, const Channel& channel);
/// Whether it has changed a linked object in any way but by keys.
bool isOverridden(const Document& document, ObjectId object);
void revertValue(Document& document, const Channel& channel);
/// Takes objects of a link back to what its source gives, even if they have been deleted. Keys stay, and so do the
/// features that the project has added and keyed. With no objects it takes them all, and the link's clips too.
void revertObjects(Document& document, ObjectId root, std::span<const ObjectId> objects);

/// The channels of a link that have keys in the project, and that its source no longer has.
std::set<Channel> strayChannels(const Document& document, ObjectId root);
void deleteStrays(Document& document, ObjectId root);

/// Throws an Error that names a source which could not be read, however deep it is linked.
void refuseMissingLinks(const Document& document);
/// Throws an Error that names the loop, if a project would link itself once it is that file.
void refuseLinkLoop(const Document& document, const std::filesystem::path& file);

/// A stand-in has no values to save, so this undoes any change to one. It gives whether there was any.
bool restoreStandIns(Document& document, const Document& before);

} // namespace inbetween
