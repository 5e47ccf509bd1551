#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>

#include "shards/state_dir.h"
#include "tests/testing/sample_manifest.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {

/// A folder whose manifest stands at the gate, with a tool of each risk.
class SampleGate : public testing::Test {
 protected:
  SampleGate() {
    const Json gated = {{"mutating", "server"}, {"gate", "payment"}, {"status", "rejected"}};
    const std::vector<Json> tools = {
        SampleTool("read"), SampleTool("prefer", {{"mutating", "client"}}),
        SampleTool("write", {{"mutating", "server"}}), SampleTool("pay", gated)};
    repo_.Write(kManifestPath, PrettyJson(SampleManifest("gate", tools)));
  }

  Json Saved(const std::string& id) const { return *ReadManifest(repo_.root())->FindTool(id); }

  /// As another command or a person would.
  void ChangeOnDisk(const std::function<void(Manifest&)>& change) const {
    StateDir state(repo_.root());
    Manifest manifest = *state.Load();
    change(manifest);
    state.Save(manifest);
  }

  TempRepo repo_;
};

}  // namespace toolsweep
