#include "support/text.h"
#include "tests/bridge/bridged_site.h"
#include "tests/testing/program.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

const std::vector<std::string> kC2paTools = {"inspect_image_c2pa", "scan_images_c2pa"};

/// A gallery whose images are signed here and now.
class SignedGallery : public OriginServer {
 public:
  SignedGallery() {
    const CommandResult made =
        RunCommand({.arguments = {"node", SourceFolder() / "tests/bridge/origin/make-images.js",
                                  folder(), url()}},
                   std::chrono::minutes(2));
    EXPECT_TRUE(made.ok()) << made.err;
  }

  void Show(const std::vector<std::string>& images, const std::string& policy) const {
    std::string page;
    for (const std::string& image : images)
      page += fmt::format(R"(<img src="{0}" alt="{0}">)", image);
    Serve("index.html", page, {{"headers", {{"content-security-policy", policy}}}});
  }
};

/// "known.png valid trusted" for each image.
std::vector<std::string> ScanImages(BridgeVisitor& visitor) {
  visitor.Open("/");
  EXPECT_EQ(visitor.AwaitTools(kC2paTools), kC2paTools);
  const Json scan = visitor.Call("scan_images_c2pa");
  EXPECT_TRUE(scan.is_object()) << scan;
  std::vector<std::string> lines;
  for (const Json& image : Member(scan, "images")) {
    lines.push_back(fmt::format("{} {}{}", StringAt(image, "alt"), StringAt(image, "credentials"),
                                IsTrue(image, "trusted") ? " trusted" : ""));
  }
  return lines;
}

class C2paPack : public BehindEachEdge {};

TEST_P(C2paPack, TellsValidInvalidAndAbsentApartAndNamesTheTrustedSigner) {
  const SignedGallery gallery;
  gallery.Serve("broken.png", "not an image");
  std::string damaged = ReadFile(gallery.folder() / "known.png");
  damaged.replace(damaged.find("Harbour"), 7, "Airport");
  gallery.Serve("relabelled.png", damaged);
  gallery.Show({"known.png", "unknown.png", "tampered.png", "relabelled.png", "plain.png",
                "remote.png", "broken.png", "gone.png", "known.png"},
               kNoncePolicy);
  const BridgeEdge edge(GetParam(), gallery.url(),
                        {"--packs", "c2pa", "--trust-list", gallery.folder() / "known.pem"});
  BridgeVisitor visitor({edge.url(), gallery.url()});

  visitor.Open("/");
  ASSERT_EQ(visitor.AwaitTools(kC2paTools), kC2paTools);
  for (const auto& [name, tool] : visitor.page().tools()) {
    EXPECT_TRUE(IsTrue(tool["annotations"], "untrustedContent")) << name;
    EXPECT_TRUE(IsTrue(tool["annotations"], "readOnly")) << name;
  }
  for (const Request& request : visitor.page().network().requests())
    EXPECT_FALSE(Contains(request.url, "/.webmcp/c2pa/"))
        << "before its first use: " << request.url;

  EXPECT_THAT(
      ScanImages(visitor),
      testing::ElementsAre("known.png valid trusted", "unknown.png valid", "tampered.png invalid",
                           "relabelled.png invalid", "plain.png absent", "remote.png unchecked",
                           "broken.png unchecked", "gone.png unchecked"));
  const auto inspect = [&](const char* url) {
    return visitor.Call("inspect_image_c2pa", {{"url", url}});
  };
  Json known = inspect("known.png");
  EXPECT_EQ(known["signer"], "known camera, Test");
  EXPECT_EQ(known["claims"]["title"], "Harbour at dawn");
  EXPECT_THAT(StringAt(known["claims"]["actions"][0], "digitalSourceType"),
              HasSubstr("trainedAlgorithmicMedia"));
  EXPECT_THAT(StringAt(inspect("unknown.png"), "reason"),
              HasSubstr("not on this site's trust list"));
  EXPECT_THAT(StringsAt(inspect("tampered.png"), "problems"),
              testing::Contains("assertion.dataHash.mismatch"));
  EXPECT_THAT(StringAt(inspect("remote.png"), "reason"), HasSubstr("not contacted"));
  EXPECT_THAT(StringAt(inspect("/mcp/test/sign-out"), "error"), HasSubstr("No image on this page"));
}

INSTANTIATE_TEST_SUITE_P(Edge, C2paPack, BehindEachEdge::Edges(), BehindEachEdge::Name);

TEST(C2paPackOptions, WithoutATrustListNoSignerIsTrustedAndAnyPolicyGetsAnAnswer) {
  const SignedGallery gallery;
  const BridgeEdge edge("nginx", gallery.url(), {"--packs", "c2pa"});
  BridgeVisitor visitor({edge.url(), gallery.url()});
  const std::string foreign = gallery.url() + "/known.png";

  gallery.Show({"known.png", foreign}, "script-src 'self'; frame-src 'none'");
  EXPECT_THAT(ScanImages(visitor), testing::ElementsAre("known.png valid", foreign + " unchecked"));
  EXPECT_EQ(visitor.Violations(), Json::array());

  gallery.Serve(
      "closed.html", R"(<img src="known.png">)",
      {{"headers", {{"content-security-policy", "script-src 'nonce-a'; frame-src 'none'"}}}});
  visitor.Open("/closed.html");
  ASSERT_EQ(visitor.AwaitTools(kC2paTools), kC2paTools);
  EXPECT_THAT(StringAt(visitor.Call("inspect_image_c2pa", {{"url", "known.png"}}), "reason"),
              HasSubstr("Content-Security-Policy allows no worker or frame"));
}

}  // namespace
}  // namespace toolsweep
