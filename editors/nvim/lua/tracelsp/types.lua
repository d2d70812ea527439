---@meta
-- The subset of the protocol that the plugin uses. See docs/language-server.md.

---@class tracelsp.Message
---@field location lsp.Location
---@field path string Relative to the root.
---@field line integer
---@field root? string Only if the server has several roots.
---@field column? integer In bytes, from 1.
---@field endLine? integer
---@field label string The message text, on one line.
---@field level? string Absent for a stack frame.
---@field function? string
---@field fired? integer
---@field neverPrinted? true
---@field textLocation? { location: lsp.Location, path: string, line: integer }

---@class tracelsp.Match: tracelsp.Message
---@field values? { from?: tracelsp.Message }[]
---@field valuesLabel string
---@field alternatives? tracelsp.Message[]

---@alias tracelsp.Status 'exact'|'ambiguous'|'continuation'|'approximate'|'location'|'none'

---@class tracelsp.ResolvedLine
---@field logLine integer
---@field status tracelsp.Status
---@field matches tracelsp.Match[]

---@class tracelsp.LogViewQuery
---@field kind 'summary'|'filter'|'values'
---@field filter? string
---@field statement? lsp.Location

---@class tracelsp.LogView
---@field heading string[]
---@field rows { text: string, line: integer, statement?: integer, certain: boolean }[]
---@field statements tracelsp.Message[]

---@class tracelsp.DivergenceSide
---@field line integer From 0.
---@field message? tracelsp.Message Absent if the log has ended.

---@class tracelsp.Divergence
---@field first tracelsp.DivergenceSide
---@field second tracelsp.DivergenceSide
---@field statement tracelsp.Message

---@class tracelsp.SearchResult
---@field messages tracelsp.Message[]
---@field total integer
