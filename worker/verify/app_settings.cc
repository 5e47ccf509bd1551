#include "worker/verify/app_settings.h"

#include <algorithm>

#include "support/text.h"
#include "worker/verify/failure.h"
#include "worker/verify/routes.h"

namespace toolsweep {
namespace {

Url RequireUrl(const std::string& text, std::string_view key) {
  std::optional<Url> url = Url::Parse(text);
  if (!url)
    throw Blocker(Diagnosis::kBadSettings,
                  "app.{} must be an address such as http://localhost:3000, not \"{}\"", key, text);
  return *url;
}

}  // namespace

AppSettings AppSettings::From(const Json& spec) {
  const Json& app = Member(spec, "app");
  AppSettings settings{.base_url = StringAt(app, "baseUrl"),
                       .read_requests = StringsAt(app, "readRequests"),
                       .has_reset_command = !StringAt(app, "resetCommand").empty(),
                       .role = StringAt(spec, "role")};

  settings.origins.push_back(RequireUrl(settings.base_url, "baseUrl"));
  for (const std::string& origin : StringsAt(app, "backendOrigins")) {
    settings.origins.push_back(RequireUrl(origin, "backendOrigins"));
  }
  // As the browser will spell it.
  settings.base_url = settings.origins[0].Origin() + settings.origins[0].path;
  while (settings.base_url.ends_with('/')) settings.base_url.pop_back();

  for (const auto& entry : Member(app, "routeParams").items()) {
    const Json& value = entry.value();
    settings.route_params[entry.key()] = JsonAsText(value);
  }
  return settings;
}

bool AppSettings::IsWrite(const Request& request) const {
  const auto declares = [&](std::string_view entry) {
    const std::vector<std::string_view> words = Split(entry, ' ');
    return words.size() == 2 && AsciiLower(words[0]) == AsciiLower(request.method) &&
           EndsWithPattern(PlaceOf(request.url), PlaceOf(words[1]));
  };
  return request.IsWrite() && std::ranges::none_of(read_requests, declares);
}

std::string AppSettings::UrlOf(const std::string& place) const {
  if (Url::Parse(place)) return place;
  return base_url + (place.starts_with('/') ? "" : "/") + place;
}

std::string AppSettings::PlaceIn(const std::string& url) const {
  const std::optional<Url> parsed = Url::Parse(url);
  const std::string plain = parsed ? parsed->Origin() + parsed->Place() : "";
  if (plain == base_url) return "/";
  return plain.starts_with(base_url + "/") ? plain.substr(base_url.size()) : "";
}

}  // namespace toolsweep
