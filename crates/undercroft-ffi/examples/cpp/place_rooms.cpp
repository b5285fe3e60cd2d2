// Places rooms that have no pictures as an Unreal game would: one streamed level for each room,
// a door actor in each doorway, and play held back until every level is there.
//
//   place_rooms GAME SEED
//
// It prints the floor's tiles to standard output, and what it would ask of the engine to standard
// error. In Unreal, FJsonSerializer would read the JSON.

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <iostream>
#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "undercroft.h"

namespace {

using nlohmann::json;

constexpr int kCentimetresPerTile = 100;

template <typename T>
T checked(T result) {
  if (!result) {
    throw std::runtime_error(undercroft_error());
  }
  return result;
}

template <typename T>
std::unique_ptr<T, void (*)(T*)> owned(T* handle, void (*free_handle)(T*)) {
  return {checked(handle), free_handle};
}

json parse(char* text) { return json::parse(owned(text, undercroft_string_free).get()); }

std::string location(const json& place) {
  return "(" + std::to_string(place["x"].get<int>() * kCentimetresPerTile) + ", " +
         std::to_string(place["y"].get<int>() * kCentimetresPerTile) + ", 0)";
}

void print_tiles(const UndercroftDungeon* dungeon) {
  constexpr std::array<char, 8> kGlyphs{' ', '#', '.', 'O', '~', '+', '>', '<'};
  int32_t width = 0;
  int32_t height = 0;
  const uint8_t* tiles = checked(undercroft_dungeon_floor_tiles(dungeon, 1, &width, &height));
  for (int32_t y = 0; y < height; ++y) {
    for (int32_t x = 0; x < width; ++x) {
      std::cout << kGlyphs.at(*tiles++);
    }
    std::cout << '\n';
  }
}

// Asks for every level, and returns once the tracker says that all are shown.
void stream_rooms(const json& floor) {
  std::vector<uint32_t> loading;
  for (const json& room : floor["rooms"]) {
    std::cerr << "LoadLevelInstance " << room["asset"] << " at " << location(room["frame"]) << '\n';
    loading.push_back(room["id"].get<uint32_t>());
  }
  const auto tracker =
      owned(undercroft_tracker_new(static_cast<uint32_t>(loading.size())), undercroft_tracker_free);
  // Levels finish in no set order. Here the last asked for comes first.
  for (; !loading.empty(); loading.pop_back()) {
    checked(undercroft_tracker_loaded(tracker.get(), loading.back()));
    for (const json& event : parse(undercroft_tracker_take_events(tracker.get()))) {
      if (event["event"] == "all_shown") {
        return;
      }
      std::cerr << "Show room " << event["room"] << '\n';
    }
  }
  throw std::runtime_error("the tracker never said that all rooms are shown");
}

void play(const UndercroftDungeon* dungeon) {
  const auto world = owned(undercroft_world_new(dungeon), undercroft_world_free);
  for (int tick = 0; tick < 60; ++tick) {
    checked(undercroft_world_step(world.get(), R"([{"move": {"direction": [1, 0]}}])"));
    for (const json& event : parse(undercroft_world_events(world.get()))) {
      std::cerr << "Event " << event << '\n';
    }
  }
  size_t length = 0;
  uint8_t* save = checked(undercroft_world_save(world.get(), &length));
  UndercroftWorld* loaded = undercroft_world_load(save, length);
  undercroft_bytes_free(save, length);
  for (const json& unit : parse(undercroft_world_units(owned(loaded, undercroft_world_free).get()))) {
    std::cerr << "SetActorLocation " << unit["kind"] << " to tile " << unit["position"] << '\n';
  }
}

void run(const char* path, const char* seed) {
  const auto game = owned(undercroft_game_open(path), undercroft_game_free);
  const auto dungeon = owned(undercroft_generate(game.get(), seed), undercroft_dungeon_free);
  std::cerr << "Verdict " << parse(undercroft_prove(dungeon.get()))["verdict"] << '\n';
  print_tiles(dungeon.get());

  const json floor = parse(undercroft_dungeon_floor_json(dungeon.get(), 1));
  stream_rooms(floor);
  for (const json& door : floor["doors"]) {
    std::cerr << "SpawnActor BP_Door at " << location(door) << ", key " << door["key"] << '\n';
  }
  play(dungeon.get());
}

}  // namespace

int main(int count, char** arguments) {
  try {
    if (count != 3) {
      throw std::runtime_error("usage: place_rooms GAME SEED");
    }
    run(arguments[1], arguments[2]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
