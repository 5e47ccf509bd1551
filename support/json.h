#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "support/json_fwd.h"

namespace toolsweep {

inline constexpr int kMaxJsonDepth = 200;

/// Accepts comments, a byte order mark and CRLF. Throws an InputError that names `origin`, the
/// line and the cause.
Json ParseJson(std::string_view text, std::string_view origin);

/// `text` must be one that ParseJson accepts.
bool HasJsonComment(std::string_view text);

/// The line on which the value at a JSON pointer starts in `text`, or the line of its nearest
/// ancestor if there is no such value.
std::size_t LineOfJsonValue(std::string_view text, std::string_view pointer);

/// One line, or indented with a final newline. Bytes that are not UTF-8 become U+FFFD.
std::string CompactJson(const Json& value);
std::string PrettyJson(const Json& value);
/// One line with the keys sorted, for hashing.
std::string CanonicalJson(const Json& value);
/// A string without its quotes, and any other value as CompactJson.
std::string JsonAsText(const Json& value);

/// Null in place of the empty string.
Json TextOrNull(std::string_view text);

/// Readers for documents that people edit: a missing key, or a value of another type, reads as
/// null or empty.
const Json& Member(const Json& object, std::string_view key);
std::string StringAt(const Json& object, std::string_view key, std::string_view fallback = "");
std::vector<std::string> StringsAt(const Json& object, std::string_view key);
bool IsTrue(const Json& object, std::string_view key);

}  // namespace toolsweep
