#include "support/process.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

#include "support/aftermath.h"
#include "support/error.h"

namespace toolsweep {
namespace {

constexpr std::chrono::seconds kAmpleTime{60};

TEST(RunCommand, CollectsBothStreamsAndTheStatus) {
  Command command = ShellCommand("head -c 300000 /dev/zero; echo $WHO >&2; exit 7", "/");
  command.environment["WHO"] = "me";
  CommandResult result = RunCommand(command, kAmpleTime);
  EXPECT_EQ(result.out.size(), 300000);
  EXPECT_EQ(result.err, "me\n");
  EXPECT_EQ(result.status, 7);
}

TEST(RunCommand, GivesUpAtTheLimit) {
  EXPECT_TRUE(RunCommand(ShellCommand("sleep 600", "/"), std::chrono::milliseconds(1)).timed_out);
}

TEST(RunCommand, MissingProgramIsAnError) {
  EXPECT_THROW(RunCommand({.arguments = {"no-such-program"}}, kAmpleTime), Error);
}

/// Starts a grandchild that ignores SIGTERM and holds `pipe` open for as long as it lives.
Command StubbornGrandchild(const Pipe& pipe) {
  Command command = ShellCommand("(trap '' TERM; echo; exec sleep 600) & wait", "/");
  command.descriptors[STDOUT_FILENO] = pipe.write.get();
  return command;
}

TEST(Child, TakesItsDescendantsWithIt) {
  Pipe pipe;
  char byte = 0;
  {
    Child child(StubbornGrandchild(pipe));
    pipe.write.Close();
    ASSERT_EQ(read(pipe.read.get(), &byte, 1), 1);
  }
  EXPECT_EQ(read(pipe.read.get(), &byte, 1), 0);
}

TEST(Child, TakesADescendantInAnotherSessionWithIt) {
  Pipe pipe;
  Command command = ShellCommand("setsid sh -c 'echo; exec sleep 600' & wait", "/");
  command.descriptors[STDOUT_FILENO] = pipe.write.get();
  std::optional<Child> child(std::in_place, command);
  pipe.write.Close();
  char byte = 0;
  ASSERT_EQ(read(pipe.read.get(), &byte, 1), 1);
  child.reset();
  EXPECT_EQ(read(pipe.read.get(), &byte, 1), 0);
}

TEST(Child, EndsEvenIfItsOwnerIsKilled) {
  Pipe pipe;
  const pid_t owner = fork();
  if (owner == 0) {
    Child child(StubbornGrandchild(pipe));
    pause();
  }
  pipe.write.Close();
  char byte = 0;
  ASSERT_EQ(read(pipe.read.get(), &byte, 1), 1);
  kill(owner, SIGKILL);
  EXPECT_EQ(read(pipe.read.get(), &byte, 1), 0);
}

TEST(OrphanFence, OpensOnlyOnceEvenADaemonOfAKilledOwnerHasEnded) {
  const TempDir folder;
  Pipe pipe;
  const pid_t owner = fork();
  if (owner == 0) {
    const OrphanFence fence(folder.path());
    Command daemon = ShellCommand("setsid -f sh -c 'echo; exec sleep 600'", "/");
    daemon.descriptors[STDOUT_FILENO] = pipe.write.get();
    const Child child(daemon);
    pause();
  }
  pipe.write.Close();
  char byte = 0;
  ASSERT_EQ(read(pipe.read.get(), &byte, 1), 1);
  kill(owner, SIGKILL);
  const OrphanFence fence(folder.path());
  fcntl(pipe.read.get(), F_SETFL, O_NONBLOCK);
  EXPECT_EQ(read(pipe.read.get(), &byte, 1), 0);
}

}  // namespace
}  // namespace toolsweep
