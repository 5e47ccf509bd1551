#include "support/spelling.h"

#include <gmock/gmock.h>

namespace toolsweep {
namespace {

TEST(Spelling, SuggestsWhatASlipOrABeginningStandsFor) {
  const std::vector<std::string> names = {"run", "retry", "reject", "create_ticket", "--read-only"};
  for (const auto& [typed, meant] : {std::pair{"rnu", "run"},
                                     {"rejekt", "reject"},
                                     {"RETRY", "retry"},
                                     {"create-ticket", "create_ticket"},
                                     {"createTicket", "create_ticket"},
                                     {"create", "create_ticket"},
                                     {"-readonly", "--read-only"}}) {
    EXPECT_EQ(DidYouMean(typed, names), std::string(" Did you mean `") + meant + "`?") << typed;
  }
}

TEST(Spelling, SuggestsNothingThatIsFar) {
  for (const std::string& typed :
       {std::string(), std::string("deploy"), std::string(1 << 20, 'x')}) {
    EXPECT_EQ(DidYouMean(typed, {"run", "retry", "reject"}), "");
  }
}

}  // namespace
}  // namespace toolsweep
