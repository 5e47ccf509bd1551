// The scripts of a single-file component.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "worker/syntax/languages/vue/blocks.h"
#include "worker/syntax/tree_builder.h"

namespace toolsweep {

class VueScript {
 public:
  using Names = std::set<std::string, std::less<>>;

  /// Parses both scripts, and appends nothing yet.
  VueScript(TreeBuilder& builder, const VueBlocks& blocks);
  VueScript(const VueScript&) = delete;
  VueScript& operator=(const VueScript&) = delete;

  /// The imports, and all of the plain script but its default export.
  void AppendModule();
  /// What the component's function starts with: `this`, the watchers and the set-up code.
  void AppendBody();

  bool has_setup() const { return has_setup_; }
  bool inherits_attributes() const { return inherits_attributes_; }
  /// The top-level names of both scripts, and the components that the options register.
  const Names& declared() const { return declared_; }
  /// The props and events that the component takes for itself, so that they do not fall through.
  const Names& own_props() const { return own_props_; }

 private:
  void Declare(Node program);
  void ReadOptions(Node options);
  void ReadMacros(Node program);
  void ReadTypedNames(Node call, bool are_events);
  void AddOwnProps(Node list, bool are_events);
  void Copy(Node node);
  bool ReplaceMacro(Node node);
  void AppendSetupOption(Node setup);
  void AppendRegistrations();
  void AppendWatchers();

  TreeBuilder& builder_;
  bool has_setup_;
  std::string external_script_;
  Tree plain_;
  Tree setup_;
  /// The plain script's default export, and the object literal in it.
  Node exported_;
  Node options_;
  bool inherits_attributes_ = true;
  Names declared_;
  Names own_props_;
};

}  // namespace toolsweep
