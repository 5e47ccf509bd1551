// Libraries that look up texts.
#include "worker/inventory/effects/library.h"

namespace toolsweep {

LibraryRules MessagesRules() {
  return {
      {"react-intl @formatjs/intl", "defineMessage defineMessages", Inert, FirstArgument},
      {"i18next next-i18next react-i18next react-intl next-intl next-intl/* next-translate/* "
       "@lingui/* @tolgee/* vue-i18n svelte-i18n",
       "*", Harmless},
  };
}

}  // namespace toolsweep
