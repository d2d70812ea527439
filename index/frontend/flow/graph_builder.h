// Converts a function's statement tree to its control-flow graph, in linear time.
#pragma once

#include "index/frontend/statement_tree.h"
#include "index/model/control_flow_graph.h"

namespace tracelsp {

ControlFlowGraph buildControlFlowGraph(const FlowStatement &body);

} // namespace tracelsp
