#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/process.h"

namespace toolsweep {

/// Machines made of namespaces, for root and other users alike. Nothing in them can reach the real
/// network, and all ends with this object.
class TestNetwork {
 public:
  /// Where the other machines find the hub.
  static constexpr const char* kHubAddress = "10.77.0.1";

  /// Makes the hub: a network namespace with its own loopback, and a switch.
  TestNetwork();

  /// A machine on the switch, to which the `hidden` folders look empty.
  void AddMachine(const std::string& name, const std::vector<fs::path>& hidden);

  Command OnHub(Command command) const { return Inside(*hub_, std::move(command)); }
  Command On(const std::string& machine, Command command) const {
    return Inside(machines_.at(machine), std::move(command));
  }

  /// Drops all packets between machines, silently, or stops doing so.
  void Partition() const;
  void Heal() const;

 private:
  static Command Inside(const Child& holder, Command command);
  void SetPorts(const std::string& setting) const;

  std::optional<Child> hub_;
  std::map<std::string, Child> machines_;
};

}  // namespace toolsweep
