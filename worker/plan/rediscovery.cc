#include "worker/plan/rediscovery.h"

#include <algorithm>

#include "shards/edits.h"
#include "shards/manifest.h"
#include "shards/tool_names.h"
#include "support/error.h"

namespace toolsweep {

const Discovery& Rediscovery::Find(const Json& app, const Json& tool) {
  const std::string path = OwnFile(tool);
  auto [found, unread] = by_app_and_path_.try_emplace({AppName(app), path});
  if (unread)
    found->second = DiscoverIn(project_, app, {{"path", path}, {"routes", Json::array()}});
  for (const Discovery& discovery : found->second) {
    auto unchanged = [&](std::string_view key) {
      return Member(Member(tool, "analysed"), key) == Fingerprint(discovery.tool, key);
    };
    if (Member(discovery.tool, "identity") == Member(tool, "identity") && unchanged("drive") &&
        std::all_of(kContractKeys.begin(), kContractKeys.end(), unchanged)) {
      return discovery;
    }
  }
  throw Error("its action in {} has changed since it was approved. Run `toolsweep inventory`",
              path);
}

void RequireWirable(const Json& tool) {
  if (!IsWebMcpName(IdOf(tool))) throw Error("{}", kWebMcpNameRule);
  if (const std::optional<std::string> why = WhyUnwired(tool)) {
    throw Error("a person must wire it: {}", *why);
  }
}

}  // namespace toolsweep
