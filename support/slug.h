#pragma once

#include <set>
#include <string>
#include <string_view>

namespace toolsweep {

/// "Löschen" is "Loschen". Letters without a plain form, and text that is not UTF-8, stay.
std::string WithoutAccents(std::string_view text);

/// Lower-case ASCII words joined by hyphens, fit for an id or a file name: "ÉtatDesLieux" gives
/// "etat-des-lieux". Empty if the text has no Latin letter or digit.
std::string Slug(std::string_view text);

/// Adds `name` to `taken`, with the lowest number after it that makes it new, and returns it.
std::string ClaimName(const std::string& name, std::set<std::string>& taken);

}  // namespace toolsweep
