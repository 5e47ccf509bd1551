#pragma once

#include <cstdlib>
#include <string>

namespace toolsweep {

/// Sets TOOLSWEEP_BROWSER for as long as it lives.
class BrowserChoice {
 public:
  explicit BrowserChoice(const std::string& program) {
    if (const char* value = std::getenv(kVariable)) original_ = value;
    setenv(kVariable, program.c_str(), 1);
  }
  ~BrowserChoice() { setenv(kVariable, original_.c_str(), 1); }

 private:
  static constexpr const char* kVariable = "TOOLSWEEP_BROWSER";
  std::string original_;
};

}  // namespace toolsweep
