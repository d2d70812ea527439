// The features that distinguish the statements of one match, from the line alone.
#pragma once

#include "index/resolve/rank/text_analysis.h"

namespace tracelsp::resolve {

/// Returns the candidate for `statement` and match `matchIndex` of `analysis`, with all features
/// that need no other line.
Candidate makeCandidate(const Statement &statement, uint32_t matchIndex,
                        const TextAnalysis &analysis, const SourceReferences &references,
                        const Weights &weights, llvm::BumpPtrAllocator &arena);

/// Adds the features for the names in `references` outside `core`, which is a span of the line.
void addReferenceFeatures(const Statement &statement, const SourceReferences &references,
                          TextSpan core, const Weights &weights, Score &score);

/// Returns true if `references` has the statement's file, with a line number, outside `core`.
bool hasFileReference(const Statement &statement, const SourceReferences &references,
                      TextSpan core);

/// Returns a similarity from 0 to 2: `store` in `text` suggests the function `visitStoreInst`.
Bits measureNameSimilarity(std::string_view text, const Message &message);

/// Returns true if a tag in `prefix` is part of the message's path: `mixer` suggests `sndmixer.c`,
/// and `mixer_pci` any file under `mixer/`.
bool hasPathTag(std::string_view prefix, const Message &message);

} // namespace tracelsp::resolve
