#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "coordinator/fanout/dispatcher.h"
#include "coordinator/fanout/shared_files.h"
#include "proto/crypto.h"

namespace toolsweep {

/// A job's question, on its way to the thread that runs the phase.
struct PendingQuestion {
  wire::Question question;
  std::promise<wire::Answer> promise;
  std::shared_future<wire::Answer> answer = promise.get_future();
};

/// Where the thread that runs the phases meets those that serve gRPC.
struct Exchange {
  explicit Exchange(LeaseTerms terms) : dispatcher(RandomId(), terms) {}

  /// Call after each change to the dispatcher, with the lock still held.
  void Publish() {
    for (auto& [worker, order] : dispatcher.TakeOrders()) send_order(worker, std::move(order));
    if (dispatcher.HasNews()) news.notify_one();
  }

  std::mutex mutex;  ///< Guards everything below.
  std::condition_variable news;
  Dispatcher dispatcher;
  std::function<void(WorkerId, wire::Order)> send_order;  ///< Never blocks.
  std::shared_ptr<SharedFiles> files;
  std::vector<std::shared_ptr<PendingQuestion>> unanswered;
  std::map<std::uint64_t, std::shared_ptr<PendingQuestion>> last_question;  ///< By lease.
};

}  // namespace toolsweep
