#include "regalloc.h"

#include "debug.h"

#include <algorithm>

#define DEBUG_TYPE "regalloc"

LinearScan::LinearScan(int NumRegs) {
  while (NumRegs > 0)
    FreeRegs.push_back(--NumRegs);
}

int LinearScan::run(const std::string &Function, std::vector<Interval> Intervals) {
  LLVM_DEBUG(dbgs() << "Allocating registers for " << Function << "\n");
  for (Interval &Current : Intervals) {
    expire(Current.Start);
    if (FreeRegs.empty())
      evictFor(Current);
    else
      assign(Current);
  }
  LLVM_DEBUG({
    dbgs() << "Still live at the return:";
    for (const Interval &Live : Active)
      dbgs() << " " << Live.Name;
    dbgs() << "\n";
  });
  LLVM_DEBUG(dbgs() << "Finished " << Function << " with " << NumSlots << " stack slots\n");
  return NumSlots;
}

void LinearScan::expire(int Position) {
  for (auto Live = Active.begin(); Live != Active.end();) {
    if (Live->End > Position) {
      ++Live;
      continue;
    }
    LLVM_DEBUG(dbgs() << "  " << Live->Name << " is dead, freeing r" << Live->Reg << "\n");
    FreeRegs.push_back(Live->Reg);
    Live = Active.erase(Live);
  }
}

void LinearScan::assign(Interval &Current) {
  Current.Reg = FreeRegs.back();
  FreeRegs.pop_back();
  Active.push_back(Current);
  LLVM_DEBUG(dbgs() << "  assigned " << Current.Name << " to r" << Current.Reg << "\n");
}

void LinearScan::evictFor(Interval &Current) {
  auto Victim = std::max_element(Active.begin(), Active.end(),
                                 [](auto &A, auto &B) { return A.End < B.End; });
  if (Victim->End <= Current.End) {
    LLVM_DEBUG(dbgs() << "  no register is worth evicting for " << Current.Name << "\n");
    spill(Current);
    return;
  }
  LLVM_DEBUG(dbgs() << "  evicting " << Victim->Name << " from r" << Victim->Reg << " because "
                    << Current.Name << " ends " << Victim->End - Current.End
                    << " instructions sooner\n");
  spill(*Victim);
  Current.Reg = Victim->Reg;
  *Victim = Current;
}

void LinearScan::spill(const Interval &Victim) {
  LLVM_DEBUG(dbgs() << "  spilling " << (Victim.InLoop ? "hot" : "cold") << " value " << Victim.Name
                    << " to stack slot " << NumSlots << "\n");
  ++NumSlots;
}
