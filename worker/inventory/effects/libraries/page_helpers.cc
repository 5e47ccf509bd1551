// Packages that convert values, or place and animate what is on the page.
#include "worker/inventory/effects/library.h"

namespace toolsweep {

LibraryRules PageHelpersRules() {
  return {
      {"klona klona/* rfdc", "klona default", Inert, FirstArgument},
      {"change-case camel-case snake-case humps camelcase-keys snakecase-keys fast-deep-equal* "
       "dequal defu destr ufo ohash scule",
       "*", Inert},
      {"@popperjs/core popper.js tippy.js gsap animejs", "*", Harmless},
      {"bootstrap", "*", Harmless},
  };
}

}  // namespace toolsweep
