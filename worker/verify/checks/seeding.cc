#include "worker/verify/checks/seeding.h"

#include <utility>

namespace toolsweep {

bool CanSeed(const Json& tool) {
  return MutationOf(tool) == Mutation::kClient && Member(tool, "drive").is_object() &&
         StringAt(Member(tool, "undo"), "kind") == "remove" && !IsTrue(tool, "fillOnly");
}

Seeding::Seeding(Scene& scene, const Json& creator, std::string wanted)
    : scene_(scene),
      trace_{.tool = creator},
      storage_(scene.SaveStorage("seeding")),
      wanted_(std::move(wanted)) {
  AddEntry();
  scene_.session().AfterEachLoad([this] { AddEntry(); });
}

Seeding::~Seeding() {
  scene_.session().AfterEachLoad({});
  try {
    scene_.RestoreStorage(storage_);
  } catch (const Error&) {
    // The page or the browser has gone, which the next step finds and reports.
  }
}

void Seeding::AddEntry() {
  const std::map<std::string, Json>& tools = scene_.page().tools();
  if (tools.contains(wanted_) || !tools.contains(trace_.name())) return;
  Probe& probe = scene_.probe();
  const Browser::WriteBlock block(scene_.session().browser());
  // The same entry each time, so that pages can be compared.
  if (trace_.example.input.is_null()) {
    const Json live = probe.Ask("inspect", {trace_.drive(), Json::array()});
    trace_.example = PrepareExample(trace_.tool, live, /*production=*/false);
  }
  probe.InvokeTool(trace_.name(), trace_.example.input);
  probe.pacer().RunAhead();
}

}  // namespace toolsweep
