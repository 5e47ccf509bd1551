#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "support/json.h"
#include "tests/testing/temp_repo.h"
#include "worker/inventory/inventory.h"

namespace toolsweep {

/// An app of a few files, taken through the real inventory.
class TinyApp {
 public:
  explicit TinyApp(const FileMap& files);

  const Json& shard() const { return shard_; }
  /// Those of actions, and those that read what is displayed.
  const Json& tools() const { return tools_; }
  const Json& readers() const { return readers_; }
  /// The only tool. Fails the test if there is not exactly one.
  const Json& tool() const;
  /// "create_note server" or "delete_note server destructive" for each tool.
  std::vector<std::string> Summaries() const;
  /// Why each element without a tool has none.
  std::vector<std::string> Reasons() const;
  /// The files with every marker inserted, as integration would leave them.
  const FileMap& marked() const { return marked_; }

 private:
  Json shard_;
  Json tools_ = Json::array();
  Json readers_ = Json::array();
  FileMap marked_;
};

/// One component whose button runs `handler`. `setup` is inside the component, `top` above it.
TinyApp ButtonApp(const std::string& top, const std::string& setup, const std::string& handler,
                  const std::string& label = "Go");

/// "POST /notes", "storage" or "unknown sdk.save" for each effect of the app's only tool.
std::vector<std::string> EffectsOfTool(const TinyApp& app);

}  // namespace toolsweep
