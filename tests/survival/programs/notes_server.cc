// notes_server PORT FILE: serves the notes pages from the current folder, and keeps each note that
// it is sent as a line of FILE, where it outlasts the server.

#include <httplib.h>

#include <fstream>
#include <iterator>
#include <string>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::string notes = argv[2];
  httplib::Server server;
  server.set_mount_point("/", ".");
  server.set_keep_alive_max_count(1);
  server.Get("/api/notes", [&](const httplib::Request&, httplib::Response& response) {
    std::ifstream file(notes);
    response.set_content(std::string(std::istreambuf_iterator<char>(file), {}), "text/plain");
  });
  server.Post("/api/notes", [&](const httplib::Request& request, httplib::Response& response) {
    std::ofstream(notes, std::ios::app) << request.body + "\n";
    response.status = 201;
  });
  return server.listen("127.0.0.1", std::stoi(argv[1])) ? 0 : 1;
}
