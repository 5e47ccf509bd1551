#include "tests/cluster/stunt_cluster.h"

#include <csignal>
#include <thread>

#include "proto/credentials.h"
#include "tests/testing/program.h"

namespace toolsweep {
namespace {

fs::path StuntProgram() { return ToolsweepProgram().parent_path() / "stunt_worker"; }

}  // namespace

void AwaitCondition(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(3);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) throw Error("it never happened");
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

Job StuntJob(const Json& spec, JobKind kind) { return {.kind = kind, .spec = CompactJson(spec)}; }

StuntCluster::StuntCluster() {
  CreateCredentials(credentials());
  fs::create_directory(scratch_.root() / "started");
}

StuntCluster::~StuntCluster() {
  for (Child& remote : remotes_) {
    if (!remote.Wait()) kill(remote.pid(), SIGKILL);
  }
}

WorkerPool& StuntCluster::StartLocal(int size, ClusterOptions options) {
  pool_.reset();
  pool_.emplace(StuntProgram(), size, std::move(options),
                [this](const std::string& line) { notes_.append(line).push_back('\n'); });
  pool_->SetWorkspace(repo_.root(), repo_.Index().paths());
  return *pool_;
}

WorkerPool& StuntCluster::Listen(ClusterOptions options) {
  if (options.listen.empty()) options.listen = "127.0.0.1:0";
  if (options.credentials.empty()) options.credentials = credentials();
  return StartLocal(0, std::move(options));
}

Child& StuntCluster::StartRemote(const std::string& name, const std::vector<std::string>& more) {
  Command command{.arguments = {StuntProgram(), "worker", "--connect", pool_->address(), "--name",
                                name, "--credentials", credentials()},
                  .environment = {{"XDG_CACHE_HOME", cache()}}};
  command.arguments.insert(command.arguments.end(), more.begin(), more.end());
  return remotes_.emplace_back(command);
}

void StuntCluster::AwaitWorkers(std::size_t count) {
  AwaitCondition([&] { return pool_->Workers().size() == count; });
}

Json StuntCluster::Do(const Json& spec, JobKind kind) {
  const JobResult result = pool_->RunOne(StuntJob(spec, kind));
  if (!result.failure.empty()) throw Error("{}", result.failure);
  return Json::parse(result.bytes);
}

Job StuntCluster::HeldJob() {
  return StuntJob(
      {{"announce", scratch_.root() / "started"}, {"await", scratch_.root() / "released"}});
}

std::vector<std::string> StuntCluster::Starters() const {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(scratch_.root() / "started")) {
    if (!entry.path().has_extension()) names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

pid_t StuntCluster::AwaitStarter(const std::string& name) const {
  AwaitCondition([&] { return scratch_.Has("started/" + name); });
  return std::stoi(scratch_.Read("started/" + name));
}

}  // namespace toolsweep
