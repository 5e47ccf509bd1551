#include "support/url.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include "support/text.h"

namespace toolsweep {
namespace {

int DefaultPort(std::string_view scheme) { return scheme == "https" ? 443 : 80; }

}  // namespace

std::optional<Url> Url::Parse(std::string_view text) {
  static const RE2 syntax(
      R"((?is)(https?)://(?:[^/@?#]*@)?(\w[\w.-]*|\[[0-9a-f:.]+\])(?::(\d{1,5}))?(/[^?#]*)?(?:\?[^#]*)?(#.*)?)");
  Url url;
  std::string port;
  if (!RE2::FullMatch(text, syntax, &url.scheme, &url.host, &port, &url.path, &url.fragment)) {
    return std::nullopt;
  }
  url.scheme = AsciiLower(url.scheme);
  url.host = AsciiLower(url.host);
  url.port = port.empty() ? DefaultPort(url.scheme) : std::stoi(port);
  if (url.path.empty()) url.path = "/";
  return url;
}

std::string Url::Origin() const {
  if (port == DefaultPort(scheme)) return fmt::format("{}://{}", scheme, host);
  return fmt::format("{}://{}:{}", scheme, host, port);
}

std::string Url::Place() const {
  return fragment.starts_with("#/") ? path + fragment.substr(0, fragment.find('?')) : path;
}

std::string PlaceOf(std::string_view url) {
  const std::optional<Url> parsed = Url::Parse(url);
  return parsed ? parsed->Place() : std::string(url);
}

}  // namespace toolsweep
