#include "shards/secrets.h"

#include <gmock/gmock.h>

#include "support/base64.h"
#include "support/json.h"

namespace toolsweep {
namespace {

TEST(Secrets, AValueIsHiddenHoweverItIsSpelt) {
  RememberSecret({"PASSWORD", "Pä\"ss wörd&/😀7"});
  for (const char* spelling :
       {"Pä\"ss wörd&/😀7", "PÄ\"SS WÖRD&/😀7", "P%C3%A4%22ss+w%C3%B6rd%26%2F%F0%9F%98%807",
        "P%c3%a4%22ss%20w%c3%b6rd&/%f0%9f%98%807", "P%25C3%25A4%2522ss%2520wörd%2526%252F😀7",
        R"(P\u00e4\"ss w\u00f6rd\u0026\/\ud83d\ude007)", R"(Pä\\\"ss wörd&/😀7)",
        "P&#228;&quot;ss w&#xF6;rd&amp;&#x2f;😀7"}) {
    EXPECT_EQ(HideSecrets(std::string("sent <") + spelling + ">"), "sent <$PASSWORD>") << spelling;
  }
  EXPECT_EQ(HideSecrets("Pä\"ss wörd"), "Pä\"ss wörd");
}

TEST(Secrets, AValueIsHiddenInsideBase64) {
  RememberSecret({"BASIC", "correct-horse-9"});
  for (const std::string user : {"a:", "ab:", "abc:"})
    EXPECT_EQ(HideSecrets("Basic " + EncodeBase64(user + "correct-horse-9")), "Basic $BASIC");
  RememberSecret({"ACCENTED", "été-horse-9"});
  EXPECT_EQ(HideSecrets(EncodeBase64("a:\xE9t\xE9-horse-9")), "$ACCENTED");
}

TEST(Secrets, TokensAreHiddenAndSettingsAreNot) {
  RememberSession(Json::parse(R"({"cookies": [
      {"name": "connect.sid", "value": "s%3AFq81ZkLw0pXc4VbN7mQe.Zx91LkPo22QwErTy8UiO", "httpOnly": true},
      {"name": "theme", "value": "solarized-dark"}],
    "origins": [{"localStorage": [
      {"name": "app", "value": "{\"user\": {\"id\": \"0b0e2a52-7c11-4f5e-9d55-3f0c6f6f2a10\", \"accessToken\": \"k9-Tr4x1\"}}"}]}]})"));
  EXPECT_EQ(HideSecrets("id Fq81ZkLw0pXc4VbN7mQe, signed Zx91LkPo22QwErTy8UiO"),
            "id [session], signed [session]");
  EXPECT_EQ(HideSecrets("cut at Fq81ZkLw0pXc4VbN7…"), "cut at [session]…");
  EXPECT_EQ(HideSecrets("?t=k9-Tr4x1&x"), "?t=[session]&x");
  EXPECT_EQ(HideSecrets("Bearer 0123456789abcdefXYZ, eyJhbGciOiJIUzI1.eyJzdWIi.c2ln"),
            "Bearer [session], [session]");
  const std::string harmless = "solarized-dark /users/0b0e2a52-7c11-4f5e-9d55-3f0c6f6f2a10";
  EXPECT_EQ(HideSecrets(harmless), harmless);
}

TEST(Secrets, ATokenThatTheServerHasReplacedIsKnownByItsName) {
  RememberSession(Json::parse(R"({"cookies": [
      {"name": "_shop", "value": "Hh52mQ0cT7yLp3Wd", "httpOnly": true}]})"));
  EXPECT_EQ(HideSecrets("Cookie: lang=en-GB-oxendict-2027; _shop=n4%2BVb7Ks1Rz9Ux0e.Jq; a=b"),
            "Cookie: lang=en-GB-oxendict-2027; _shop=[session]; a=b");
  EXPECT_EQ(HideSecrets(R"({"_shop": "n4Vb7Ks1Rz9Ux0eJq"} { _shop: 'n4Vb7Ks1Rz9Ux0eJq' })"),
            R"({"_shop": "[session]"} { _shop: '[session]' })");
  EXPECT_EQ(HideSecrets("_shop=closed"), "_shop=closed");
}

TEST(Secrets, APasswordThatIsAWordLeavesNamesAlone) {
  RememberSecret({"AUDITOR_PASSWORD", "auditor"});
  RememberSecret({"KEY", "z8!kq-77-long"});
  Json result = Json::parse(R"({"id": "list_auditors", "url": "/auditor/z8!kq-77-long",
                                "console": ["got auditor"]})");
  HideSecretsIn(result);
  EXPECT_EQ(result, Json::parse(R"({"id": "list_auditors", "url": "/auditor/$KEY",
                                    "console": ["got $AUDITOR_PASSWORD"]})"));
}

}  // namespace
}  // namespace toolsweep
