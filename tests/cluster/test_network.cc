#include "tests/cluster/test_network.h"

#include <unistd.h>

#include "support/error.h"
#include "support/text.h"

namespace toolsweep {
namespace {

void MustRun(const Command& command) {
  const CommandResult result = RunCommand(command, std::chrono::minutes(1));
  if (!result.ok()) throw Error("{}: {}", Join(command.arguments, " "), result.err);
}

/// Starts a process that keeps new namespaces alive, and waits until `setup` has run in them.
template <typename Start>
void HoldNamespaces(Command unshare, const std::string& setup, const Start& start) {
  Pipe ready;
  unshare.arguments.insert(unshare.arguments.end(),
                           {"sh", "-ec", setup + "; echo; exec sleep infinity"});
  unshare.descriptors[STDOUT_FILENO] = ready.write.get();
  start(unshare);
  ready.write.Close();
  char line = 0;
  if (read(ready.read.get(), &line, 1) != 1) {
    throw Error("cannot make namespaces. These tests need iproute2 and user namespaces");
  }
}

}  // namespace

TestNetwork::TestNetwork() {
  HoldNamespaces(
      {.arguments = {"unshare", "--user", "--map-root-user", "--net", "--mount"}},
      fmt::format("ip link set lo up; ip link add switch address 2:0:0:0:0:1 type bridge; "
                  "ip address add {}/24 dev switch; ip link set switch up",
                  kHubAddress),
      [&](const Command& command) { hub_.emplace(command); });
}

void TestNetwork::AddMachine(const std::string& name, const std::vector<fs::path>& hidden) {
  std::string setup = "ip link set lo up";
  for (const fs::path& folder : hidden) {
    setup += fmt::format("; mount -t tmpfs none {}", ShellWord(folder.native()));
  }
  HoldNamespaces(OnHub({.arguments = {"unshare", "--net", "--mount"}}), setup,
                 [&](const Command& command) { machines_.try_emplace(name, command); });
  MustRun(OnHub(ShellCommand(fmt::format("ip link add name {0} type veth peer name eth0 netns {1} "
                                         "&& ip link set dev {0} master switch up",
                                         name, machines_.at(name).pid()),
                             {})));
  MustRun(On(name, ShellCommand(fmt::format("ip address add 10.77.0.{}/24 dev eth0 && "
                                            "ip link set eth0 up",
                                            machines_.size() + 1),
                                {})));
}

void TestNetwork::Partition() const { SetPorts("nomaster"); }

void TestNetwork::Heal() const { SetPorts("master switch"); }

void TestNetwork::SetPorts(const std::string& setting) const {
  std::string script = "set -e";
  for (const auto& machine : machines_) {
    script += fmt::format("; ip link set dev {} {}", machine.first, setting);
  }
  MustRun(OnHub(ShellCommand(script, {})));
}

Command TestNetwork::Inside(const Child& holder, Command command) {
  command.arguments.insert(command.arguments.begin(),
                           {"nsenter", "--target", std::to_string(holder.pid()), "--user", "--net",
                            "--mount", "--preserve-credentials"});
  return command;
}

}  // namespace toolsweep
