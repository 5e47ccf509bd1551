#include "coordinator/phases/verify/back_ends.h"

#include <algorithm>
#include <set>
#include <string>

#include "coordinator/phases/verify/app_server.h"
#include "support/json.h"
#include "support/url.h"

namespace toolsweep {
namespace {

/// The same for every spelling of one server.
std::string ServerOf(const std::string& address) {
  const std::optional<Url> url = Url::Parse(address);
  if (!url) return address;
  return (IsLoopback(*url) ? "localhost" : url->host) + ":" + std::to_string(url->port);
}

std::set<std::string> ServersOf(const Json& app) {
  std::set<std::string> servers;
  for (const std::string& origin : OriginsOf(app)) servers.insert(ServerOf(origin));
  return servers;
}

bool WantTheSamePort(const Json& app, const Json& other) {
  const std::string address = StringAt(app, "baseUrl");
  return !address.empty() && ServerOf(address) == ServerOf(StringAt(other, "baseUrl"));
}

}  // namespace

bool MayShareBackEnd(const Json& app, const Json& other) {
  const std::string name = StringAt(app, "backend");
  const std::string other_name = StringAt(other, "backend");
  if (!name.empty() && !other_name.empty()) return name == other_name;

  const auto has_none = [](const Json& one) { return OriginsOf(one).empty(); };
  const auto declares_its_own = [](const Json& one) {
    return !StringsAt(one, "backendOrigins").empty();
  };
  if (has_none(app) || has_none(other)) return false;
  if (!declares_its_own(app) || !declares_its_own(other)) return true;
  const std::set<std::string> servers = ServersOf(app);
  const std::string reset = StringAt(app, "resetCommand");
  return (!reset.empty() && reset == StringAt(other, "resetCommand")) ||
         std::ranges::any_of(ServersOf(other),
                             [&](const std::string& server) { return servers.contains(server); });
}

std::vector<std::vector<const Json*>> IndependentGroups(const std::vector<const Json*>& apps,
                                                        std::size_t most) {
  std::vector<std::vector<const Json*>> groups;
  for (const Json* app : apps) {
    const auto clashes = [&](const Json* other) {
      return MayShareBackEnd(*app, *other) || WantTheSamePort(*app, *other);
    };
    const auto group = std::ranges::find_if(groups, [&](const std::vector<const Json*>& members) {
      return members.size() < most && std::ranges::none_of(members, clashes);
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(app);
  }
  return groups;
}

}  // namespace toolsweep
