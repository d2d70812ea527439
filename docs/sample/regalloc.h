// A linear-scan register allocator.
#pragma once

#include <string>
#include <vector>

/// The instructions during which a value is live.
struct Interval {
  std::string Name;
  int Start;
  int End;
  bool InLoop = false;
  int Reg = -1;
};

class LinearScan {
public:
  explicit LinearScan(int NumRegs);

  /// Returns the number of values that had to go to the stack.
  int run(const std::string &Function, std::vector<Interval> Intervals);

private:
  void expire(int Position);
  void assign(Interval &Current);
  void evictFor(Interval &Current);
  void spill(const Interval &Victim);

  std::vector<int> FreeRegs;
  std::vector<Interval> Active;
  int NumSlots = 0;
};
