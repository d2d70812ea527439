-- The user's options, from `vim.g.tracelsp`.

local M = {}

---@class tracelsp.Options
---@field lenses boolean
---@field hints boolean
---@field lint boolean
---@field progress boolean
M.defaults = { lenses = true, hints = true, lint = true, progress = true }

---@return tracelsp.Options
function M.get()
  return vim.tbl_extend('force', M.defaults, vim.g.tracelsp or {})
end

return M
