// What the front end of pages knows about an element beyond its markup. Each note is an attribute
// whose name no page can spell, with a string as its value.
#pragma once

#include <string_view>

#include "worker/syntax/tree.h"

namespace toolsweep::note {

/// The element is written in another file and gets its tool there. The value is its "path:line".
inline constexpr std::string_view kGuest = "<guest>";
/// The element is written here, but each call site tells it what to do and gets the tool.
inline constexpr std::string_view kLent = "<lent>";
/// This file's call gives the element its effect. The value is the element's own "path:line".
inline constexpr std::string_view kWrittenAt = "<written at>";
/// A script adds the element to the page. It matters only if a listener is found for it.
inline constexpr std::string_view kScripted = "<scripted>";

/// "POST /notes/:id": the write that an element requests, other than by submitting a form.
inline constexpr std::string_view kRequest = "<request>";
/// The address, if it is known, from which the element only reads.
inline constexpr std::string_view kReading = "<reading>";
/// The names of the route and the handler that its request goes to, with spaces between them.
inline constexpr std::string_view kHandler = "<handler>";
/// Of a form: the app's scripts take over every submission, as Turbo's do.
inline constexpr std::string_view kIntercepted = "<intercepted>";

/// Of a template's button: it has what a script would find it by, and no sign of opening something.
inline constexpr std::string_view kHooked = "<hooked>";

/// A selector for what reveals the control, with "%s" for the control's own. The second is for an
/// opener in each row of a list.
inline constexpr std::string_view kOpener = "<opener>";
inline constexpr std::string_view kRowOpener = "<row opener>";

/// Of a field whose name is known only in part: a selector for it inside its form.
inline constexpr std::string_view kSelector = "<selector>";
/// Of a script: the file in the repository that holds its code.
inline constexpr std::string_view kScriptFile = "<script file>";

/// The text that adds a marker where the tag's name ends, with "%s" for the marker's name. Empty if
/// the element cannot be marked. Without this note, the marker is a plain attribute.
inline constexpr std::string_view kMarking = "<marking>";
/// The same for the first step in a row, with the row's key as the marker's value.
inline constexpr std::string_view kRowMarking = "<row marking>";
/// The marker is not on the element but before or around it, and serves other elements too. These
/// are its name, and the selector that leads from it to the element.
inline constexpr std::string_view kMarkerName = "<marker name>";
inline constexpr std::string_view kFromMarker = "<from marker>";

/// The `pattern` that the text fields of scripts get. Emptying one often deletes its row.
inline constexpr std::string_view kSomeText = ".*\\S.*";

inline bool Has(Node element, std::string_view name) {
  return bool(element.Find(Syntax::kAttribute, name));
}

inline std::string_view Of(Node element, std::string_view name) {
  return element.Find(Syntax::kAttribute, name).first().text();
}

}  // namespace toolsweep::note
