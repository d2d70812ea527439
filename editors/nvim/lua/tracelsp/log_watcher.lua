-- Reloads an attached log when its file changes, so that hit counts follow a running program even
-- while the buffer is hidden. Neovim itself checks files only on events such as FocusGained.

local M = {}

---A reload sends the whole log again, so the polling interval grows with its size.
local min_interval_ms = 1000
local bytes_per_interval_ms = 1000

---@type table<integer, true>
local watched_buffers = {}

---@param buf integer
local function poll_file(buf)
  local size = vim.fn.getfsize(vim.api.nvim_buf_get_name(buf))
  vim.defer_fn(function()
    if not vim.api.nvim_buf_is_loaded(buf) or vim.bo[buf].filetype ~= 'log' then
      watched_buffers[buf] = nil
      return
    end
    local has_autoread = vim.api.nvim_buf_call(buf, function()
      return vim.fn.eval('&autoread') == 1
    end)
    -- In any other state, `:checktime` would prompt or interrupt the user.
    local can_reload = has_autoread
      and not vim.bo[buf].modified
      and vim.fn.filereadable(vim.api.nvim_buf_get_name(buf)) == 1
      and vim.fn.mode(1) == 'n'
      and vim.fn.getcmdwintype() == ''
    if can_reload and not require('tracelsp.log').exceeds_size_limit(buf) then
      vim.cmd(('silent checktime %d'):format(buf))
    end
    poll_file(buf)
  end, min_interval_ms + math.floor(size / bytes_per_interval_ms))
end

---@param buf integer
function M.watch_buffer(buf)
  if not watched_buffers[buf] then
    watched_buffers[buf] = true
    poll_file(buf)
  end
end

return M
