#include "worker/survey/access.h"

#include <gtest/gtest.h>

#include "support/json.h"

namespace toolsweep {
namespace {

std::string AuthOf(std::string_view code) { return AccessOfCode(code).ToJson().dump(); }

TEST(Access, RedirectsOfStrangersImplyASession) {
  for (const char* code : {"if (!session?.user) redirect('/login');",
                           "if (!user.data) {\n log();\n return (\n <Navigate to={to} />); }",
                           "if (!session) return { redirect: { destination: '/' } };",
                           "return isAuthenticated ? <Outlet /> : <Navigate to='/in' />;",
                           "useEffect(() => { if (!isLoading && !user) router.push('/in'); }, []);",
                           "const id = await requireUserId(request);",
                           "return <><Head /><AuthGuard><Page /></AuthGuard></>;"}) {
    EXPECT_EQ(AuthOf(code), R"("session")") << code;
  }
}

TEST(Access, OtherRedirectsAndWrappersImplyNothing) {
  for (const char* code :
       {"if (user) redirect('/home');", "if (!post) throw redirect('/posts');",
        "if (!user && isPrivate) redirect('/login');", "// if (!user) redirect('/login');",
        "const like = () => { if (!user) navigate('/login'); };",
        "return <AuthGuard type={Page.PUBLIC}><Page /></AuthGuard>;",
        "return <AuthLayout><Box role=\"dialog\" /></AuthLayout>;"}) {
    EXPECT_EQ(AuthOf(code), R"("none")") << code;
  }
}

TEST(Access, RoleChecksNameTheRole) {
  for (const char* code : {"if (!user || !isAdmin(user)) { throw redirect('/'); }",
                           "if (user.role !== Role.ADMIN) return <Redirect to='/' />;",
                           "await requireUserWithRole(request, 'admin');",
                           "return (<Frame><RequireRole role=\"admin\" else={<p>No</p>}><A "
                           "/></RequireRole></Frame>);"}) {
    EXPECT_EQ(AuthOf(code), R"(["role:admin"])") << code;
  }
}

TEST(Access, ARoleCheckAroundAPartSaysNothingAboutThePage) {
  EXPECT_EQ(AuthOf("return (<><A /><RequireRole role='admin'><B /></RequireRole></>);"),
            R"("none")");
  EXPECT_EQ(AuthOf("return (<><RequireRole role='admin'><B /></RequireRole><A /></>);"),
            R"("none")");
}

}  // namespace
}  // namespace toolsweep
