#include "support/embedded.h"

#include "support/error.h"

namespace toolsweep {

std::string_view TemplateText(std::string_view name) {
  for (const Template& file : Templates()) {
    if (file.name == name) return file.text;
  }
  throw Error("this build has no template named {}", name);
}

}  // namespace toolsweep
