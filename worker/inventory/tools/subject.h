// What an action or a display is about, going by where it stands and what it sends.
#pragma once

#include <string_view>
#include <vector>

#include "worker/inventory/action.h"

namespace toolsweep {

/// Leaves out the words that tell how the code or the page is laid out.
Words WithoutLayout(Words words);
/// Leaves out the words that tell how data is selected, not which.
Words WithoutViewWords(Words words);
/// True if the words could be said of any app's data: "selected items", "config", or none.
bool SaysNothing(const Words& words);

/// True for a word such as "name" or "status", which leaves open whose it is.
bool NamesOnlyAttribute(const Words& words);

/// The name of the component around a node or, on a page without components, of its file.
std::string_view NameOfPlace(Node node);
/// What the component, the file and each folder around a node are called, nearest first, less
/// verbs and layout.
std::vector<Words> PlacesAround(Node node);
/// The nearest of those that names a kind of thing; empty if none does.
Words SubjectAround(Node node);

/// The one attribute that a control sets: "priority" for `update(id, {priority})` or
/// `change("priority", value)`. Empty if it sets several, or none that we can see.
Words AttributeSetBy(const Action& action);

}  // namespace toolsweep
