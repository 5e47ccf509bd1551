#include "worker/service/workbench.h"

#include "support/error.h"
#include "support/json.h"
#include "support/text.h"
#include "worker/inventory/inventory.h"
#include "worker/plan/plan.h"
#include "worker/survey/survey.h"
#include "worker/verify/verifier.h"

namespace toolsweep {

struct Workbench::State {
  explicit State(FileIndex index) : files(std::move(index)) {}

  FileIndex files;
  Project project{files};
  Verifier verifier;
};

Workbench::Workbench() = default;
Workbench::~Workbench() = default;

void Workbench::Reset(const std::string& root, std::string_view paths) {
  const std::vector<std::string_view> list = Split(paths, '\0');
  state_.reset();
  state_ = std::make_unique<State>(FileIndex(root, {list.begin(), list.end()}));
}

Workbench::State& Workbench::state() {
  if (!state_) throw Error("the coordinator sent a job before it sent the workspace");
  return *state_;
}

std::string Workbench::Survey(const std::string& spec) {
  return CompactJson(SurveyApp(state().project, Json::parse(spec)));
}

std::string Workbench::Inventory(const std::string& spec) {
  return CompactJson(InventoryArea(state().project, Json::parse(spec)));
}

std::string Workbench::Plan(const std::string& spec) {
  return CompactJson(PlanEdits(state().project, Json::parse(spec)));
}

std::string Workbench::Verify(const std::string& spec) {
  return CompactJson(state().verifier.Run(Json::parse(spec)));
}

}  // namespace toolsweep
