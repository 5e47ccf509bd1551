#include "tests/testing/sample_manifest.h"

#include "support/hash.h"

namespace toolsweep {

Json SampleTool(const std::string& id, const Json& overrides) {
  Json tool = Json::parse(R"({
    "id": "", "area": "main", "kind": "imperative", "mutating": false, "priority": 1,
    "description": "Does something.", "inputSchema": {"type": "object", "properties": {}},
    "annotations": {"readOnlyHint": true, "untrustedContentHint": false},
    "source": ["src/a.tsx:1"], "route": "/", "auth": "none",
    "examples": {"valid": {}, "invalid": null},
    "expect": {"result": "ok", "navigation": null, "ui": "something changes"}, "cleanup": null,
    "status": "discovered", "approval": null, "attempts": 0, "batchCommit": null, "notes": "",
    "gate": null, "drive": {"open": [], "control": "#a", "fields": [], "commit": "click"}})");
  tool["id"] = id;
  tool["identity"] = HashHex(id);
  tool["drive"]["control"] = "#" + id;
  tool["annotations"]["readOnlyHint"] =
      !overrides.contains("mutating") || overrides["mutating"] == false;
  tool.update(overrides);
  if (tool["identity"].is_null()) tool.erase("identity");
  return tool;
}

Json SampleManifest(const std::string& phase, const std::vector<Json>& tools) {
  Json manifest = Json::parse(R"({
    "webmcpify": 3,
    "app": {"stack": "react-vite", "entry": "src/main.tsx", "authFixtures": {}},
    "pipeline": {"phase": "", "setup": {}, "baselineSha": null, "baselineDirty": [],
                 "commitPolicy": null, "commitWebmcpifyDir": null, "blockers": []},
    "areas": [{"id": "main", "paths": ["src/"], "status": "inventoried"}],
    "tools": [], "log": []})");
  manifest["pipeline"]["phase"] = phase;
  manifest["tools"] = tools;
  return manifest;
}

}  // namespace toolsweep
